// Makes the formulas of the constraints on whole lists, and so has their propagators.
#pragma once

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/cp/global_constraints.hpp"
#include "backtrack/cp/own_constraints.hpp"
#include "backtrack/detail/cp/constraints/all_different.hpp"
#include "backtrack/detail/cp/constraints/cardinality.hpp"
#include "backtrack/detail/cp/constraints/circuit.hpp"
#include "backtrack/detail/cp/constraints/connected.hpp"
#include "backtrack/detail/cp/constraints/cumulative.hpp"
#include "backtrack/detail/cp/constraints/holds.hpp"
#include "backtrack/detail/cp/constraints/inverse.hpp"
#include "backtrack/detail/cp/constraints/lex.hpp"
#include "backtrack/detail/cp/constraints/no_overlap.hpp"
#include "backtrack/detail/cp/constraints/no_overlap_2d.hpp"
#include "backtrack/detail/cp/constraints/regular.hpp"
#include "backtrack/detail/cp/constraints/single_loop.hpp"
#include "backtrack/detail/cp/constraints/spanning_tree.hpp"
#include "backtrack/detail/cp/constraints/table.hpp"
#include "backtrack/detail/cp/constraints/user_propagator.hpp"

namespace backtrack::cp {

namespace detail {

inline formulas joined(std::initializer_list<list> lists) {
  formulas all;
  for (const list& each : lists)
    all.insert(all.end(), each.formulas().begin(), each.formulas().end());
  return all;
}

inline formulas checked_times(const std::string& what, formulas all) {
  for (const formula_ptr& each : all) {
    if (std::max(-each->min, each->max) > largest_moderate)
      refuse("the expressions of " + what + " must stay within 2^60 of zero");
  }
  return all;
}

condition make_user_test(const list& items, user_test::function test) {
  return condition{make_condition<user_test>(items.formulas(), std::move(test))};
}

condition make_user_propagator(const list& items, user_propagator::function prune) {
  return condition{make_condition<user_propagator>(items.formulas(), std::move(prune))};
}

}  // namespace detail

condition all_different(const list& items) {
  return condition{detail::make_condition<detail::all_different>(items.formulas())};
}

condition table(const list& items, number_grid rows) {
  return condition{
      detail::make_condition<detail::table>(items.formulas(), std::move(rows.rows), items.size())};
}

condition cardinality(const list& items, const number_list& values, const list& counts) {
  detail::check_lengths("cardinality", values.values().size(), counts.size());
  return condition{detail::make_condition<detail::cardinality>(detail::joined({items, counts}),
                                                               values.values())};
}

condition inverse(const list& a, const list& b) {
  detail::check_lengths("inverse", a.size(), b.size());
  return condition{detail::make_condition<detail::inverse>(detail::joined({a, b}))};
}

condition lex_less(const list& a, const list& b) {
  return condition{detail::make_condition<detail::lex>(detail::joined({a, b}), a.size(), true)};
}

condition lex_less_equal(const list& a, const list& b) {
  return condition{detail::make_condition<detail::lex>(detail::joined({a, b}), a.size(), false)};
}

condition regular(const list& items, const automaton& machine) {
  return condition{detail::make_condition<detail::regular>(items.formulas(),
                                                           detail::numbered_automaton{machine})};
}

condition circuit(const list& next) {
  return condition{detail::make_condition<detail::circuit>(next.formulas(), true)};
}

condition subcircuit(const list& next) {
  return condition{detail::make_condition<detail::circuit>(next.formulas(), false)};
}

condition connected(const list& chosen, const std::vector<std::pair<int, int>>& edges) {
  return condition{detail::make_condition<detail::connected>(chosen.formulas(), chosen.size(),
                                                             std::span{edges})};
}

condition single_loop(const list& chosen, const std::vector<std::pair<int, int>>& edges) {
  detail::check_lengths("single_loop", chosen.size(), edges.size());
  return condition{detail::make_condition<detail::single_loop>(
      chosen.formulas(), detail::edge_graph{"single_loop", edges})};
}

condition single_path(const list& chosen, const std::vector<std::pair<int, int>>& edges, int from,
                      int to) {
  detail::check_lengths("single_path", chosen.size(), edges.size());
  if (from == to || std::min(from, to) < 0)
    detail::refuse("single_path needs two different vertices as its ends, counted from 0");
  std::vector<std::pair<int, int>> closed = edges;
  closed.emplace_back(from, to);
  return condition{detail::make_condition<detail::single_loop>(
      detail::joined({chosen, {1}}), detail::edge_graph{"single_path", closed})};
}

condition spanning_tree(const list& chosen, const std::vector<std::pair<int, int>>& edges) {
  detail::check_lengths("spanning_tree", chosen.size(), edges.size());
  return condition{detail::make_condition<detail::spanning_tree>(
      chosen.formulas(), detail::edge_graph{"spanning_tree", edges})};
}

condition no_overlap(const list& starts, const list& durations) {
  detail::check_lengths("no_overlap", starts.size(), durations.size());
  return condition{detail::make_condition<detail::no_overlap>(
      detail::checked_times("no_overlap", detail::joined({starts, durations})))};
}

condition no_overlap(const list& starts, const list& durations, const list& present) {
  for (const list* each : {&durations, &present})
    detail::check_lengths("no_overlap", starts.size(), each->size());
  return condition{detail::make_condition<detail::optional_no_overlap>(
      detail::checked_times("no_overlap", detail::joined({starts, durations, present})))};
}

condition no_overlap_2d(const list& xs, const list& ys, const list& widths, const list& heights) {
  for (const list* each : {&ys, &widths, &heights})
    detail::check_lengths("no_overlap_2d", xs.size(), each->size());
  return condition{detail::make_condition<detail::no_overlap_2d>(
      detail::checked_times("no_overlap_2d", detail::joined({xs, ys, widths, heights})))};
}

condition cumulative(const list& starts, const list& durations, const list& demands,
                     const expression& capacity) {
  detail::check_lengths("cumulative", starts.size(), durations.size());
  detail::check_lengths("cumulative", starts.size(), demands.size());
  return condition{detail::make_condition<detail::cumulative>(detail::checked_times(
      "cumulative", detail::joined({starts, durations, demands, {capacity}})))};
}

}  // namespace backtrack::cp
