#include <doctest/doctest.h>

#include <sys/wait.h>
#include <csignal>

#include "analysis/causes.h"
#include "analysis/dataflow.h"
#include "analysis/metrics.h"
#include "analysis/races.h"
#include "analysis/replay.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/text.h"
#include "trace_builder.h"

namespace course::test {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;
constexpr Stream first{1};
constexpr Stream second{2};

double modelled_span(TraceBuilder& builder, const Profile& profile = h100()) {
  model_times(builder.trace, profile);
  return metrics_of(builder.trace).span_us;
}

doctest::Approx about(double value) { return doctest::Approx(value).epsilon(0.04); }

/// Eight chunks through two lanes. `after_chunk` adds to each, from line 4 on.
template <class AfterChunk>
Findings causes_in_pipeline(const AfterChunk& after_chunk) {
  constexpr std::uint64_t chunk = 8 * mebibyte;
  TraceBuilder b;
  for (std::uint64_t i = 0; i < 8; ++i) {
    const Stream stream = i % 2 == 0 ? first : second;
    const std::uint64_t device = (100 + i % 2) * chunk;
    b.at(1).copy(Direction::upload, stream, device, i * chunk, chunk);
    b.kernel(stream, 350,
             {TraceBuilder::reads({device, chunk}), TraceBuilder::writes({device, chunk})});
    b.copy(Direction::download, stream, (20 + i) * chunk, device, chunk);
    after_chunk(b, stream);
  }
  model_times(b.trace, h100());
  return diagnose(b.trace, b.symbols, h100()).findings;
}

}  // namespace

TEST_CASE("the model reproduces the H100's link: alone, both ways, and twice one way") {
  TraceBuilder b;
  b.copy(Direction::upload, first, 0, 0, 256 * mebibyte);
  CHECK(modelled_span(b) == about(6506));
  SUBCASE("both ways") {
    b.copy(Direction::download, second, 0, 0, 256 * mebibyte);
    CHECK(modelled_span(b) == about(7397));
    Profile one_engine = h100();
    one_engine.copy_engines = 1;
    CHECK(modelled_span(b, one_engine) == about(6506 + 4866));
  }
  SUBCASE("two uploads share the link") {
    b.copy(Direction::upload, second, 0, 0, 256 * mebibyte);
    CHECK(modelled_span(b) == doctest::Approx(12495).epsilon(0.05));
  }
}

TEST_CASE("a copy engine does a stream's uploads in a row, as an H200 did") {
  TraceBuilder b;
  for (int stream = 1; stream <= 8; ++stream) {
    for (int i = 0; i < 2; ++i) b.copy(Direction::upload, Stream{stream}, 0, 0, 8 * mebibyte);
  }
  const double span = modelled_span(b);
  for (int stream = 1; stream <= 8; ++stream)
    CHECK(b.trace[2 * stream - 1].times.end == about(span * stream / 8));
}

TEST_CASE("a pageable copy holds the host behind a kernel as it did on the H100") {
  const auto returns_at = [](Direction direction, std::uint64_t bytes) {
    TraceBuilder b;
    b.kernel(first, 5000);
    b.copy(direction, first, 0, 0, bytes).pageable = true;
    model_times(b.trace, h100());
    return b.trace[1].times.returned;
  };
  CHECK(returns_at(Direction::upload, mebibyte) == about(74));
  CHECK(returns_at(Direction::upload, 4 * mebibyte) == about(5503));
  CHECK(returns_at(Direction::download, 4096) == about(5171));
}

TEST_CASE("small kernels run side by side, large ones in turn, and urgent ones first") {
  TraceBuilder b;
  b.kernel(first, 1000).share = 0.1;
  b.kernel(second, 1000).share = 0.1;
  CHECK(modelled_span(b) == about(1000));
  b.trace[0].share = b.trace[1].share = 1;
  CHECK(modelled_span(b) == about(2000));
  b.trace[1].stream.priority = -1;
  modelled_span(b);
  CHECK(b.trace[1].times.end == about(1000));
}

