#pragma once

#include <CLI/CLI.hpp>
#include <functional>

namespace course::cli {

/// Runs a command whose options have been parsed, and returns the exit code.
using Action = std::function<int()>;

// Each declares its command's options on `command`.
Action define_check(CLI::App& command);
Action define_trace(CLI::App& command, const std::vector<std::string>& program_arguments);
Action define_lab(CLI::App& command);
Action define_calibrate(CLI::App& command);
Action define_init(CLI::App& command);
Action define_doctor(CLI::App& command);
Action define_verify(CLI::App& command);

}  // namespace course::cli
