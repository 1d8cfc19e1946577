#include "grading/owners.h"

#include <doctest/doctest.h>

#include "support/text.h"

namespace course::grading {
namespace {

/// The name, id and file that are read from the first of these names.
std::string first_of(const std::vector<std::string>& names) {
  const Ownership owner = Owners(names).of(names[0]).value_or(Ownership{});
  return join({owner.student.name, owner.student.id, owner.path}, " ");
}

}  // namespace

TEST_CASE("a number at the end of a group's name is not taken for Canvas's id") {
  CHECK(first_of({"team_2_5001_9001_pipeline.cu"}) == "team_2 5001 pipeline.cu");
  CHECK(first_of({"labgroup_204_51_97_hw.zip"}) == "labgroup_204 51 hw.zip");
  CHECK(first_of({"team_2_LATE_5001_9001_pipeline.cu"}) == "team_2 5001 pipeline.cu");
  CHECK(first_of({"team_2_5001_text.html"}) == "team_2 5001 ");
  CHECK(first_of({"tigers_007_5001_9001_a.cu"}) == "tigers_007 5001 a.cu");
  CHECK(first_of({"tigers_2_5001_9001_a.cu"}) == "tigers_2 5001 a.cu");
  CHECK(first_of({"tigers_2026_5001_9001_a.cu", "lions_5002_9002_a.cu"}) ==
        "tigers_2026 5001 a.cu");
}

TEST_CASE("a number at the start of a student's file is not taken for Canvas's id") {
  CHECK(first_of({"doe_5001_9001_2026_hw.zip"}) == "doe 5001 2026_hw.zip");
  CHECK(first_of({"doe_51_9001_04_hw.zip"}) == "doe 51 04_hw.zip");
  CHECK(first_of({"doe_LATE_51_9001_4_hw.zip"}) == "doe 51 4_hw.zip");
  CHECK(first_of({"doe_51_9001_2026_hw.zip", "li_52_9002_hw.zip"}) == "doe 51 2026_hw.zip");
}

}  // namespace course::grading
