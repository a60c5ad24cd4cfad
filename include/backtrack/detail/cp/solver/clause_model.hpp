// A model in the form that the solver needs. Solvers on several threads share it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "backtrack/detail/cp/compiler/compiled_model.hpp"
#include "backtrack/detail/cp/plain_tree/brancher.hpp"
#include "backtrack/detail/cp/solver/exact_cover.hpp"

namespace backtrack::cp::detail {

struct clause_model {
  /// `made` is compiled for the solver. It may throw `search_halted`.
  clause_model(const std::shared_ptr<compiled_model>& made, const shared_limits& limits)
      : compiled{made}, branching{made->written, made->start} {
    made->start.heed(&limits);
    net = make_network(made->start, {});
    made->start.heed(nullptr);
    find_times();
  }

  /// Of its own propagators and some `more`.
  std::shared_ptr<const network> make_network(store& s,
                                              std::span<const propagator_ptr> more) const {
    std::vector<const propagator*> all;
    add_pointers(all, compiled->all);
    add_pointers(all, more);
    return std::make_shared<const network>(s, all);
  }

  std::shared_ptr<const compiled_model> compiled;
  brancher branching;
  exact_cover cover{*compiled};
  std::shared_ptr<const network> net;
  /// Of the user's variables, in order: the starts of tasks, and those in a choice between orders.
  std::vector<variable_id> times;

 private:
  void find_times() {
    std::vector<bool> is_order(compiled->start.variables());
    std::vector<bool> is_time(is_order.size());
    for (const variable_id id : compiled->parts.orders) is_order[id] = true;
    for (const conditional_row& each : compiled->rows) {
      for (std::size_t i = 0;
           i < std::min<std::size_t>(each.row.terms.size(), 2) && is_order[each.condition.id]; ++i)
        is_time[each.row.terms[i].id] = true;
    }
    for (const outline::resource& each : compiled->parts.resources) {
      for (const view& start : each.starts) is_time[start.id] = true;
    }
    for (variable_id id = 1; id <= compiled->written.variables.size(); ++id) {
      if (is_time[id]) times.push_back(id);
    }
  }
};

/// Compiles into `made`, which starts empty. It heeds `limits`, charges `memory`, and may throw
/// `search_halted`.
BACKTRACK_CP_COMPILED std::shared_ptr<const clause_model> make_clause_model(
    const specification& written, bool has_switches, std::shared_ptr<compiled_model>& made,
    const shared_limits& limits, shared_limits& memory);

}  // namespace backtrack::cp::detail
