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

}  // namespace course::grading
