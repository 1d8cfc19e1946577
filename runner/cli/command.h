#pragma once

#include <CLI/CLI.hpp>
#include <functional>

namespace course::cli {

/// Runs a command whose options have been parsed, and returns the exit code.
using Handler = std::function<int()>;

// Each declares its command's options on `command`.
Handler define_watch(CLI::App& command);
Handler define_list(CLI::App& command);
Handler define_read(CLI::App& command);
Handler define_hint(CLI::App& command);
Handler define_quiz(CLI::App& command);
Handler define_solution(CLI::App& command);
Handler define_reset(CLI::App& command);
Handler define_site(CLI::App& command);
Handler define_completion(CLI::App& command);
Handler define_check(CLI::App& command);
Handler define_trace(CLI::App& command, const std::vector<std::string>& program_arguments);
Handler define_lab(CLI::App& command);
Handler define_calibrate(CLI::App& command);
Handler define_init(CLI::App& command);
Handler define_doctor(CLI::App& command);
Handler define_grade(CLI::App& command);
Handler define_merge(CLI::App& command);
Handler define_worker(CLI::App& command);
Handler define_gradescope(CLI::App& command);
Handler define_verify(CLI::App& command);

}  // namespace course::cli
