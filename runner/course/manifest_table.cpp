#include "course/manifest_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace course {

const toml::node* ManifestTable::find(const std::string& key) {
  known_.insert(key);
  return table_.get(key);
}

void ManifestTable::read(const std::string& key, std::string& field) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  require(node->is_string(), key, "takes text in quotes");
  field = node->value_or("");
}

void ManifestTable::read(const std::string& key, bool& field) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  require(node->is_boolean() || lesson_.format == 1, key, "takes true or false");
  field = node->value_or(field);
}

void ManifestTable::read(const std::string& key, int& field) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  require((node->is_number() && node->value<int>()) || lesson_.format == 1, key,
          "takes a whole number");
  field = node->value_or(field);
}

void ManifestTable::read(const std::string& key, double& field) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  require(node->is_number(), key, "takes a number");
  field = node->value_or(field);
}

void ManifestTable::read(const std::string& key, std::vector<std::string>& field) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  const char* otherwise = R"(takes a list, such as ["a", "b"])";
  require(node->is_array(), key, otherwise);
  field.clear();
  for (const toml::node& item : *node->as_array()) {
    require(item.is_string() || item.is_number(), key, otherwise);
    field.push_back(item.is_string()    ? item.value_or(std::string())
                    : item.is_integer() ? std::to_string(item.value_or(std::int64_t{0}))
                                        : fmt::format("{}", item.value_or(0.0)));
  }
}

int ManifestTable::line_of(const std::string& key) const {
  const toml::node* node = table_.get(key);
  return std::max(1, static_cast<int>((node != nullptr ? node : &table_)->source().begin.line));
}

void ManifestTable::require(bool holds, const std::string& key,
                            const std::string& otherwise) const {
  if (!holds) throw lesson_.error_at(line_of(key), fmt::format("`{}` {}", key, otherwise));
}

void ManifestTable::require_file(const std::string& key, const std::string& name) const {
  require(is_local_path(name), key, "must name a file in the exercise's folder or below it");
  std::error_code absent;
  require(fs::is_regular_file(lesson_.folder() / name, absent), key,
          "names a file that is not in the exercise's folder");
}

void ManifestTable::refuse_other_keys(const std::string& advice) const {
  for (const auto& entry : table_) {
    const std::string key(entry.first.str());
    const std::string guess = closest(key, {known_.begin(), known_.end()});
    require(known_.contains(key), key,
            guess.empty() ? fmt::format("is no key here. These are: {}. {}",
                                        join({known_.begin(), known_.end()}, ", "), advice)
                          : fmt::format("is no key here. Did you mean `{}`?", guess));
  }
}

bool is_local_path(const std::string& path) {
  return !path.empty() && fs::path(path).is_relative() && !contains('/' + path + '/', "/../");
}

}  // namespace course
