#include "support/checksums.h"

namespace course {

std::string checksums_of(const fs::path& folder, const std::set<std::string>& left_out) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (fs::is_regular_file(entry.symlink_status()) && !left_out.contains(name)) names.insert(name);
  }
  std::string lines;
  for (const std::string& name : names)
    lines += fingerprint_of_file(folder / name) + ' ' + name + '\n';
  return lines;
}

}  // namespace course
