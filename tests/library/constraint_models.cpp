// A constraint model as a problem: the shape of its tree, its limits, and what it refuses.
#include <backtrack/constraints.hpp>
#include <climits>

#include "models/constraint_models.hpp"
#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(constraint_models)

namespace cp = backtrack::cp;
using std::invalid_argument;

// Stored checkpoints depend on these node counts, so they must never change. The solutions are from
// the OEIS: A000170, A006052 times 8, A000479, A006967 and A008404.
BOOST_AUTO_TEST_CASE(the_strength_of_propagation_is_fixed) {
  const auto expect = [](const cp::model& m, std::uint64_t solutions, std::uint64_t nodes) {
    const auto counted = backtrack::count(m);
    BOOST_TEST(counted.value == solutions);
    BOOST_TEST(counted.stats.nodes == nodes);
  };
  expect(models::queens_model(8), 92, 439);
  expect(models::magic_square_model(3), 8, 42);
  expect(models::latin_square_model(5), 1344, 2687);
  expect(models::all_interval_model(8), 40, 573);
  expect(models::costas_model(7), 200, 1295);

  // Every other kind of propagator.
  cp::model m;
  const auto x = m.variables(5, -4, 4);
  m.require(x[0] * x[1] + x[2] / x[3] >= cp::max({x[0], x[2], x[4]}) % 3);
  m.require(cp::element({x[0], x[1], 2}, abs(x[4])) != min(x[2], x[3]) || x[0] < x[2]);
  m.require(cp::table({x[1], x[3]}, {{1, 2}, {1, -3}, {-2, 2}, {4, 0}, {0, 4}, {3, 3}}));
  m.require(cp::holds([](std::int64_t a, std::int64_t b) { return (a + b) % 3 != 0; }, x[0], x[4]));
  BOOST_TEST(backtrack::count(m).stats.nodes == 1704U);
}

cp::model permutations(int size, int most_at_the_ends = 100) {
  cp::model m;
  const auto x = m.variables(size, 1, size);
  m.require(cp::all_different(x));
  m.require(x.front() + x.back() <= most_at_the_ends);
  m.objective(3 * x[1] - x[0]);
  return m;
}

BOOST_AUTO_TEST_CASE(threads_shards_and_checkpoints_together) {
  const cp::model m = permutations(7);
  const scratch_folder folder;
  backtrack::detail::overrides forced{.force_threads = true, .most_steps = 20};
  const overridden p{m, &forced};
  big_count total;
  for (std::size_t index = 0; index < 3; ++index) {
    const options settings{.threads = 3,
                           .node_limit = 500,
                           .checkpoint = {folder / std::to_string(index)},
                           .shard = {index, 3}};
    auto counted = backtrack::count(p, settings);
    BOOST_CHECK(!counted.complete());
    while (!counted.complete()) counted = backtrack::count(p, settings);
    total += counted.value;
  }
  BOOST_TEST(total == 5040);
  BOOST_TEST(forced.slices_on_other_threads > 0U);
}

BOOST_AUTO_TEST_CASE(the_checkpoint_of_another_model_is_refused) {
  const scratch_folder folder;
  const options settings{.node_limit = 50, .checkpoint = {folder / "saved"}};
  backtrack::count(permutations(7), settings);
  BOOST_CHECK_THROW(backtrack::count(permutations(7, 101), settings), backtrack::checkpoint_error);
  BOOST_TEST(backtrack::count(permutations(7), settings).stats.nodes == 100U);
  BOOST_TEST(permutations(7).checkpoint_identity() == 2599794301944796931U);
}

BOOST_AUTO_TEST_CASE(samples_are_uniform_and_the_promises_hold) {
  cp::model m;
  const auto x = m.variables(2, 0, 9);
  m.require(x[0] == 0 || (x[0] == 1 && x[1] == 0));
  const auto drawn = backtrack::sample(m, 2200, 1).value;
  const auto rare =
      std::ranges::count_if(drawn, [&](const cp::assignment& a) { return a[x[0]] == 1; });
  BOOST_TEST(std::abs(rare - 200) < 60);
  BOOST_TEST(backtrack::verify(permutations(5)).empty());
}

