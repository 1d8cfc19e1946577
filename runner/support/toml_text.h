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
  return ascii.size() == text.size() ? table : toml::parse(text);
}

}  // namespace course
