# Grades a class in four shards. Save it as .gitlab-ci.yml in a PRIVATE copy of the course that also
# holds submissions.zip. Where the runners' kernel has no Landlock, `grade` says so, and stops.
# For assignments of your own, add their course folder to the project, and name it here.
variables:
  ASSIGNMENTS: .
default:
  image: debian:12

grade:
  stage: test
  parallel: 4
  script:
    - ./course grade submissions.zip --course "$ASSIGNMENTS" --out "shard-$CI_NODE_INDEX" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
  # A shard in which one check broke down exits with 3, and still has everyone's row.
  allow_failure:
    exit_codes: 3
  artifacts:
    when: always
    paths: ["shard-*"]

merge:
  stage: deploy
  script:
    - ./course merge shard-* --out grades
  artifacts:
    when: always
    paths: [grades]
