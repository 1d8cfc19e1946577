// The checks that a manifest asks for with no C++.
#pragma once

#include "checker/session.h"

namespace course::checker {

/// The checks of a lesson that has tests, in their order. The last is the one with the role
/// `attempt`. Their points add up to 100.
Checks common_checks(const Lesson& lesson);

}  // namespace course::checker
