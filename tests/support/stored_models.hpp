// The constraint models of the checkpoints in tests/data: one for each way to prune or to branch.
// The files are paths in their trees, so none of them may change.
#pragma once

#include <backtrack/constraints.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace testing::stored_models {

namespace cp = backtrack::cp;

using variables = std::vector<cp::variable>;

inline void comparisons(cp::model& m) {
  const variables x = m.variables(5, -3, 4);
  m.require(2 * x[0] + 3 * x[1] - x[2] + 5 * x[3] == 4 * x[4] + 1);
  m.require(x[0] + x[1] <= x[2] + 3 && x[3] - 2 * x[4] != 1 && x[1] > -3 && x[2] >= x[4] - 4);
  m.objective(3 * x[0] - 2 * x[1] + x[2] * x[4]);
}

inline void equations(cp::model& m) {
  const variables x = m.variables(8, 0, 9);
  m.require(x[0] == x[1] + 2 && x[2] == 7 - x[3] && x[4] + x[5] - x[0] == 3);
  m.require(x[1] != 3 && x[3] != 2 && x[6] - x[7] - x[2] == -4);
}

inline void arithmetic(cp::model& m) {
  const variables x = m.variables(4, -6, 6);
  m.require(x[0] * x[1] + x[2] / x[3] >= x[1] % x[2] + abs(x[3] - x[0]) + 9);
}

inline void extremes(cp::model& m) {
  const variables x = m.variables(5, 0, 5);
  m.require(cp::max({x[0], x[1], x[2] + 1}) == cp::min({x[2], x[3], x[4]}) + 2);
}

inline void elements(cp::model& m) {
  const variables x = m.variables(5, -1, 5);
  m.require(cp::element({4, 1, 3, 1, 0}, x[0]) == cp::element({x[1], x[2], 3, -x[3]}, x[4]));
}

/// With values to spare, with none, and with values that don't fit a word.
inline void all_different(cp::model& m) {
  const variables loose = m.variables(2, 0, 4);
  const variables tight = m.variables(4, 0, 3);
  m.require(cp::all_different({loose[0], loose[1] + 1, tight[0]}) && cp::all_different(tight));
  m.require(cp::all_different({40 * loose[0], 40 * tight[1], -tight[2]}));
}

/// Each item stays near its place. 16 items are matched at every node, and 70 only counted.
template <int Size, int Free>
void near_permutations(cp::model& m) {
  variables x;
  for (int i = 0; i < Size; ++i)
    x.push_back(m.variable(i < Free && i > 0 ? i - 1 : i, i + 1 < Size ? i + 1 : i));
  m.require(cp::all_different(x));
}

inline void tables(cp::model& m) {
  const variables x = m.variables(4, 0, 90);
  std::vector<std::vector<int>> rows;
  rows.reserve(150);
  for (int i = 0; i < 150; ++i) rows.push_back({i * 7 % 91, i * i % 23, i % 19});
  m.require(cp::table({x[0], x[1], x[2]}, rows) && cp::table({x[3], x[2], x[1] + 1}, rows));
}

inline void functions(cp::model& m) {
  const variables x = m.variables(4, 0, 6);
  const auto fits = [](std::int64_t a, std::int64_t b, std::int64_t c) { return (a ^ b) % 3 < c; };
  m.require(cp::holds(fits, x[0], x[1], x[2] - 3) && !cp::holds(fits, x[3], x[2], x[0] - x[1]));
}

inline void nested(cp::model& m) {
  const variables x = m.variables(5, 0, 3);
  const auto is_odd = [](std::int64_t a) { return a % 2 != 0; };
  m.require(cp::all_different({x[0], x[1], x[2]}) || cp::table({x[3], x[4]}, {{0, 1}, {2, 2}}));
  m.require(implies(x[0] < x[3], x[1] == x[4] || (cp::holds(is_odd, x[2]) && x[4] != 1)));
  m.require(cp::sum({x[0] == 1, x[1] >= 2, !(x[3] <= x[2])}) != 3);
}

