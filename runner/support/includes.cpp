#include "support/includes.h"

#include <algorithm>

#include "support/encoding.h"
#include "support/text.h"
#include "support/tokens.h"

namespace course {

std::vector<Include> includes_in(const std::string& text) {
  std::vector<Include> includes;
  for (const Token& token : tokenize(text)) {
    if (token.kind != TokenKind::directive) continue;
    const std::string_view directive = trim(token.text.substr(1));
    const size_t open = directive.find_first_of("\"<");
    if (!directive.starts_with("include") || open == std::string_view::npos) continue;
    const size_t close = directive.find_first_of("\">\n", open + 1);
    includes.push_back(
        {std::string(directive.substr(open + 1, close - open - 1)), directive[open] == '"'});
  }
  return includes;
}

std::vector<fs::path> with_included_files(const fs::path& file,
                                          const std::vector<fs::path>& folders) {
  std::vector<fs::path> files{file};
  for (size_t i = 0; i < files.size(); ++i) {
    std::vector<fs::path> search{files[i].parent_path()};
    search.insert(search.end(), folders.begin(), folders.end());
    for (const Include& include : includes_in(decode_text(read_file(files[i])).value_or(""))) {
      for (const fs::path& folder : search) {
        const fs::path found = (folder / include.name).lexically_normal();
        if (std::error_code absent; !fs::is_regular_file(found, absent)) continue;
        if (std::ranges::count(files, found) == 0) files.push_back(found);
        break;
      }
    }
  }
  return files;
}

}  // namespace course
