#pragma once

#include "grading/store.h"

namespace course::grading {

/// One student's scores. None is given for what the instructor must decide.
struct Grades {
  const Student* student;
  std::map<std::string, std::optional<int>> scores;
  std::map<std::string, std::string> outcomes;  ///< A verdict, or the status if no file was found.
  std::optional<double> total;
  std::vector<std::string> review;  ///< What the instructor should look at.
  std::vector<std::pair<std::string, std::string>> findings;  ///< Lesson and id.
  bool machine_failed = false;
  std::string feedback;  ///< The stem of the student's files.
};

/// The stored result, or one that says why there is none.
Result result_for(const ClassRecord& record, const std::string& lesson, const Work& work,
                  const Store& store);

std::vector<Grades> grades_of(const ClassRecord& record, const Store& store);

}  // namespace course::grading
