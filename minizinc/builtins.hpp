// The constraints of FlatZinc, and those of our library, as conditions.
#pragma once

#include <algorithm>
#include <backtrack/constraints.hpp>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include "arguments.hpp"

namespace flatzinc {

inline cp::condition all_of(const std::vector<cp::condition>& parts) {
  cp::condition whole = parts.empty() ? cp::condition{true} : parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) whole = whole && parts[i];
  return whole;
}

inline cp::condition any_of(const std::vector<cp::condition>& parts) {
  cp::condition whole = parts.empty() ? cp::condition{false} : parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) whole = whole || parts[i];
  return whole;
}

inline cp::condition clause(const arguments& a) {
  std::vector<cp::condition> parts = a.truths(0);
  for (const cp::condition& each : a.truths(1)) parts.push_back(!each);
  return any_of(parts);
}

inline cp::condition is_odd(const arguments& a) {
  cp::condition odd = false;
  for (const cp::condition& each : a.truths(0)) odd = odd ^ each;
  return odd;
}

inline cp::expression weighted_sum(const arguments& a) {
  const std::vector<std::int64_t> weights = a.constants(0);
  const std::vector<cp::expression> parts = a.numbers(1);
  arguments::expect(weights.size() == parts.size(), "two arrays of one length");
  return cp::weighted_sum(weights, parts);
}

inline cp::condition is_in(const cp::expression& x, const integer_set& values) {
  if (values.empty()) return false;
  std::vector parts{x >= values.front().first, x <= values.back().last};
  for (std::size_t i = 1; i < values.size(); ++i) {
    const range gap{values[i - 1].last + 1, values[i].first - 1};
    if (gap.first + 8 <= gap.last) {
      parts.push_back(x < gap.first || x > gap.last);
    } else {
      for (std::int64_t value = gap.first; value <= gap.last; ++value) parts.push_back(x != value);
    }
  }
  return all_of(parts);
}

/// Nothing if it is undefined or too large for a variable. With a negative exponent it is 1 / the
/// power.
inline std::optional<std::int64_t> power(std::int64_t base, std::int64_t exponent) {
  if (base == 1 || base == -1) return exponent % 2 == 0 ? 1 : base;
  if (base == 0)
    return exponent < 0 ? std::nullopt : std::optional<std::int64_t>{exponent == 0 ? 1 : 0};
  std::int64_t result = exponent < 0 ? 0 : 1;
  for (; exponent > 0; --exponent, result *= base) {
    if (std::abs(result) > std::numeric_limits<std::int64_t>::max() / std::abs(base))
      return std::nullopt;
  }
  return result;
}

inline bool prune_power(cp::domains& d) {
  if (d[0].min() >= 1 && d[1].min() >= 0) {  // where it rises with both
    const std::optional<std::int64_t> least = power(d[0].min(), d[1].min());
    return least && d[2].keep_between(*least, power(d[0].max(), d[1].max()).value_or(d[2].max()));
  }
  if (!d[0].is_set() || !d[1].is_set()) return true;
  const std::optional<std::int64_t> result = power(d[0].min(), d[1].min());
  return result && d[2].keep_between(*result, *result);
}

/// The items of an array, each less the first index of the array that it points into.
inline std::vector<cp::expression> from_zero(const arguments& a, std::size_t array,
                                             std::size_t first_index) {
  std::vector<cp::expression> items = a.numbers(array);
  for (cp::expression& each : items) each -= a.constant(first_index);
  return items;
}

inline cp::condition table(const arguments& a) {
  const std::vector<cp::expression> items = a.numbers(0);
  const std::vector<std::int64_t> cells = a.constants(1);
  arguments::expect(!items.empty() && cells.size() % items.size() == 0, "whole rows");
  std::vector<std::span<const std::int64_t>> rows;
  for (std::size_t first = 0; first < cells.size(); first += items.size())
    rows.push_back(std::span{cells}.subspan(first, items.size()));
  return cp::table(items, rows);
}

