#include "grading/merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/error.h"
#include "support/text.h"

namespace course::grading {

namespace {

/// Throws UsageError unless the folders hold each shard of one run once.
std::vector<ClassRecord> load_shards(const std::vector<fs::path>& folders) {
  std::vector<ClassRecord> parts;
  std::set<int> seen;
  for (const fs::path& folder : folders) {
    const ClassRecord& part = parts.emplace_back(Store(folder).load_class());
    if (part.fingerprint != parts[0].fingerprint || part.shards != parts[0].shards) {
      throw UsageError(
          fmt::format("{} and {} are not shards of one run: their submissions, courses, settings "
                      "or back ends differ",
                      display_path(folders[0]), display_path(folder)));
    }
    if (!seen.insert(part.shard).second)
      throw UsageError(fmt::format("shard {} is there twice", part.shard));
  }
  std::vector<std::string> missing;
  for (int shard = 1; shard <= parts.at(0).shards; ++shard) {
    if (!seen.contains(shard)) missing.push_back(std::to_string(shard));
  }
  if (!missing.empty())
    throw UsageError(
        fmt::format("of {} shards, these are missing: {}", parts[0].shards, listed(missing)));
  return parts;
}

void copy_results(const Student& student, const Store& from, const Store& to) {
  for (const auto& [lesson, work] : student.work) {
    if (work.result.empty()) continue;
    const std::optional<Result> result = from.load(work.result);
    if (!result)
      throw UsageError(display_path(from.folder()) +
                       " lacks some of its checks. Run that shard again.");
    to.save(work.result, *result);
  }
}

}  // namespace

ClassRecord merge_shards(const Course& course, const std::vector<fs::path>& folders,
                         const Store& store) {
  const std::vector<ClassRecord> parts = load_shards(folders);
  ClassRecord whole = parts[0];
  whole.students.clear();
  for (const std::string& id : whole.lessons) {
    if (whole.titles.contains(id) && whole.files.contains(id))
      continue;  // Version 0.2.0 stored neither.
    whole.titles[id] = course.lesson(id).title;
    whole.files[id] = course.lesson(id).file;
  }
  for (size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].sandbox != "full") whole.sandbox = parts[i].sandbox;
    for (const Student& student : parts[i].students) {
      copy_results(student, Store(folders[i]), store);
      whole.students.push_back(student);
    }
  }
  std::sort(whole.students.begin(), whole.students.end(),
            [](const Student& a, const Student& b) { return a.name < b.name; });
  whole.shard = whole.shards = 1;
  store.save(whole);
  return whole;
}

}  // namespace course::grading
