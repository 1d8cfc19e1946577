// Words for people, kept as a template and its arguments until a printer needs them.
// C++17 and the standard library only, because the GPU recorder is compiled on the user's machine.
#pragma once

#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace course {

/// A sentence, a clause or a noun phrase in English. "{name}" stands for the argument of that name.
struct Template {
  const char* english;
};

struct NamedText;
using NamedTexts = std::vector<NamedText>;

/// Either a template with its arguments, or literal text such as a name, a number or a compiler's
/// message, which is shown as it is.
struct Text {
  // clang 14 cannot compile these while NamedText is incomplete, so they are defined below.
  Text();
  Text(std::string literal);
  Text(const char* literal);
  template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
  Text(Integer number) : Text(std::to_string(number)) {}
  Text(Template words);
  Text(Template words, NamedTexts arguments);

  std::string pattern;
  bool is_template = false;
  NamedTexts arguments;

  bool empty() const { return pattern.empty(); }

  /// The argument of this name, or an empty text.
  Text argument(const std::string& name) const;

  /// Adds an argument here and in every template within.
  void bind(const std::string& name, const Text& value);

  /// The template with its arguments in place. An unknown "{name}" stays as it is.
  std::string english() const;

  // A checker may treat the message and the fix of a finding as strings.
  operator std::string() const { return english(); }
  Text& operator+=(const Text& more);
};

struct NamedText {
  std::string name;
  Text value;
};

inline Text::Text() = default;

inline Text::Text(std::string literal) : pattern(std::move(literal)) {}

inline Text::Text(const char* literal) : pattern(literal) {}

inline Text::Text(Template words) : pattern(words.english), is_template(true) {}

inline Text::Text(Template words, NamedTexts arguments)
    : pattern(words.english), is_template(true), arguments(std::move(arguments)) {}

/// Two sentences with a space between them. Either may be empty.
Text sentences(const Text& first, const Text& second);

/// Two texts, each on a line of its own. Either may be empty.
Text two_lines(const Text& first, const Text& second);

}  // namespace course
