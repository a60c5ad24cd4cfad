// Random expressions and conditions, each with a plain function that computes its value.
#pragma once

#include <algorithm>
#include <array>
#include <backtrack/constraints.hpp>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <random>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "support/meanings.hpp"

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
  static constexpr int kinds_of_expression = 18;
  static constexpr int kinds_of_condition = 14;
  static constexpr int kinds_of_global = 17;

  /// How far apart the values of a model are: across a word, across 1,024, and across 2^32.
  static constexpr std::array<std::int64_t, 4> steps{37, 700, 400'000'000,
                                                     (std::int64_t{1} << 32) + 1};

  /// The values in its tables, automata and constants are multiples of `step`.
  random_formulas(std::mt19937& random, std::vector<cp::variable> variables, std::int64_t step = 1)
      : random_{random}, variables_{std::move(variables)}, step_{step} {}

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
    if (between(0, 4) == 0) return global_of_kind(between(0, kinds_of_global - 1), depth - 1);
    return condition_of_kind(between(0, depth > 0 ? kinds_of_condition - 1 : 8), depth);
  }

  known_expression expression_of_kind(int kind, int depth) {
    using result = std::optional<std::int64_t>;
    if (kind == 13) {
      const known_condition c = condition(depth - 1);
      return {c.written, [c](const numbers& at) { return result{c.holds(at) ? 1 : 0}; }};
    }
    const operands of = some(kind == 15               ? 8
                             : kind < 3 || kind == 17 ? 1
                             : kind < 9               ? 2
                                                      : between(2, 5),
                             depth - 1);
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
      case 14:
        return of.give(cp::occurrences(std::span{x}.subspan(1), x[0]),
                       [](const numbers& v) { return std::ranges::count(v, v[0]) - 1; });
      case 15:
        return of.give(cp::element({{x[0], x[1], x[2]}, {x[3], x[4], x[5]}}, x[6], x[7]),
                       [](const numbers& v) {
                         return v[6] < 0 || v[6] > 1 || v[7] < 0 || v[7] > 2
                                    ? result{}
                                    : v.begin()[3 * v[6] + v[7]];
                       });
      case 16:
        return of.give(cp::weighted_sum({c, 0}, {x[0], x[1]}) + cp::sum(x) * 0,
                       [c](const numbers& v) { return c * v[0]; });
      case 17: return of.give(x[0] * x[0], [](const numbers& v) { return v[0] * v[0]; });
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

  known_condition global_of_kind(int kind, int depth) {
    if (kind > 13) return on_edges(kind, depth);
    const int length =
        between(0, 9) == 0 ? between(0, 1) : between(2, kind < 4 || kind > 11 ? 3 : 5);
    const auto n = static_cast<std::size_t>(length);
    if (kind < 4 || kind > 11) return on_several_lists(kind, length, depth);
    const operands of = some(length, depth, /*in_turn=*/true);
    const std::vector<cp::expression>& x = of.written;
    const std::size_t cut = n / 2 + (between(0, 2) == 0 ? n % 2 : 0);
    const auto front = [cut](const auto& all) { return part(all, 0, cut); };
    const auto back = [cut, n](const auto& all) { return part(all, cut, n - cut); };
    switch (kind) {
      case 4:
        return of.test(cp::lex_less(front(x), back(x)),
                       [=](const numbers& v) { return front(v) < back(v); });
      case 5:
        return of.test(cp::lex_less_equal(back(x), front(x)),
                       [=](const numbers& v) { return back(v) <= front(v); });
      case 6:
        return of.test(cp::circuit(x),
                       [](const numbers& v) { return meanings::has_one_cycle(v, true); });
      case 7:
        return of.test(cp::subcircuit(x),
                       [](const numbers& v) { return meanings::has_one_cycle(v, false); });
      case 8: {
        const cp::automaton machine = automaton();
        return of.test(cp::regular(x, machine),
                       [=](const numbers& v) { return meanings::accepts(machine, v); });
      }
      case 9: {
        std::vector<std::pair<int, int>> edges(n == 0 ? 0 : n + random_() % 3 - 1);
        for (auto& [a, b] : edges) {
          a = between(0, length - 1);
          b = between(0, length - 1);
        }
        return of.test(cp::connected(x, edges),
                       [=](const numbers& v) { return meanings::connected(v, edges); });
      }
      case 10: {
        const auto f = [](std::span<const std::int64_t> v) { return std::ranges::is_sorted(v); };
        return of.test(cp::holds(f, x), f);
      }
      default:
        return of.test(cp::propagator(neighbours_differ, x),
                       [](const numbers& v) { return std::ranges::adjacent_find(v) == v.end(); });
    }
  }

 private:
  static bool neighbours_differ(cp::domains& d) {
    for (std::size_t i = 1; i < d.size(); ++i) {
      if (d[i].is_set()) d[i - 1].remove(d[i].min());
      if (d[i - 1].is_set()) d[i].remove(d[i - 1].max());
    }
    return true;
  }

  template <std::copyable T>
  static std::vector<T> part(const std::vector<T>& all, std::size_t first, std::size_t length) {
    const std::span<const T> wanted = std::span{all}.subspan(first, length);
    return {wanted.begin(), wanted.end()};
  }

  known_condition on_several_lists(int kind, int length, int depth) {
    operands of = some(length, depth, /*in_turn=*/true);
    const auto n = static_cast<std::size_t>(length);
    for (std::size_t i = 0; i < (kind == 13 ? 3 * n : kind == 12 ? 2 * n : 2 * n + 1); ++i) {
      const known_expression more = kind != 0 && between(0, 2) != 0
                                        ? constant(between(0, 3) * (kind == 2 ? 1 : step_))
                                        : expression(depth);
      of.written.push_back(of.known.emplace_back(more).written);
    }
    const auto list = [n](const auto& all, std::size_t i) { return part(all, i * n, n); };
    const std::vector<cp::expression>& x = of.written;
    if (kind == 3)
      return of.test(cp::cumulative(list(x, 0), list(x, 1), list(x, 2), x.back()),
                     [=](const numbers& v) {
                       return meanings::cumulative(list(v, 0), list(v, 1), list(v, 2), v.back());
                     });
    if (kind == 12)
      return of.test(cp::no_overlap(list(x, 0), list(x, 1), list(x, 2)), [=](const numbers& v) {
        return meanings::no_overlap(list(v, 0), list(v, 1), list(v, 2));
      });
    if (kind == 13)
      return of.test(
          cp::no_overlap_2d(list(x, 0), list(x, 1), list(x, 2), list(x, 3)), [=](const numbers& v) {
            return meanings::no_overlap_2d(list(v, 0), list(v, 1), list(v, 2), list(v, 3));
          });
    of.known.resize(2 * n);
    if (kind == 0)
      return of.test(cp::inverse(list(x, 0), list(x, 1)),
                     [=](const numbers& v) { return meanings::inverse(list(v, 0), list(v, 1)); });
    if (kind == 1)
      return of.test(cp::no_overlap(list(x, 0), list(x, 1)), [=](const numbers& v) {
        return meanings::no_overlap(list(v, 0), list(v, 1));
      });
    numbers values(n);
    for (std::int64_t& value : values) value = step_ == 1 ? between(0, 3) : step_ * between(-2, 2);
    return of.test(cp::cardinality(list(x, 0), values, list(x, 1)), [=](const numbers& v) {
      return std::ranges::equal(values, list(v, 1), [&](std::int64_t value, std::int64_t count) {
        return std::ranges::count(list(v, 0), value) == count;
      });
    });
  }

  known_condition on_edges(int kind, int depth) {
    const operands of = some(between(0, 9) == 0 ? between(0, 1) : between(3, 6), depth, true);
    const int vertices = between(2, 4);
    meanings::edge_list edges(of.known.size());
    for (auto& [a, b] : edges) {
      a = between(0, vertices - 1);
      b = (a + between(1, vertices - 1)) % vertices;
    }
    if (kind == 14)
      return of.test(cp::single_loop(of.written, edges),
                     [=](const numbers& v) { return meanings::single_loop(v, edges); });
    if (kind == 15)
      return of.test(cp::single_path(of.written, edges, 1, 0),
                     [=](const numbers& v) { return meanings::single_loop(v, edges, {0, 1}); });
    return of.test(cp::spanning_tree(of.written, edges),
                   [=](const numbers& v) { return meanings::spanning_tree(v, edges); });
  }

  /// Some have more states or transitions than a word has bits, or values that are far apart.
  cp::automaton automaton() {
    const int states = between(0, 5) == 0 ? 70 : between(1, 4);
    cp::automaton made{.start = -between(0, states - 1)};
    const bool has_far_value = between(0, 3) == 0;
    for (int from = 0; from < states; ++from) {
      if (between(0, 2) != 0) made.accepting.push_back(-from);
      for (const int value : {-1, 0, 1, 2, 3, has_far_value ? 70 : 4}) {
        if (between(0, 3) != 0)
          made.transitions.push_back({-from, value * step_, -between(0, states - 1)});
      }
    }
    return made;
  }

  static known_expression constant(std::int64_t value) {
    return {value, [value](const numbers& /*at*/) { return value; }};
  }

  known_expression variable(std::size_t i) const {
    return {variables_[i], [i](const numbers& at) { return at[i]; }};
  }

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
    return between(0, 5) == 0 ? constant(step_ * between(-2, 4))
                              : variable(random_() % variables_.size());
  }

  /// With `in_turn` most are different variables.
  operands some(int count, int depth, bool in_turn = false) {
    operands made;
    for (std::size_t next = random_(); std::ssize(made.known) < count; ++next) {
      made.known.push_back(in_turn && between(0, 5) != 0
                               ? variable(next % variables_.size())
                               : expression(between(0, std::max(depth, 0))));
      made.written.push_back(made.known.back().written);
    }
    return made;
  }

  known_condition table(const operands& of) {
    std::vector<std::vector<int>> rows(random_() % (between(0, 1) == 0 ? 8 : 200));
    std::set<numbers> allowed;
    for (std::vector<int>& row : rows) {
      while (row.size() < of.known.size())
        row.push_back(
            static_cast<int>(std::clamp<std::int64_t>(step_ * between(-3, 5), INT_MIN, INT_MAX)));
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
      case 13:
        return {a.written ^ b.written,
                [a, b](const numbers& at) { return a.holds(at) != b.holds(at); }};
      default:
        return {implies(a.written, b.written),
                [a, b](const numbers& at) { return !a.holds(at) || b.holds(at); }};
    }
  }

  std::mt19937& random_;
  std::vector<cp::variable> variables_;
  std::int64_t step_;
  std::vector<known_expression> made_;
};

}  // namespace testing
