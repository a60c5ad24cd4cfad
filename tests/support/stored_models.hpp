// The constraint models of the checkpoints in tests/data: one for each way to prune or to branch.
// The files are paths in their trees, so none of them may change.
#pragma once

#include <backtrack/constraints.hpp>
#include <cstddef>
#include <cstdint>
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

struct named_model {
  std::string name;
  cp::model model;
};

inline std::vector<named_model> all() {
  std::vector<named_model> made;
  const auto add = [&](const char* name, void (*state)(cp::model&)) {
    state(made.emplace_back(named_model{name, {}}).model);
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
  return made;
}

}  // namespace testing::stored_models
