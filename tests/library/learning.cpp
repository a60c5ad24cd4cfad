// What the calls that learn answer. `explanations.cpp` checks what they learn.
#include <backtrack/constraints.hpp>
#include <sstream>

#include "support/helpers.hpp"
#include "support/random_formulas.hpp"

namespace testing {

BOOST_AUTO_TEST_SUITE(learning)

const options at_most_ten_thousand_nodes{.node_limit = 10'000};

BOOST_AUTO_TEST_CASE(a_wide_objective_does_not_creep) {
  for (const std::int64_t most : {std::int64_t{1'000'000}, std::int64_t{1} << 58}) {
    cp::model m;
    const auto x = m.variables(2, 0, most);
    m.require(x[0] + x[1] <= most);
    m.objective(3 * x[0] + 2 * x[1]);
    const auto best = backtrack::maximize(m, {.node_limit = 100'000});
    BOOST_TEST((best.complete() && cp::model::cost(best.value.value()) == 3 * most));
    BOOST_TEST(backtrack::replay(m, best.path)[x[0]] == most);
  }
}

BOOST_AUTO_TEST_CASE(nor_do_bounds_in_a_cycle) {
  cp::model m;
  const auto x = m.variables(3, 0, std::int64_t{1} << 55);
  const auto has_solution = [&](const cp::condition& c) {
    cp::model copy = m;
    copy.require(c);
    const auto found = backtrack::first(copy, at_most_ten_thousand_nodes);
    BOOST_TEST(found.complete());
    return found.value.has_value();
  };
  BOOST_TEST(!has_solution(x[0] < x[1] && x[1] < x[0]));
  BOOST_TEST(!has_solution(2 * x[0] < 3 * x[1] && 3 * x[1] == x[2] + 1 && x[2] + 5 <= 2 * x[0]));
  BOOST_TEST(!has_solution((x[0] < x[1] || x[0] + 1 < x[1]) && x[1] < x[2] &&
                           (x[2] < x[0] || x[2] < x[1])));
  BOOST_TEST(!has_solution(max(x[0], x[1]) < x[2] && x[2] <= x[1]));
}

/// Four pigeons in three holes, behind variables that have nothing to do with them.
cp::model late_trouble(bool has_way_out) {
  cp::model m;
  for (const cp::variable& x : m.variables(40, 0, 1)) m.require(x <= 1);
  const cp::boolean excused = m.boolean();
  const auto pigeons = m.variables(4, 1, 3);
  for (std::size_t i = 0; i < 4; ++i) {
    for (std::size_t j = 0; j < i; ++j)
      m.require(pigeons[i] != pigeons[j] || (excused && has_way_out));
  }
  return m;
}

BOOST_AUTO_TEST_CASE(the_plain_calls_learn) {
  const auto none = backtrack::first(late_trouble(false), at_most_ten_thousand_nodes);
  BOOST_TEST((none.complete() && !none.value));
  const auto counted =
      backtrack::count(late_trouble(false), {.node_limit = 10'000, .solution_limit = 2});
  BOOST_TEST((counted.complete() && counted.value == 0));
  BOOST_TEST(!backtrack::first(late_trouble(false),
                               {.node_limit = 10'000, .engine = backtrack::engine::scalar})
                  .complete());
}

BOOST_AUTO_TEST_CASE(a_short_count_goes_on_from_the_plain_tree) {
  cp::model m;
  const cp::variable choice = m.variable(0, 2);
  const auto bits = m.variables(30, 0, 1);
  const auto pigeons = m.helpers(4, 1, 3);
  m.require(choice == 1 || cp::sum(bits) == 0);
  m.require(choice != 1 || cp::all_different(pigeons));
  m.branch_on({choice});
  const auto counted = backtrack::count(m, {.node_limit = 100'000, .solution_limit = 3});
  BOOST_TEST((counted.complete() && counted.value == 2 && counted.stats.nodes > 500));
  BOOST_CHECK(backtrack::count(m, {.solution_limit = 2}).why == outcome::solution_limit);
}

cp::model pigeons_with_cost(int count) {
  cp::model m;
  const auto x = m.variables(count, 1, count);
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) m.require(x[i] != x[j]);
  }
  m.objective(cp::max(x));
  return m;
}

BOOST_AUTO_TEST_CASE(bounds_do_not_creep_where_a_sum_cannot_be_odd) {
  cp::model m;
  const cp::variable total = m.variable_among({1, 3, 5, 8});
  const auto x = m.variables(2, -(std::int64_t{1} << 40), std::int64_t{1} << 40);
  m.require(2 * x[0] + 2 * x[1] == total);
  m.branch_on({total});
  const auto found = backtrack::first(m, backtrack::restarts{},
                                      {.node_limit = 10'000, .memory_limit = 20'000'000});
  BOOST_TEST(found.value.value()[total] == 8);
}

BOOST_AUTO_TEST_CASE(limits_hold_and_the_answer_is_fixed) {
  const cp::model hard = pigeons_with_cost(30);
  BOOST_CHECK(backtrack::minimize(hard, {.time_limit = seconds{0.05}}).why == outcome::time_limit);
  BOOST_CHECK(backtrack::minimize(hard, {.memory_limit = 1000}).why == outcome::memory_limit);
  const auto cut = backtrack::minimize(hard, backtrack::restarts{}, {.node_limit = 3000});
  BOOST_TEST((cut.why == outcome::node_limit && cut.stats.nodes == 3000 &&
              cp::model::cost(cut.value.value()) == 30 && cut.bound < 30));

  const cp::model m = pigeons_with_cost(8);
  const auto alone = backtrack::minimize(m);
  const auto on_threads = backtrack::minimize(m, {.threads = 3});
  BOOST_TEST((alone.complete() && alone.path == on_threads.path &&
              alone.stats.nodes == on_threads.stats.nodes));
  BOOST_TEST(backtrack::minimize(m, backtrack::restarts{}, {.threads = 3}).bound.value() == 8);
  BOOST_TEST(!backtrack::minimize(m, {.threads = 3, .ordered = false}, {.better_than = 8}).value);

  const auto in_little_memory =
      backtrack::minimize(m, backtrack::restarts{}, {.memory_limit = 250'000});
  BOOST_TEST((in_little_memory.complete() && in_little_memory.stats.nodes != alone.stats.nodes));
}

BOOST_AUTO_TEST_CASE(progress_has_the_best_cost_and_the_bound) {
  std::stop_source stop;
  backtrack::progress seen;
  const auto look = [&](const backtrack::progress& now) {
    seen = now;
    if (now.best && now.bound) stop.request_stop();
  };
  const auto cut = backtrack::minimize(
      pigeons_with_cost(30),
      {.time_limit = seconds{20}, .stop = stop.get_token(), .on_progress = look});
  BOOST_TEST((cut.why == outcome::stopped && seen.best == 30 && seen.bound.value() < 30));
}

BOOST_AUTO_TEST_CASE(a_table_keeps_each_column_in_its_explanation) {
  for (const int far : {1, 64, 100, 5000}) {
    cp::model m;
    const auto x = m.variables(4, 0, far);
    m.require(cp::table({x[0], x[1]}, {{0, far}, {far, 0}}) && x[2] == x[3]);
    m.require(
        cp::table({x[2], x[0], x[1]}, {{0, far, 0}, {0, far, far}, {far, 0, far}, {far, far, 0}}));
    m.objective(x[2] - x[3] + x[0] - 2 * x[1]);
    BOOST_TEST(cp::model::cost(backtrack::minimize(m).value.value()) == -2 * far);
  }
}

/// Each needs far more nodes where the solver prunes only what the plain tree does.
BOOST_AUTO_TEST_CASE(the_solver_prunes_more_than_the_plain_tree) {
  const auto solutions_of = [](const cp::model& m) {
    const auto counted = backtrack::count(m, {.node_limit = 5000, .solution_limit = 16});
    BOOST_TEST(counted.complete());
    return counted.value;
  };
  cp::model wide;
  const auto x = wide.variables(2, 1, 1'000'000'000);
  const auto with = [&](const cp::condition& c) {
    cp::model copy = wide;
    copy.require(c);
    return copy;
  };
  BOOST_TEST(solutions_of(with(cp::cumulative(x, {3, 3}, {2, 2}, 3) && abs(x[0] - x[1]) < 2)) == 0);
  // 2, 7, 26, 97 and 362 begin the solutions of this Pell equation.
  BOOST_TEST(solutions_of(with(x[0] * x[0] == 3 * (x[1] * x[1]) + 1 && x[0] < 1000)) == 5);
  // It leaves 1 by four primes, whose product is 121,330,189.
  BOOST_TEST(solutions_of(with(x[0] % 101 == 1 && x[0] % 103 == 1 && x[0] % 107 == 1 &&
                               x[0] % 109 == 1 && x[1] == 1)) == 9);
  BOOST_TEST(solutions_of(with(x[0] % 600 == 7 && x[0] % 900 == 8)) == 0);
  BOOST_TEST(solutions_of(
                 with(x[0] % x[1] == 0 && x[0] > x[1] && x[0] - x[1] < 1000 && x[1] > 1000)) == 0);

  for (const int items : {21, 70}) {
    cp::model m;
    const auto pigeons = m.variables(items, 0, 5000);
    const cp::boolean side = m.boolean();
    for (std::size_t i = 0; i < 21; ++i)
      m.require(pigeons[i] >= 2000 * side && pigeons[i] < 2000 * side + 20);
    m.require(cp::all_different(pigeons));
    BOOST_TEST(solutions_of(m) == 0);
  }
}

BOOST_AUTO_TEST_CASE(remainders_of_one_number_are_merged) {
  for (unsigned seed = 0; seed < models_to_try(100); ++seed) {
    std::mt19937 random{seed};
    cp::model m;
    const cp::variable x = m.variable(0, 3000);
    const auto planted = static_cast<int>(random() % 3000);
    numbers expected(3001);
    std::iota(expected.begin(), expected.end(), 0);
    for (int left = 3; left > 0; --left) {
      const auto divisor = static_cast<int>(1 + random() % 40);
      const int rest = (planted + (random() % 8 == 0 ? 1 : 0)) % divisor;
      m.require(x % divisor == rest);
      std::erase_if(expected, [=](std::int64_t value) { return value % divisor != rest; });
    }
    m.objective(x);
    BOOST_REQUIRE(backtrack::maximize(m).bound.value_or(-1) ==
                  (expected.empty() ? -1 : expected.back()));
  }
}

BOOST_AUTO_TEST_CASE(a_wide_index_and_a_narrowed_variable_keep_their_holes) {
  cp::model m;
  const auto x = m.variables(4, 0, 5000);
  numbers codes(5001);
  for (std::int64_t i = 0; std::int64_t& each : codes) each = i++ % 7;
  m.require(cp::element(codes, x[0]) == 3 &&
            cp::table({x[1], x[0]}, {{4000, 10}, {9, 3}, {70, 4}}) && x[2] + x[3] <= 900);
  const cp::variable last = m.variable(0, 5000);
  cp::detail::shared_limits none;
  const cp::detail::store& start = cp::detail::hooks::cache(m)
                                       .clauses_of(cp::detail::hooks::written(m), none, none)
                                       ->compiled->start;
  for (const cp::variable& each : x) BOOST_TEST(!start.is_wide(id_of(*each.formula())));
  BOOST_TEST(start.is_wide(id_of(*last.formula())));
}

BOOST_AUTO_TEST_CASE(what_is_equal_is_compiled_once) {
  const auto variables_for = [](int copies) {
    cp::model m;
    const auto x = m.variables(3, 0, 9);
    m.require(x[2] == x[1]);
    for (int i = 0; i < copies; ++i)
      m.require(abs(x[0] * x[1] - 5) > i || (i % 2 == 0 ? x[0] < x[1] : x[2] - 1 >= x[0]));
    cp::detail::shared_limits none;
    return cp::detail::hooks::cache(m)
        .clauses_of(cp::detail::hooks::written(m), none, none)
        ->compiled->start.variables();
  };
  BOOST_TEST(variables_for(1) == variables_for(6));
}

BOOST_AUTO_TEST_CASE(long_chains_take_linear_work) {
  constexpr int length = 5000;
  cp::model rising;
  const auto x = rising.variables(length, 0, 2 * length);
  cp::model implied;
  const auto b = implied.booleans(length);
  for (std::size_t i = 1; i < x.size(); ++i) {
    rising.require(x[i - 1] < x[i]);
    implied.require(implies(b[i - 1], b[i]));
  }
  implied.require(b.front() && !b.back());
  BOOST_TEST(backtrack::first(rising, {.node_limit = 2 * length}).value.has_value());
  const auto reason = cp::conflict(implied, {.node_limit = 3 * length});
  BOOST_TEST((reason.complete() && std::ssize(reason.value) == length));
}

BOOST_AUTO_TEST_CASE(a_conflict_is_minimal) {
  int conflicts = 0;
  for (unsigned seed = 0; seed < models_to_try(300); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::mt19937 random{seed};
    cp::model empty;
    random_formulas make{random, empty.variables(4, -1, 3)};
    std::vector<cp::condition> all;
    cp::model m = empty;
    for (int i = 0; i < 6; ++i)
      m.require(all.emplace_back(make.condition(make.between(0, 1)).written));
    const auto can_hold = [&](const std::vector<cp::requirement>& some, std::size_t but) {
      cp::model part = empty;
      for (const cp::requirement& each : some)
        part.require(each.index == but ? cp::condition{} : all[each.index]);
      return backtrack::first(part, {.engine = backtrack::engine::scalar}).value.has_value();
    };
    const auto found = cp::conflict(m);
    BOOST_REQUIRE(found.complete() && found.value.empty() == (backtrack::count(m).value > 0));
    BOOST_REQUIRE(found.value.empty() || !can_hold(found.value, all.size()));
    for (const cp::requirement& each : found.value)
      BOOST_REQUIRE(can_hold(found.value, each.index));
    conflicts += found.value.size() > 1 ? 1 : 0;
  }
  BOOST_TEST(conflicts > 30);
}

BOOST_AUTO_TEST_CASE(a_conflict_names_its_requirements) {
  cp::model m;
  const auto x = m.variables(2, 0, 9);
  m.require(x[0] < 5);
  m.require(x[1] == 0, "no divisor");
  const unsigned line = __LINE__ - 1;
  m.objective(x[0] / x[1]);
  std::ostringstream text;
  for (const cp::requirement& each : cp::conflict(m).value) text << each << '\n';
  BOOST_TEST(text.str() == "requirement 1 (no divisor) at " __FILE__ ":" + std::to_string(line) +
                               "\nrequirement 2 (the objective is defined)\n");
  BOOST_CHECK_THROW(cp::conflict(m, {.shard = {0, 2}}), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace testing
