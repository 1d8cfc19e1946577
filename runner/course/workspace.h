// A workspace is a folder that holds a student's exercises/<lesson>/<file>. A checkout is one.
#pragma once

#include "course/catalogue.h"

namespace course {

/// The student's file: in the workspace at or above the working directory, or else in the checkout
/// that the runner was built in. Throws UsageError, saying how to get the file.
fs::path exercise_file(const Lesson& lesson);

/// Puts each skeleton that is not there yet into the folder, and returns the files that it wrote.
std::vector<fs::path> fill_workspace(const fs::path& root);

}  // namespace course