inline void wide_ranges(cp::model& m) {
  const variables x = m.variables(3, 0, 5000);
  m.require(x[0] * x[1] == 5040 && abs(x[2] - x[0]) <= 3 && cp::all_different(x));
}

/// Its tree has the move `go on propagating`.
inline void slow_propagation(cp::model& m) {
  const variables x = m.variables(2, 0, 400'000);
  const variables y = m.variables(3, 0, 3);
  m.require(x[0] < x[1] + y[0] - 1 && x[1] < x[0] + y[1] - 1);
  m.require(y[0] + y[1] <= 3 || x[0] <= y[2]);
  m.branch_on(y);
}

/// It has partial sums, and more variables than one block of the variable order.
inline void long_sum(cp::model& m) {
  const variables x = m.variables(260, 0, 1);
  m.require(cp::sum(x) == 1);
}

/// The later totals have more than 64 terms.
inline void running_totals(cp::model& m) {
  cp::expression stock;
  for (int day = 0; day < 100; ++day) {
    stock += m.variable(0, 1);
    m.require(stock >= day - 1 && stock != day - 1 - day % 2);
  }
  m.require(stock >= 99);
}

// The models from here on came with format 3.

inline void listed_values(cp::model& m) {
  const variables x{m.variable_among({-70, 0, 1, 5}), m.variable_among({-2000, 3, 4, 70}),
                    m.variable_among({0, 1, 3, 4, 5})};
  const std::vector<cp::boolean> b = m.booleans(4);
  m.require((b[0] ^ b[1]) && implies(b[2], x[0] < x[1]) && (b[3] || x[2] != x[1]));
}

inline void cardinality(cp::model& m) {
  const variables x = m.variables(7, 0, 3);
  m.require(cp::cardinality(std::span{x}.first(5), {0, 1, 3}, {x[5], x[6], 1}));
  m.require(cp::occurrences(x, 2) <= 2);
}

inline void inverse(cp::model& m) {
  const variables a = m.variables(6, -1, 5);
  const variables b = m.variables(6, 0, 6);
  m.require(cp::inverse(a, b) && a[1] != 2 && b[3] > a[0]);
}

inline void lex(cp::model& m) {
  const variables x = m.variables(6, 0, 2);
  m.require(cp::lex_less({x[0], x[1], x[2]}, {x[3], x[4], x[5]}));
  m.require(cp::lex_less_equal({x[4], -x[0] + 2}, {x[1], x[5], x[2]}));
}

inline void regular(cp::model& m) {
  const variables x = m.variables(7, 0, 70);
  m.require(cp::regular(x, {0, {{0, 0, 1}, {0, 2, 0}, {1, 1, 0}, {1, 70, 1}}, {0}}));
  m.require(
      cp::regular({x[1], x[3], x[4]}, {0, {{0, 0, 0}, {0, 1, 0}, {0, 2, 1}, {1, 0, 0}}, {0}}) ||
      x[6] == 1);
}

inline void circuit(cp::model& m) {
  const variables next = m.variables(7, 0, 6);
  m.require(cp::circuit(next) && next[5] > 3 && next[6] > 2);
}

inline void subcircuit(cp::model& m) {
  const variables next = m.variables(6, 0, 5);
  m.require(cp::subcircuit(next) && next[4] > 2 && next[5] != 5);
}

inline void connected(cp::model& m) {
  const std::vector<cp::boolean> in = m.booleans(9);
  m.require(cp::connected(
      in, {{0, 1}, {1, 2}, {0, 3}, {2, 5}, {3, 4}, {4, 5}, {4, 7}, {6, 7}, {7, 8}, {5, 8}}));
}

inline void no_overlap(cp::model& m) {
  const variables x = m.variables(4, 0, 7);
  m.require(cp::no_overlap(x, {2, 3, 2, m.variable(0, 2)}));
}

inline void cumulative(cp::model& m) {
  const variables x = m.variables(4, 0, 3);
  const cp::variable duration = m.variable(1, 2);
  const cp::variable demand = m.variable(1, 2);
  m.require(cp::cumulative(x, {2, 3, duration, 2}, {1, 2, 1, demand}, m.variable(2, 3)));
}

inline void own_propagator(cp::model& m) {
  const auto rises = [](cp::domains& d) {
    for (std::size_t i = 1; i < d.size(); ++i) d[i].keep_between(d[i - 1].min() + 2, d[i].max());
    return true;
  };
  m.require(cp::propagator(rises, m.variables(4, 0, 12)));
}

inline void helpers(cp::model& m) {
  const variables x = m.variables(3, 0, 6);
  const variables h = m.helpers(3, 0, 4);
  m.require(x[0] + x[1] == 2 * h[0] + h[1] && cp::all_different({x[2], h[0], h[1], h[2]}));
}

/// The search for its helpers takes several `go on` moves.
inline void slow_helpers(cp::model& m) {
  const cp::variable holes = m.variable(7, 9);
  m.variable(0, 1);
  const variables h = m.helpers(9, 1, 9);
  for (std::size_t i = 0; i < h.size(); ++i) {
    m.require(h[i] <= holes);
    for (std::size_t j = 0; j < i; ++j) m.require(h[i] != h[j]);
  }
}

inline void branching_rules(cp::model& m) {
  const variables x = m.variables(8, 0, 3);
  m.require(x[0] + x[2] < x[4] + x[6] && x[1] > x[3] && cp::all_different({x[5], x[7], x[0]}));
  m.require(cp::sum(x) == 11);
  m.branch_on({x[1], x[0]}, cp::fewest_values, cp::highest);
  m.branch_on({x[3], x[2]}, cp::lowest_min, cp::upper_half);
  m.branch_on({x[4], x[5]}, cp::highest_max, cp::lower_half);
}

/// With a wide variable the clues join the propagators. Otherwise they change the shared root.
template <int Most>
void clues(cp::model& m) {
  const variables x = m.variables(5, 0, 5);
  const cp::variable total = m.variable(0, Most);
  const cp::boolean is_rising = m.boolean();
  m.require(cp::all_different(x) && 2 * x[0] + x[1] == total && is_rising == (x[2] < x[3]));
  for (const cp::condition& clue : {x[1] != 2, total > 3, 4 >= x[4], cp::condition{is_rising}})
    m.require(clue);
}

struct named_model {
  std::string name;
  int first_format;
  cp::model model;
};

inline std::vector<named_model> all() {
  std::vector<named_model> made;
  int format = 2;
  const auto add = [&](const char* name, void (*state)(cp::model&)) {
    state(made.emplace_back(named_model{name, format, {}}).model);
  };
  add("comparisons", comparisons);
  add("equations", equations);
  add("arithmetic", arithmetic);
  add("extremes", extremes);
  add("elements", elements);
  add("all_different", all_different);
  add("matching", near_permutations<16, 12>);
  add("hidden_singles", near_permutations<70, 12>);
  add("tables", tables);
  add("functions", functions);
  add("nested", nested);
  add("wide_ranges", wide_ranges);
  add("slow_propagation", slow_propagation);
  add("long_sum", long_sum);
  add("running_totals", running_totals);
  format = 3;
  add("listed_values", listed_values);
  add("cardinality", cardinality);
  add("inverse", inverse);
  add("lex", lex);
  add("regular", regular);
  add("circuit", circuit);
  add("subcircuit", subcircuit);
  add("connected", connected);
  add("no_overlap", no_overlap);
  add("cumulative", cumulative);
  add("own_propagator", own_propagator);
  add("helpers", helpers);
  add("slow_helpers", slow_helpers);
  add("branching_rules", branching_rules);
  add("clues", clues<20>);
  add("wide_clues", clues<5000>);
  return made;
}

}  // namespace testing::stored_models
