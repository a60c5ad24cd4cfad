// The variables that are times. To fix those would freeze a schedule, so a neighbourhood keeps the
// order of its tasks instead.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/neighbourhoods/choices.hpp"
#include "backtrack/detail/cp/solver/solver.hpp"

namespace backtrack::cp::detail {

class tasks {
 public:
  /// A time is a start on a resource, or is in a precedence that has a condition.
  tasks(const compiled_model& model, const store& root, const choices& all)
      : model_{model},
        task_of_(model.start.variables()),
        is_sole_(task_of_.size()),
        partners_(all.size()) {
    const auto is_number = [&](variable_id id) { return root[id].max - root[id].min > 1; };
    std::vector<bool> is_order(task_of_.size());
    for (const variable_id id : model.parts.orders) is_order[id] = true;
    for (const variable_id id : model.parts.sole_orders) is_sole_[id] = true;
    for (const conditional_row& each : model.rows) {
      if (each.condition == always || each.row.terms.size() > 4 ||
          std::ranges::count_if(each.row.terms, is_number, &weighted_term::id) < 2)
        continue;
      for (const weighted_term& term : std::span{each.row.terms}.first(2))
        task_of_[term.id] = term.id;
      if (is_order[each.condition.id])
        orders_.push_back({each.condition, each.row.terms[0].id, each.row.terms[1].id});
    }
    for (const outline::resource& each : model.parts.resources) {
      for (const view& start : each.starts)
        task_of_[start.id] = start.is_fixed(root) ? 0 : start.id;
    }
    for (const linear_row& each : model.parts.equations) join_ends(each, root, all);
    for (std::uint32_t choice = 0; choice < all.size(); ++choice) {
      if (is_time(all.members[choice][0])) times.push_back(choice);
    }
    for (const conditional_row& each : model.rows) {
      if (each.condition == always && each.row.terms.size() <= 32) pair_with_modes(each.row, all);
    }
    for (const outline::resource& each : model.parts.resources) {
      for (std::size_t i = 0; i < each.starts.size(); ++i) {
        for (const view& size : {each.durations[i], each.demands[i]})
          pair(all.of[task_of_[each.starts[i].id]], all.of[size.id]);
      }
    }
  }

  bool is_time(variable_id id) const { return task_of_[id] != 0; }
  /// The choices that go with one: the machine of a task, or the task of that.
  std::span<const std::uint32_t> partners_of(std::uint32_t choice) const {
    return partners_[choice];
  }

  /// Requires the order that the tasks have in a solution, but for the variables that are free. A
  /// sole order that the solution doesn't need is switched off, so that it costs no more time.
  template <std::predicate<variable_id> IsFree>
  void keep_order(solver& in, std::span<const integer> values, IsFree is_free) const {
    const auto moves = [&](variable_id id) { return is_free(is_time(id) ? task_of_[id] : id); };
    for (const auto& [condition, first, second] : orders_) {
      if (moves(first) || moves(second)) continue;
      const integer value = values[condition.id];
      const bool is_needed = value != decision_heuristic::no_target && condition.allows(value);
      if (is_needed || is_sole_[condition.id]) in.require(is_needed ? condition : !condition);
    }
    for (const outline::resource& each : model_.parts.resources) {
      std::vector<std::size_t> kept;
      for (std::size_t i = 0; i < each.starts.size(); ++i) {
        if (value_of(each.durations[i], values) > 0 && value_of(each.demands[i], values) > 0 &&
            !moves(each.starts[i].id) && !moves(each.demands[i].id))
          kept.push_back(i);
      }
      chain(in, each, values, kept);
    }
  }

  std::vector<std::uint32_t> times;  ///< the choices that are

 private:
  /// Where the condition holds, two times are in some order.
  struct order {
    fact condition;
    variable_id first;
    variable_id second;
  };

  static integer value_of(const view& x, std::span<const integer> values) {
    return x.of(values[x.id]);
  }

  /// The start and the end of a task, which an equation joins, are one task.
  void join_ends(const linear_row& equation, const store& root, const choices& all) {
    if (equation.terms.size() < 2 || equation.terms.size() > 3) return;
    std::vector<weighted_term> terms = equation.terms;
    std::ranges::sort(terms, {}, [&](const weighted_term& each) {
      return std::pair{root[each.id].min - root[each.id].max, each.id};
    });
    variable_id a = terms[0].id;
    variable_id b = terms[1].id;
    if (terms[0].coefficient() != -terms[1].coefficient() || !(is_time(a) || is_time(b))) return;
    if (all.of[a] == choices::none) std::swap(a, b);
    task_of_[a] = is_time(a) ? task_of_[a] : a;
    if (all.of[b] == choices::none || !is_time(b)) task_of_[b] = task_of_[a];
  }

  /// In `start + duration <= next`, the duration belongs to the start.
  void pair_with_modes(const linear_row& row, const choices& all) {
    for (const weighted_term& time : row.terms) {
      for (std::size_t i = 0; i < row.terms.size() && is_time(time.id) && !time.negated; ++i) {
        if (!is_time(row.terms[i].id)) pair(all.of[task_of_[time.id]], all.of[row.terms[i].id]);
      }
    }
  }

  void pair(std::uint32_t a, std::uint32_t b) {
    if (a == choices::none || b == choices::none || partners_[a].size() > 8 ||
        partners_[b].size() > 8 || std::ranges::count(partners_[a], b) > 0)
      return;
    partners_[a].push_back(b);
    partners_[b].push_back(a);
  }

  /// Each task takes what it demands from those that have ended last before it, and follows them.
  static void chain(solver& in, const outline::resource& shared, std::span<const integer> values,
                    std::vector<std::size_t>& kept) {
    struct holder {
      integer end;
      integer amount;
      std::size_t task;
    };
    const auto start_of = [&](std::size_t i) { return value_of(shared.starts[i], values); };
    std::ranges::sort(kept, {}, [&](std::size_t i) { return std::pair{start_of(i), i}; });
    std::vector<holder> holders;  // by their ends
    for (const std::size_t i : kept) {
      const integer demand = value_of(shared.demands[i], values);
      auto next = std::ranges::upper_bound(holders, start_of(i), {}, &holder::end);
      for (integer needed = demand; needed > 0 && next != holders.begin();) {
        --next;
        const integer taken = std::min(needed, next->amount);
        needed -= taken;
        next->amount -= taken;
        require_before(in, shared.starts[next->task] + (next->end - start_of(next->task)),
                       shared.starts[i]);
      }
      std::erase_if(holders, [](const holder& each) { return each.amount == 0; });
      const integer end = start_of(i) + value_of(shared.durations[i], values);
      holders.insert(std::ranges::upper_bound(holders, end, {}, &holder::end), {end, demand, i});
    }
  }

  static void require_before(solver& in, const view& end, const view& start) {
    linear_row row{{{1, end.id, end.negated}, {1, start.id, !start.negated}},
                   clamped(int128{start.offset} - end.offset)};
    if (end.id != start.id && row.is_moderate(in.domains())) in.require(std::move(row));
  }

  const compiled_model& model_;
  std::vector<variable_id> task_of_;  ///< by variable: the time that stands for its task, or 0
  std::vector<bool> is_sole_;         ///< by variable
  std::vector<order> orders_;
  std::vector<std::vector<std::uint32_t>> partners_;  ///< by choice
};

}  // namespace backtrack::cp::detail
