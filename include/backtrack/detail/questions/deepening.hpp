// `shortest`, by iterative deepening (IDA*). Each pass is a `first` that leaves out the nodes from
// which a solution would take more moves than a threshold, and the next pass has the least such sum
// as its threshold. So whatever a pass finds is at the least depth.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "backtrack/detail/questions/first.hpp"
#include "backtrack/detail/questions/threshold_probe.hpp"
#include "backtrack/detail/search/passes.hpp"

namespace backtrack::detail {

/// The least depth at which a key has been met, and the latest pass that met it there.
struct least_depth {
  std::size_t depth = 0;
  std::size_t threshold = 0;

  static std::size_t heap_bytes() { return 0; }
};

template <problem P>
struct met_keys {
  explicit met_keys(question_for<P>& /*asked*/) {}
  static bool is_new(const state_t<P>& /*state*/, least_depth /*now*/) { return true; }

  std::int64_t patience = 0;
};

/// A key that any pass has met less deep is on no shortest path. Nor is one that this pass has met
/// as deep on the first of them, provided that nodes come in search order.
template <problem P>
  requires has_key<P>
struct met_keys<P> {
  explicit met_keys(question_for<P>& asked) : table{asked.subject, asked.limits} {
    asked.cache = &table;
  }

  bool is_new(const state_t<P>& state, least_depth now) {
    auto key = table.key_of(state, 0);
    bool was_met = false;
    const auto is_no_better = [&](const least_depth& met) {
      was_met = true;
      return met.depth < now.depth || (met.depth == now.depth && met.threshold == now.threshold);
    };
    if (patience < 0 || table.find(key, is_no_better)) return false;
    patience += was_met ? -1 : 1;
    const std::size_t moves_left = std::min<std::size_t>(now.threshold - now.depth, 63);
    table.insert(std::move(key), least_depth{now}, std::uint64_t{1} << moves_left);
    return true;
  }

  transposition_table<P, least_depth> table;

  /// How many more nodes it may enter again than for the first time. Below 0 it enters none.
  std::int64_t patience = 0;
};

/// How `first_question` prunes in these passes.
template <problem P>
struct depth_threshold {
  static constexpr const char* name = "shortest";
  static constexpr bool has_lanes = suits_lanes<P> && !has_key<P>;  // only the key ends a cycle
  using base_worker = std::conditional_t<has_lanes, lane_worker<P>, worker_for<P>>;

  explicit depth_threshold(question_for<P>& asked) : met{asked} {}

  struct worker_base : base_worker {
    worker_base(question_for<P>& asked, depth_threshold& pass) : base_worker{asked}, pass_{pass} {}

    void publish(const path& from) override {
      base_worker::publish(from);
      pass_.next_threshold = std::min(pass_.next_threshold, next_threshold_);
    }

    entry_decision enter(const state_t<P>& state, const node& here, budget /*spent*/) {
      if (!pass_.met.is_new(state, {here.depth, threshold_})) return {.descend = false};
      const std::size_t moves = here.depth + fewest_moves_of(this->problem_, state);
      if (moves <= threshold_) return {};
      next_threshold_ = std::min(next_threshold_, moves);
      return {.descend = false};
    }

    template <suits_lanes Same>
    entry_decision offer(lanes<Same>& to, const state_t<P>& top, std::size_t depth, budget spent) {
      return to.probe(top, depth, spent,
                      threshold_probe<P>{{}, depth, threshold_, next_threshold_});
    }

    /// Only a pass without a threshold gets this far, and one such node is all that it looks for.
    bool left_out(const state_t<P>& beyond, const node& here) {
      this->limits_.halt(outcome::depth_limit);
      return worker_for<P>::left_out(beyond, here);
    }

   private:
    depth_threshold& pass_;
    std::size_t threshold_ = pass_.threshold;
    std::size_t next_threshold_ = open_end;
  };

  std::size_t threshold = 0;
  std::size_t next_threshold = open_end;
  met_keys<P> met;
};

/// Starts with a pass at `threshold`. If its `patience` ends first, it gives nothing, and leaves
/// there the threshold that it had come to.
template <problem P>
std::optional<result<std::optional<state_t<P>>>> deepen(const P& p, pass_driver& passes,
                                                        std::size_t& threshold,
                                                        std::int64_t patience = INT64_MAX / 2) {
  options settings = passes.next();
  first_question<P, depth_threshold<P>> asked{p, settings};  // all passes use its table
  depth_threshold<P>& pass = asked.pruning;
  for (pass.met.patience = patience;;) {
    pass.threshold = threshold;
    result<std::optional<state_t<P>>> found = passes.run([&](const options& left) {
      settings = left;
      settings.on_progress = passes.progress_of_next();
      if constexpr (has_key<P>) settings.threads = 1;
      return answer(asked);
    });
    if (pass.met.patience < 0) return std::nullopt;
    if (!found.complete() || found.value || pass.next_threshold == open_end) return found;
    threshold = std::exchange(pass.next_threshold, open_end);
    // If no solution is within the depth limit, what remains is whether the tree goes beyond it.
    if (threshold > asked.limits.depth_limit()) threshold = open_end;
    if (passes.report_is_due()) passes.report({});
  }
}

}  // namespace backtrack::detail
