// The walker skips what the solver has refuted, and gives the same solutions in the same order.
#include <backtrack/constraints.hpp>

#include "support/helpers.hpp"
#include "support/random_formulas.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(advice)

/// Where a random condition holds, the plain tree has 2^30 dead ends. `direct` forbids it outright.
struct stalling_model {
  explicit stalling_model(unsigned seed) {
    std::mt19937 random{seed};
    for (int i = 0; i < 4; ++i)
      x.push_back(m.variable_among({std::array{-1, -70, -2000}.at(random() % 3), 0, 1, 2}));
    random_formulas make{random, x};
    const cp::condition stalls = make.condition(1).written;
    m.require(x[0] != x[1] || x[2] < x[3]);
    m.branch_on(x, cp::in_order, seed % 2 == 0 ? cp::lowest : cp::highest);
    m.objective(x[0] * x[1] - x[2]);
    direct = m;
    direct.require(!stalls);
    const auto bits = seed % 3 == 0 ? m.helpers(30, 0, 1) : m.variables(30, 0, 1);
    const auto pigeons = m.helpers(4, 1, 3);
    m.require(stalls || cp::sum(bits) == 0);
    for (std::size_t i = 0; i < 4; ++i) {
      for (std::size_t j = 0; j < i; ++j) m.require(!stalls || pigeons[i] != pigeons[j]);
    }
    for (const cp::assignment& each : backtrack::solutions(direct))
      expected.push_back(values_in(each));
  }

  numbers values_in(const cp::assignment& solution) const {
    return {solution[x[0]], solution[x[1]], solution[x[2]], solution[x[3]]};
  }

  std::vector<numbers> listed(const options& settings) const {
    std::vector<numbers> all;
    backtrack::for_each(
        m, [&](const cp::assignment& each) { all.push_back(values_in(each)); }, settings);
    return all;
  }

  cp::model m;
  cp::model direct;
  std::vector<cp::variable> x;
  std::vector<numbers> expected;
};

stalling_model with_many_solutions() {
  for (unsigned seed = 1;; seed += 3) {
    if (stalling_model own{seed}; own.expected.size() > 20 && own.expected.size() < 150) return own;
  }
}

BOOST_AUTO_TEST_CASE(each_call_gets_past_the_dead_ends) {
  int stalled = 0;
  for (unsigned seed = 0; seed < models_to_try(30); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const stalling_model own{seed};
    const options limited{.threads = 1 + static_cast<int>(seed % 3), .node_limit = 3'000'000};
    BOOST_REQUIRE(own.listed(limited) == own.expected);
    stalled +=
        backtrack::count(own.m, {.node_limit = seed % 3 == 0 ? 50 : 5000, .engine = engine::scalar})
                .complete()
            ? 0
            : 1;

    std::vector<numbers> found;
    for (const cp::assignment& each : backtrack::solutions(own.m))
      found.push_back(own.values_in(each));
    BOOST_REQUIRE(found == own.expected);

    found.clear();
    backtrack::resumable search{own.m};
    for (bool goes_on = true; goes_on;) {
      const auto next = search.next({.node_limit = 7});
      BOOST_REQUIRE(next.stats.nodes <= 7U);
      if (next.value) found.push_back(own.values_in(backtrack::replay(own.m, next.path)));
      goes_on = next.value || !next.complete();
    }
    BOOST_REQUIRE(found == own.expected);
  }
  BOOST_TEST(stalled > 15);
}

BOOST_AUTO_TEST_CASE(so_do_checkpoints_and_shards) {
  const scratch_folder folder;
  for (unsigned seed = 1; seed < models_to_try(12); seed += 3) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const stalling_model own{seed};
    options saved{.node_limit = 3000, .checkpoint = folder.saving(std::to_string(seed))};
    auto counted = backtrack::count(own.m, saved);
    for (int runs = 0; runs < 1000 && !counted.complete(); ++runs)
      counted = backtrack::count(own.m, saved);
    BOOST_TEST((counted.complete() && counted.value == own.expected.size()));

    big_count total;
    for (std::size_t index = 0; index < 3; ++index)
      total += backtrack::count(own.m, {.node_limit = 50'000'000, .shard = {index, 3}}).value;
    BOOST_TEST(total == own.expected.size());

    saved = {.node_limit = 3'000'000, .checkpoint = folder.saving("best" + std::to_string(seed))};
    const auto best = backtrack::minimize(own.m, saved);
    const auto plain = backtrack::minimize(own.direct, {.engine = engine::scalar});
    BOOST_TEST((best.complete() && best.bound == plain.bound));
    BOOST_CHECK(!best.value || own.values_in(*best.value) == own.values_in(plain.value.value()));
  }
}

// Only the solver propagates a table on such wide variables. Counting by components has taken its
// share of the memory long before the last solution.
BOOST_AUTO_TEST_CASE(advice_goes_on_beside_counting_by_components) {
  constexpr std::int64_t far = std::int64_t{1} << 60;
  std::vector<numbers> rows;
  for (std::int64_t i = 1; i <= 30; ++i) rows.push_back({far / i, -far / i});
  cp::model m;
  m.require(cp::table(m.variables(2, -far, far), rows));
  const auto counted = backtrack::count(m, {.node_limit = 1'000'000});
  BOOST_TEST((counted.complete() && counted.value == 30 && counted.stats.nodes > 3000));
}

BOOST_AUTO_TEST_CASE(without_memory_the_walker_goes_on_alone) {
  const stalling_model own = with_many_solutions();
  std::set<outcome> ends;
  for (std::size_t limit = 100'000; limit < 4'000'000; limit += limit / 4) {
    const auto ended = backtrack::for_each(own.m, [](const cp::assignment& /*any*/) {},
                                           {.node_limit = 100'000, .memory_limit = limit});
    const auto alone =
        backtrack::for_each(own.m, [](const cp::assignment& /*any*/) {},
                            {.node_limit = 1000, .memory_limit = limit, .engine = engine::scalar});
    BOOST_CHECK(ended.why != outcome::memory_limit || alone.why == outcome::memory_limit);
    ends.insert(ended.why);
  }
  BOOST_TEST((ends.contains(outcome::node_limit) && ends.contains(outcome::complete)));
}

BOOST_AUTO_TEST_CASE(a_few_solutions_in_any_order_are_the_test_for_uniqueness) {
  const stalling_model own = with_many_solutions();
  const options few{.solution_limit = 5, .ordered = false};
  const std::vector<numbers> found = own.listed(few);
  BOOST_TEST(std::set(found.begin(), found.end()).size() == 5U);
  for (const numbers& each : found) BOOST_TEST(std::ranges::count(own.expected, each) == 1);
  const auto stopped =
      backtrack::for_each(own.m, [](const cp::assignment& /*any*/) { return false; }, few);
  BOOST_TEST((stopped.value == 1U && stopped.why == outcome::stopped));
  BOOST_TEST(backtrack::for_each(
                 own.m, [](const cp::assignment& /*any*/) {}, few)
                 .stats.nodes == backtrack::count(own.m, few).stats.nodes);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
