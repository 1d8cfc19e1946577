#include "analysis/races.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "analysis/conflicts.h"
#include "analysis/ordering.h"
#include "findings/kinds.h"

namespace course {
namespace {

/// One side of a conflict.
struct Party {
  const Call& call;
  const Access& access;

  SiteId site() const { return call.action == Action::host_code ? access.site : call.site; }
  bool on_host() const { return !is_queued(call); }

  /// What it does, as the later of the two and as the earlier.
  std::pair<Template, Template> clauses() const {
    if (call.action == Action::free) return {kinds::frees, kinds::still_freeing};
    if (call.action == Action::allocate) return {kinds::allocates, kinds::still_allocating};
    if (access.mode == Mode::atomic) return {kinds::updates, kinds::still_updating};
    if (access.mode == Mode::read) return {kinds::reads, kinds::still_reading};
    return {kinds::writes, kinds::still_writing};
  }
};

class RaceWriter {
 public:
  RaceWriter(const Trace& trace, const Symbols& symbols, const Conflict& conflict,
             AllowedAdvice allowed)
      : allowed_(allowed),
        trace_(trace),
        symbols_(symbols),
        conflict_(conflict),
        earlier_{trace[conflict.earlier], *conflict.earlier_access},
        later_{trace[conflict.later], *conflict.later_access} {}

  Finding finding() const {
    const bool by_habit = conflict_.ordered_in_practice;
    const Kind& kind = by_habit                             ? kinds::ordered_by_habit
                       : later_.call.action == Action::free ? kinds::freed_during_use
                                                            : kinds::race;
    Finding finding = finding_of(kind,
                                 {{"later", later_clause()},
                                  {"earlier", earlier_clause()},
                                  {"why", by_habit ? why_it_works() : why_unordered()},
                                  {"advice", missing_wait()}},
                                 locations_of(symbols_, {later_.site(), earlier_.site()}));
    if (!by_habit) describe_both_sides(finding.message);
    finding.calls = {conflict_.earlier, conflict_.later};
    const bool both_download = earlier_.call.direction == Direction::download &&
                               later_.call.direction == Direction::download && !by_caller();
    if (both_download) finding.subject = overlapping_downloads;
    if (later_.on_host() || by_caller())
      finding.subject =
          "the wait before line " + std::to_string(symbols_.location(later_.site()).line);
    return finding;
  }

 private:
  bool by_caller() const {
    return (later_.on_host() || later_.call.action == Action::copy) &&
           symbols_.location(later_.site()).line == 0;
  }

  Text named(const Party& party) const { return the_operation(party.call, symbols_, party.site()); }

  /// A sentence about the two operations, as "first" and "second". Where they have the same noun,
  /// their lines or their order tell them apart.
  Text about_both(Template sentence) const {
    const auto about = [&](const Text& first, const Text& second) {
      return Text(sentence, {{"first", first}, {"second", second}});
    };
    if (noun_for(earlier_.call) != noun_for(later_.call))
      return about(the_operation(earlier_.call), the_operation(later_.call));
    if (symbols_.location(earlier_.site()) == symbols_.location(later_.site()))
      return about(kinds::earlier_operation, kinds::later_operation);
    return about(named(earlier_), named(later_));
  }

  Text later_clause() const {
    return {later_.clauses().first,
            {{"who", by_caller() ? Text(kinds::the_caller) : named(later_)},
             {"buffer", name_of(symbols_, later_.access.buffer)}}};
  }

  Template place_of(const Party& party, Template own_stream) const {
    if (party.on_host()) return kinds::on_the_host;
    if (party.call.graph != 0) return kinds::in_a_graph;
    return party.call.stream.id == 0 ? kinds::in_the_default_stream : own_stream;
  }

  /// Adds what a page needs to draw the two accesses side by side, as it does for two threads.
  void describe_both_sides(Text& message) const {
    const bool has_two_streams =
        earlier_.call.stream.id != 0 && earlier_.call.stream.id != later_.call.stream.id;
    const NamedTexts sides{
        {"first_thread", place_of(earlier_, kinds::in_a_stream)},
        {"first_action",
         Text(earlier_.clauses().first,
              {{"who", named(earlier_)}, {"buffer", name_of(symbols_, earlier_.access.buffer)}})},
        {"first_at", symbols_.location(earlier_.site()).line},
        {"second_thread", by_caller() ? kinds::on_the_host
                                      : place_of(later_, has_two_streams ? kinds::in_another_stream
                                                                         : kinds::in_a_stream)},
        {"second_action", later_clause()},
        {"second_at", symbols_.location(later_.site()).line},
        {"missing", kinds::nothing_waits}};
    message.arguments.insert(message.arguments.end(), sides.begin(), sides.end());
  }

