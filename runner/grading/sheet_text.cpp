#include "grading/sheet_text.h"

#include <algorithm>

#include "support/encoding.h"
#include "support/text.h"

namespace course::grading {

std::vector<std::string> words_of(const std::string& name) {
  std::string text = lower_case(without_accents(name));
  std::erase(text, '\'');
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; },
      ' ');
  std::vector<std::string> words = split(text, ' ');
  std::erase(words, "");
  return words;
}

std::string plain_words(const std::string& text) { return join(words_of(text), " "); }

}  // namespace course::grading
