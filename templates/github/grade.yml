# Grades a class in four shards. Save it as .github/workflows/grade.yml in a PRIVATE copy of the course
# that also holds submissions.zip.
name: Grade
on: workflow_dispatch
permissions:
  contents: read

env:
  # For assignments of your own, add their course folder to the repository, and name it here.
  ASSIGNMENTS: installed/share/cuda-course
jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: |
          ./course --version
          cmake --install build --prefix installed
          tar -cf installed.tar installed
      - uses: actions/upload-artifact@v4
        with:
          name: installed
          path: installed.tar

  grade:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: installed
      - run: |
          tar -xf installed.tar
          installed/bin/runner grade submissions.zip --course "$ASSIGNMENTS" --out shard --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      # A shard in which one check broke down exits with 3, and still has everyone's row.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard

  merge:
    needs: grade
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
      - run: |
          tar -xf installed/installed.tar
          installed/bin/runner merge shard-* --out grades
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: grades
          path: grades
