// Answers that are a few edits away from a file.
#pragma once

#include "runner.h"

namespace course::test {

struct Edit {
  const char* pattern;  ///< Plain text, in which a space stands for any white space.
  const char* replacement;
};

/// The text with every match of each pattern replaced. Fails the test if a pattern has none.
std::string edited(std::string text, const std::vector<Edit>& edits);

/// The report on a lesson with this file content.
json check_source(const std::string& lesson, const std::string& content,
                  const std::string& backend = "sim", const Environment& environment = no_toolkit);

}  // namespace course::test
