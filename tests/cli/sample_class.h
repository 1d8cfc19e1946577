// Classes to grade, and what comes of them.
#pragma once

#include "runner.h"

namespace course::test {

using Files = std::vector<std::pair<std::string, std::string>>;

enum class Packing { zip, stored_zip, tar, tar_gz };

/// An archive with these very names in it.
std::string packed(const Files& files, Packing packing);
inline std::string zipped(const Files& files) { return packed(files, Packing::zip); }

void write_files(const fs::path& folder, const Files& files);

/// One of the answers in tests/cases/lesson4.
std::string answer(const std::string& name);

/// Lesson 4's function, with this body, after some system headers.
std::string pipeline_that(const std::string& body);

/// The cells of grades.csv by student and column.
using GradeTable = std::map<std::string, std::map<std::string, std::string>>;
GradeTable grades_in(const fs::path& folder);

/// Grades lesson 4 on sim. Skips the suite on a kernel with no sandbox.
ProcessResult grade(const fs::path& submissions, const fs::path& out, const Arguments& more = {});

/// Grades right, wrong, missing and misbehaving submissions.
void check_sample_class(const std::string& backend, const Environment& environment);

}  // namespace course::test
