#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace course {

/// The version of the profile file, which docs/formats.md describes.
constexpr int profile_format = 1;

/// What the timing model knows about a GPU and the machine around it.
struct Profile {
  std::string name;
  bool hypothetical = false;

  // The device.
  int major = 0;
  int minor = 0;
  int multiprocessors = 0;
  int threads_per_multiprocessor = 0;
  int copy_engines = 0;
  int greatest_priority = 0;
  double clock_mhz = 0;
  double memory_gib = 0;
  double memory_gbps = 0;
  double warp_instructions_per_us = 0;
  double block_start_us = 0;  ///< How often the GPU can start a block.

  // The link: how long a copy of each size takes, from the call to the end of a wait for it.
  std::vector<double> sizes;
  std::vector<double> pinned_upload_us;
  std::vector<double> pinned_download_us;
  std::vector<double> pageable_upload_us;
  std::vector<double> pageable_download_us;
  double both_ways_gbps = 0;  ///< In each direction, while both are in use.

  // The host.
  double call_us = 0;     ///< To queue something.
  double handoff_us = 0;  ///< From an operation's being free to run to its start.
  double allocate_us = 0;
  double pin_us = 0;
  double pin_gbps = 0;
  double register_gbps = 0;
  double host_copy_gbps = 0;

  std::size_t memory_bytes() const { return static_cast<std::size_t>(memory_gib * (1 << 30)); }

  /// The name as reports show it.
  std::string label() const { return hypothetical ? name + " (hypothetical)" : name; }
};

/// Parses a profile's TOML. Throws UsageError, naming `origin` and the key at fault.
Profile parse_profile(const std::string& text, const std::string& origin);

/// A profile from measurements, by key: one number for each, or one for each size. Throws
/// MachineError if one is missing.
Profile profile_from(const std::string& name,
                     const std::map<std::string, std::vector<double>>& values);

/// TOML that parse_profile reads back.
std::string profile_text(const Profile& profile);

}  // namespace course
