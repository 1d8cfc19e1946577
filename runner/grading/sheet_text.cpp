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

bool is_among(const std::string& word, const std::string& words) {
  return !word.empty() && !contains(word, " ") && contains(' ' + words + ' ', ' ' + word + ' ');
}

bool has_word_among(const std::string& text, const std::string& words) {
  return std::ranges::any_of(words_of(text),
                             [&](const std::string& word) { return is_among(word, words); });
}

bool is_whole_number(const std::string& text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
}

}  // namespace course::grading