/// The arguments are the items, the number of values, the transitions by state and value, the start
/// and the accepting states. All count from 1, and state 0 rejects.
inline cp::condition regular(const arguments& a) {
  const std::int64_t values = a.constant(1);
  const std::vector<std::int64_t> targets = a.constants(2);
  arguments::expect(values > 0, "a positive number of values");
  const std::int64_t states = std::ssize(targets) / values;
  const auto state = [&](std::int64_t given) {
    return static_cast<int>(given <= states && given > 0 ? given : 0);
  };
  cp::automaton machine{.start = state(a.constant(3))};
  for (std::int64_t i = 0; const std::int64_t to : targets) {
    if (state(to) != 0)
      machine.transitions.push_back({static_cast<int>(i / values + 1), i % values + 1, state(to)});
    ++i;
  }
  for (const auto& [first, last] : a.set(4)) {
    for (std::int64_t each = std::max<std::int64_t>(first, 1); each <= std::min(last, states);
         ++each)
      machine.accepting.push_back(state(each));
  }
  return cp::regular(a.numbers(0), machine);
}

inline int vertex(std::int64_t given) {
  arguments::expect(std::in_range<int>(given), "vertices");
  return static_cast<int>(given);
}

/// The second and third arguments are the two ends of each edge, counted from 0.
inline std::vector<std::pair<int, int>> edges_of(const arguments& a) {
  const std::vector<std::int64_t> from = a.constants(1);
  const std::vector<std::int64_t> to = a.constants(2);
  arguments::expect(from.size() == to.size(), "two arrays of one length");
  std::vector<std::pair<int, int>> edges;
  edges.reserve(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) edges.emplace_back(vertex(from[i]), vertex(to[i]));
  return edges;
}

inline cp::condition single_path(const arguments& a) {
  return cp::single_path(a.truths(0), edges_of(a), vertex(a.constant(3)), vertex(a.constant(4)));
}

struct builtin {
  std::size_t arity;
  cp::condition (*condition)(const arguments&);
};

