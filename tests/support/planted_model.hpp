// A random model of any size, built around one solution. It has many constraints of one kind, and
// random clauses over all their variables, which make the search run into conflicts.
#pragma once

#include <algorithm>
#include <array>
#include <backtrack/constraints.hpp>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <span>
#include <utility>
#include <vector>

namespace testing {

class planted_model {
  using number = std::int64_t;
  using numbers = std::vector<number>;
  using condition = backtrack::cp::condition;
  using expression = backtrack::cp::expression;

 public:
  /// Values are `origin + step * k`, for a small k.
  struct scale {
    number origin;
    number step;
  };

  /// Within a word, across words, wide, nearly all of 32 bits, and beyond them.
  static constexpr std::array<scale, 6> scales{{{-2, 1},
                                                {-70, 37},
                                                {-200, 100},
                                                {-1500, 700},
                                                {-2'000'000'000, 1'000'000'000},
                                                {-(number{1} << 33), (number{1} << 32) + 1}}};
  static constexpr unsigned kinds = 22;

  /// It has about `size` variables. Lists have a few items, or more than a word has bits.
  planted_model(unsigned seed, unsigned kind, scale values, bool has_long_lists, std::size_t size)
      : random_{seed}, scale_{values}, has_long_lists_{has_long_lists} {
    while (solution.size() < (has_long_lists ? 80 : 12)) add_value();
    pool_ = solution.size();
    for (int made = 0; made < 2 || solution.size() < size; ++made) {
      const condition wanted = constraint(kind);
      model.require(below(6) == 0 ? wanted || literal(false) : wanted);
      for (unsigned left = kind < 8 ? 2 : 0; left > 0; --left) pool_ = add_value().index + 1;
    }
    for (std::size_t left = 3 * solution.size(); left > 0; --left)
      model.require(literal(true) || literal(below(3) == 0) || literal(below(3) == 0));
  }

  backtrack::cp::model model;
  numbers solution;

 private:
  struct item {
    expression written;
    number value;
    std::size_t index = 0;
  };

  struct items {
    std::vector<expression> written;
    numbers values;

    void add(const item& one) {
      written.push_back(one.written);
      values.push_back(one.value);
    }
  };

  number below(number end) { return static_cast<number>(random_() % static_cast<unsigned>(end)); }
  template <std::copyable T>
  const T& any_of(const std::vector<T>& all) {
    return all[random_() % all.size()];
  }
  number any_value() { return scale_.origin + scale_.step * below(5); }
  number length() { return has_long_lists_ ? 66 + below(8) : 3 + below(4); }

  item add(number value, numbers others, bool fills_gaps = false) {
    others.push_back(value);
    const auto [least, most] = std::ranges::minmax(others);
    variables_.push_back(fills_gaps ? model.variable(least, most) : model.variable_among(others));
    choices_.push_back(std::move(others));
    solution.push_back(value);
    return {variables_.back(), value, solution.size() - 1};
  }
  item add_value() { return add(any_value(), {any_value(), any_value(), any_value()}); }
  item add_near(number value, number step) {
    return add(value, {value - step * below(3), value + step * below(3), value + step},
               below(2) == 0);
  }
  /// A place in a list, which may also be far outside it.
  item add_index(number value, number end) {
    return add(value, {below(end), below(end), below(end), below(3) == 0 ? any_value() : value});
  }

  /// An earlier variable, or a view of one with the same kind of values.
  item pick() {
    const std::size_t i = random_() % pool_;
    const number mirror = 2 * scale_.origin + 4 * scale_.step;
    return below(5) == 0 ? item{mirror - variables_[i], mirror - solution[i]}
                         : item{variables_[i], solution[i]};
  }
  items pick(number count) {
    items all;
    for (; count > 0; --count) all.add(pick());
    return all;
  }

  numbers permutation(number size) {
    numbers all(static_cast<std::size_t>(size));
    std::iota(all.begin(), all.end(), 0);
    for (number i = size; i > 1; --i) std::iter_swap(all.begin() + i - 1, all.begin() + below(i));
    return all;
  }

  condition literal(bool is_true) {
    const std::size_t i = random_() % solution.size();
    const number other = any_of(choices_[i]);
    const bool is_bound = below(2) == 0;
    const condition said = is_bound ? variables_[i] <= other : variables_[i] == other;
    return (is_bound ? solution[i] <= other : solution[i] == other) == is_true ? said : !said;
  }

