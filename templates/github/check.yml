# Checks one student's repository on every push. Save it there as .github/workflows/check.yml, and set
# the variable COURSE_REPOSITORY to OWNER/NAME of your copy of the course. If that is private, also set the
# secret COURSE_TOKEN to a token that can only read it. For assignments of your own, also set
# ASSIGNMENTS_REPOSITORY to the repository of their handout, and not of the course folder with the hidden tests.
#
# A student can edit this file, so use it for feedback, and grade.yml for grades.
name: Check
on: [push, pull_request]
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.COURSE_REPOSITORY }}
          token: ${{ secrets.COURSE_TOKEN || github.token }}
          persist-credentials: false
      - id: course
        run: |
          echo "commit=$(git rev-parse HEAD)" >>"$GITHUB_OUTPUT"
          cp -r . "$RUNNER_TEMP/course"
      - id: cache
        uses: actions/cache/restore@v4
        with:
          path: ~/course
          key: course-ubuntu-24.04-${{ steps.course.outputs.commit }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: |
          "$RUNNER_TEMP/course/course" --version
          cmake --install "$RUNNER_TEMP/course/build" --prefix ~/course
      # Now, because the job fails for as long as the student does.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: ~/course
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - if: vars.ASSIGNMENTS_REPOSITORY != ''
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.ASSIGNMENTS_REPOSITORY }}
          token: ${{ secrets.COURSE_TOKEN || github.token }}
          persist-credentials: false
      - if: vars.ASSIGNMENTS_REPOSITORY != ''
        run: |
          cp -r . "$RUNNER_TEMP/assignments"
          echo "ASSIGNMENTS=$RUNNER_TEMP/assignments" >>"$GITHUB_ENV"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: >-
          ~/course/bin/runner check --course "${ASSIGNMENTS:-$HOME/course/share/cuda-course}"
          --submission . --sandbox --format github --also html="$RUNNER_TEMP/report.html"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: ${{ runner.temp }}/report.html
