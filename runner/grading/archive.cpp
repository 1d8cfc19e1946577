#include "grading/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <bit>
#include <fstream>
#include <memory>

#include "grading/archive_damage.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/text.h"

namespace course::grading {
namespace {

[[noreturn]] void fail_on(archive* reader) {
  const char* why = archive_error_string(reader);
  throw BadArchive(why != nullptr ? why : "it is damaged");
}

using Reader = std::unique_ptr<archive, decltype(&archive_read_free)>;

Reader open_archive(const fs::path& file, std::initializer_list<int (*)(archive*)> formats) {
  Reader reader(archive_read_new(), archive_read_free);
  for (const auto support : formats) support(reader.get());
  archive_read_support_filter_gzip(reader.get());
  if (archive_read_open_filename(reader.get(), file.c_str(), 1 << 16) != ARCHIVE_OK)
    fail_on(reader.get());
  return reader;
}

/// False at the end. Of libarchive's warnings, only one about a name's encoding or the like is
/// passed over: after ARCHIVE_RETRY or a malformed attribute, a file or its name is lost.
bool read_header(archive* reader, archive_entry*& entry) {
  const int status = archive_read_next_header(reader, &entry);
  if (status == ARCHIVE_OK || status == ARCHIVE_EOF) return status == ARCHIVE_OK;
  const char* why = archive_error_string(reader);
  if (status != ARCHIVE_WARN || why == nullptr || contains(lower_case(why), "malformed"))
    fail_on(reader);
  return true;
}

/// A whole tar file has only its end mark and padding after its last entry, and both are zeros.
/// libarchive also stops without an error where the file is cut, or a header is wiped out.
void check_tar_end(const fs::path& file, la_int64_t end_of_entries) {
  constexpr la_int64_t block_bytes = 512;
  constexpr la_int64_t usual_record_bytes = 20 * block_bytes;
  constexpr la_int64_t most_zeros = 8 << 20;
  const Reader reader = open_archive(file, {archive_read_support_format_raw});
  archive_entry* whole = nullptr;
  read_header(reader.get(), whole);
  std::array<char, 1 << 16> block;
  la_int64_t past_end = -end_of_entries;
  while (const la_ssize_t got = archive_read_data(reader.get(), block.data(), block.size())) {
    if (got < 0) fail_on(reader.get());
    const auto first = block.begin() + std::clamp<la_int64_t>(-past_end, 0, got);
    past_end += got;
    if (past_end > most_zeros || std::any_of(first, block.begin() + got, std::identity()))
      throw BadArchive("a part of it is wiped out, or something follows its end");
  }
  // The padding fills the last record. If that has not the usual size, its size is a power of two.
  // More zeros are a download that reserved its space and never filled it.
  const auto size = static_cast<std::uint64_t>(end_of_entries + past_end);
  const la_int64_t record_bytes =
      std::max(usual_record_bytes, la_int64_t{1} << std::min(std::countr_zero(size), 22));
  if (past_end < block_bytes || past_end > 2 * block_bytes + record_bytes)
    throw BadArchive("it is cut short");
}

std::string raw_name_of(archive_entry* entry) {
  const char* raw = archive_entry_pathname(entry);
  return raw != nullptr ? raw : "?";
}

Reader open_zip_or_tar(const fs::path& file) {
  // A zip file is read only by the directory at its end: a download that was cut short must not
  // pass for a smaller class.
  return open_archive(file,
                      {archive_read_support_format_zip_seekable, archive_read_support_format_tar});
}

/// Windows writes names in the code page of its language. One name is too short to show which.
std::string guess_name_encoding(const fs::path& file) {
  constexpr size_t enough = 1 << 16;
  const Reader reader = open_zip_or_tar(file);
  std::string names;
  for (archive_entry* entry = nullptr; names.size() < enough && read_header(reader.get(), entry);) {
    if (const std::string name = raw_name_of(entry); !is_utf8(name)) names += name + '\n';
  }
  return detect_encoding(names, "CP850").name;
}

bool save_data(archive* reader, const fs::path& to, std::uint64_t most_bytes) {
  std::ofstream file(to, std::ios::binary);
  std::array<char, 1 << 16> block;
  // Counted here, because the size in the header may be a lie.
  for (std::uint64_t total = 0; total <= most_bytes;) {
    const la_ssize_t got = archive_read_data(reader, block.data(), block.size());
    if (got < 0) fail_on(reader);
    if (!file.write(block.data(), got).flush())
      throw MachineError("cannot write " + to.string() + ". Is the disk full?");
    if (got == 0) return true;
    total += got;
  }
  return false;
}

}  // namespace

bool is_archive_name(const std::string& name) {
  const std::string lower = lower_case(name);
  return lower.ends_with(".zip") || lower.ends_with(".tar") || lower.ends_with(".tar.gz") ||
         lower.ends_with(".tgz");
}

bool is_foreign_archive_name(const std::string& name) {
  const std::string extension = lower_case(fs::path(name).extension());
  return !extension.empty() && !is_archive_name(name) &&
         contains(".rar .7z .gz .xz .txz .bz2 .tbz .tbz2 .zst .lz .lzma .zipx .part .crdownload ",
                  extension + ' ');
}

void for_each_in_archive(const fs::path& file, const std::string& name_encoding,
                         const std::function<void(const Entry&)>& visit) {
  const Utf8Locale for_the_names;
  const Reader reader = open_zip_or_tar(file);
  std::string encoding = name_encoding;
  for (archive_entry* entry = nullptr; read_header(reader.get(), entry);) {
    std::string path = raw_name_of(entry);
    const bool is_encoded = !is_utf8(path);
    if (is_encoded && encoding.empty()) encoding = guess_name_encoding(file);
    path = replace_all(is_encoded ? decode(path, {encoding}) : path, "\\", "/");
    if (archive_entry_filetype(entry) == AE_IFDIR && !path.ends_with('/')) path += '/';
    visit({path, static_cast<std::uint64_t>(archive_entry_size(entry)),
           archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr,
           [&](const fs::path& to, std::uint64_t most_bytes) {
             return save_data(reader.get(), to, most_bytes);
           },
           is_encoded && name_encoding.empty() ? encoding : ""});
  }
  if ((archive_format(reader.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP)
    return check_zip_directory(file);
  check_tar_end(file, archive_read_header_position(reader.get()));
  if (archive_filter_code(reader.get(), 0) == ARCHIVE_FILTER_GZIP) check_gzip(file);
}

std::string zip_of(const std::map<std::string, std::string>& files) {
  const ScratchDir scratch;
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                       archive_write_free);
  archive_write_set_format_zip(writer.get());
  bool written =
      archive_write_open_filename(writer.get(), (scratch.path() / "zip").c_str()) == ARCHIVE_OK;
  for (const auto& [name, content] : files) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_size(entry.get(), std::ssize(content));
    archive_entry_set_mode(entry.get(), AE_IFREG | (content.starts_with("#!") ? 0755 : 0644));
    written =
        written && archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK &&
        archive_write_data(writer.get(), content.data(), content.size()) == std::ssize(content);
  }
  if (!written || archive_write_close(writer.get()) != ARCHIVE_OK)
    throw MachineError("cannot write a zip file in " + scratch.path().string());
  return read_file(scratch.path() / "zip");
}

}  // namespace course::grading