  Text earlier_clause() const {
    const bool same_line = symbols_.location(earlier_.site()) == symbols_.location(later_.site());
    return {earlier_.clauses().second,
            {{"who", same_line ? Text(kinds::earlier_from_same_line) : named(earlier_)}}};
  }

  bool overtakes_stream() const { return overtakes(later_.call, later_.access, earlier_.call); }

  bool rewrites_data_of_host_function() const {
    return earlier_.call.action == Action::host_function && earlier_.access.mode == Mode::read &&
           later_.call.action == Action::host_code && later_.access.buffer == 0 && !by_caller();
  }

  bool within_one_graph() const {
    return earlier_.call.graph != 0 && earlier_.call.graph == later_.call.graph;
  }

  Text why_unordered() const {
    if (within_one_graph()) return about_both(kinds::no_edge);
    if (earlier_.call.graph != 0 && later_.on_host()) return about_both(kinds::graph_only_launched);
    if (overtakes_stream()) return kinds::staged_at_the_call;
    if (later_.on_host() || by_caller()) return about_both(kinds::only_queued);
    const Call& first = earlier_.call;
    const bool one_is_default = (first.stream.id == 0) != (later_.call.stream.id == 0);
    const Template why =
        one_is_default ? kinds::default_and_non_blocking : kinds::different_streams;
    if (!first.async && first.action == Action::memset)
      return sentences(why, kinds::memset_returns_early);
    if (!first.async && first.action == Action::copy)
      return sentences(why, kinds::copy_returns_early);
    return why;
  }

  Text why_it_works() const {
    if (earlier_.call.pageable && earlier_.access.buffer == 0)
      return {kinds::works_by_staging, {{"call", earlier_.call.name}}};
    for (CallId id = conflict_.earlier; id <= conflict_.later; ++id) {
      const Call& call = trace_[id];
      const bool happens_to_wait = (call.action == Action::free && waits_for_device(call)) ||
                                   (call.pageable && call.async && call.graph == 0);
      if ((happens_to_wait && id != conflict_.earlier) || (call.managed && !call.async)) {
        return {kinds::works_by_call, {{"call", with_line(call.name, symbols_, call.site)}}};
      }
    }
    return kinds::works_by_driver;
  }

  /// The wait just before the later operation, if its event has no record anywhere.
  const Call* wait_for_nothing() const {
    for (CallId id = conflict_.later - 1; id > conflict_.earlier; --id) {
      const Call& wait = trace_[id];
      if (!is_queued(wait) || wait.stream.id != later_.call.stream.id) continue;
      if (wait.action != Action::wait_event || wait.graph != 0) break;
      const auto records = [&](const Call& call) {
        return call.action == Action::record_event && call.event == wait.event;
      };
      if (std::none_of(trace_.begin(), trace_.end(), records)) return &wait;
    }
    return nullptr;
  }

  /// Whether the later operation also reads a result of its own stream. In another stream, it would
  /// race with the work that makes that result.
  bool joins_two_streams() const {
    std::set<BufferId> other_inputs;
    for (const Access& access : later_.call.accesses) {
      if (access.mode == Mode::read && access.buffer != later_.access.buffer)
        other_inputs.insert(access.buffer);
    }
    const auto writes_input = [&](const Access& access) {
      return access.mode != Mode::read && other_inputs.contains(access.buffer);
    };
    return std::any_of(trace_.begin(), trace_.begin() + conflict_.later, [&](const Call& call) {
      return is_operation(call) && call.stream.id == later_.call.stream.id &&
             std::ranges::any_of(call.accesses, writes_input);
    });
  }

  /// Names the first event that follows the earlier operation in its stream, unless it has been
  /// recorded again before the later one.
  Text wait_for_recorded_event() const {
    if (by_caller() || !later_.on_host()) return "";
    const auto end = trace_.begin() + conflict_.later;
    const auto record =
        std::find_if(trace_.begin() + conflict_.earlier, end, [&](const Call& call) {
          return call.action == Action::record_event && call.stream.id == earlier_.call.stream.id;
        });
    if (record == end || std::any_of(record + 1, end, [&](const Call& call) {
          return call.action == Action::record_event && call.event == record->event;
        }))
      return "";
    const int line = symbols_.location(record->site).line;
    return line > 0 ? Text(kinds::or_wait_for_recorded_event, {{"line", line}}) : "";
  }

