#include "grading/column_title.h"

#include <algorithm>

#include "grading/sheet_text.h"
#include "support/text.h"

namespace course::grading {
namespace {

constexpr const char* words_for_grade = "grade bewertung note calificacion valutazione nota cijfer";
constexpr const char* words_for_coursework =
    "assignment homework hw lab labs laboratory lesson lessons exercise exercises pset problem set "
    "programming pa "
    "aufgabe ubung devoir tp tarea practica score points and to";
constexpr const char* words_for_other_work =
    "midterm exam final quiz test attendance participation report essay presentation klausur "
    "examen";

ColumnTitle::Suffix suffix_of(const std::string& text) {
  using Suffix = ColumnTitle::Suffix;
  const std::string word = plain_words(text);
  if (is_whole_number(word)) return Suffix::canvas_id;
  if (is_among(word, "real punkte brut reale")) return Suffix::real;
  if (is_among(word, "percentage prozent prozentwert pourcentage porcentaje percentuale"))
    return Suffix::percentage;
  if (is_among(word, "letter buchstabe lettre letra lettera")) return Suffix::letter;
  return is_among(word, "feedback") ? Suffix::feedback : Suffix::unknown;
}

/// "lab" and "4" for "Lab04".
std::vector<std::string> words_and_numbers(const std::string& text) {
  std::string spaced;
  for (const unsigned char c : text) {
    if (!spaced.empty() &&
        (std::isdigit(c) == 0) != (std::isdigit(static_cast<unsigned char>(spaced.back())) == 0))
      spaced += ' ';
    spaced += static_cast<char>(c);
  }
  std::vector<std::string> words = words_of(spaced);
  for (std::string& word : words)
    word.erase(0, std::min(word.find_first_not_of('0'), word.size() - 1));
  return words;
}

}  // namespace

ColumnTitle::ColumnTitle(const std::string& header) : name(header) {
  const size_t open = header.rfind('(');
  if (open == std::string::npos || open == 0 || !header.ends_with(')')) return;
  suffix = suffix_of(header.substr(open));
  if (suffix != Suffix::unknown) name = trim(header.substr(0, open));
}

bool ColumnTitle::is_moodles_total() const {
  // An activity's name follows its type and a colon.
  return is_moodles() && !contains(name, ":") && has_word_among(name, "total totale gesamt summe");
}

bool ColumnTitle::is_just_grade() const { return is_among(plain_words(name), words_for_grade); }

bool ColumnTitle::fits(const std::map<std::string, std::string>& titles_by_id) const {
  std::string subject = "cuda gpu";
  std::string ids;
  for (const auto& [id, title] : titles_by_id) {
    ids += join(words_and_numbers(id), " ") + ' ';
    for (const std::string& word : words_of(title)) {
      if (word.size() > 4) subject += ' ' + word;
    }
  }
  if (has_word_among(name, words_for_other_work)) return false;
  return has_word_among(name, subject) ||
         std::ranges::all_of(words_and_numbers(name), [&](const std::string& word) {
           return is_among(word, ids) || is_among(word, words_for_grade) ||
                  is_among(word, words_for_coursework);
         });
}

}  // namespace course::grading
