#pragma once

#include "analysis/cost.h"

namespace course {

/// Plays the host threads against a DeviceModel, and returns the times of each task.
std::vector<Times> replay(const std::vector<Task>& tasks);

/// Fills in the times of every call from the timing model.
void model_times(Trace& trace, const Profile& profile);

/// Copies times to their calls. Work on the host starts and ends with its call.
void set_times(Trace& trace, const std::vector<Times>& times);

}  // namespace course
