// The files of a student's own that an exercise includes, or is compiled with.
#pragma once

#include "backend/execution.h"
#include "course/course.h"
#include "grading/student.h"
#include "report/report.h"

namespace course::grading {

/// A file of a submission that is no exercise.
struct OtherFile {
  std::string path;    ///< Within the submission.
  std::string source;  ///< The fingerprint of its text, or nothing if the text was not kept.
};

/// Adds to found work the files that it includes, directly or not. `texts` has each file under its
/// fingerprint. If a file was handed in and cannot be used, the status and the problem say so.
Work with_own_headers(Work work, const Lesson& lesson, const std::vector<OtherFile>& files,
                      const fs::path& texts);

/// Writes the exercise and its headers below `folder`, each where `#include` will look for it.
void write_exercise(const Lesson& lesson, const Work& work, const fs::path& texts,
                    const fs::path& folder);

/// What `write_exercise` wrote there, which reports are to call `shown_as`. Lets the sandbox of
/// `options` read it.
Source written_exercise(const Lesson& lesson, const fs::path& folder, const std::string& shown_as,
                        RunOptions& options);

}  // namespace course::grading
