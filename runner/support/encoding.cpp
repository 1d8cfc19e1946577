#include "support/encoding.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>

#include <uchardet/uchardet.h>
#include <memory>

#include "support/error.h"
#include "support/text.h"

namespace course {
namespace {

using namespace std::string_view_literals;

std::string convert(std::string_view bytes, const std::string& from, const std::string& to) {
  if (from == to) return std::string(bytes);
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    throw MachineError(fmt::format("this system cannot convert text from {} to {}", from, to));
  }
  std::string result(bytes.size() * 4, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = result.data();
  size_t in_left = bytes.size();
  size_t out_left = result.size();
  while (iconv(converter, &in, &in_left, &out, &out_left) == static_cast<size_t>(-1)) {
    const size_t unit = std::min<size_t>(in_left, from.starts_with("UTF-16") ? 2 : 1);
    in += unit;
    in_left -= unit;
    *out++ = '?';
    --out_left;
  }
  iconv_close(converter);
  result.resize(result.size() - out_left);
  return result;
}

/// uchardet cannot tell the Latin code pages apart by a few accents, and knows none of DOS's
/// Western ones. So only its other answers are taken.
std::optional<std::string> non_latin_encoding(std::string_view bytes) {
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                       uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  const std::string name = uchardet_get_charset(detector.get());
  const bool is_taken =
      contains(" GB18030 BIG5 SHIFT_JIS EUC-JP EUC-KR UHC WINDOWS-1251 IBM866 ", ' ' + name + ' ');
  // iconv's SHIFT_JIS has a yen sign where Windows, and a C++ compiler, have a backslash.
  return !is_taken ? std::nullopt : std::optional(name == "SHIFT_JIS" ? "CP932" : name);
}

}  // namespace

Encoding detect_encoding(std::string_view bytes, const char* western) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> marks{{
      {"UTF-32LE", "\xFF\xFE\0\0"sv},
      {"UTF-32BE", "\0\0\xFE\xFF"sv},
      {"UTF-8", "\xEF\xBB\xBF"},
      {"UTF-16LE", "\xFF\xFE"},
      {"UTF-16BE", "\xFE\xFF"},
  }};
  for (const auto& [name, mark] : marks) {
    if (bytes.starts_with(mark)) return {std::string(name), std::string(mark)};
  }
  // uchardet knows UTF-16 only by its mark. Without one, an ASCII character has a zero byte.
  const size_t zero = bytes.substr(0, 8).find('\0');
  if (zero != std::string_view::npos) return {zero % 2 == 1 ? "UTF-16LE" : "UTF-16BE", ""};
  return {is_utf8(bytes) ? "UTF-8" : non_latin_encoding(bytes).value_or(western), ""};
}

bool is_known_encoding(const std::string& name) {
  try {
    convert("", name, "UTF-8");
    return true;
  } catch (const MachineError&) {
    return false;
  }
}

std::string decode(std::string_view bytes, const Encoding& encoding) {
  return convert(bytes.substr(encoding.byte_order_mark.size()), encoding.name, "UTF-8");
}

std::string encode(std::string_view utf8, const Encoding& encoding) {
  return encoding.byte_order_mark + convert(utf8, "UTF-8", encoding.name);
}

std::optional<std::string> decode_text(std::string_view bytes) {
  std::string text = decode(bytes, detect_encoding(bytes));
  // Old DOS tools end a file with Ctrl-Z, and some copies pad it with zeros.
  text.erase(text.find_last_not_of("\x1A\0"sv) + 1);
  if (contains(text, "\0"sv)) return std::nullopt;
  return replace_all(replace_all(replace_all(text, "\r\r\n", "\n"), "\r\n", "\n"), "\r", "\n");
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t c = take_character(text);
    if (c == U'\uFFFD') {
      result += "\uFFFD";
    } else if (steers_display(c) || c == 0xFFFE || c == 0xFFFF) {  // XML forbids those two.
      result += fmt::format("\\{}{:02x}", c > 0xFF ? 'u' : 'x', static_cast<unsigned>(c));
    } else {
      result += before.substr(0, before.size() - text.size());
    }
  }
  return result;
}

std::string markup_escaped(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    const bool special = contains("&<>\"'", {&c, 1});
    result += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return result;
}

std::string markdown_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::ispunct(static_cast<unsigned char>(c)) != 0) escaped += '\\';
    escaped += c == '\n' ? ' ' : c;
  }
  return escaped;
}

std::string log_safe(const std::string& text) {
  // GitHub and Azure look for these anywhere in a line, and GitHub for "::" after any indent.
  std::string safe = replace_all(replace_all(text, "##[", "## ["), "##vso[", "## vso[");
  for (size_t at = safe.find("::"); at != std::string::npos; at = safe.find("::", at + 1)) {
    const auto is_ink = [](unsigned char c) { return c == '\n' || (c > ' ' && c < 128); };
    const auto before = std::find_if(safe.rend() - static_cast<ptrdiff_t>(at), safe.rend(), is_ink);
    if (before == safe.rend() || *before == '\n') safe.insert(at + 1, " ");
  }
  return safe;
}

std::string without_accents(std::string_view text) {
  const std::string joined = plain_characters(text);
  std::string_view utf8 = joined;
  const Utf8Locale for_its_tables;
  std::string plain;
  while (!utf8.empty()) {
    const std::string_view before = utf8;
    const char32_t c = take_character(utf8);
    const std::string_view own = before.substr(0, before.size() - utf8.size());

    const std::string ascii = c < 128 ? std::string(own) : convert(own, "UTF-8", "ASCII//TRANSLIT");
    plain += ascii == "?" ? own : ascii;
  }
  return plain;
}

Utf8Locale::Utf8Locale() {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  before_ = uselocale(utf8);
}

}  // namespace course
