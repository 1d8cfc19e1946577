#include "process/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>

#include "process/meter.h"
#include "process/supervisor.h"
#include "support/descriptor.h"
#include "support/error.h"

namespace course {
namespace {

[[noreturn]] void fail_to_start(const std::string& program, const std::string& why) {
  throw MachineError(fmt::format("cannot start {}: {}", program, why));
}

struct Pipe {
  Descriptor read;
  Descriptor write;

  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start("a process", std::strerror(errno));
    read = Descriptor(ends[0]);
    write = Descriptor(ends[1]);
  }
};

std::vector<std::string> environment_for(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    const bool withheld = command.sandbox && !is_harmless_variable(name);
    if (!withheld && !command.environment.contains(name)) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : command.environment) {
    entries.push_back(fmt::format("{}={}", name, value));
  }
  return entries;
}

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

class Child {
 public:
  explicit Child(const Command& command) : command_(command) {
    const std::string& name = command.arguments.at(0);
    const std::optional<fs::path> program = find_program(name);
    if (!program) fail_to_start(name, "there is no such program");
    const std::vector<std::string> environment = environment_for(command);
    const std::vector<char*> argv = c_strings(command.arguments);
    const std::vector<char*> envp = c_strings(environment);
    const Descriptor input(open(command.input_file.c_str(), O_RDONLY | O_CLOEXEC));
    std::optional<PreparedSandbox> sandbox;
    if (command.sandbox) sandbox.emplace(*command.sandbox, command.limits.memory_bytes);
    supervisor_ = fork();
    if (supervisor_ == 0) {
      supervise({program->c_str(), argv.data(), envp.data(), command.directory.c_str(),
                 command.input == Input::inherited ? STDIN_FILENO : input.get(), out_.write.get(),
                 err_.write.get(), lifeline_.read.get(), news_.write.get(),
                 sandbox ? &*sandbox : nullptr});
    }
    for (Descriptor* theirs : {&out_.write, &err_.write, &lifeline_.read, &news_.write})
      theirs->close();
    if (supervisor_ < 0 || !receive(pid_))
      fail_to_start(name, "the system refused another process");
  }

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  ~Child() {
    lifeline_.write.close();
    while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  ProcessResult wait() {
    constexpr int tick_ms = 25;
    constexpr double grace_seconds = 0.3;
    Meter meter(pid_, command_);
    std::optional<Ending> stopped;
    double stopped_at = 0;
    while (true) {
      throw_if_interrupted();
      std::array<pollfd, 3> fds{{{out_.read.get(), POLLIN, 0},
                                 {err_.read.get(), POLLIN, 0},
                                 {news_.read.get(), POLLIN, 0}}};
      poll(fds.data(), fds.size(), tick_ms);
      if (fds[0].revents != 0) collect(out_.read, result_.out);
      if (fds[1].revents != 0) collect(err_.read, result_.err);
      if (fds[2].revents != 0 && (flooded_ || (fds[0].revents == 0 && fds[1].revents == 0))) break;
      if (!stopped && (stopped = flooded_ ? Ending::flooded : meter.exceeded())) {
        kill(pid_, SIGXCPU);  // Lets sim record where the program was.
        stopped_at = meter.elapsed();
      }
      if (stopped && meter.elapsed() > stopped_at + grace_seconds) lifeline_.write.close();
      if (command_.while_waiting) command_.while_waiting();
    }
    int status = SIGKILL;
    receive(status);
    if (flooded_) stopped = Ending::flooded;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ) stopped = Ending::too_many_files;
    result_.ending = stopped.value_or(WIFEXITED(status) ? Ending::exited : Ending::signalled);
    result_.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    return std::move(result_);
  }

 private:
  bool receive(int& value) const {
    ssize_t got = 0;
    while ((got = read(news_.read.get(), &value, sizeof value)) < 0 && errno == EINTR) {
    }
    return got == sizeof value;
  }

  void collect(Descriptor& pipe, std::string& text) {
    std::array<char, 1 << 16> block;
    const ssize_t got = read(pipe.get(), block.data(), block.size());
    if (got == 0) pipe.close();
    if (got <= 0) return;
    const size_t room = command_.limits.output_bytes - text.size();
    flooded_ = flooded_ || static_cast<size_t>(got) > room;
    text.append(block.data(), std::min<size_t>(got, room));
  }

  const Command& command_;
  Pipe out_;
  Pipe err_;
  Pipe lifeline_;
  Pipe news_;
  pid_t supervisor_ = -1;
  pid_t pid_ = -1;
  bool flooded_ = false;
  ProcessResult result_;
};

}  // namespace

ProcessResult run_process(const Command& command) { return Child(command).wait(); }

}  // namespace course
