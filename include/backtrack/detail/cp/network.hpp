// A model as variables and propagators, and the loop that runs those to their fixed point.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/propagator.hpp"
#include "backtrack/detail/cp/specification.hpp"
#include "backtrack/detail/support/compilation.hpp"

namespace backtrack::cp::detail {

/// Variable 0 is the constant 0, and the user's come next. Each further one is *auxiliary*: it
/// stands for a part of an expression.
constexpr variable_id id_of(const formula& variable) {
  return static_cast<variable_id>(variable.index + 1);
}

/// What came of propagating.
struct propagation {
  enum ending { finished, failed, unfinished };

  ending end;
  const propagator* culprit = nullptr;  ///< the one that has failed
};

/// It doesn't change during a search.
class network {
 public:
  explicit network(specification said) : written{std::move(said)} {}

  const specification written;
  view objective;
  std::vector<const propagator*> definitions;  ///< by variable; null unless it is auxiliary

  void add(propagator_ptr made) { owned_.push_back(std::move(made)); }

  /// Ends the building. `s` has all the variables.
  void connect(store& s) {
    std::size_t work_of_all = 0;
    for (const priority rank : {priority::cheap, priority::costly, priority::optional}) {
      slots_.resize((slots_.size() + 63) / 64 * 64);  // the queue ranks whole words
      if (rank == priority::optional) usual_ = make_watch_table(s);
      for (const propagator_ptr& each : owned_) {
        if (each->rank != rank) continue;
        slots_.push_back({each.get(), each->subscriptions.size() + 1, is_idempotent(*each)});
        work_of_all += slots_.back().work;
      }
    }
    thorough_ = make_watch_table(s);
    most_work_ = least_work + 64 * work_of_all;
    definitions.resize(s.variables());
    s.start(slots_.size());
  }

  /// The table for a store that does or doesn't run the optional propagators.
  const watch_table& watchers(bool thorough) const { return thorough ? thorough_ : usual_; }

  void wake_all(store& s, bool thorough) const {
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      if (slots_[i].runs != nullptr && (thorough || slots_[i].runs->rank != priority::optional))
        s.queue().add(i / 64, word{1} << i % 64);
    }
  }

  /// Empties the queue. It gives up after some milliseconds' work, so that a search can heed its
  /// limits while `x < y && y < x` moves the bounds of wide variables one step at a time.
  propagation propagate(store& s) const {
    std::size_t work = 0;
    for (std::size_t i = propagation_queue::none;
         (i = s.queue().take(i)) != propagation_queue::none;) {
      const slot& next = slots_[i];
      if (!next.runs->propagate(s)) {
        s.queue().clear();
        return {propagation::failed, next.runs};
      }
      if (next.is_idempotent) s.queue().remove(i);
      work += next.work;
      if (work > most_work_) [[unlikely]] {
        s.queue().clear();
        return {propagation::unfinished};
      }
    }
    return {propagation::finished};
  }

 private:
  static constexpr std::size_t least_work = std::size_t{1} << 17;

  /// A bit of the queue.
  struct slot {
    const propagator* runs = nullptr;
    std::size_t work = 0;
    bool is_idempotent = false;
  };

  static bool is_idempotent(propagator& p) {
    std::ranges::sort(p.subscriptions, {}, &subscription::id);
    return p.is_idempotent && std::ranges::adjacent_find(p.subscriptions, {}, &subscription::id) ==
                                  p.subscriptions.end();
  }

  watch_table make_watch_table(const store& s) const {
    std::vector<std::vector<detail::watchers>> by_variable(s.variables());
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      if (slots_[i].runs == nullptr) continue;
      for (const auto& [id, wakes_on] : slots_[i].runs->subscriptions) {
        std::vector<detail::watchers>& own = by_variable[id];
        if (own.empty() || own.back().word_index != i / 64) own.push_back({.word_index = i / 64});
        for (auto kind = static_cast<std::size_t>(wakes_on); kind < 3; ++kind)
          own.back().woken_by[kind] |= word{1} << i % 64;
      }
    }
    watch_table table{{0}, {}};
    for (const std::vector<detail::watchers>& own : by_variable) {
      table.all.insert(table.all.end(), own.begin(), own.end());
      table.starts.push_back(table.all.size());
    }
    return table;
  }

  std::vector<propagator_ptr> owned_;
  std::vector<slot> slots_;
  watch_table usual_;
  watch_table thorough_;
  std::size_t most_work_ = 0;
};

/// Gives `made` and the empty store `s` the variables and propagators for what was written.
BACKTRACK_COMPILED void compile(network& made, store& s);

}  // namespace backtrack::cp::detail
