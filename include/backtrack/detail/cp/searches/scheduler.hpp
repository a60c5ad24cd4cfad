// The searches of one thread take turns by *effort*, an estimate of their work. So the clock has no
// say in what they find.
#pragma once

#include <algorithm>
#include <concepts>
#include <limits>
#include <memory>
#include <vector>

#include "backtrack/detail/cp/kernel/network.hpp"
#include "backtrack/detail/engines/visitor.hpp"

namespace backtrack::cp::detail {

class search {
 public:
  enum class event {
    node,
    work,
    solution,  ///< which counts as a node
    finished,  ///< it has the whole answer
    gave_up    ///< the others have to go on without it
  };

  virtual ~search() = default;

  /// Does a bounded amount of work. It may throw `search_halted` or `no_room`.
  virtual event step() = 0;
  /// How much effort the others must have made before its next step. Each search weighs its own
  /// effort by how much it seems to gain.
  virtual double effort() const { return 0; }
  /// Whether the others can do without it, where memory is short.
  virtual bool is_optional() const { return false; }
};

class scheduler {
 public:
  /// The search with the least effort, or the first of those. It is null if the walker, which the
  /// caller runs by itself, has less.
  search* next(double effort_of_walker) const {
    const auto least = std::ranges::min_element(searches, {}, &search::effort);
    return least != searches.end() && (*least)->effort() <= effort_of_walker ? least->get()
                                                                             : nullptr;
  }

  /// Takes steps within the budget, until the limits halt it or `go_on(event)` is false.
  template <std::predicate<search::event> GoOn>
  backtrack::detail::time_slice run(
      backtrack::detail::budget given, shared_limits& limits, GoOn go_on,
      double effort_of_walker = std::numeric_limits<double>::infinity()) {
    using enum search::event;
    backtrack::detail::time_slice done;
    try {
      for (bool goes_on = true; goes_on && done.steps < given.steps && !limits.halted();
           ++done.steps) {
        search* const own = next(effort_of_walker);
        if (own == nullptr) break;
        if (done.nodes == given.nodes)
          return {backtrack::detail::pause_reason::needs_nodes, done.steps, done.nodes};
        const search::event last = take_step(*own, limits);
        done.nodes += last == node || last == solution ? 1 : 0;
        if (last == gave_up)
          std::erase_if(searches, [&](const auto& each) { return each.get() == own; });
        goes_on = go_on(last);
      }
    } catch (const search_halted&) {  // NOLINT(bugprone-empty-catch): the limits say why
    } catch (const no_room&) {        // from `go_on`, on a thread that can give up
      searches.clear();
    }
    return done;
  }

  std::vector<std::unique_ptr<search>> searches;
  bool can_give_up = false;  ///< with no search left, rather than end the call for want of memory

 private:
  search::event take_step(search& own, shared_limits& limits) {
    try {
      return own.step();
    } catch (const no_room&) {
      if (own.is_optional()) return search::event::gave_up;
      if (std::erase_if(searches, [](const auto& each) { return each->is_optional(); }) > 0)
        return search::event::work;
      if (!can_give_up) limits.run_out_of_memory();
      searches.clear();
      return search::event::work;
    }
  }
};

}  // namespace backtrack::cp::detail
