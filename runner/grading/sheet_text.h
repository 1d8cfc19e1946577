// What the text in a grade sheet's cell means.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace course::grading {

/// The words of a name or a header, in lower case and without accents.
std::vector<std::string> words_of(const std::string& name);

/// Those words, with one space between them.
std::string plain_words(const std::string& text);

/// Whether `word` is one of `words`, which have spaces between them.
bool is_among(const std::string& word, const std::string& words);
bool has_word_among(const std::string& text, const std::string& words);

bool is_whole_number(const std::string& text);

}  // namespace course::grading
