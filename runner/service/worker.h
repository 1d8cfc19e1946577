// Each check runs in a process of its own. Several can then run at once, one can be killed alone,
// and nothing that an answer or a checker causes can end the client.
#pragma once

#include <stop_token>

#include "service/request.h"

namespace course::service {

/// The hidden command of the runner that calls `run_as_worker` with its one argument.
constexpr const char* worker_command = "check-worker";

/// Starts a worker, and returns its answer. Throws what the worker threw, CourseError if the
/// checker ended it, MachineError if something else did, and Interrupted once a stop is requested.
std::string ask_worker(const Request& request, const std::stop_token& stop = {});

/// Answers the request in the file, and returns the exit code.
int run_as_worker(const fs::path& request_file);

}  // namespace course::service
