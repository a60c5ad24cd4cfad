// Each constraint, and random nested ones, against plain enumeration.
#include <climits>
#include "support/checked_model.hpp"

#include "support/helpers.hpp"
#include "support/random_formulas.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(propagators)

/// Calls `fill` on models with four random variables. Some must have solutions.
void check_models(unsigned count,
                  const std::function<void(checked_model&, random_formulas&)>& fill) {
  unsigned solved = 0;
  for (unsigned seed = 0; seed < models_to_try(count); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::mt19937 random{seed};
    checked_model m;
    for (int i = 0; i < 4; ++i) m.add_random_variable(random);
    random_formulas make{random, m.variables};
    fill(m, make);
    solved += m.check_solutions() ? 1U : 0U;
    m.check_optima(make.expression(2));
  }
  BOOST_TEST(solved > count / 10);
}

BOOST_AUTO_TEST_CASE(each_expression_equals_a_variable) {
  for (int kind = 0; kind < random_formulas::kinds_of_expression; ++kind) {
    BOOST_TEST_INFO_SCOPE("kind " << kind);
    check_models(40, [kind](checked_model& m, random_formulas& make) {
      const known_expression e = make.expression_of_kind(kind, 1);
      m.require(
          {e.written == m.variables[0], [e](const numbers& at) { return e.value(at) == at[0]; }});
    });
  }
}

BOOST_AUTO_TEST_CASE(each_condition_required_denied_and_reified) {
  for (int kind = 0; kind < random_formulas::kinds_of_condition; ++kind) {
    BOOST_TEST_INFO_SCOPE("kind " << kind);
    check_models(60, [kind](checked_model& m, random_formulas& make) {
      const known_condition c = make.condition_of_kind(kind, 0);
      const known_condition denied{!c.written, [c](const numbers& at) { return !c.holds(at); }};
      const known_condition reified{c.written == (m.variables[0] > 0),
                                    [c](const numbers& at) { return c.holds(at) == (at[0] > 0); }};
      m.require(std::array{c, denied, reified}.at(static_cast<std::size_t>(make.between(0, 2))));
    });
  }
}

BOOST_AUTO_TEST_CASE(each_constraint_on_values_far_apart) {
  constexpr int kinds = random_formulas::kinds_of_global + 9 + random_formulas::kinds_of_expression;
  unsigned solved = 0;
  for (unsigned seed = 0; seed < models_to_try(kinds * 16); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::mt19937 random{seed};
    const std::int64_t step = random_formulas::steps.at(seed / kinds % 4);
    checked_model m;
    for (int i = 0; i < 4; ++i) m.add_spread_variable(random, step);
    random_formulas make{random, m.variables, step};
    const int kind = static_cast<int>(seed % kinds) - random_formulas::kinds_of_global;
    try {
      if (kind < 0) m.require(make.global_of_kind(-kind - 1, 0));
      if (kind >= 0 && kind < 9) m.require(make.condition_of_kind(kind, 0));
      if (kind >= 9) {
        const known_expression e = make.expression_of_kind(kind - 9, 1);
        m.require({e.written <= m.variables[0],
                   [e](const numbers& at) { return e.value(at) && e.value(at) <= at[0]; }});
      }
    } catch (const std::invalid_argument&) {  // it could overflow
      continue;
    }
    solved += m.check_solutions() ? 1U : 0U;
    m.check_optima(make.expression_of_kind(8, 1));
  }
  BOOST_TEST(solved > kinds * 8U);
}

BOOST_AUTO_TEST_CASE(nested_models) {
  unsigned refused = 0;
  check_models(1000, [&](checked_model& m, random_formulas& make) {
    try {
      for (int left = make.between(1, 3); left > 0; --left)
        m.require(make.condition(make.between(1, 3)));
    } catch (const std::invalid_argument&) {  // it could overflow
      ++refused;
    }
    if (make.between(0, 3) == 0) m.model.branch_on({m.variables[2], m.variables[1]});
  });
  BOOST_TEST(refused < models_to_try(20));
}

/// The ways to give each list one of its values, with no value twice.
std::uint64_t transversals(const std::vector<numbers>& lists, numbers& taken) {
  if (taken.size() == lists.size()) return 1;
  std::uint64_t ways = 0;
  for (const std::int64_t value : lists[taken.size()]) {
    if (std::ranges::count(taken, value) != 0) continue;
    taken.push_back(value);
    ways += transversals(lists, taken);
    taken.pop_back();
  }
  return ways;
}

// From 16 items, values within 64 are pruned by matching, so that no node is a dead end.
BOOST_AUTO_TEST_CASE(long_lists_are_all_different) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random{seed};
    const int items = std::array{6, 12, 16, 20, 70}.at(seed % 5);
    const int span = items + static_cast<int>(seed % 3);
    cp::model m;
    const std::vector<cp::variable> x = m.variables(items, 0, span - 1);
    std::vector<numbers> lists;
    for (const cp::variable& each : x) {
      const std::int64_t own = std::ssize(lists);
      numbers& allowed = lists.emplace_back();
      for (int value = 0; value < span; ++value) {
        if (value == own || (std::abs(value - own) < 5 && random() % (items < 64 ? 4 : 12) == 0)) {
          allowed.push_back(value);
        } else {
          m.require(each != value);
        }
      }
    }
    m.require(cp::all_different(x));
    numbers taken;
    const auto counted = backtrack::count(m);
    BOOST_TEST(counted.value == transversals(lists, taken));
    if (items == 16 || items == 20)
      BOOST_TEST(counted.stats.nodes == 2 * counted.stats.solutions - 1);
  }
}

BOOST_AUTO_TEST_CASE(a_sum_in_several_parts_counts_subsets) {
  cp::model m;
  m.require(cp::sum(m.variables(150, 0, 1)) == 2);
  BOOST_TEST(backtrack::count(m).value == 150 * 149 / 2);
}

BOOST_AUTO_TEST_CASE(a_table_with_values_far_apart) {
  cp::model m;
  const auto x = m.variables(2, INT_MIN, INT_MAX);
  m.require(cp::table(x, {{INT_MIN, 5}, {INT_MAX, -7}, {0, INT_MAX}, {0, INT_MAX}, {0, 0}}));
  BOOST_TEST(backtrack::count(m).value == 4);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
