#include "toolchain/program.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/encoding.h"
#include "support/error.h"
#include "support/includes.h"
#include "support/installation.h"
#include "support/language.h"
#include "support/text.h"
#include "support/tokens.h"
#include "toolchain/cache.h"

namespace course {
namespace {

/// The name that compilers are told, without what their messages would escape or split at.
std::string spelled_for_compilers(std::string name) {
  for (char& c : name) {
    if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == ':') c = '_';
  }
  return name;
}

/// A build's own copy of a source, which lies near the user's files when those are in /tmp too.
bool is_rewritten_copy(const fs::path& path) {
  return path.filename().string().starts_with("source") &&
         path.parent_path().parent_path().filename().string().starts_with(ScratchDir::prefix);
}

}  // namespace

std::string Source::named_text() const {
  return fmt::format("#line 1 \"{}\"\n{}\n", spelled_for_compilers(name), text);
}

std::string Source::host_language() const {
  const fs::path extension = path.extension();
  if (extension == ".c") return "c";
  return extension == ".cpp" || extension == ".cc" || extension == ".cxx" ? "c++" : "";
}

Source load_source(const fs::path& path) {
  constexpr std::uintmax_t largest = 16 << 20;
  const std::string name = display_path(path);
  std::error_code unreadable;
  if (fs::is_directory(path, unreadable))
    throw UsageError(tr("{} is a folder, not a source file", name));
  if (fs::file_size(path, unreadable) > largest && !unreadable) {
    throw UsageError(tr("{} is over {}: is it the right file?", name, byte_size(largest)));
  }
  std::optional<std::string> text;
  try {
    text = decode_text(read_file(path));
  } catch (const MachineError& error) {
    throw UsageError(error.what());
  }
  if (!text)
    throw UsageError(tr("{} is not a text file. Save the source code as plain text.", name));
  return {fs::absolute(path).lexically_normal(), name, std::move(*text)};
}

bool Program::starts_openmp_threads() const {
  const auto is_parallel = [](const Token& token) {
    if (token.kind != TokenKind::directive) return false;
    const std::vector<Token> words = tokenize(token.text.substr(1));
    return words.size() > 2 && words[0] == "pragma" && words[1] == "omp" && words[2] == "parallel";
  };
  return std::ranges::any_of(sources, [&](const Source& source) {
    return contains(source.text, "omp") && std::ranges::any_of(tokenize(source.text), is_parallel);
  });
}

std::vector<fs::path> Program::search_path(const Source& source) const {
  std::vector<fs::path> folders = given_dirs;
  folders.push_back(source.path.parent_path());
  folders.insert(folders.end(), include_dirs.begin(), include_dirs.end());
  return folders;
}

std::string Program::driver_stamp() const {
  std::string stamp = stamp_of(share_dir() / "runner/harness");
  for (const fs::path& source : driver_sources) {
    for (const fs::path& file : with_included_files(source, course_include_dirs))
      stamp += stamp_of(file);
  }
  return stamp;
}

std::optional<std::string> Program::user_file(const std::string& mentioned,
                                              const fs::path& base) const {
  const fs::path path = (base / mentioned).lexically_normal();
  for (const Source& source : sources) {
    if (path == (base / spelled_for_compilers(source.name)).lexically_normal()) return source.name;
    for (const Source& header : source.headers) {
      if (std::error_code absent; fs::equivalent(base / mentioned, header.path, absent))
        return header.name;
    }
  }
  if (sandbox) return std::nullopt;  // A #line could name a file that the sandbox hides.
  std::error_code missing;
  const fs::path real = fs::canonical(path, missing);
  if (missing || is_rewritten_copy(real) || is_within(path, share_dir()) ||
      is_within(real, "/usr") || is_within(path, cache_dir()) ||
      contains(real.string(), "/include/c++/")) {
    return std::nullopt;
  }
  for (const fs::path& folder : course_include_dirs) {
    // A course may be its own workspace, and then the user's headers lie in the lesson's folder.
    const bool is_beside_source =
        !sources.empty() &&
        is_within(real, fs::weakly_canonical(sources.front().path.parent_path()));
    if (!is_beside_source && is_within(real, fs::weakly_canonical(folder))) return std::nullopt;
  }
  for (const Source& source : sources) {
    for (const fs::path& folder : search_path(source)) {
      const bool own = std::count(given_dirs.begin(), given_dirs.end(), folder) == 0;
      if (own && is_within(real, fs::weakly_canonical(folder).parent_path()))
        return display_path(real);
    }
  }
  return std::nullopt;
}

}  // namespace course
