// The constraints on whole lists: what they mean, and what they prune.
#include <backtrack/constraints.hpp>
#include <backtrack/detail/cp/constraints/constraint.hpp>

#include "support/checked_model.hpp"
#include "support/helpers.hpp"

namespace testing {

BOOST_AUTO_TEST_SUITE(global_constraints)

using std::invalid_argument;

/// Mostly the values that the constraints have use for. Some are wide, or have several words of
/// bits.
void add_variables(checked_model& m, std::mt19937& random, int count, int most) {
  for (int i = 0; i < count; ++i) {
    numbers values;
    if (random() % 8 == 0) values.push_back(std::array{-1, -70, -2000}.at(random() % 3));
    for (int value = 0; value <= most; ++value) {
      if (random() % 6 != 0 || values.empty()) values.push_back(value);
    }
    if (random() % 16 == 0) values.push_back(70);
    m.add_variable_among(values);
  }
}

BOOST_AUTO_TEST_CASE(each_required_denied_and_nested) {
  for (int kind = 0; kind < random_formulas::kinds_of_global; ++kind) {
    counts_by_layers() = 0;
    unsigned solved = 0;
    for (unsigned seed = 0; seed < models_to_try(120); ++seed) {
      BOOST_TEST_INFO_SCOPE("kind " << kind << ", seed " << seed);
      std::mt19937 random{seed};
      checked_model m;
      add_variables(m, random, 5, seed % 2 == 0 ? 2 : 4);
      random_formulas make{random, m.variables};
      const known_condition c = make.global_of_kind(kind, seed % 5 == 0 ? 1 : 0);
      const known_condition denied{!c.written, [c](const numbers& at) { return !c.holds(at); }};
      const known_condition nested{c.written == (m.variables[0] > 0),
                                   [c](const numbers& at) { return c.holds(at) == (at[0] > 0); }};
      m.require(seed % 7 == 5 ? denied : seed % 7 == 6 ? nested : c);
      solved += m.check_solutions() && seed % 7 < 5 ? 1U : 0U;
    }
    BOOST_TEST(counts_by_layers() > 8U, "kind " << kind);
    BOOST_TEST(solved > 8U, "kind " << kind << " has solutions in " << solved << " models");
  }
}

BOOST_AUTO_TEST_CASE(mixes_with_helpers_and_branching_rules) {
  unsigned solved = 0;
  for (unsigned seed = 0; seed < models_to_try(400); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::mt19937 random{seed};
    checked_model m;
    add_variables(m, random, 6, 2);
    random_formulas plain{random, m.variables};
    for (std::size_t i = 0; i < 4 && seed % 2 == 0; i += 2)
      m.model.branch_on(std::span{m.variables}.subspan(i, 3),
                        static_cast<cp::next_variable>(random() % 4),
                        static_cast<cp::first_value>(random() % 7), seed);
    for (unsigned left = seed % 3; left > 0; --left) m.add_helper(0, 1);
    random_formulas make{random, m.variables};
    for (int left = make.between(1, 2); left > 0; --left)
      m.require(make.global_of_kind(make.between(0, random_formulas::kinds_of_global - 1), 0));
    m.require(make.condition(1));
    solved += m.check_solutions() ? 1U : 0U;
    m.check_optima(plain.expression(1));
  }
  BOOST_TEST(solved > 80U);
}

// Stored checkpoints depend on the trees and the identities, so this number must never change.
BOOST_AUTO_TEST_CASE(the_trees_are_fixed) {
  backtrack::detail::stable_hash all;
  const auto add = [&](int count, int most,
                       const std::function<cp::condition(std::span<const cp::variable>)>& f) {
    cp::model m;
    const auto x = m.variables(count, 0, most);
    m.require(f(x) && x[1] != 2 && x[2] + 1 != x[4]);
    all.add(backtrack::count(m, {.engine = backtrack::engine::scalar}).stats.nodes);
    all.add(m.checkpoint_identity());
  };
  add(7, 6, [](auto x) { return cp::circuit(x) && x[5] > 3 && x[6] > 3; });
  add(7, 6, [](auto x) { return cp::subcircuit(x) && x[5] > 3 && x[6] > 3; });
  add(10, 4, [](auto x) { return cp::inverse(x.first(5), x.last(5)); });
  add(7, 3, [](auto x) { return cp::cardinality(x.first(5), {0, 1, 3}, {x[5], x[6], 1}); });
  add(6, 3,
      [](auto x) { return cp::lex_less(x.first(3), x.last(3)) && cp::occurrences(x, 1) == 2; });
  add(6, 3, [](auto x) {
    return cp::regular(x, {0, {{0, 0, 1}, {0, 2, 0}, {1, 1, 0}, {1, 3, 1}}, {0}});
  });
  add(6, 2,
      [](auto x) { return cp::connected(x, {{0, 3}, {3, 1}, {1, 5}, {5, 3}, {2, 5}, {4, 2}}); });
  add(6, 8, [](auto x) { return cp::no_overlap(x.first(5), {2, 1, 3, 2, x[5]}); });
  add(7, 3,
      [](auto x) { return cp::cumulative(x.first(4), {2, 3, x[4], 2}, {1, 2, 1, x[5]}, x[6]); });
  BOOST_TEST(all.value() == 17789774213657185400U);
}

// The same for those that have come since.
BOOST_AUTO_TEST_CASE(so_are_those_of_grids_optional_tasks_and_rectangles) {
  cp::model m;
  const auto x = m.variables(6, -1, 4);
  backtrack::detail::stable_hash all;
  for (const cp::condition& each :
       {cp::element({{1, 3, x[2]}, {x[3], 0, 2}}, x[0], x[1]) == x[4] + x[5],
        cp::no_overlap(std::span{x}.first(3), {2, 3, x[3]}, {1, x[4], x[5] > 1}),
        cp::no_overlap_2d({x[0], x[1], 1}, {x[2], x[3], 0}, {3, x[4], 2}, {2, 3, x[5]})}) {
    cp::model one = m;
    one.require(each && x[1] + 1 != x[4]);
    all.add(backtrack::count(one, {.engine = backtrack::engine::scalar}).stats.nodes);
    all.add(one.checkpoint_identity());
  }
  BOOST_TEST(all.value() == 6025291438199729969U);
}

BOOST_AUTO_TEST_CASE(both_indices_of_a_large_grid_are_pruned) {
  std::vector<numbers> rows(40, numbers(40));
  rows[3][30] = rows[20][7] = rows[39][30] = 1;
  cp::model m;
  const auto at = m.variables(2, -5, 50);
  m.require(cp::element(rows, at[0], at[1]) == 1);
  const auto counted = backtrack::count(m, {.engine = backtrack::engine::scalar});
  BOOST_TEST((counted.value == 3 && counted.stats.nodes == 5U));
  BOOST_CHECK_THROW(cp::element({{1, 2}, {3}}, at[0], at[1]), invalid_argument);
  m.require(cp::element(std::vector<numbers>{}, at[0], at[1]) == 0);
  BOOST_TEST(backtrack::count(m).value == 0);
}

/// Returns whether no move has failed.
bool counts_without_failing(const cp::model& m, std::uint64_t expected) {
  const auto counted = backtrack::count(m, {.engine = backtrack::engine::scalar});
  BOOST_TEST(counted.value == expected);
  return counted.stats.nodes == 2 * expected - 1;
}

BOOST_AUTO_TEST_CASE(counts_from_mathematics) {
  const auto count = [](int n, int most,
                        const std::function<cp::condition(std::span<const cp::variable>)>& f) {
    cp::model m;
    m.require(f(m.variables(n, 0, most)));
    return backtrack::count(m).value;
  };
  BOOST_TEST(count(8, 7, [](auto x) { return cp::circuit(x); }) == 5040);
  BOOST_TEST(count(8, 5000, [](auto x) { return cp::circuit(x); }) == 5040);
  BOOST_TEST(count(7, 6, [](auto x) { return cp::subcircuit(x); }) ==
             1 + 21 + 70 + 210 + 504 + 840 + 720);
  BOOST_TEST(count(12, 5, [](auto x) { return cp::inverse(x.first(6), x.last(6)); }) == 720);
  BOOST_TEST(count(8, 9, [](auto x) { return cp::inverse(x, x); }) == 764);  // involutions
  BOOST_TEST(count(5, 11, [](auto x) { return cp::no_overlap(x, {2, 2, 2, 2, 2}); }) == 120 * 56);
  BOOST_TEST(count(6, 2, [](auto x) {
               return cp::cumulative(x, std::vector(6, 1), std::vector(6, 2), 5);
             }) == 90);
  BOOST_TEST(
      count(10, 9, [](auto x) { return cp::cardinality(x, backtrack::integers(0, 10), x); }) == 1);
}

BOOST_AUTO_TEST_CASE(regular_and_lex_leave_no_dead_end) {
  cp::model words;  // with no two ones in a row, counted by a Fibonacci number
  words.require(
      cp::regular(words.variables(15, 0, 9),
                  {.transitions = {{0, 0, 0}, {0, 1, 1}, {1, 0, 0}}, .accepting = {0, 1}}));
  BOOST_TEST(counts_without_failing(words, 1597));
  cp::model pairs;
  const auto a = pairs.variables(3, 0, 2);
  pairs.require(cp::lex_less(a, pairs.variables(3, 0, 2)));
  BOOST_TEST(counts_without_failing(pairs, 27 * 26 / 2));
}

BOOST_AUTO_TEST_CASE(a_cut_vertex_is_chosen_and_an_island_is_not) {
  cp::model m;
  const auto in = m.booleans(6);
  m.require(cp::connected(in, {{0, 1}, {0, 2}, {1, 3}, {2, 3}, {3, 4}}) && in[0] && in[4]);
  const cp::assignment root = m.root();
  BOOST_TEST((root[in[3]] == 1 && root[in[5]] == 0 && !root.is_set(in[1])));
}

BOOST_AUTO_TEST_CASE(a_circuit_needs_one_strong_component) {
  cp::model m;
  std::vector<cp::variable> next;
  next.reserve(8);
  for (int i = 0; i < 8; ++i)
    next.push_back(i == 0 || i == 4 ? m.variable(0, 7) : m.variable(i / 4 * 4, i / 4 * 4 + 3));
  m.require(cp::circuit(next));
  BOOST_TEST(backtrack::count(m).value == 6 * 6);
  m.require(next[0] < 4);
  BOOST_TEST(backtrack::count(m).stats.nodes == 1U);
}

BOOST_AUTO_TEST_CASE(tasks_are_moved_before_any_guess) {
  cp::model m;
  const auto x = m.variables(2, 0, 3);
  const cp::variable late = m.variable(0, 5);
  m.require(cp::no_overlap({x[0], x[1], late}, {2, 3, 2}) && x[1] <= 2);  // by edge finding
  const cp::variable sure = m.variable(1, 2);
  const cp::variable pushed = m.variable(1, 5);
  m.require(cp::cumulative({sure, pushed}, {4, 2}, {2, 2}, 3));  // past a compulsory part
  BOOST_TEST((m.root()[late] == 5 && m.root()[pushed] == 5));
}

BOOST_AUTO_TEST_CASE(a_value_with_two_counts) {
  for (const bool is_swapped : {false, true}) {
    cp::model m;
    const auto x = m.variables(3, 0, 2);
    const auto counts = m.variables(2, 0, 3);
    m.require(cp::cardinality(x, {0, 0, 1},
                              {counts[is_swapped ? 1 : 0], counts[is_swapped ? 0 : 1], 1}) &&
              counts[0] >= 2);
    BOOST_TEST(backtrack::count(m).value == 3);
  }
}

BOOST_AUTO_TEST_CASE(a_long_inverse) {
  for (const int n : {100, 1100}) {
    cp::model m;
    const auto a = m.variables(n, 0, n - 1);
    const auto b = m.variables(n, 0, n - 1);
    m.require(cp::inverse(a, b) && a[0] == 3);
    const cp::assignment found = backtrack::first(m).value.value();
    for (int i = 0; const cp::variable& x : a) BOOST_REQUIRE(found[b.begin()[found[x]]] == i++);
  }
}

BOOST_AUTO_TEST_CASE(the_largest_values_overflow_nothing) {
  constexpr std::int64_t far = std::int64_t{1} << 60;
  cp::model m;
  std::vector<cp::variable> x;
  x.reserve(3);
  for (int i = 0; i < 3; ++i) x.push_back(m.variable_among({-far, 0, far}));
  const auto count_with = [&](const cp::condition& c) {
    cp::model copy = m;
    copy.require(c);
    return backtrack::count(copy).value;
  };
  BOOST_TEST(count_with(cp::all_different(x)) == 6);
  BOOST_TEST(count_with(cp::sum(x) == 0) == 7);
  BOOST_TEST(count_with(cp::no_overlap(x, {far, far, far})) == 6);
  BOOST_TEST(count_with(cp::no_overlap(std::vector(20, x[0]), std::vector(20, far))) == 0);
  BOOST_TEST(count_with(cp::cumulative(x, {far, far, far}, {far, far, far}, far)) == 6);
  BOOST_TEST(count_with(cp::cardinality(x, {far, -far}, {2, 1})) == 3);
  BOOST_TEST(count_with(cp::regular(
                 x, {.transitions = {{0, far, 0}, {0, -far, 0}}, .accepting = {0}})) == 8);
  BOOST_TEST(count_with(cp::lex_less({7 * x[0]}, {7 * x[1]}) || cp::circuit({7 * x[2]})) == 15);
}

BOOST_AUTO_TEST_CASE(mistakes_are_refused) {
  cp::model m;
  const auto x = m.variables(2, 0, 1);
  const cp::variable h = m.helper(0, 1);
  BOOST_CHECK_THROW(cp::inverse(x, {0}), invalid_argument);
  BOOST_CHECK_THROW(cp::cardinality(x, {0, 1}, {1}), invalid_argument);
  BOOST_CHECK_THROW(cp::no_overlap(x, {1}), invalid_argument);
  BOOST_CHECK_THROW(cp::no_overlap(x, {1, INT64_MAX}), invalid_argument);
  BOOST_CHECK_THROW(cp::cumulative(x, x, {1}, 1), invalid_argument);
  BOOST_CHECK_THROW(cp::connected(x, {{0, 2}}), invalid_argument);
  BOOST_CHECK_THROW(cp::connected(x, {{-1, 0}}), invalid_argument);
  BOOST_CHECK_THROW(cp::regular(x, {.transitions = {{0, 1, 0}, {0, 1, 2}}}), invalid_argument);
  BOOST_CHECK_THROW(m.variable_among(std::vector<int>{}), invalid_argument);
  BOOST_CHECK_THROW(m.objective(x[0] + h), invalid_argument);
  BOOST_CHECK_THROW(m.branch_on({h}), invalid_argument);
  BOOST_TEST(backtrack::count(m).value == 4);
  m.require(cp::propagator([](cp::domains& d) { return d[2].is_set(); }, x));
  BOOST_CHECK_THROW(backtrack::count(m), invalid_argument);
}

/// All that a new constraint needs.
struct palindrome final : cp::detail::constraint {
  palindrome() : constraint{"palindrome"} {}
  bool holds(std::span<std::int64_t> x) const override {
    return std::equal(x.begin(), x.end(), x.rbegin());
  }
};

BOOST_AUTO_TEST_CASE(a_constraint_that_the_library_does_not_list) {
  cp::model m;
  const auto x = m.variables(5, 0, 2);
  const cp::condition mirrored{cp::detail::make_condition<palindrome>(cp::list{x}.formulas())};
  m.require(mirrored || x[0] == 0);
  BOOST_TEST(backtrack::count(m).value == 27 + 81 - 9);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace testing
