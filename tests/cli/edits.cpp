#include "edits.h"

#include <regex>

namespace course::test {

std::string edited(std::string text, const std::vector<Edit>& edits) {
  for (const Edit& edit : edits) {
    const std::string literal =
        std::regex_replace(edit.pattern, std::regex(R"([^\w\s<>])"), R"(\$&)");
    const std::regex pattern(replace_all(literal, " ", R"(\s+)"));
    REQUIRE_MESSAGE(std::regex_search(text, pattern), std::string(edit.pattern));
    text = std::regex_replace(text, pattern, edit.replacement);
  }
  return text;
}

json check_source(const std::string& lesson, const std::string& content, const std::string& backend,
                  const Environment& environment) {
  const ScratchDir folder;
  write_file(folder.path() / "answer.cu", content);
  return report_of({"check", lesson, "--file", folder.path() / "answer.cu", "--backend", backend},
                   environment);
}

}  // namespace course::test
