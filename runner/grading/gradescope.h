#pragma once

#include "grading/config.h"

namespace course::grading {

/// With limits that fit Gradescope's smallest container.
Config gradescope_config(const Course& course);

/// The zip file that Gradescope takes as an autograder. It has the settings' course, and the
/// runner's source, because a binary from this machine might not start on Gradescope's system.
std::string gradescope_bundle(const Config& config);

}  // namespace course::grading
