// The life of a search beyond its threads: where it starts, its checkpoints and its progress.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/checkpoint/checkpointer.hpp"
#include "backtrack/detail/driver/summary.hpp"
#include "backtrack/detail/parallel/runner.hpp"
#include "backtrack/detail/parallel/shards.hpp"
#include "backtrack/detail/progress/progress_reporter.hpp"

namespace backtrack::detail {

/// The snapshots given to it count only the nodes of this run; it adds the earlier ones.
class run_tracker final : public poll_hook {
 public:
  run_tracker(question& asked, const stop_monitor& monitor)
      : question_{asked}, monitor_{monitor}, checkpointer_{asked} {}

  /// The pieces to work on, last first: the checkpoint's, the shard's or the whole tree.
  std::vector<piece> start() {
    std::vector<piece> pieces(1);
    try {
      std::optional<snapshot> saved = checkpointer_.load();
      if (saved) earlier_ = {{}, {}, saved->nodes, saved->elapsed};
      pieces = saved ? std::move(saved->open) : first_pieces();
    } catch (const search_halted&) {
      checkpointer_.stop_saving();  // there is nothing true to save
    }
    if (shared_limits& limits = question_.limits;
        question_.traits.counts_solutions && !question_.settings.checkpoint.file.empty())
      limits.claim_solutions(std::min(question_.solutions, limits.solutions_left()));
    if (question_.settings.on_progress) reporter_.emplace(question_, earlier_);
    if (question_.mergeable != nullptr)  // a file that can't be written fails now
      checkpointer_.save(with_earlier_runs({pieces, question_.mergeable->save()}), seconds{0});
    return pieces;
  }

  /// Whether `update` has something to do.
  bool is_due() const {
    const seconds now = monitor_.elapsed();
    return checkpointer_.is_due(now) || report_is_due(now);
  }

  void update(snapshot state) {
    const seconds now = monitor_.elapsed();
    state = with_earlier_runs(std::move(state));
    if (checkpointer_.is_due(now)) checkpointer_.save(state, now);
    if (report_is_due(now)) {
      reporter_->report(state);
      last_report_ = monitor_.elapsed();
    }
  }

  bool poll(runner& search) override {
    if (is_due()) update(search.take_snapshot());
    return false;
  }

  /// Saves the final state. Whoever has seen progress also sees its end.
  search_summary finish(snapshot state) {
    state = with_earlier_runs(std::move(state));
    checkpointer_.save(state, monitor_.elapsed());
    if (last_report_ > seconds{0} && state.open.empty()) reporter_->report(state);
    if (question_.limits.why() == outcome::memory_limit && !state.open.empty()) {
      const auto depth = [](const piece& work) { return work.from.size(); };
      question_.runs_in_a_circle =
          question_.repeats_key(std::ranges::max_element(state.open, {}, depth)->from);
    }
    return {outcome_of(question_, state.open.empty()), state.nodes, state.elapsed};
  }

 private:
  bool report_is_due(seconds now) const {
    return reporter_ && now - last_report_ >= progress_interval;
  }

  snapshot with_earlier_runs(snapshot state) const {
    state.nodes += earlier_.nodes;
    state.elapsed = earlier_.elapsed + monitor_.elapsed();
    return state;
  }

  std::vector<piece> first_pieces() {
    const shard wanted = question_.settings.shard;
    if (wanted.of == 1) return std::vector<piece>(1);
    return shard_partitioner{*question_.make_cursor(), question_.limits.depth_limit(), wanted}
        .partition();
  }

  question& question_;
  const stop_monitor& monitor_;
  checkpointer checkpointer_;
  snapshot earlier_;
  std::optional<progress_reporter> reporter_;
  seconds last_report_{};
};

}  // namespace backtrack::detail
