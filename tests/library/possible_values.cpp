// The values that are left to a variable: after propagation, and in the solutions.
#include <backtrack/constraints.hpp>
#include <set>

#include "models/boards.hpp"
#include "models/grid_models.hpp"
#include "support/checked_model.hpp"
#include "support/helpers.hpp"

namespace testing {

BOOST_AUTO_TEST_SUITE(possible_values)

BOOST_AUTO_TEST_CASE(against_listing) {
  std::size_t beyond_propagation = 0;
  for (unsigned seed = 0; seed < models_to_try(200); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::mt19937 random{seed};
    checked_model m;
    const std::int64_t step = seed % 2 == 0 ? 1 : random_formulas::steps.at(seed / 2 % 2);
    for (int i = 0; i < 4; ++i)
      step == 1 ? m.add_random_variable(random) : m.add_spread_variable(random, step);
    const std::vector<cp::variable> shown = m.variables;
    m.add_helper(0, 2);
    random_formulas make{random, m.variables, step};
    for (int i = 0; i < 2; ++i) m.require(make.condition(1));
    std::vector<std::set<std::int64_t>> expected(4);
    for (const cp::assignment& each : backtrack::solutions(m.model)) {
      for (std::size_t i = 0; i < 4; ++i) expected[i].insert(each[shown[i]]);
      BOOST_REQUIRE(each.values(shown[0]) == numbers{each[shown[0]]});
    }
    const auto found = cp::possible_values(m.model, shown);
    const auto cut = cp::possible_values(m.model, shown, {.node_limit = seed % 8});
    const cp::assignment root = m.model.root();
    for (std::size_t i = 0; i < 4; ++i) {
      BOOST_TEST((found.complete() && std::ranges::equal(found.value[i], expected[i])));
      BOOST_TEST(std::ranges::includes(cut.value[i], expected[i]));
      BOOST_TEST(std::ranges::includes(root.values(shown[i]), expected[i]));
      beyond_propagation += root.values(shown[i]).size() > expected[i].size() ? 1U : 0U;
    }
  }
  BOOST_TEST(beyond_propagation > 30U);
}

BOOST_AUTO_TEST_CASE(pencil_marks) {
  cp::model m;
  const auto x = m.variables(3, 1, 4);
  const cp::variable far = m.variable_among({-7, 5, 5, 1'000'000'000'000});
  const cp::variable wide = m.variable(0, 65'536);
  m.require(cp::all_different(x) && x[0] == 2 && far > 0);
  BOOST_TEST(m.root().values(x[1]) == (numbers{1, 3, 4}));
  BOOST_TEST(m.root().values(far) == (numbers{5, 1'000'000'000'000}));
  BOOST_CHECK_THROW(m.root().values(wide), std::invalid_argument);
  m.require(wide != 0);
  BOOST_TEST(m.root().values(wide).size() == 65'536U);
  m.require(x[1] == 2);
  BOOST_TEST(m.root().values(x[2]).empty());
}

BOOST_AUTO_TEST_CASE(what_is_refused) {
  cp::model m;
  const cp::variable x = m.variable(1, 65'536);
  m.require(x % 30'000 == 7);
  BOOST_TEST(cp::possible_values(m, {x, x}).value.at(1) == (numbers{7, 30'007, 60'007}));
  cp::model loose;
  BOOST_TEST(cp::possible_values(loose, {loose.variable(1, 5000)}).value.at(0).size() == 5000U);
  for (const cp::expression& item : std::vector<cp::expression>{
           m.helper(0, 1), m.variable(0, 65'536), x + 1, cp::model{}.boolean()})
    BOOST_CHECK_THROW(cp::possible_values(m, {item}), std::invalid_argument);
  BOOST_CHECK_THROW(cp::possible_values(m, {x}, {.depth_limit = 1}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(learning_takes_a_group_as_one_choice) {
  const auto all = backtrack::count(models::covers(models::pentominoes(3)),
                                    {.node_limit = 60'000, .solution_limit = 16});
  BOOST_TEST((all.complete() && all.value == 8));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace testing
