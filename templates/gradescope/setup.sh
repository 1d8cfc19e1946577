#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image.
set -euo pipefail

cp -r /autograder/source/course /opt/cuda-course
cp /autograder/source/grading.toml /opt/cuda-course
bash /opt/cuda-course/course --version
chmod -R a+rX /opt/cuda-course

# Submissions run as a user who owns nothing, in case the kernel has no Landlock.
useradd --create-home submitter

course=/opt/cuda-course
[[ ! -d $course/assignments ]] || course=$course/assignments
# Fills the cache, and fails the build rather than the students if something is amiss.
if [[ -d $course/solutions ]]; then
  runuser -u submitter -- /opt/cuda-course/build/bin/runner check --solution --backend sim \
    --course "$course" --config /opt/cuda-course/grading.toml --sandbox --allow-weak-sandbox
fi
rm -rf /autograder/source/course /opt/cuda-course/{lessons,solutions,assignments/solutions}
