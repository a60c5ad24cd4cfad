// What shapes the plain tree of a model: branching rules, helpers and clues.
#include <backtrack/constraints.hpp>

#include "support/helpers.hpp"
#include "support/random_formulas.hpp"

namespace testing {

BOOST_AUTO_TEST_SUITE(model_trees)

constexpr backtrack::engine plain = backtrack::engine::scalar;

std::string first_move(const cp::model& m) {
  const cp::assignment root = m.root();
  return m.move_label(root, *cp::model::candidates(root).begin());
}

BOOST_AUTO_TEST_CASE(branching_rules) {
  cp::model m;
  const std::vector x{m.variable(0, 9), m.variable_among({5, 20}), m.variable(-3, 8),
                      m.variable(1, 5000)};
  const auto with = [&](cp::next_variable which, cp::first_value value) {
    cp::model copy = m;
    copy.branch_on(x, which, value);
    return copy;
  };
  BOOST_TEST(first_move(with(cp::in_order, cp::highest)) == "x0 = 9");
  BOOST_TEST(first_move(with(cp::fewest_values, cp::lower_half)) == "x1 <= 12");
  BOOST_TEST(first_move(with(cp::next_variable::lowest_min, cp::first_value::upper_half)) ==
             "x2 > 2");
  BOOST_TEST(first_move(with(cp::highest_max, cp::highest)) == "x3 > 2500");
  BOOST_TEST(with(cp::in_order, cp::highest).checkpoint_identity() !=
             with(cp::in_order, cp::lowest).checkpoint_identity());
}

BOOST_AUTO_TEST_CASE(booleans_are_conditions_and_numbers) {
  cp::model m;
  const std::vector<cp::boolean> b = m.booleans(4);
  m.require(b[0], "the first");
  m.require(b[1] ^ b[2]);
  m.require(implies(!b[3], b[1]) && cp::sum(b) <= 2 + b[3]);
  BOOST_TEST(backtrack::count(m).value == 3);
  BOOST_TEST(backtrack::first(m).value.value()[b[0]] == 1);
}

/// The helpers have values only if `holes` is their number, which takes long to find out.
cp::model pigeons(int count, cp::variable& holes) {
  cp::model m;
  holes = m.variable(count - 2, count);
  m.variable(0, 2);
  const auto h = m.helpers(count, 1, count);
  for (std::size_t i = 0; i < h.size(); ++i) {
    m.require(h[i] <= holes);
    for (std::size_t j = 0; j < i; ++j) m.require(h[i] != h[j]);
  }
  return m;
}

BOOST_AUTO_TEST_CASE(a_long_search_for_helpers_takes_several_moves) {
  cp::variable holes;
  const cp::model m = pigeons(9, holes);
  const auto counted = backtrack::count(m, {.engine = plain});
  BOOST_TEST(counted.value == 3);
  BOOST_TEST(counted.stats.nodes > 20U);
  BOOST_TEST(backtrack::first(m, {.engine = plain}).value.value()[holes] == 9);

  // Copies in place of undo, and a checkpoint in the middle of it, give the same tree.
  const std::function<std::uint64_t(const cp::assignment&)> size_of = [&](const cp::assignment& a) {
    std::uint64_t nodes = 1;
    for (const auto& move : cp::model::candidates(a)) {
      cp::assignment child = a;
      nodes += m.apply(child, move) ? size_of(child) : 0;
    }
    return nodes;
  };
  BOOST_TEST(size_of(m.root()) == counted.stats.nodes);
  const scratch_folder folder;
  const options settings{.node_limit = counted.stats.nodes / 2, .checkpoint = {folder / "saved"}};
  BOOST_TEST(!backtrack::count(m, settings).complete());
  BOOST_TEST(backtrack::count(m, {.checkpoint = settings.checkpoint}).value == 3);
}

BOOST_AUTO_TEST_CASE(limits_hold_during_a_search_for_helpers) {
  cp::variable holes;
  const cp::model m = pigeons(30, holes);
  BOOST_CHECK(backtrack::count(m, {.node_limit = 8, .engine = plain}).why == outcome::node_limit);
  BOOST_CHECK(backtrack::count(m, {.time_limit = seconds{0.02}}).why == outcome::time_limit);
}

BOOST_AUTO_TEST_CASE(helpers_alone_give_one_solution) {
  cp::model m;
  const auto h = m.helpers(1000, 0, 1'000'000);
  m.require(h[0] + h[1] == 1'500'000);
  BOOST_TEST(backtrack::count(m).value == 1);
  BOOST_TEST(backtrack::first(m).value.value()[h[0] + h[1]] == 1'500'000);
}

BOOST_AUTO_TEST_CASE(a_copy_with_clues_has_the_tree_of_a_fresh_compile) {
  int paused = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::mt19937 random{seed};
    cp::model m;
    const bool is_slow = seed % 50 == 0;  // so that propagation pauses
    const auto x = m.variables(4, -2, is_slow ? 100'000 : 4);
    random_formulas make{random, x};
    m.require(is_slow ? x[0] < x[1] && x[1] < x[2] && x[2] < x[0] : make.condition(1).written);
    for (int copies = 0; copies < 3; ++copies) {
      cp::model copy = m;
      cp::model fresh = m;
      for (int clues = make.between(1, is_slow ? 90 : 3); clues > 0; --clues) {
        const cp::variable& y = x[random() % 4];
        const int c = make.between(-3, 5);
        const cp::condition clue =
            std::array{y != c, y > c, c <= y, c >= y, y == c}.at(random() % (is_slow ? 3 : 5));
        for (cp::model* each : {&copy, &fresh}) each->require(clue);
      }
      fresh.branch_on({});  // after which they are no clues
      const auto counted = backtrack::count(copy, {.engine = plain});
      BOOST_REQUIRE(counted.stats.nodes == backtrack::count(fresh, {.engine = plain}).stats.nodes);
      BOOST_REQUIRE(counted.value == backtrack::count(fresh).value);
      BOOST_REQUIRE(copy.checkpoint_identity() == fresh.checkpoint_identity());
      paused += is_slow && counted.stats.nodes > 2 ? 1 : 0;
    }
  }
  BOOST_TEST(paused > 9);
}

BOOST_AUTO_TEST_CASE(a_copy_with_clues_is_not_compiled_again) {
  cp::model m;
  const auto x = m.variables(50, 0, 1);
  for (int i = 0; i < 20'000; ++i) m.require(x[0] + x[1] <= 2 + i);
  cp::model copy = m;
  for (const cp::variable& each : x) copy.require(each == 1);
  const options tight{.memory_limit = 1 << 20};  // which compiling is charged to
  BOOST_CHECK(backtrack::first(copy, tight).why == outcome::memory_limit);
  m.root();
  BOOST_TEST(backtrack::first(copy, tight).complete());
}

BOOST_AUTO_TEST_CASE(the_first_permutation_of_wide_variables) {
  cp::model m;
  const auto x = m.variables(1200, 1, 1200);
  m.require(cp::all_different(x));
  const auto found = backtrack::first(m, {.memory_limit = 50 << 20, .engine = plain});
  for (int i = 0; const cp::variable& each : x) BOOST_REQUIRE(found.value.value()[each] == ++i);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace testing