  condition constraint(unsigned kind) {
    constexpr std::array makers{&planted_model::linear,      &planted_model::arithmetic,
                                &planted_model::choice,      &planted_model::table,
                                &planted_model::lex,         &planted_model::regular,
                                &planted_model::cardinality, &planted_model::own,
                                &planted_model::connected,   &planted_model::all_different,
                                &planted_model::inverse,     &planted_model::circuit,
                                &planted_model::subcircuit,  &planted_model::no_overlap,
                                &planted_model::cumulative,  &planted_model::optional_tasks,
                                &planted_model::rectangles,  &planted_model::lookup,
                                &planted_model::grid,        &planted_model::square,
                                &planted_model::loop,        &planted_model::tree};
    static_assert(makers.size() == kinds);
    return (this->*makers.at(kind))();
  }

  condition linear() {
    const bool has_weights = below(2) == 0;
    const items x = pick(has_weights ? length() : 2 + below(2));
    expression sum;
    number total = 0;
    for (std::size_t i = 0; i < x.values.size(); ++i) {
      const number weight = has_weights ? below(7) - 3 : 1;
      sum += weight * x.written[i];
      total += weight * x.values[i];
    }
    return any_of<condition>({sum <= total, sum == total, sum != total + scale_.step});
  }

  condition arithmetic() {
    const item x = pick();
    const item y = add_near(any_of<number>({-3, 2, 5, 70}), 2);
    const item f = any_of<item>({{abs(x.written), std::abs(x.value)},
                                 {x.written * y.written, x.value * y.value},
                                 {x.written / y.written, x.value / y.value},
                                 {x.written % y.written, x.value % y.value}});
    return f.written == add_near(f.value, below(2) == 0 ? 1 : scale_.step).written;
  }

  condition choice() {
    const items x = pick(length());
    const item index = add_index(below(std::ssize(x.values)), std::ssize(x.values));
    const item f =
        any_of<item>({{backtrack::cp::min(x.written), std::ranges::min(x.values)},
                      {backtrack::cp::max(x.written), std::ranges::max(x.values)},
                      {element(x.written, index.written), x.values.begin()[index.value]}});
    return f.written == add_near(f.value, scale_.step).written;
  }

  /// It has about half of all rows. Its numbers have 32 bits, so wider items are divided.
  condition table() {
    const number unit = std::in_range<int>(scale_.origin) ? 1 : 8;
    items x = pick(has_long_lists_ ? 4 : 2 + below(2));
    std::vector<std::vector<int>> rows(std::size_t{1} << 2 * x.values.size());
    for (std::size_t i = 0; i < x.values.size(); ++i) {
      if (unit > 1) x.written[i] = x.written[i] / unit;
      for (std::vector<int>& row : rows) {
        const number other = any_value() / unit + (below(20) == 0 ? below(70) : 0);
        row.push_back(static_cast<int>(&row == rows.data() ? x.values[i] / unit : other));
      }
    }
    return backtrack::cp::table(x.written, rows);
  }

  /// The lists agree up to near their ends.
  condition lex() {
    const items a = pick(length());
    items b;
    for (const number value : a.values) {
      const item own = pick();
      const bool agrees = b.values.size() + 2 < a.values.size();
      b.add(agrees ? item{own.written + (value - own.value), value} : own);
    }
    return a.values < b.values ? backtrack::cp::lex_less(a.written, b.written)
                               : backtrack::cp::lex_less_equal(b.written, a.written);
  }

  condition regular() {
    const items x = pick(length());
    const int states = has_long_lists_ ? 70 : 4;
    backtrack::cp::automaton machine;
    const auto step = [&](int from, number value) {
      for (const auto& each : machine.transitions) {
        if (each.from == from && each.value == value) return each.to;
      }
      machine.transitions.push_back({from, value, static_cast<int>(below(states))});
      return machine.transitions.back().to;
    };
    machine.accepting = {std::accumulate(x.values.begin(), x.values.end(), 0, step)};
    for (int i = 0; i < 8 * states; ++i) step(i / 8, any_value());
    for (int i = 0; i < states; i += 2) machine.accepting.push_back(i);
    return backtrack::cp::regular(x.written, machine);
  }

  condition cardinality() {
    const items x = pick(length());
    const numbers values{any_value(), any_value(), any_value()};
    items counts;
    for (const number value : values) counts.add(add_near(std::ranges::count(x.values, value), 1));
    return backtrack::cp::cardinality(x.written, values, counts.written);
  }

