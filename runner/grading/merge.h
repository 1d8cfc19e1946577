#pragma once

#include "course/course.h"
#include "grading/store.h"

namespace course::grading {

/// Joins the folders of all shards of one run. Throws UsageError if they are not just those.
ClassRecord merge_shards(const Course& course, const std::vector<fs::path>& folders,
                         const Store& store);

}  // namespace course::grading
