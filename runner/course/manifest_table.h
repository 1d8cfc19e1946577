#pragma once

#include <toml++/toml.h>

#include <set>

#include "course/lesson.h"

namespace course {

/// Reads the keys of one table of a manifest. A key that is absent leaves its field as it is. Every
/// function throws CourseError, with the line of the key.
class ManifestTable {
 public:
  ManifestTable(const Lesson& lesson, const toml::table& table) : lesson_(lesson), table_(table) {}

  /// The key's value, or null.
  const toml::node* find(const std::string& key);

  void read(const std::string& key, std::string& field);
  void read(const std::string& key, bool& field);
  void read(const std::string& key, int& field);
  void read(const std::string& key, double& field);
  void read(const std::string& key, std::vector<std::string>& field);

  template <class Value>
  void read(const std::string& key, std::optional<Value>& field) {
    if (find(key) != nullptr) read(key, field.emplace());
  }

  /// The line of the key, or of the table if it lacks the key.
  int line_of(const std::string& key) const;

  void require(bool holds, const std::string& key, const std::string& otherwise) const;

  /// `name` must be that of a file in the lesson's folder or below it.
  void require_file(const std::string& key, const std::string& name) const;

  /// Refuses a key that nobody has asked for.
  void refuse_other_keys(const std::string& advice = "") const;

 private:
  const Lesson& lesson_;
  const toml::table& table_;
  std::set<std::string> known_;
};

/// Whether the path stays inside the folder that it starts from.
bool is_local_path(const std::string& path);

}  // namespace course
