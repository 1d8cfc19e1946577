#include "analysis/profile.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "support/error.h"
#include "support/text.h"
#include "support/toml_text.h"

namespace course {
namespace {

/// Calls visit(table, key, field) for every number in a profile, in the order of the file.
template <class AnyProfile, class Visit>
void for_each_field(AnyProfile& p, const Visit& visit) {
  visit("device", "major", p.major);
  visit("device", "minor", p.minor);
  visit("device", "multiprocessors", p.multiprocessors);
  visit("device", "threads_per_multiprocessor", p.threads_per_multiprocessor);
  visit("device", "copy_engines", p.copy_engines);
  visit("device", "greatest_priority", p.greatest_priority);
  visit("device", "clock_mhz", p.clock_mhz);
  visit("device", "memory_gib", p.memory_gib);
  visit("device", "memory_gbps", p.memory_gbps);
  visit("device", "warp_instructions_per_us", p.warp_instructions_per_us);
  visit("device", "block_start_us", p.block_start_us);
  visit("link", "sizes", p.sizes);
  visit("link", "pinned_upload_us", p.pinned_upload_us);
  visit("link", "pinned_download_us", p.pinned_download_us);
  visit("link", "pageable_upload_us", p.pageable_upload_us);
  visit("link", "pageable_download_us", p.pageable_download_us);
  visit("link", "both_ways_gbps", p.both_ways_gbps);
  visit("host", "call_us", p.call_us);
  visit("host", "handoff_us", p.handoff_us);
  visit("host", "allocate_us", p.allocate_us);
  visit("host", "pin_us", p.pin_us);
  visit("host", "pin_gbps", p.pin_gbps);
  visit("host", "register_gbps", p.register_gbps);
  visit("host", "host_copy_gbps", p.host_copy_gbps);
}

using ProfileNode = toml::node_view<const toml::node>;

// Each read_field returns what the value should have been, or nullptr when it is fine.

const char* read_field(ProfileNode node, int& field) {
  field = node.value_or(0);
  return node.is_integer() ? nullptr : "a whole number";
}

const char* read_field(ProfileNode node, double& field) {
  field = node.value_or(0.0);
  return field > 1e-9 && field < 1e12 ? nullptr : "a positive number";
}

const char* read_field(ProfileNode node, std::vector<double>& field) {
  const char* wanted = "a list of at least two positive numbers";
  if (!node.is_array() || node.as_array()->size() < 2) return wanted;
  for (const toml::node& item : *node.as_array()) {
    if (read_field(ProfileNode(item), field.emplace_back()) != nullptr) return wanted;
  }
  return nullptr;
}

std::string field_text(int value) { return std::to_string(value); }

std::string field_text(double value) {
  return value >= 1e4 ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value);
}

std::string field_text(const std::vector<double>& values) {
  std::vector<std::string> items;
  items.reserve(values.size());
  for (const double value : values) items.push_back(field_text(value));
  return fmt::format("[{}]", join(items, ", "));
}

}  // namespace

Profile parse_profile(const std::string& text, const std::string& origin) {
  const auto require = [&](bool holds, const std::string& otherwise) {
    if (!holds) throw UsageError(fmt::format("the profile {} is not valid: {}", origin, otherwise));
  };
  toml::table parsed;
  try {
    parsed = parse_toml(text);
  } catch (const toml::parse_error& error) {
    require(false, fmt::format("line {}: {}", error.source().begin.line, error.description()));
  }
  const toml::table& file = parsed;
  require(file["format"].value_or(0) == profile_format,
          fmt::format("this runner reads `format = {}`", profile_format));

  Profile profile;
  profile.name = file["name"].value_or("");
  profile.hypothetical = file["hypothetical"].value_or(false);
  require(!file["hypothetical"] || file["hypothetical"].is_boolean(),
          "`hypothetical` must be true or false");
  require(!profile.name.empty(), "it has no `name`");
  for_each_field(profile, [&](const char* table, const char* key, auto& field) {
    require(static_cast<bool>(file[table][key]), fmt::format("{}.{} is missing", table, key));
    const char* wanted = read_field(file[table][key], field);
    require(wanted == nullptr, fmt::format("{}.{} must be {}", table, key, wanted ? wanted : ""));
  });
  require(profile.multiprocessors > 0 && profile.threads_per_multiprocessor >= 1024 &&
              profile.copy_engines > 0 && profile.greatest_priority <= 0,
          "a device needs a multiprocessor of 1024 threads or more, a copy engine, and a greatest "
          "priority of 0 or less");
  const std::vector<double>& sizes = profile.sizes;
  require(std::adjacent_find(sizes.begin(), sizes.end(), std::greater_equal()) == sizes.end(),
          "link.sizes must ascend");
  for (const auto* times : {&profile.pinned_upload_us, &profile.pinned_download_us,
                            &profile.pageable_upload_us, &profile.pageable_download_us}) {
    require(times->size() == sizes.size(), "each list in [link] needs one time for each size");
  }
  return profile;
}

Profile profile_from(const std::string& name,
                     const std::map<std::string, std::vector<double>>& values) {
  Profile profile;
  profile.name = name;
  for_each_field(profile, [&]<class Field>(const char*, const char* key, Field& field) {
    const auto found = values.find(key);
    if (found == values.end()) throw MachineError(fmt::format("{} could not be measured", key));
    if constexpr (std::is_arithmetic_v<Field>) {
      field = static_cast<Field>(found->second.at(0));
    } else {
      field = found->second;
    }
  });
  profile.copy_engines = std::max(profile.copy_engines, 1);
  return profile;
}

std::string profile_text(const Profile& profile) {
  std::ostringstream text;
  text << "format = " << profile_format << "\nname = " << toml::value<std::string>(profile.name)
       << "\nhypothetical = " << (profile.hypothetical ? "true" : "false") << '\n';
  std::string_view open_table;
  for_each_field(profile, [&](std::string_view table, const char* key, const auto& field) {
    if (std::exchange(open_table, table) != table) text << "\n[" << table << "]\n";
    text << key << " = " << field_text(field) << '\n';
  });
  return text.str();
}

}  // namespace course
