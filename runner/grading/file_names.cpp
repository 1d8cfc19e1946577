#include "grading/file_names.h"

#include <regex>

#include "support/text.h"

namespace course::grading {

bool is_named(const std::string& filename, const std::string& path) {
  static const std::regex addition(R"((-\d+|-[-0-9a-f]{36}| ?\(\d+\)){0,3})");
  const fs::path name = lower_case(fs::path(path).filename());
  const fs::path wanted = lower_case(filename);
  const std::string stem = name.stem();
  return name.extension() == wanted.extension() && stem.starts_with(wanted.stem().string()) &&
         stem.size() < 256 &&
         std::regex_match(stem.substr(wanted.stem().string().size()), addition);
}

}  // namespace course::grading