BOOST_AUTO_TEST_CASE(a_sum_of_a_hundred_thousand_terms) {
  cp::model m;
  cp::expression total;
  for (const cp::variable& x : m.variables(100'000, 0, 1)) total = total + x;
  m.require(total == 99'999);
  BOOST_TEST(backtrack::first(m).value.value()[total] == 99'999);
}

BOOST_AUTO_TEST_CASE(limits_hold_during_a_slow_propagation) {
  cp::model m;
  const auto x = m.variables(2, INT_MIN, INT_MAX);
  m.require(x[0] < x[1] && x[1] < x[0]);
  BOOST_CHECK(backtrack::count(m, {.time_limit = seconds{0.02}}).why == outcome::time_limit);
  cp::model chase;  // which no sum of inequalities cuts short
  const auto y = chase.variables(2, 0, INT_MAX);
  chase.require(abs(y[0]) < y[1] && y[1] / 1 < y[0]);
  BOOST_CHECK(backtrack::first(chase, {.time_limit = seconds{0.02}}).why == outcome::time_limit);
  BOOST_CHECK(backtrack::first(chase, {.node_limit = 5}).why == outcome::node_limit);
}

// Another thread frees what they have compiled.
BOOST_AUTO_TEST_CASE(a_large_model_is_whole_after_calls_that_were_cut_short) {
  cp::model m;
  const auto x = m.variables(20'000, 0, 2);
  for (std::size_t i = 1; i < x.size(); ++i) m.require(x[i] != x[i - 1]);
  backtrack::result<backtrack::big_count> counted;
  double limit = 0.001;
  do {
    counted = backtrack::count(m, {.time_limit = seconds{limit *= 1.5}});
  } while (counted.why == outcome::time_limit);
  BOOST_TEST(limit > 0.002);
  BOOST_TEST(counted.value == backtrack::big_count{3} << 19'999);
}

BOOST_AUTO_TEST_CASE(a_derived_type_keeps_its_own_root_and_apply) {
  struct after_a_move : cp::model {
    cp::assignment root() const {
      cp::assignment a = model::root();
      apply(a, *candidates(a).begin());
      return a;
    }
  };
  struct without_twos : cp::model {
    cp::variable x = variable(0, 2);
    bool apply(cp::assignment& a, const backtrack::move_t<cp::model>& move) const {
      return model::apply(a, move) && (!is_solution(a) || a[x] != 2);
    }
  };
  after_a_move started;
  started.variables(2, 0, 2);
  BOOST_TEST(backtrack::count(started).value == 3);
  BOOST_TEST(backtrack::count(without_twos{}).value == 2);
}

BOOST_AUTO_TEST_CASE(a_wide_range_is_split) {
  cp::model m;
  const auto x = m.variables(2, 2, INT_MAX);
  m.require(x[0] * x[1] == 10'007 * 10'009 && x[0] <= x[1]);
  BOOST_TEST(backtrack::count(m).value == 1);
  BOOST_TEST(backtrack::first(m).value.value()[x[0]] == 10'007);
}

BOOST_AUTO_TEST_CASE(a_solution_outlives_its_model) {
  auto m = std::make_unique<cp::model>();
  const auto x = m->variables(2, 0, 3);
  m->require(x[0] == 2);
  const cp::assignment root = m->root();
  const cp::assignment found = backtrack::first(*m).value.value();
  m.reset();
  BOOST_CHECK(root.is_set(x[0]) && !root.is_set(x[1]));
  BOOST_CHECK_THROW(root[x[1]], invalid_argument);
  BOOST_TEST(found[7 * x[0] - x[1]] == 14);
  BOOST_TEST(found[x[1] == 0 || x[0] / x[1] == 2] == 1);
  BOOST_CHECK_THROW(found[x[0] / x[1]], std::domain_error);
  BOOST_CHECK_THROW(found[cp::element({1, 2}, x[0])], std::domain_error);
  BOOST_CHECK_THROW(found[x[0] * INT64_MAX], std::overflow_error);
}

BOOST_AUTO_TEST_CASE(copies_go_their_own_ways) {
  cp::model m;
  BOOST_TEST(backtrack::count(m).value == 1);
  const cp::variable x = m.variable(0, 9);
  BOOST_TEST(backtrack::count(m).value == 10);
  cp::model copy = m;
  copy.require(x < 3);
  const cp::variable later = m.variable(0, 1);
  copy.variable(0, 0);
  BOOST_CHECK_THROW(copy.require(later == 0), invalid_argument);
  BOOST_TEST(backtrack::count(copy).value == 3);
  BOOST_TEST(backtrack::count(m).value == 20);
  m.require(false);
  BOOST_TEST(backtrack::count(m).value == 0);
}

BOOST_AUTO_TEST_CASE(mistakes_are_refused_and_change_nothing) {
  cp::model m;
  const cp::variable x = m.variable(INT_MIN, INT_MAX);
  m.require(abs(x) <= 1);
  BOOST_CHECK_THROW(m.variable(1, 0), invalid_argument);
  BOOST_CHECK_THROW(m.variable(0, (std::int64_t{1} << 60) + 1), invalid_argument);
  BOOST_CHECK_THROW(m.variables(-1, 0, 1), invalid_argument);
  BOOST_CHECK_THROW(m.require(x * x * x > 0), invalid_argument);
  BOOST_CHECK_THROW(m.objective(x * x * x), invalid_argument);
  BOOST_CHECK_THROW(m.require(x == UINT64_MAX), invalid_argument);
  BOOST_CHECK_THROW(m.require(cp::variable{} == 1), invalid_argument);
  BOOST_CHECK_THROW(m.require(cp::model{}.variable(0, 1) == 1), invalid_argument);
  BOOST_CHECK_THROW(m.require(cp::table({x, x}, {{1}})), invalid_argument);
  BOOST_CHECK_THROW(m.require(cp::min(std::vector<int>{}) == 0), invalid_argument);
  BOOST_CHECK_THROW(m.branch_on({x + 1}), invalid_argument);
  BOOST_TEST(backtrack::count(m).value == 3);
}

BOOST_AUTO_TEST_CASE(a_bool_joins_a_condition_on_either_side) {
  for (const bool flag : {false, true}) {
    cp::model m;
    const cp::variable x = m.variable(0, 2);
    std::vector flags{flag};
    const auto count = [&](const cp::condition& said) {
      cp::model copy = m;
      copy.require(said);
      return backtrack::count(copy).value;
    };
    BOOST_TEST(
        (count(x == 1 && flag) == (flag ? 1 : 0) && count(flags[0] && x == 1) == (flag ? 1 : 0)));
    BOOST_TEST(
        (count(x == 1 || flags[0]) == (flag ? 3 : 1) && count(flag || x == 1) == (flag ? 3 : 1)));
    BOOST_TEST(
        (count((x == 1) ^ flag) == (flag ? 2 : 1) && count(flag ^ (x == 1)) == (flag ? 2 : 1)));
  }
}

BOOST_AUTO_TEST_CASE(a_table_takes_any_integers) {
  constexpr std::int64_t far = std::int64_t{1} << 60;
  cp::model m;
  const auto x = m.variables(2, -far, far);
  const auto rows = [&](const cp::condition& said) {
    cp::model copy = m;
    copy.require(said);
    const auto counted = backtrack::count(copy, {.node_limit = 1'000'000});
    BOOST_REQUIRE(counted.complete());
    BOOST_TEST(backtrack::count(copy, {.solution_limit = 9}).value == counted.value);
    return counted.value;
  };
  BOOST_TEST(rows(cp::table(x, {{-far, far}, {far, 1}, {1LL << 32, 1}})) == 3);
  BOOST_TEST(rows(cp::table(x, std::vector<std::array<std::size_t, 2>>{{1, 2}, {1, 3}})) == 2);
  BOOST_TEST(rows(cp::table(x, {std::vector{1, 2}})) == 1);
  BOOST_TEST(rows(cp::table(x, {})) == 0);
  BOOST_CHECK_THROW(cp::table(x, {{far + 1, 0}}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(values_from_inside_a_domain) {
  const auto first_value = [](cp::first_value rule, std::uint64_t seed) {
    cp::model m;
    const cp::variable x = m.variable_among({1, 2, 3, 50, 90, 200});
    m.branch_on({x}, cp::in_order, rule, seed);
    return backtrack::first(m).value.value()[x];
  };
  BOOST_TEST((first_value(cp::median_value, 0) == 3 && first_value(cp::middle_value, 0) == 90));
  std::set<std::int64_t> seen;
  for (std::uint64_t seed = 0; seed < 40; ++seed) seen.insert(first_value(cp::random_value, seed));
  BOOST_TEST(seen.size() == 6U);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
