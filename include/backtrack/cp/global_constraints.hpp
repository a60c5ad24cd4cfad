// Conditions on whole lists. An item that is undefined makes the condition false.
#pragma once

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>
#include "backtrack/cp/automaton.hpp"
#include "backtrack/cp/expression.hpp"
#include "backtrack/detail/cp/constraints/all_different.hpp"
#include "backtrack/detail/cp/constraints/cardinality.hpp"
#include "backtrack/detail/cp/constraints/circuit.hpp"
#include "backtrack/detail/cp/constraints/connected.hpp"
#include "backtrack/detail/cp/constraints/cumulative.hpp"
#include "backtrack/detail/cp/constraints/inverse.hpp"
#include "backtrack/detail/cp/constraints/lex.hpp"
#include "backtrack/detail/cp/constraints/no_overlap.hpp"
#include "backtrack/detail/cp/constraints/regular.hpp"
#include "backtrack/detail/cp/constraints/table.hpp"

namespace backtrack::cp {

namespace detail {

inline formulas joined(std::initializer_list<list> lists) {
  formulas all;
  for (const list& each : lists)
    all.insert(all.end(), each.formulas().begin(), each.formulas().end());
  return all;
}

inline void check_lengths(const std::string& what, std::size_t first, std::size_t second) {
  if (first != second)
    refuse(what + " needs lists of one length, but got " + std::to_string(first) + " and " +
           std::to_string(second) + " items");
}

inline formulas checked_times(const std::string& what, formulas all) {
  for (const formula_ptr& each : all) {
    if (std::max(-each->min, each->max) > largest_moderate)
      refuse("the expressions of " + what + " must stay within 2^60 of zero");
  }
  return all;
}

}  // namespace detail

/// No two of the items are equal.
inline condition all_different(const list& items) {
  return condition{detail::make_condition<detail::all_different>(items.formulas())};
}

/// The items have the values of one of the rows.
inline condition table(const list& items, std::vector<std::vector<int>> rows) {
  return condition{
      detail::make_condition<detail::table>(items.formulas(), std::move(rows), items.size())};
}

/// `values[i]` occurs `counts[i]` times among the items. Other values may occur too.
inline condition cardinality(const list& items, const number_list& values, const list& counts) {
  detail::check_lengths("cardinality", values.values().size(), counts.size());
  return condition{detail::make_condition<detail::cardinality>(detail::joined({items, counts}),
                                                               values.values())};
}

/// Both are permutations of 0 to n - 1, and `a[i] == j` just when `b[j] == i`.
inline condition inverse(const list& a, const list& b) {
  detail::check_lengths("inverse", a.size(), b.size());
  return condition{detail::make_condition<detail::inverse>(detail::joined({a, b}))};
}

/// `a` comes before `b` in dictionary order, as a proper prefix does.
inline condition lex_less(const list& a, const list& b) {
  return condition{detail::make_condition<detail::lex>(detail::joined({a, b}), a.size(), true)};
}
inline condition lex_less_equal(const list& a, const list& b) {
  return condition{detail::make_condition<detail::lex>(detail::joined({a, b}), a.size(), false)};
}

/// The automaton accepts the values of the items.
inline condition regular(const list& items, const automaton& machine) {
  return condition{detail::make_condition<detail::regular>(items.formulas(),
                                                           detail::numbered_automaton{machine})};
}

/// Going from each i to `next[i]` makes one cycle through all of 0 to n - 1.
inline condition circuit(const list& next) {
  return condition{detail::make_condition<detail::circuit>(next.formulas(), true)};
}

/// The same through those with `next[i] != i`, if there are any.
inline condition subcircuit(const list& next) {
  return condition{detail::make_condition<detail::circuit>(next.formulas(), false)};
}

/// The vertices whose `chosen[i]` is not 0 are in one piece, or there is none.
inline condition connected(const list& chosen, const std::vector<std::pair<int, int>>& edges) {
  return condition{detail::make_condition<detail::connected>(chosen.formulas(), chosen.size(),
                                                             std::span{edges})};
}

/// Of any two tasks, one ends by the time that the other starts. No duration is negative.
inline condition no_overlap(const list& starts, const list& durations) {
  detail::check_lengths("no_overlap", starts.size(), durations.size());
  return condition{detail::make_condition<detail::no_overlap>(
      detail::checked_times("no_overlap", detail::joined({starts, durations})))};
}

/// The tasks that run at any time demand no more than `capacity`. Only starts may be negative.
inline condition cumulative(const list& starts, const list& durations, const list& demands,
                            const expression& capacity) {
  detail::check_lengths("cumulative", starts.size(), durations.size());
  detail::check_lengths("cumulative", starts.size(), demands.size());
  return condition{detail::make_condition<detail::cumulative>(detail::checked_times(
      "cumulative", detail::joined({starts, durations, demands, {capacity}})))};
}

}  // namespace backtrack::cp
