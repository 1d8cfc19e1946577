#pragma once

#include "analysis/profile.h"
#include "support/files.h"
#include "trace/trace.h"

namespace course::test {

/// Builds a trace by hand. Each call is on a line of its own, unless `at` says otherwise.
class TraceBuilder {
 public:
  Trace trace;
  Symbols symbols;

  TraceBuilder() { symbols.buffers.push_back({Memory::device, 0, 0, 0, "data"}); }

  TraceBuilder& at(int line) {
    next_line_ = line;
    return *this;
  }

  Call& add(Action action, Stream stream = {}) {
    Call& call = trace.emplace_back();
    call.action = action;
    call.stream = stream;
    call.site = static_cast<SiteId>(symbols.sites.size());
    symbols.sites.push_back({{}, {"test.cu", next_line_++}});
    return call;
  }

  Call& kernel(Stream stream, double work_us, std::vector<Access> accesses = {}) {
    Call& call = add(Action::kernel, stream);
    call.work_us = work_us;
    call.accesses = std::move(accesses);
    return call;
  }

  Call& copy(Direction direction, Stream stream, std::uint64_t to, std::uint64_t from,
             std::uint64_t bytes) {
    Call& call = add(Action::copy, stream);
    call.direction = direction;
    call.async = call.maps_bytes = true;
    call.bytes = bytes;
    call.accesses = {reads({from, bytes}), writes({to, bytes})};
    return call;
  }

  void host(Access access) {
    Call& call = add(Action::host_code);
    access.site = call.site;
    call.accesses = {std::move(access)};
  }

  static Access reads(Span span) { return {1, Mode::read, 0, {span}}; }
  static Access writes(Span span) { return {1, Mode::write, 0, {span}}; }

 private:
  int next_line_ = 1;
};

inline Profile h100() { return parse_profile(read_file("profiles/h100.toml"), "h100"); }

}  // namespace course::test
