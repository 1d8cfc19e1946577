#include "findings/text.h"

#include <algorithm>
#include <string_view>

namespace course {
namespace {

Text joined(Template both, const Text& first, const Text& second) {
  if (first.empty() || second.empty()) return first.empty() ? second : first;
  return {both, {{"first", first}, {"second", second}}};
}

}  // namespace

Text Text::argument(const std::string& name) const {
  const auto found = std::find_if(arguments.begin(), arguments.end(),
                                  [&](const NamedText& a) { return a.name == name; });
  return found == arguments.end() ? Text() : found->value;
}

void Text::bind(const std::string& name, const Text& value) {
  if (!is_template) return;
  for (NamedText& argument : arguments) argument.value.bind(name, value);
  arguments.push_back({name, value});
}

std::string Text::english() const {
  if (!is_template) return pattern;
  std::string result;
  std::string_view rest = pattern;
  for (size_t close = 0; (close = rest.find('}')) != std::string_view::npos;
       rest.remove_prefix(close + 1)) {
    const size_t open = rest.rfind('{', close);
    const auto argument = std::find_if(arguments.begin(), arguments.end(), [&](const NamedText& a) {
      return open != std::string_view::npos && a.name == rest.substr(open + 1, close - open - 1);
    });
    if (argument == arguments.end()) {
      result += rest.substr(0, close + 1);
    } else {
      result.append(rest.substr(0, open)).append(argument->value.english());
    }
  }
  return result.append(rest);
}

Text& Text::operator+=(const Text& more) {
  return *this = joined(Template{"{first}{second}"}, *this, more);
}

Text sentences(const Text& first, const Text& second) {
  return joined(Template{"{first} {second}"}, first, second);
}

Text two_lines(const Text& first, const Text& second) {
  return joined(Template{"{first}\n{second}"}, first, second);
}

}  // namespace course
