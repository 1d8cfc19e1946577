# Checks one student's project on every push. Save it there as .gitlab-ci.yml, and set the variable
# COURSE_URL to the git URL of your copy of the course. For assignments of your own, also set
# ASSIGNMENTS_URL to the git URL of their handout.
#
# A student can edit this file, so use it for feedback, and grade.yml for grades.
check:
  image: debian:12
  timeout: 20 minutes
  script:
    - apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git
    - git clone --depth 1 "$COURSE_URL" /opt/course
    - assignments=/opt/course
    - if [ -n "${ASSIGNMENTS_URL:-}" ]; then assignments=/opt/assignments; git clone --depth 1 "$ASSIGNMENTS_URL" "$assignments"; fi
    - /opt/course/course check --course "$assignments" --submission . --also junit=report.xml --also html=report.html
  artifacts:
    when: always
    paths: [report.html]
    reports:
      junit: report.xml
