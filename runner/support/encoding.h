#pragma once

#include <clocale>
#include <optional>
#include <string>
#include <string_view>

#include "support/unicode.h"

namespace course {

/// How a text file was saved.
struct Encoding {
  std::string name = "UTF-8";  ///< As iconv knows it.
  std::string byte_order_mark;
};

/// Goes by a byte order mark. Without one, what is not UTF-8 or UTF-16 is in the East Asian or
/// Cyrillic encoding that uchardet finds, or else in `western`.
Encoding detect_encoding(std::string_view bytes, const char* western = "CP1252");

bool is_known_encoding(const std::string& name);

/// UTF-8 without a byte order mark. Bytes that mean nothing in `encoding` become '?'.
std::string decode(std::string_view bytes, const Encoding& encoding);
std::string encode(std::string_view utf8, const Encoding& encoding);

/// Text as any editor saved it, as UTF-8 with "\n" line ends. Nothing if the bytes are no text.
std::optional<std::string> decode_text(std::string_view bytes);

/// Valid UTF-8 that cannot steer a terminal or break XML: control characters but for newline and
/// tab are spelled out, as in "\x1b".
std::string printable(std::string_view text);

/// Printable text that is safe inside HTML and XML, attributes included.
std::string markup_escaped(std::string_view text);

/// Text in which a CI service finds no command.
std::string log_safe(const std::string& text);

/// "Muller" for "Müller", however its accent is encoded. Other scripts stay as they are.
std::string without_accents(std::string_view text);

/// Has this thread's libraries take text for UTF-8, while it exists.
class Utf8Locale {
 public:
  Utf8Locale();
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(before_); }

 private:
  locale_t before_;
};

/// Printable text on one line, in which Markdown finds nothing to interpret.
std::string markdown_escaped(std::string_view text);

}  // namespace course