  condition own() {
    const items x = pick(length());
    const auto hash = [](std::span<const number> all) {
      return std::accumulate(all.begin(), all.end(), number{0},
                             [](number sum, number each) { return (3 * sum + each) % 5; });
    };
    const auto is_right = [=, wanted = hash(x.values)](std::span<const number> all) {
      return hash(all) == wanted;
    };
    const auto stays_near = [gaps = x.values](backtrack::cp::domains& d) {
      for (std::size_t i = 1; i < d.size(); ++i)
        d[i].keep_between(d[i - 1].min() + gaps[i] - gaps[i - 1], d[i].max());
      return true;
    };
    return below(2) == 0 ? backtrack::cp::holds(is_right, x.written)
                         : backtrack::cp::propagator(stays_near, x.written);
  }

  /// The first half of the vertices are chosen, and a tree joins them.
  condition connected() {
    items chosen;
    std::vector<std::pair<int, int>> edges;
    for (number size = 2 * length(), i = 0; i < size; ++i) {
      const number value = below(2) == 0 ? scale_.step : -scale_.step;
      chosen.add(2 * i < size ? add(value, {0, -value}) : add(0, {value}));
      edges.emplace_back(i, below(std::max<number>(i, 1)));
      if (below(2) == 0) edges.emplace_back(i, below(size));
    }
    return backtrack::cp::connected(chosen.written, edges);
  }

  /// Adds some edges that are not chosen to those that are.
  items with_further_edges(std::vector<std::pair<int, int>>& edges, number vertices) {
    const std::size_t taken = edges.size();
    for (number i = 0; i < vertices; ++i) edges.emplace_back(i, (i + 1 + below(3)) % vertices);
    items chosen;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const number value = below(2) == 0 ? scale_.step : -scale_.step;
      chosen.add(i < taken ? add(value, {0, below(2) == 0 ? 0 : -value}) : add(0, {value}));
    }
    return chosen;
  }

  /// Or a path. It leaves out one vertex.
  condition loop() {
    const numbers order = permutation(length() + 3);
    std::vector<std::pair<int, int>> edges;
    for (std::size_t i = 2; i < order.size(); ++i) edges.emplace_back(order[i - 1], order[i]);
    const std::pair<int, int> ends{order[1], order.back()};
    const bool is_closed = below(2) == 0;
    if (is_closed) edges.push_back(ends);
    const items chosen = with_further_edges(edges, std::ssize(order));
    return is_closed ? backtrack::cp::single_loop(chosen.written, edges)
                     : backtrack::cp::single_path(chosen.written, edges, ends.first, ends.second);
  }

  condition tree() {
    const number vertices = length() + 3;
    std::vector<std::pair<int, int>> edges;
    for (number i = 1; i < vertices; ++i) edges.emplace_back(i, below(i));
    const items chosen = with_further_edges(edges, vertices);
    return backtrack::cp::spanning_tree(chosen.written, edges);
  }

  /// Most have values side by side, with few or none to spare.
  condition all_different() {
    const number size = has_long_lists_ ? length() : 4 + below(20);
    const numbers places = permutation(size + below(2));
    const number step = below(3) == 0 ? scale_.step : 1;
    const number sign = below(4) == 0 ? -1 : 1;
    const auto at = [&](number place) { return sign * (scale_.origin + step * place); };
    items x;
    for (const number place : std::span{places}.first(static_cast<std::size_t>(size))) {
      const auto near = [&] { return at(std::clamp<number>(place + below(9) - 4, 0, size - 1)); };
      x.add({sign * add(at(place), {near(), near(), near()}).written, 0});
    }
    return backtrack::cp::all_different(x.written);
  }

  items successors(const numbers& next) {
    items all;
    for (const number to : next) all.add(add_index(to, std::ssize(next)));
    return all;
  }

  condition inverse() {
    const numbers a = permutation(length());
    numbers b = a;
    for (number i = 0; const number j : a) b.begin()[j] = i++;
    const items first = successors(a);
    items second;
    for (const number i : b) second.add(add(i, {-1, std::ssize(b), any_value()}, true));
    return backtrack::cp::inverse(first.written, second.written);
  }

  items cycle(number left_out) {
    const numbers order = permutation(length() + 3);
    const number visited = std::ssize(order) - left_out;
    numbers next = order;
    for (number i = 0; i < std::ssize(order); ++i)
      next.begin()[order.begin()[i]] = order.begin()[i < visited ? (i + 1) % visited : i];
    return successors(next);
  }
  condition circuit() { return backtrack::cp::circuit(cycle(0).written); }
  condition subcircuit() { return backtrack::cp::subcircuit(cycle(1 + below(3)).written); }