TEST_CASE("one host thread's wait does not hold another") {
  TraceBuilder b;
  b.kernel(first, 1000);
  b.add(Action::sync_stream, first);
  b.copy(Direction::upload, second, 0, 0, 32 * mebibyte).thread = 1;
  CHECK(modelled_span(b) == about(1000));
  b.trace[2].follows = 1;
  CHECK(modelled_span(b) == about(1810));
}

TEST_CASE("a cause is named by its line, and a wait that costs nothing is not") {
  const Findings causes = causes_in_pipeline([](TraceBuilder& b, Stream stream) {
    b.add(Action::sync_stream, {7, false});
    b.add(Action::sync_stream, stream);
  });
  REQUIRE(causes.size() == 1);
  CHECK(causes[0].id == "host-sync");
  CHECK(causes[0].locations == std::vector<Location>{{"test.cu", 5}});
  CHECK(contains(causes[0].fix.english(), "(modelled)"));
  CHECK(causes_in_pipeline([](TraceBuilder&, Stream) {}).empty());
}

TEST_CASE("two causes that each hide the other are both named") {
  const Findings causes = causes_in_pipeline([](TraceBuilder& b, Stream) {
    b.add(Action::sync_device);
    b.add(Action::free).bytes = 1;
  });
  CHECK(causes.size() == 2);
  CHECK(has_finding(causes, "host-sync"));
  CHECK(has_finding(causes, "implicit-sync"));
}

TEST_CASE("an interrupt ends an analysis") {
  // An interrupt cannot be taken back, so it goes to a process of its own.
  const pid_t child = fork();
  if (child == 0) {
    unwind_on_interrupt();
    std::raise(SIGINT);
    try {
      causes_in_pipeline([](TraceBuilder&, Stream) {});
    } catch (const Interrupted&) {
      _exit(0);
    }
    _exit(1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
}

TEST_CASE("a race that a loop repeats is one finding, with both lines, the buffer and the wait") {
  TraceBuilder b;
  for (std::uint64_t i = 0; i < 5; ++i) {
    b.at(10).kernel(first, 1, {TraceBuilder::writes({i * 8, 8})});
    b.copy(Direction::download, second, 1000 + i * 8, i * 8, 8);
  }
  const Findings races = find_races(b.trace, b.symbols);
  REQUIRE(races.size() == 1);
  CHECK(races[0].locations == std::vector<Location>{{"test.cu", 11}, {"test.cu", 10}});
  CHECK(contains(races[0].message.english(), "`data`"));
  CHECK(contains(races[0].fix.english(), "cudaStreamWaitEvent"));
}

TEST_CASE("reusing a pageable source is fine after cudaMemcpy, and fragile after the Async form") {
  TraceBuilder b;
  b.copy(Direction::upload, {}, 1000, 0, 8).pageable = true;
  b.host(TraceBuilder::writes({0, 8}));
  CHECK(find_races(b.trace, b.symbols).at(0).id == "undocumented-sync");
  b.trace[0].async = false;
  CHECK(find_races(b.trace, b.symbols).empty());
}

TEST_CASE("only bytes that reach the host count as useful") {
  TraceBuilder b;
  b.copy(Direction::upload, first, 1000, 0, 100);
  b.copy(Direction::upload, first, 2000, 0, 100);
  b.copy(Direction::download, first, 500, 1000, 60);
  b.host(TraceBuilder::writes({500, 10}));
  b.host(TraceBuilder::reads({500, 100}));
  CHECK(useful_bytes(b.trace) == std::vector<std::uint64_t>{50, 0, 50, 10, 0});
  CHECK(unread_copies(b.trace) == std::vector<bool>{false, true, false, false, false});
}

TEST_CASE("a profile survives being written, and a bad one names its key") {
  const std::string text = profile_text(h100());
  CHECK(profile_text(parse_profile(text, "copy")) == text);
  CHECK_THROWS_WITH_AS(parse_profile(replace_all(text, "call_us = ", "call_us = -"), "mine"),
                       "the profile mine is not valid: host.call_us must be a positive number",
                       UsageError);
  CHECK_THROWS_AS(parse_profile(replace_all(text, "format = 1", "format = 2"), "mine"), UsageError);
}

}  // namespace course::test
