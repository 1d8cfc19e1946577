#include "checker/crash_guard.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/format.h>
#include <sys/time.h>

#include <array>
#include <csignal>
#include <cstring>

#include "support/text.h"

namespace course::checker {
namespace {

constexpr int stopped_status = 115;
/// The last message is this mark, and then the fields below, each ended by a zero byte.
constexpr std::string_view last_message_mark = "\nthe checker stopped: ";
enum Field : size_t { library_field, source_field, line_field, signal_field, first_address_field };
constexpr std::array fatal_signals{SIGSEGV, SIGBUS,  SIGFPE,  SIGILL, SIGTRAP,
                                   SIGABRT, SIGPROF, SIGALRM, SIGXCPU};

std::string guarded_library;
std::string first_fields;  ///< Empty while no guard exists.

void write_number(long number) {
  write_all(STDERR_FILENO, {fmt::format_int(number).c_str(), fmt::format_int(number).size() + 1});
}

/// Allocates nothing, because the heap may be damaged.
void stop_with_last_message(int signal) {
  write_all(STDERR_FILENO, last_message_mark);
  write_all(STDERR_FILENO, first_fields);
  write_number(signal);
  std::array<void*, 64> frames{};
  const int count = backtrace(frames.data(), frames.size());
  for (int i = 0; i < count; ++i) {
    Dl_info found{};
    if (dladdr(frames[i], &found) == 0 || guarded_library != found.dli_fname) continue;
    // Every frame but the interrupted one points just past its call.
    constexpr int interrupted_frame = 2;
    write_number(static_cast<char*>(frames[i]) - static_cast<char*>(found.dli_fbase) -
                 (i == interrupted_frame ? 0 : 1));
  }
  _exit(stopped_status);
}

void set_timers(double seconds) {
  // The second timer is for a checker that sleeps, and leaves room for a busy machine.
  const itimerval processor{{}, {static_cast<time_t>(seconds), 0}};
  setitimer(ITIMER_PROF, &processor, nullptr);
  alarm(static_cast<unsigned>(4 * seconds));
}

void set_handlers(void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : fatal_signals) sigaction(signal, &action, nullptr);
}

bool prepare_for_crashes() {
  static std::array<char, 1 << 17> signal_stack;
  const stack_t stack{signal_stack.data(), 0, signal_stack.size()};
  sigaltstack(&stack, nullptr);
  void* frame = nullptr;
  backtrace(&frame, 1);  // Its first call loads a library.
  return std::atexit([] {
           if (!first_fields.empty()) stop_with_last_message(0);
         }) == 0;
}

/// The innermost line of the source file among the addresses, or 0.
int line_among(const std::vector<std::string>& fields) {
  if (fields.size() == first_address_field) return 0;
  Command command{{"addr2line", "--inlines", "--basenames", "-e", fields[library_field]}};
  for (size_t i = first_address_field; i < fields.size(); ++i)
    command.arguments.push_back(fmt::format("{:#x}", std::stol(fields[i])));
  const std::string start = fs::path(fields[source_field]).filename().string() + ':';
  for (const std::string& line : split(run_process(command).out, '\n')) {
    if (line.starts_with(start))
      return static_cast<int>(std::strtol(&line[start.size()], nullptr, 10));
  }
  return 0;
}

std::string cause_for(int signal) {
  if (signal == 0) return "the checker called exit";
  if (signal == SIGPROF || signal == SIGALRM) return "the checker did not end in time";
  if (signal == SIGXCPU) return "the checker used too much memory, or printed too much";
  return fmt::format("the checker crashed: {}", strsignal(signal));
}

}  // namespace

CrashGuard::CrashGuard(const fs::path& library, const fs::path& source, int line, double seconds) {
  [[maybe_unused]] static const bool prepared = prepare_for_crashes();
  guarded_library = library;
  first_fields =
      fmt::format("{1}{0}{2}{0}{3}{0}", '\0', guarded_library, display_path(source), line);
  set_handlers(stop_with_last_message);
  set_timers(seconds);
}

CrashGuard::~CrashGuard() {
  set_timers(0);
  set_handlers(SIG_DFL);
  first_fields.clear();
}

std::optional<CourseError> crash_in_checker(const ProcessResult& ended) {
  const size_t mark = ended.err.rfind(last_message_mark);
  if (ended.code != stopped_status || mark == std::string::npos) return std::nullopt;
  const std::vector<std::string> fields =
      split(ended.err.substr(mark + last_message_mark.size()), '\0');
  if (fields.size() < first_address_field) return std::nullopt;
  const int line = line_among(fields);
  return CourseError(fields[source_field], line > 0 ? line : std::stoi(fields[line_field]),
                     cause_for(std::stoi(fields[signal_field])));
}

}  // namespace course::checker