  /// Tasks one after another, with no time between them.
  void add_tasks(number count, items& starts, items& durations) {
    for (number time = scale_.origin; count > 0; --count, time += durations.values.back()) {
      const number duration = scale_.step * below(4);
      starts.add(add_near(time, 2 * scale_.step));
      durations.add(below(4) == 0 ? add_near(duration, scale_.step) : item{duration, duration});
    }
  }

  condition no_overlap() {
    items starts;
    items durations;
    add_tasks(length(), starts, durations);
    return backtrack::cp::no_overlap(starts.written, durations.written);
  }

  condition cumulative() {
    items starts;
    items durations;
    items demands;
    for (const number demand : {scale_.step, scale_.step, 2 * scale_.step}) {
      add_tasks(length() / 2, starts, durations);
      while (demands.values.size() < starts.values.size())
        demands.add(below(4) == 0 ? add_near(demand, scale_.step) : item{demand, demand});
    }
    return backtrack::cp::cumulative(starts.written, durations.written, demands.written,
                                     add(4 * scale_.step, {2 * scale_.step}, true).written);
  }

  /// The absent ones are anywhere, and may have a negative duration.
  condition optional_tasks() {
    items starts;
    items durations;
    items present;
    for (const bool is_there : {true, false}) {
      add_tasks(length() / 2 + 1, starts, durations);
      while (present.values.size() < starts.values.size())
        present.add(add(is_there ? 1 : 0, {0, 1, below(8) == 0 ? -scale_.step : 0}));
    }
    durations.written.back() = add_near(-scale_.step, scale_.step).written;
    return backtrack::cp::no_overlap(starts.written, durations.written, present.written);
  }

  /// Two rows, each of rectangles side by side. With over 100 they have no clauses for their pairs.
  condition rectangles() {
    std::array<items, 4> lists;
    auto& [xs, ys, widths, heights] = lists;
    for (const number row : {0, 1}) {
      add_tasks(has_long_lists_ ? 51 : length(), xs, widths);
      while (ys.values.size() < xs.values.size()) {
        ys.add(add_near(row * scale_.step, scale_.step));
        heights.add(below(4) == 0 ? add_near(scale_.step, scale_.step)
                                  : item{scale_.step, scale_.step});
      }
    }
    return backtrack::cp::no_overlap_2d(xs.written, ys.written, widths.written, heights.written);
  }

  /// Some lists are so long that their index is wide as it is written.
  condition lookup() {
    numbers all(
        static_cast<std::size_t>(has_long_lists_ ? any_of<number>({70, 140, 1030}) : length()));
    for (number& each : all) each = any_value();
    const item index = add_index(below(std::ssize(all)), std::ssize(all));
    return backtrack::cp::element(all, index.written) ==
           add_near(all.begin()[index.value], scale_.step).written;
  }

  /// By two indices, or by one that is worked out from them.
  condition grid() {
    const number columns = has_long_lists_ ? 35 : 3;
    std::vector<std::vector<expression>> rows(has_long_lists_ ? 30 : 4);
    items cells;
    for (std::vector<expression>& row : rows) {
      while (std::ssize(row) < columns) {
        const number value = any_value();
        cells.add(below(columns) == 0 ? pick() : item{value, value});
        row.push_back(cells.written.back());
      }
    }
    const item i = add_index(below(std::ssize(rows)), std::ssize(rows));
    const item j = add(below(columns), {0, columns - 1}, true);
    return (below(2) == 0 ? element(rows, i.written, j.written)
                          : element(cells.written, i.written * columns + j.written)) ==
           add_near(cells.values.begin()[i.value * columns + j.value], scale_.step).written;
  }

  condition square() {
    const item x = add_near(any_value() % 1'000'000, any_of<number>({1, 50, 700}));
    return x.written * x.written == add_near(x.value * x.value, 1 + scale_.step % 1000).written;
  }

  std::mt19937 random_;
  scale scale_;
  bool has_long_lists_;
  std::vector<backtrack::cp::variable> variables_;
  std::vector<numbers> choices_;  ///< by variable: some of its values
  std::size_t pool_ = 0;          ///< how many of the variables `pick` chooses among
};

}  // namespace testing
