// Damage to an archive that libarchive does not report, and that would lose files without a word.
// Each function throws BadArchive if it finds any.
#pragma once

#include "support/files.h"

namespace course::grading {

/// Checks that the directory at the end of a zip file is this file's own, and agrees with the files
/// that it lists.
void check_zip_directory(const fs::path& file);

/// Checks the checksum of a gzip file.
void check_gzip(const fs::path& file);

}  // namespace course::grading