/// With one argument more, a constraint is *reified*: that one says whether it holds.
inline const std::map<std::string_view, builtin>& builtins() {
  using args = const arguments&;
  constexpr builtin equal{2, [](args a) { return a.number(0) == a.number(1); }};
  constexpr builtin differ{2, [](args a) { return a.number(0) != a.number(1); }};
  constexpr builtin sum_equals{3, [](args a) { return weighted_sum(a) == a.number(2); }};
  constexpr builtin sum_at_most{3, [](args a) { return weighted_sum(a) <= a.number(2); }};
  constexpr builtin element{
      3, [](args a) { return cp::element(a.numbers(1), a.number(0) - 1) == a.number(2); }};
  constexpr builtin is_power{
      3,
      [](args a) { return cp::propagator(&prune_power, {a.number(0), a.number(1), a.number(2)}); }};
  constexpr builtin mark{1, [](args /*a*/) { return cp::condition{}; }};
  static const std::map<std::string_view, builtin> all{
      {"int_eq", equal},
      {"int_ne", differ},
      {"int_le", {2, [](args a) { return a.number(0) <= a.number(1); }}},
      {"int_lt", {2, [](args a) { return a.number(0) < a.number(1); }}},
      {"int_lin_eq", sum_equals},
      {"int_lin_le", sum_at_most},
      {"int_lin_ne", {3, [](args a) { return weighted_sum(a) != a.number(2); }}},
      {"int_plus", {3, [](args a) { return a.number(0) + a.number(1) == a.number(2); }}},
      {"int_times", {3, [](args a) { return a.number(0) * a.number(1) == a.number(2); }}},
      {"int_div", {3, [](args a) { return a.number(0) / a.number(1) == a.number(2); }}},
      {"int_mod", {3, [](args a) { return a.number(0) % a.number(1) == a.number(2); }}},
      {"int_abs", {2, [](args a) { return abs(a.number(0)) == a.number(1); }}},
      {"int_min", {3, [](args a) { return min(a.number(0), a.number(1)) == a.number(2); }}},
      {"int_max", {3, [](args a) { return max(a.number(0), a.number(1)) == a.number(2); }}},
      {"int_pow", is_power},
      {"int_pow_fixed", is_power},
      {"set_in", {2, [](args a) { return is_in(a.number(0), a.set(1)); }}},
      {"array_int_minimum", {2, [](args a) { return cp::min(a.numbers(1)) == a.number(0); }}},
      {"array_int_maximum", {2, [](args a) { return cp::max(a.numbers(1)) == a.number(0); }}},
      {"array_int_element", element},
      {"array_var_int_element", element},
      {"array_bool_element", element},
      {"array_var_bool_element", element},
      {"array_var_int_element_nonshifted", element},
      {"array_var_bool_element_nonshifted", element},

      {"bool2int", equal},
      {"bool_eq", equal},
      {"bool_not", differ},
      {"bool_xor", differ},
      {"bool_le", {2, [](args a) { return implies(a.truth(0), a.truth(1)); }}},
      {"bool_lt", {2, [](args a) { return !a.truth(0) && a.truth(1); }}},
      {"bool_and", {2, [](args a) { return a.truth(0) && a.truth(1); }}},
      {"bool_or", {2, [](args a) { return a.truth(0) || a.truth(1); }}},
      {"bool_clause", {2, clause}},
      {"bool_lin_eq", sum_equals},
      {"bool_lin_le", sum_at_most},
      {"array_bool_and", {1, [](args a) { return all_of(a.truths(0)); }}},
      {"array_bool_or", {1, [](args a) { return any_of(a.truths(0)); }}},
      {"array_bool_xor", {1, is_odd}},

      {"backtrack_all_different", {1, [](args a) { return cp::all_different(a.numbers(0)); }}},
      {"backtrack_cardinality",
       {3, [](args a) { return cp::cardinality(a.numbers(0), a.constants(1), a.numbers(2)); }}},
      {"backtrack_circuit", {2, [](args a) { return cp::circuit(from_zero(a, 0, 1)); }}},
      {"backtrack_subcircuit", {2, [](args a) { return cp::subcircuit(from_zero(a, 0, 1)); }}},
      {"backtrack_connected", {3, [](args a) { return cp::connected(a.truths(0), edges_of(a)); }}},
      {"backtrack_single_path", {5, single_path}},
      {"backtrack_spanning_tree",
       {3, [](args a) { return cp::spanning_tree(a.truths(0), edges_of(a)); }}},
      {"backtrack_cumulative",
       {4,
        [](args a) {
          return cp::cumulative(a.numbers(0), a.numbers(1), a.numbers(2), a.number(3));
        }}},
      {"backtrack_inverse",
       {4, [](args a) { return cp::inverse(from_zero(a, 0, 3), from_zero(a, 1, 2)); }}},
      {"backtrack_lex_less", {2, [](args a) { return cp::lex_less(a.numbers(0), a.numbers(1)); }}},
      {"backtrack_lex_less_equal",
       {2, [](args a) { return cp::lex_less_equal(a.numbers(0), a.numbers(1)); }}},
      {"backtrack_no_overlap",
       {2, [](args a) { return cp::no_overlap(a.numbers(0), a.numbers(1)); }}},
      {"backtrack_no_overlap_2d",
       {4,
        [](args a) {
          return cp::no_overlap_2d(a.numbers(0), a.numbers(1), a.numbers(2), a.numbers(3));
        }}},
      {"backtrack_optional_no_overlap",
       {3, [](args a) { return cp::no_overlap(a.numbers(0), a.numbers(1), a.numbers(2)); }}},
      {"backtrack_occurs", mark},
      {"backtrack_deopt", mark},
      {"backtrack_regular", {5, regular}},
      {"backtrack_table", {2, table}}};
  return all;
}

/// What a constraint's name and number of arguments stand for.
struct usage {
  enum class form { required, reified, implied };

  builtin meant;
  form how;
};

/// It throws `input_error`.
inline usage usage_of(const call& constraint) {
  std::string_view name = constraint.name;
  const bool is_implied = name.ends_with("_imp");
  const bool has_suffix = is_implied || name.ends_with("_reif");
  if (has_suffix) name = name.substr(0, name.rfind('_'));
  const auto found = builtins().find(name);
  if (found == builtins().end())
    throw input_error{constraint.line, name.find("float") != std::string_view::npos
                                           ? "floats are not supported"
                                           : "the constraint `" + std::string{constraint.name} +
                                                 "` is not supported"};
  const std::size_t given = constraint.arguments.size();
  const std::size_t arity = found->second.arity;
  const bool needs_no_suffix =
      name.ends_with("_and") || name.ends_with("_or") || name == "bool_xor";
  if (given == arity && !has_suffix) return {found->second, usage::form::required};
  if (given != arity + 1 || !(has_suffix || needs_no_suffix))
    throw input_error{constraint.line,
                      "`" + std::string{constraint.name} + "` has the wrong number of arguments"};
  return {found->second, is_implied ? usage::form::implied : usage::form::reified};
}

}  // namespace flatzinc
