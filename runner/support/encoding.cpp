#include "support/encoding.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>

#include "support/error.h"
#include "support/text.h"

namespace course {
namespace {

using namespace std::string_view_literals;

constexpr char32_t replacement_character = 0xFFFD;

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

bool steers_display(char32_t c) {
  const bool control = (c < 0x20 && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0);
  const bool reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return control || reorders || c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const size_t before = text.size();
    if (take_character(text) == replacement_character && before - text.size() == 1) return false;
  }
  return true;
}

Encoding detect_encoding(std::string_view bytes) {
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
  std::array<size_t, 2> zeros{};
  for (size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += bytes[i] == '\0' ? 1 : 0;
  if (zeros[1] > bytes.size() / 4 && zeros[0] < zeros[1] / 8 + 1) return {"UTF-16LE", ""};
  if (zeros[0] > bytes.size() / 4 && zeros[1] < zeros[0] / 8 + 1) return {"UTF-16BE", ""};
  return {is_utf8(bytes) ? "UTF-8" : "CP1252", ""};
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

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const size_t length = lead < 0x80 ? 1 : std::countl_one(lead);
  char32_t c = lead < 0x80 ? lead : lead & (0xFF >> (length + 1));
  bool valid = lead < 0x80 || (length >= 2 && length <= 4 && length <= text.size());
  for (size_t i = 1; valid && i < length; ++i) {
    valid = (text[i] & 0xC0) == 0x80;
    c = c << 6 | (text[i] & 0x3F);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  valid = valid && c >= least[length] && c <= 0x10FFFF && (c < 0xD800 || c > 0xDFFF);
  text.remove_prefix(valid ? length : 1);
  return valid ? c : replacement_character;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t c = take_character(text);
    if (c == replacement_character) {
      result += "\uFFFD";
    } else if (steers_display(c)) {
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

std::string without_accents(std::string_view utf8) {
  const Utf8Locale for_its_tables;
  std::string plain;
  while (!utf8.empty()) {
    const std::string_view before = utf8;
    const char32_t c = take_character(utf8);
    const std::string_view own = before.substr(0, before.size() - utf8.size());
    if (c >= 0x300 && c < 0x370) continue;  // An accent by itself.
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