  Template wait_on_host() const {
    if (earlier_.call.stream.id != 0)
      return by_caller() ? kinds::wait_for_stream_before_return : kinds::wait_for_stream;
    if (!allowed_.device_wait) return kinds::wait_in_own_stream;
    return by_caller() ? kinds::wait_for_device_before_return : kinds::wait_for_device;
  }

  Text missing_wait() const {
    if (overtakes_stream()) return kinds::pin_the_source;
    if (within_one_graph()) return about_both(kinds::add_edge);
    const bool host_must_wait = later_.on_host() || by_caller() || conflict_.ordered_in_practice;
    if (host_must_wait && earlier_.call.graph != 0) return kinds::wait_for_graph;
    if (rewrites_data_of_host_function()) return kinds::own_data_for_host_function;
    if (host_must_wait) return sentences(about_both(wait_on_host()), wait_for_recorded_event());
    if (earlier_.call.graph != 0 || later_.call.graph != 0)
      return about_both(kinds::order_with_graph);
    if (const Call* wait = wait_for_nothing()) {
      return {kinds::record_awaited_event,
              {{"wait", with_line("cudaStreamWaitEvent", symbols_, wait->site)},
               {"first", the_operation(earlier_.call)}}};
    }
    const bool hands_over = earlier_.access.mode != Mode::read && later_.access.mode == Mode::read;
    const bool lifetime =
        later_.call.action == Action::free || earlier_.call.action == Action::allocate;
    if (!allowed_.moving_work || (allowed_.stream_events && joins_two_streams()))
      return about_both(kinds::wait_for_event);
    const Template move = earlier_.call.stream.id == 0 ? kinds::move_first : kinds::move_second;
    const bool one_is_default = earlier_.call.stream.id == 0 || later_.call.stream.id == 0;
    Text simpler = about_both(hands_over || lifetime || one_is_default ? move : kinds::own_buffers);
    if (!allowed_.stream_events) return simpler;
    Text both = about_both(kinds::either_method);
    both.bind("simpler", simpler);
    return both;
  }

  AllowedAdvice allowed_;
  const Trace& trace_;
  const Symbols& symbols_;
  const Conflict& conflict_;
  Party earlier_;
  Party later_;
};

/// A finding adds nothing when a fuller or graver one already shows its lines.
bool is_covered(const Finding& finding, const Findings& all) {
  return std::any_of(all.begin(), all.end(), [&](const Finding& other) {
    const bool graver = other.severity < finding.severity;
    const bool fuller = other.id == finding.id && other.locations.size() > finding.locations.size();
    return (graver || fuller) &&
           std::all_of(finding.locations.begin(), finding.locations.end(), [&](const Location& at) {
             return std::count(other.locations.begin(), other.locations.end(), at) > 0;
           });
  });
}

}  // namespace

Findings find_races(const Trace& trace, const Symbols& symbols, AllowedAdvice allowed) {
  // Code that joins its streams with events lacks one more of them, whatever has been taught.
  if (uses_stream_events(trace) && !allowed.stream_events)
    allowed = {true, allowed.device_wait, false};
  constexpr size_t most_findings = 100;
  Findings all;
  std::set<std::tuple<SiteId, SiteId, bool>> seen;
  find_conflicts(trace, [&](const Conflict& conflict) {
    const SiteId earlier = Party{trace[conflict.earlier], *conflict.earlier_access}.site();
    const SiteId later = Party{trace[conflict.later], *conflict.later_access}.site();
    // Nobody waits between a blocking copy and the free of its buffer, and nobody needs to.
    const Call& first = trace[conflict.earlier];
    if (conflict.ordered_in_practice && !first.async &&
        trace[conflict.later].action == Action::free &&
        (first.action == Action::copy || first.action == Action::memset)) {
      return;
    }
    const bool full = conflict.ordered_in_practice ? all.size() >= most_findings
                                                   : all.size() >= 2 * most_findings;
    if (!full && seen.emplace(earlier, later, conflict.ordered_in_practice).second) {
      add_once(all, RaceWriter(trace, symbols, conflict, allowed).finding());
    }
  });

  Findings findings;
  for (const Finding& finding : all) {
    if (is_covered(finding, all)) continue;
    // Report one finding for each missing wait, not one for each access.
    const auto same_wait = std::find_if(findings.begin(), findings.end(), [&](const Finding& kept) {
      return kept.id == ids::undocumented_sync && finding.id == kept.id &&
             trace[kept.calls[1]].action == Action::free && kept.calls[1] > finding.calls[0];
    });
    if (same_wait == findings.end()) findings.push_back(finding);
  }
  return findings;
}

}  // namespace course
