// A problem's own count races the walker. They take turns on the calling thread, while any other
// threads only walk.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include "backtrack/detail/questions/own_search.hpp"
#include "backtrack/detail/search/own_count.hpp"

namespace backtrack::detail {

/// The question is one that lists the solutions.
template <has_own_search P>
class counting_race final : worker {
 public:
  counting_race(const P& p, question& asked, const own_count_request& request)
      : question_{asked}, own_{p.backtrack_count(request, asked.limits)} {}

  /// What `answer` takes in place of `run_search`.
  search_driver auto driver() {
    return [this](question& /*asked*/, worker& callers_worker) {
      walker_ = &callers_worker;
      const search_summary ended = run_search(question_, *this);
      walked_ = ended.nodes - own_nodes_;
      return ended;
    };
  }

  /// After the walker has won, this gives the count the turns that all its nodes have paid for. So
  /// the winner is the same on any threads and at any speed.
  search_summary catch_up() {
    walker_ = nullptr;
    return run_search(question_, *this);
  }

  /// The problem's own count, if it has finished.
  auto* winner() const { return has_finished_ ? own_.get() : nullptr; }

  /// Those that it has counted, if only in part.
  big_count solutions() const { return own_ ? own_->solutions() : 0; }

 private:
  bool is_turn_of_own() const {
    return own_ && !has_finished_ && !has_enough_ && walked_ > 0 &&
           own_->price() <= static_cast<double>(walked_);
  }

  void begin(const piece& work) override {
    if (walker_ != nullptr) walker_->begin(work);
  }
  void clear() override {
    if (walker_ != nullptr) walker_->clear();
  }
  void locate(position& here) const override {
    walker_ != nullptr ? walker_->locate(here) : worker::locate(here);
  }
  void narrow(std::size_t depth, std::size_t end) override { walker_->narrow(depth, end); }

  time_slice advance(budget given) override {
    if (is_turn_of_own()) return advance_own(given);
    if (walker_ == nullptr) return {pause_reason::finished};
    time_slice done = walker_->advance(given);
    walked_ += done.nodes;
    if (done.why == pause_reason::needs_memory && std::exchange(own_, nullptr))
      done.why = pause_reason::yielded;
    return done;
  }

  time_slice advance_own(budget given) {
    time_slice done;
    try {
      for (; done.steps < given.steps && is_turn_of_own() && !question_.limits.halted();
           ++done.steps) {
        if (done.nodes == given.nodes) {
          done.why = pause_reason::needs_nodes;
          break;
        }
        const own_count::event last = own_->step();
        done.nodes += last == own_count::event::node ? 1 : 0;
        has_finished_ = last == own_count::event::finished;
        if (last == own_count::event::gave_up) own_.reset();
      }
    } catch (const search_halted&) {  // NOLINT(bugprone-empty-catch): the limits say why
    }
    own_nodes_ += done.nodes;
    const std::optional<std::uint64_t>& limit = question_.settings.solution_limit;
    has_enough_ = limit && solutions() >= *limit;
    return done;
  }

  void publish(const path& from) override {
    if (walker_ != nullptr) walker_->publish(from);
    question_.is_answered = has_finished_ || has_enough_;
  }

  question& question_;
  decltype(std::declval<const P&>().backtrack_count({}, std::declval<shared_limits&>())) own_;
  worker* walker_ = nullptr;
  std::uint64_t walked_ = 0;  ///< nodes
  std::uint64_t own_nodes_ = 0;
  bool has_finished_ = false;
  bool has_enough_ = false;  ///< for the solution limit
};

}  // namespace backtrack::detail
