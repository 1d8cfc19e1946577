#include <future>

#include "course/course.h"
#include "course/profiles.h"
#include "runner.h"
#include "service/check.h"

namespace course::test {

TEST_SUITE("authoring") {
  TEST_CASE("two checks run at once, and one is cancelled alone") {
    const Course course = built_in_course();
    const auto request_for = [&](const std::string& text) {
      return service::Request{
          .lesson = course.lesson("lesson4"),
          .source = {"/absent/pipeline.cu", "pipeline.cu", text},
          .options = {.backend = Backend::sim, .profile = load_profile(default_profile)},
          .environment = no_toolkit,
          .trusts_solution = true,
          .runner = runner_binary()};
    };
    const auto start = [&](const std::string& text, const std::stop_token& stop) {
      return std::async(std::launch::async, service::check, request_for(text), stop);
    };
    const std::string endless = solution_with("// Drain:", "for (volatile int i = 0;;) i = 1; //");
    std::stop_source first;
    std::stop_source second;
    std::future<Report> cancelled = start(endless, first.get_token());
    std::future<Report> running = start(endless, second.get_token());
    CHECK(start(read_file(solution_of("lesson4")), {}).get().verdict == Verdict::pass);

    std::future<Report> beside = start(read_file(solution_of("lesson4")), {});
    first.request_stop();
    CHECK_THROWS_AS(cancelled.get(), Interrupted);
    CHECK(!beside.get().timeline.empty());
    CHECK(running.wait_for(std::chrono::seconds(0)) == std::future_status::timeout);
    second.request_stop();
    CHECK_THROWS_AS(running.get(), Interrupted);
  }
}

}  // namespace course::test
