#include "grading/folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grading/store.h"
#include "support/encoding.h"
#include "support/error.h"

namespace course::grading {
namespace {

constexpr std::uint64_t most_download_bytes = std::uint64_t{1} << 30;

bool is_clutter(const std::string& path) {
  const std::string top = path.substr(0, path.find('/'));
  return top == "__MACOSX" || top == "Thumbs.db" || (top.starts_with('.') && top != "..");
}

std::string as_utf8(const std::string& name) { return decode(name, detect_encoding(name)); }

Entry entry_for(const fs::path& file, const std::string& path) {
  std::error_code unreadable;
  const bool plain = fs::is_regular_file(fs::symlink_status(file, unreadable));
  const std::uint64_t bytes = plain ? fs::file_size(file, unreadable) : 0;
  return {as_utf8(path), bytes, plain, [file, bytes](const fs::path& to, std::uint64_t most_bytes) {
            if (bytes > most_bytes) return false;
            std::error_code failure;
            fs::remove(to, failure);
            if (!fs::copy_file(file, to, failure))
              throw MachineError(fmt::format("cannot copy {} to {}: {}", file.string(),
                                             to.parent_path().string(), failure.message()));
            return true;
          }};
}

std::set<fs::path> items_in(const fs::path& folder) {
  std::set<fs::path> items;
  for (const auto& item : fs::directory_iterator(folder)) {
    if (!is_clutter(item.path().filename()) && !Store(item).was_used()) items.insert(item);
  }
  return items;
}

}  // namespace

void for_each_in_folder(const fs::path& folder, const std::function<void(const Entry&)>& visit) {
  std::vector<fs::path> files;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
    if (entry->path().filename() == ".git") entry.disable_recursion_pending();
    if (entry->is_symlink() || !entry->is_directory()) files.push_back(entry->path());
  }
  std::sort(files.begin(), files.end());
  for (const fs::path& file : files) visit(entry_for(file, file.lexically_relative(folder)));
}

std::vector<std::string> Folder::names() const {
  std::set<std::string> names;
  if (is_on_disk()) {
    for (const fs::path& item : items_in(source_))
      names.insert(item.filename().string() + (fs::is_directory(item) ? "/" : ""));
  } else {
    for_each([&](const Entry& entry) {
      names.insert(entry.path.substr(0, std::min(entry.path.find('/'), entry.path.size()) + 1));
    });
  }
  return {names.begin(), names.end()};
}

Folder Folder::inside(const std::string& name) const {
  if (is_on_disk()) return {source_ / name, name_encoding_};
  Folder inner = *this;
  inner.prefix_ += name;
  if (name.ends_with('/')) return inner;

  inner.prefix_.clear();
  inner.copy_ = std::make_shared<ScratchDir>();
  inner.source_ = inner.copy_->path() / "archive";
  for_each([&](const Entry& entry) {
    if (entry.path == name && !entry.save(inner.source_, most_download_bytes))
      throw BadArchive(name + " is too large");
  });
  return inner;
}

void Folder::for_each(const std::function<void(const Entry&)>& visit) const {
  if (!is_on_disk()) {
    return for_each_in_archive(source_, name_encoding_, [&](Entry entry) {
      if (entry.path.starts_with("./")) entry.path.erase(0, 2);
      if (!entry.path.starts_with(prefix_)) return;
      entry.path.erase(0, prefix_.size());
      if (!entry.path.empty() && !is_clutter(entry.path)) visit(entry);
    });
  }
  for (const fs::path& item : items_in(source_)) {
    if (!fs::is_directory(item)) {
      visit(entry_for(item, item.filename()));
    } else {
      const std::string folder = as_utf8(item.filename()) + '/';
      visit({folder});
      for_each_in_folder(item, [&](Entry entry) {
        entry.path.insert(0, folder);
        visit(entry);
      });
    }
  }
}

}  // namespace course::grading
