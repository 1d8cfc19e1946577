#pragma once

#include <string>
#include <vector>

#include "analysis/finding.h"
#include "process/process.h"
#include "toolchain/rewriter.h"

namespace course {

/// One of the user's files.
struct Source {
  fs::path path;     ///< Absolute.
  std::string name;  ///< As reports show it.
  std::string text;  ///< UTF-8 with "\n" line ends, however it was saved.
  /// Files that it includes, and that reports may show even from a sandbox.
  std::vector<Source> headers;

  /// "c" or "c++" if its extension says that nvcc would leave it to the host compiler, or else
  /// empty.
  std::string host_language() const;

  /// The text, headed by a directive that makes compilers call it by its name.
  std::string named_text() const;
};

/// Throws UsageError if the file is missing or is not text.
Source load_source(const fs::path& path);

/// Put before an exercise, which may have a main of its own for trying it by hand.
constexpr const char* rename_main = "#define main main_of_the_exercise\n";

enum class DefaultStream { legacy, per_thread };

/// What is to be compiled.
struct Program {
  std::vector<Source> sources;
  std::vector<std::string> defines;
  std::vector<fs::path> include_dirs;
  DefaultStream default_stream = DefaultStream::legacy;

  /// For a lesson: the course's files that call the user's, and the folders of their headers.
  std::vector<fs::path> driver_sources;
  std::vector<fs::path> course_include_dirs;
  /// The headers that the course gives to the user's code, and the folders in which that code finds
  /// them.
  std::vector<fs::path> given_headers;
  std::vector<fs::path> given_dirs;
  bool is_exercise = false;  ///< It is graded, and so may not call the harness.
  bool is_optimized = true;  ///< On sim. If not, it compiles sooner and runs more slowly.
  /// On sim. With any, kernels get a plain copy, and a long program is not watched whole.
  Inlining inlining = Inlining::nothing;

  std::optional<Sandbox> sandbox;  ///< For compiling it and for running it.
  Limits compile_limits;

  bool has_driver() const { return !driver_sources.empty(); }

  /// Whether a source has the directive `omp parallel`, which sim ignores.
  bool starts_openmp_threads() const;

  /// Where `#include` looks for a source's headers: the course's folders come first.
  std::vector<fs::path> search_path(const Source& source) const;

  /// Changes when the driver or any header that it can use does.
  std::string driver_stamp() const;

  /// The name to show for a file that a compiler mentions, if it is one of the user's.
  std::optional<std::string> user_file(const std::string& mentioned, const fs::path& base) const;
};

/// An executable and any notes about it, or else the findings that say why there is none.
struct Build {
  fs::path executable;
  Findings findings;
  std::vector<fs::path> library_dirs;  ///< Where the libraries that it needs are.

  explicit operator bool() const { return !executable.empty(); }
};

}  // namespace course
