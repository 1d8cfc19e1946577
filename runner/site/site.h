#pragma once

#include "course/course.h"

namespace course {

/// Writes the course as static pages, starting at index.html. Throws UsageError rather than replace
/// a file that it did not write.
void write_site(const Course& course, const fs::path& folder);

}  // namespace course
