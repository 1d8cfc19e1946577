#pragma once

#include <stop_token>

#include "report/report.h"
#include "service/request.h"

namespace course::service {

/// A checker that fails the lesson's own solution cannot judge anyone, so this then throws
/// CourseError. The solution runs on sim, once for each version of the lesson.
void require_passing_solution(const Request& request, const std::stop_token& stop);

/// The line to look at for a report on the course's own code that did not pass.
Location first_place_in(const Report& report, const Lesson& lesson);

}  // namespace course::service
