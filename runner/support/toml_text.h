#pragma once

#include <toml++/toml.h>

#include <string>

namespace course {

/// toml::parse, which throws toml::parse_error. That function has undefined behaviour at some
/// letters beyond ASCII that stand outside strings and comments, so a copy without such letters
/// goes first.
inline toml::table parse_toml(std::string_view text) {
  std::string ascii;
  for (const unsigned char byte : text)
    ascii += byte < 128 ? std::string(1, static_cast<char>(byte)) : '?' + std::to_string(byte);
  toml::table table = toml::parse(ascii);
  if (ascii.size() != text.size()) return toml::parse(text);
  return table;  // This moves the table. A copy would lose the line numbers of its values.
}

}  // namespace course
