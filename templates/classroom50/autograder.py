"""The autograder.py of a Classroom 50 assignment. Set COURSE_URL to your copy of the course."""

import subprocess
import sys
import tempfile
from pathlib import Path

COURSE_URL = ""
# For assignments of your own, the git URL of their handout. This job runs in the student's
# repository, so leave hidden tests to `runner grade`.
ASSIGNMENTS_URL = ""
# If this is empty, all graded lessons are checked.
LESSONS: list[str] = []


def main() -> int:
    if not COURSE_URL:
        sys.exit("Set COURSE_URL in autograder.py.")
    course = Path(tempfile.mkdtemp()) / "course"
    subprocess.run(["git", "clone", "--depth", "1", COURSE_URL, str(course)], check=True)

    assignments = course
    if ASSIGNMENTS_URL:
        assignments = course.parent / "assignments"
        clone = ["git", "clone", "--depth", "1", ASSIGNMENTS_URL, str(assignments)]
        subprocess.run(clone, check=True)
    # The student's checkout is the working directory, and may hold links by these names.
    for name in ("result.json", "release-body.md"):
        Path(name).unlink(missing_ok=True)
    command = [str(course / "course"), "check", *LESSONS, "--submission", ".", "--sandbox"]
    command += ["--course", str(assignments)]
    outputs = ["--also", "classroom50=result.json", "--also", "markdown=release-body.md"]
    status = subprocess.run(command + outputs, check=False).returncode

    # A failed check is a result. If any check is undecided, the status is 3 even when another one
    # failed. Classroom 50 then shows an error in place of a score that is too low.
    return 0 if status in (0, 1) else status


if __name__ == "__main__":
    sys.exit(main())
