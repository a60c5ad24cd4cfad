// Random expressions and conditions, each with a plain function that computes its value.
#pragma once

#include <algorithm>
#include <backtrack/constraints.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <random>
#include <set>
#include <utility>
#include <vector>

namespace testing {

namespace cp = backtrack::cp;

using numbers = std::vector<std::int64_t>;

/// Its value is empty where it divides by zero, or has an index out of range.
struct known_expression {
  cp::expression written;
  std::function<std::optional<std::int64_t>(const numbers&)> value;
};

struct known_condition {
  cp::condition written;
  std::function<bool(const numbers&)> holds;
};

class random_formulas {
 public:
  static constexpr int kinds_of_expression = 14;
  static constexpr int kinds_of_condition = 13;

  random_formulas(std::mt19937& random, std::vector<cp::variable> variables)
      : random_{random}, variables_{std::move(variables)} {}

  int between(int least, int most) {
    return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
  }

  /// Some have been given before, so that formulas share parts.
  known_expression expression(int depth) {
    if (depth <= 0) return leaf();
    if (!made_.empty() && between(0, 7) == 0) return made_[random_() % made_.size()];
    return made_.emplace_back(expression_of_kind(between(0, kinds_of_expression - 1), depth));
  }

  known_condition condition(int depth) {
    return condition_of_kind(between(0, depth > 0 ? kinds_of_condition - 1 : 8), depth);
  }

  known_expression expression_of_kind(int kind, int depth) {
    using result = std::optional<std::int64_t>;
    if (kind == 13) {
      const known_condition c = condition(depth - 1);
      return {c.written, [c](const numbers& at) { return result{c.holds(at) ? 1 : 0}; }};
    }
    const operands of = some(kind < 3 ? 1 : kind < 9 ? 2 : between(2, 5), depth - 1);
    const std::vector<cp::expression>& x = of.written;
    const int c = between(-3, 3);
    switch (kind) {
      case 0: return of.give(-x[0], [](const numbers& v) { return -v[0]; });
      case 1: return of.give(abs(x[0]), [](const numbers& v) { return std::abs(v[0]); });
      case 2: return of.give(c * x[0] + 2, [c](const numbers& v) { return c * v[0] + 2; });
      case 3: return of.give(x[0] + x[1], [](const numbers& v) { return v[0] + v[1]; });
      case 4: return of.give(x[0] - x[1], [](const numbers& v) { return v[0] - v[1]; });
      case 5: return of.give(x[0] * x[1], [](const numbers& v) { return v[0] * v[1]; });
      case 6:
        return of.give(x[0] / x[1],
                       [](const numbers& v) { return v[1] == 0 ? result{} : v[0] / v[1]; });
      case 7:
        return of.give(x[0] % x[1],
                       [](const numbers& v) { return v[1] == 0 ? result{} : v[0] % v[1]; });
      case 8: return of.give(x[0] + c * x[1], [c](const numbers& v) { return v[0] + c * v[1]; });
      case 9:
        return of.give(cp::sum(x),
                       [](const numbers& v) { return std::reduce(v.begin(), v.end()); });
      case 10: return of.give(cp::min(x), [](const numbers& v) { return std::ranges::min(v); });
      case 11: return of.give(cp::max(x), [](const numbers& v) { return std::ranges::max(v); });
      default:
        return of.give(
            cp::element(std::vector(x.begin(), x.end() - 1), x.back()), [](const numbers& v) {
              return v.back() < 0 || v.back() >= std::ssize(v) - 1 ? result{} : v.begin()[v.back()];
            });
    }
  }

  known_condition condition_of_kind(int kind, int depth) {
    if (kind > 8) return connective(kind, depth - 1);
    const operands of = some(kind < 6 ? 2 : kind == 8 ? 3 : between(1, 4), depth);
    const std::vector<cp::expression>& x = of.written;
    switch (kind) {
      case 0: return of.test(x[0] == x[1], [](const numbers& v) { return v[0] == v[1]; });
      case 1: return of.test(x[0] != x[1], [](const numbers& v) { return v[0] != v[1]; });
      case 2: return of.test(x[0] < x[1], [](const numbers& v) { return v[0] < v[1]; });
      case 3: return of.test(x[0] <= x[1], [](const numbers& v) { return v[0] <= v[1]; });
      case 4: return of.test(x[0] > x[1], [](const numbers& v) { return v[0] > v[1]; });
      case 5: return of.test(x[0] >= x[1], [](const numbers& v) { return v[0] >= v[1]; });
      case 6:
        return of.test(cp::all_different(x), [](const numbers& v) {
          return std::set(v.begin(), v.end()).size() == v.size();
        });
      case 7: return table(of);
      default: {
        const auto f = [](std::int64_t a, std::int64_t b, std::int64_t c) {
          return (a ^ b ^ c) % 3 != 0;
        };
        return of.test(cp::holds(f, x[0], x[1], x[2]),
                       [f](const numbers& v) { return f(v[0], v[1], v[2]); });
      }
    }
  }

 private:
  struct operands {
    std::vector<known_expression> known;
    std::vector<cp::expression> written;

    known_expression give(cp::expression whole,
                          std::function<std::optional<std::int64_t>(const numbers&)> f) const {
      return {std::move(whole),
              [parts = known, f = std::move(f)](const numbers& at) -> std::optional<std::int64_t> {
                numbers values;
                for (const known_expression& part : parts) {
                  const std::optional<std::int64_t> value = part.value(at);
                  if (!value) return std::nullopt;
                  values.push_back(*value);
                }
                return f(values);
              }};
    }

    known_condition test(const cp::condition& whole, std::function<bool(const numbers&)> f) const {
      return {whole, [value = give(whole, std::move(f)).value](const numbers& at) {
                return value(at) == 1;
              }};
    }
  };

  known_expression leaf() {
    const int constant = between(-2, 4);
    if (between(0, 5) == 0) return {constant, [constant](const numbers&) { return constant; }};
    const std::size_t i = random_() % variables_.size();
    return {variables_[i], [i](const numbers& at) { return at[i]; }};
  }

  operands some(int count, int depth) {
    operands made;
    for (int i = 0; i < count; ++i)
      made.written.push_back(
          made.known.emplace_back(expression(between(0, std::max(depth, 0)))).written);
    return made;
  }

  known_condition table(const operands& of) {
    std::vector<std::vector<int>> rows(random_() % (between(0, 1) == 0 ? 8 : 200));
    std::set<numbers> allowed;
    for (std::vector<int>& row : rows) {
      while (row.size() < of.known.size()) row.push_back(between(-3, 5));
      allowed.emplace(row.begin(), row.end());
    }
    return of.test(cp::table(of.written, rows),
                   [allowed](const numbers& v) { return allowed.contains(v); });
  }

  known_condition connective(int kind, int depth) {
    const known_condition a = condition(depth);
    const known_condition b = condition(depth);
    switch (kind) {
      case 9: return {!a.written, [a](const numbers& at) { return !a.holds(at); }};
      case 10:
        return {a.written && b.written,
                [a, b](const numbers& at) { return a.holds(at) && b.holds(at); }};
      case 11:
        return {a.written || b.written,
                [a, b](const numbers& at) { return a.holds(at) || b.holds(at); }};
      default:
        return {implies(a.written, b.written),
                [a, b](const numbers& at) { return !a.holds(at) || b.holds(at); }};
    }
  }

  std::mt19937& random_;
  std::vector<cp::variable> variables_;
  std::vector<known_expression> made_;
};

}  // namespace testing
