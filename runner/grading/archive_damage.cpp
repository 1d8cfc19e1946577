#include "grading/archive_damage.h"

#include <algorithm>
#include <fstream>

#include "grading/archive.h"
#include "process/process.h"
#include "support/error.h"

namespace course::grading {
namespace {

/// Reads the records of a zip file. The offsets are those of PKWARE's APPNOTE, section 4.3.
class ZipRecords {
 public:
  explicit ZipRecords(const fs::path& file)
      : file_(file, std::ios::binary), size_(fs::file_size(file)) {}

  void check() {
    // A self-extracting archive counts its offsets from a place that is not known.
    if (bytes(0, 2) != "PK") return;
    std::uint64_t end = end_record();
    std::uint64_t count = number(end + 10, 2);
    std::uint64_t length = number(end + 12, 4);
    std::uint64_t start = number(end + 16, 4);
    if (end >= 20 && bytes(end - 20, 4) == "PK\6\7") {  // It has the larger records of Zip64.
      end = number(end - 12, 8);
      count = number(end + 32, 8);
      length = number(end + 40, 8);
      start = number(end + 48, 8);
    }
    // In a file that was cut short, the last directory may be that of a zip file inside it.
    if (start + length != end) throw BadArchive("it is cut short, or its directory is damaged");
    std::uint64_t listed = 0;
    for (std::uint64_t at = start; at < end; at = check_entry(at)) ++listed;
    // Old programs let the count wrap around.
    if ((listed - count) % 0x10000 != 0) throw BadArchive("its directory lacks some of its files");
  }

 private:
  std::string bytes(std::uint64_t at, size_t count) {
    if (at > size_ || count > size_ - at) throw BadArchive("it is cut short");
    std::string read(count, '\0');
    if (!file_.seekg(static_cast<std::streamoff>(at)).read(read.data(), std::ssize(read)))
      throw MachineError("cannot read a zip file");
    return read;
  }

  std::uint64_t number(std::uint64_t at, size_t width) {
    const std::string digits = bytes(at, width);
    std::uint64_t value = 0;
    while (width-- > 0) value = value << 8 | static_cast<unsigned char>(digits[width]);
    return value;
  }

  std::uint64_t end_record() {
    const std::uint64_t tail = std::min<std::uint64_t>(size_, 0x10000 + 22);
    const size_t found = bytes(size_ - tail, tail).rfind("PK\5\6");
    if (found == std::string::npos) throw BadArchive("it is cut short");
    return size_ - tail + found;
  }

  /// Some programs write an entry's two names with different slashes or code pages.
  std::string name(std::uint64_t at, size_t length) {
    std::string text = bytes(at, length);
    std::erase_if(text, [](unsigned char c) { return c >= 128 || c == '/' || c == '\\'; });
    return text;
  }

  /// No checksum covers a name, but each is stored twice. Returns the place of the next entry.
  std::uint64_t check_entry(std::uint64_t at) {
    constexpr std::uint64_t beyond_4_gib = 0xFFFFFFFF;
    const std::uint64_t name_length = number(at + 28, 2);
    const std::uint64_t header = number(at + 42, 4);
    if (header != beyond_4_gib &&
        name(at + 46, name_length) != name(header + 30, number(header + 26, 2)))
      throw BadArchive("its directory does not agree with its files");
    return at + 46 + name_length + number(at + 30, 2) + number(at + 32, 2);
  }

  std::ifstream file_;
  std::uint64_t size_;
};

}  // namespace

void check_zip_directory(const fs::path& file) { ZipRecords(file).check(); }

void check_gzip(const fs::path& file) {
  const ProcessResult result = run_process({{"gzip", "-t", fs::absolute(file)}});
  if (result.ending != Ending::exited)
    throw MachineError("gzip was stopped while it tested an archive");
  if (result.code != 0) throw BadArchive("its compressed data is damaged");
}

}  // namespace course::grading
