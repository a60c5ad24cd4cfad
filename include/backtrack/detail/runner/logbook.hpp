// The life of a search beyond its threads: where it starts, its checkpoints and its progress.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/detail/runner/alarm.hpp"
#include "backtrack/detail/runner/checkpoint_format.hpp"
#include "backtrack/detail/runner/durable_file.hpp"
#include "backtrack/detail/runner/fingerprint.hpp"
#include "backtrack/detail/runner/question.hpp"
#include "backtrack/detail/runner/reporter.hpp"
#include "backtrack/detail/runner/shards.hpp"
#include "backtrack/result.hpp"

namespace backtrack::detail {

/// How a search ended, apart from its answer.
struct summary {
  outcome why = outcome::complete;
  std::uint64_t nodes = 0;
  seconds elapsed{};
};

/// Why a search ended, given whether it has work left.
inline outcome ending(question& asked, bool unfinished) {
  const outcome halt = asked.shared().why();
  if (unfinished || halt == outcome::solution_limit) return halt;
  return asked.hidden_by_depth() ? outcome::depth_limit : outcome::complete;
}

/// The records given to it count only the nodes of this run; it adds the earlier ones.
class logbook {
 public:
  logbook(question& asked, const alarm& timer) : question_{asked}, timer_{timer} {}

  /// The pieces to work on, last first: the checkpoint's, the shard's or the whole tree. What a
  /// checkpoint has found goes into the question.
  std::vector<piece> open() {
    std::optional<record> saved;
    if (!settings().checkpoint.file.empty()) saved = load();
    if (saved) {
      earlier_ = {{}, {}, saved->nodes, saved->elapsed};
      naming_the_file([&] { question_.absorb(saved->found); });
      if (settings().checkpoint.solution_limit_spans_runs)
        question_.shared().deduct_solutions(saved->found.solutions);
      if (saved->open.empty()) file_.reset();
    }
    record start{saved ? std::move(saved->open) : first_pieces(), question_.save()};
    if (settings().on_progress) reporter_.emplace(question_, earlier_);
    save(dated(start));  // a path that can't be written fails now
    return std::move(start.open);
  }

  /// Whether `note` has something to do.
  bool due() const {
    const seconds now = timer_.elapsed();
    return save_due(now) || report_due(now);
  }

  void note(record state) {
    const seconds now = timer_.elapsed();
    state = dated(std::move(state));
    if (save_due(now)) save(state);
    if (report_due(now)) {
      reporter_->report(state);
      last_report_ = timer_.elapsed();
    }
  }

  /// Saves the final state. Whoever has seen progress also sees its end.
  summary close(record state) {
    state = dated(std::move(state));
    save(state);
    if (last_report_ > seconds{0} && state.open.empty()) reporter_->report(state);
    return {ending(question_, !state.open.empty()), state.nodes, state.elapsed};
  }

 private:
  const options& settings() const { return question_.settings(); }

  bool save_due(seconds now) const {
    return file_ && now - last_save_ >= settings().checkpoint.every;
  }
  bool report_due(seconds now) const {
    return reporter_ && now - last_report_ >= reporter::interval;
  }

  record dated(record state) const {
    state.nodes += earlier_.nodes;
    state.elapsed = earlier_.elapsed + timer_.elapsed();
    return state;
  }

  std::vector<piece> first_pieces() {
    if (settings().shard.of > 1) {
      const std::unique_ptr<scout> guide = question_.make_scout(false);
      guide->insist_for(grace);
      std::vector<piece> pieces =
          shard_dealer{*guide, question_.shared().depth_limit(), settings().shard}.deal();
      if (!guide->gave_up()) return pieces;
      file_.reset();  // the search is halted, and has nothing true to save
    }
    return std::vector<piece>(1);
  }

  std::optional<record> load() {
    std::optional<std::string> text;
    naming_the_file([&] { text = file_.emplace(settings().checkpoint.file).read(); });
    const std::unique_ptr<scout> guide = question_.make_scout(false);
    guide->insist_for(grace);
    identity_ = {
        question_.name(), settings().checkpoint.label,      settings().checkpoint.input,
        settings().shard, question_.shared().depth_limit(), fingerprint(question_, *guide)};
    std::optional<record> saved;
    if (guide->gave_up()) {
      file_.reset();
    } else if (text) {
      naming_the_file([&] { saved = parse_checkpoint(*text, identity_); });
    }
    return saved;
  }

  void save(const record& state) {
    last_save_ = timer_.elapsed();
    if (file_) naming_the_file([&] { file_->replace(format_checkpoint(identity_, state)); });
  }

  template <std::invocable Action>
  void naming_the_file(Action action) const {
    try {
      action();
    } catch (const checkpoint_error& cause) {
      throw_naming_the_file(cause);
    }
  }

  [[noreturn]] void throw_naming_the_file(const checkpoint_error& cause) const {
    std::string message = "the checkpoint ";
    message.append(settings().checkpoint.file.native()).append(" ").append(cause.what());
    throw checkpoint_error{message};
  }

  /// A search that is halted from the start should still read its checkpoint, if that is quick.
  static constexpr seconds grace{8e-3};

  question& question_;
  const alarm& timer_;
  record earlier_;
  std::optional<durable_file> file_;
  identity identity_{};
  std::optional<reporter> reporter_;
  seconds last_save_{};
  seconds last_report_{};
};

}  // namespace backtrack::detail
