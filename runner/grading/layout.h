// Where the students are in what the instructor gave: at its top, or inside a wrapper.
#pragma once

#include "course/course.h"
#include "grading/folder.h"

namespace course::grading {

struct Layout {
  std::vector<Folder> classes;       ///< Each has students at its top.
  std::vector<std::string> ignored;  ///< Files that lay beside a wrapper.
};

/// Throws BadArchive, also if one of several downloads is damaged.
Layout layout_of(const Course& course, const fs::path& submissions,
                 const std::string& name_encoding);

}  // namespace course::grading
