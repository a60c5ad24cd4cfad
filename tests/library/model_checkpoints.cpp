// Under a checkpoint a model still learns, and is still counted by components.
#include "support/helpers.hpp"
#include "support/job_shops.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(model_checkpoints)

BOOST_AUTO_TEST_CASE(an_optimum_that_the_walker_cannot_prove) {
  const scratch_folder folder;
  const random_job_shop shop{6, 1};
  const std::int64_t best = backtrack::minimize(shop.m).bound.value();
  BOOST_TEST(
      !backtrack::minimize(shop.m, {.node_limit = 100'000, .engine = engine::scalar}).complete());
  for (const bool is_ordered : {false, true}) {
    options saved{.node_limit = 100'000,
                  .ordered = is_ordered,
                  .checkpoint = {folder / (is_ordered ? "ordered" : "any")}};
    const auto found = backtrack::minimize(shop.m, saved);
    BOOST_TEST((found.complete() && found.bound == best));
    const numbers values = shop.values_in(found.value.value());
    BOOST_CHECK(values == shop.values_in(backtrack::replay(shop.m, found.path)));
    BOOST_CHECK(!is_ordered || values == shop.first_optimum());

    saved.node_limit = 0;
    saved.engine = engine::scalar;
    const auto again = backtrack::minimize(shop.m, saved);
    BOOST_TEST((again.complete() && again.path == found.path));
  }
}

BOOST_AUTO_TEST_CASE(short_runs_never_lose_the_best_solution) {
  const scratch_folder folder;
  int resumed = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const random_job_shop shop{5, seed};
    const numbers expected = shop.first_optimum();
    const std::int64_t optimum = backtrack::minimize(shop.m).bound.value();
    options saved{.threads = 1 + static_cast<int>(seed % 3),
                  .node_limit = 500,
                  .ordered = seed % 2 == 0,
                  .checkpoint = {folder / std::to_string(seed)}};
    std::int64_t cost = INT64_MAX;
    for (;; ++resumed, *saved.node_limit += *saved.node_limit / 2) {
      const auto found = backtrack::minimize(shop.m, saved);
      const std::int64_t now = found.value ? cp::model::cost(*found.value) : INT64_MAX;
      BOOST_REQUIRE(now <= std::exchange(cost, now) && found.bound.value() <= optimum);
      if (!found.complete()) continue;
      BOOST_TEST(cost == optimum);
      BOOST_CHECK(!saved.ordered || shop.values_in(found.value.value()) == expected);
      break;
    }
  }
  BOOST_TEST(resumed > 12);
}

BOOST_AUTO_TEST_CASE(better_than_first_and_helpers) {
  const scratch_folder folder;
  random_job_shop shop{6, 2};
  const std::int64_t best = backtrack::minimize(shop.m).bound.value();
  const cp::variable slack = shop.m.helper(0, 200);
  shop.m.require(slack > shop.makespan);
  int files = 0;
  const auto saved = [&] {
    return options{
        .node_limit = 200'000, .ordered = false, .checkpoint = {folder / std::to_string(++files)}};
  };
  const auto none = backtrack::minimize(shop.m, saved(), {.better_than = best});
  BOOST_TEST((none.complete() && !none.value && !none.bound));
  const auto found = backtrack::minimize(shop.m, saved(), {.better_than = best + 1});
  BOOST_TEST((found.complete() && found.bound == best));
  BOOST_TEST(found.value.value()[slack] == backtrack::replay(shop.m, found.path)[slack]);

  for (const std::int64_t most : {best, best - 1}) {
    shop.m.require(shop.makespan <= most);
    const auto any = backtrack::first(shop.m, saved());
    BOOST_TEST((any.complete() && any.value.has_value() == (most == best)));
    BOOST_CHECK(!any.value || backtrack::replay(shop.m, any.path)[shop.makespan] == best);
  }
}

BOOST_AUTO_TEST_CASE(without_memory_the_walker_goes_on_alone) {
  const scratch_folder folder;
  const random_job_shop shop{6, 1};
  std::set<outcome> ends;
  for (std::size_t limit = 100'000; limit < 20'000'000; limit += limit / 2) {
    options saved{.node_limit = 20'000,
                  .memory_limit = limit,
                  .ordered = false,
                  .checkpoint = {folder / std::to_string(limit)}};
    const outcome why = backtrack::minimize(shop.m, saved).why;
    saved.engine = engine::scalar;
    BOOST_CHECK(why != outcome::memory_limit || backtrack::minimize(shop.m, saved).why == why);
    ends.insert(why);
  }
  BOOST_TEST((ends.contains(outcome::node_limit) && ends.contains(outcome::complete)));
}

BOOST_AUTO_TEST_CASE(a_count_by_components_leaves_a_finished_file) {
  const scratch_folder folder;
  cp::model m;
  const auto colours = m.variables(70, 0, 2);
  for (std::size_t i = 1; i < colours.size(); ++i) m.require(colours[i] != colours[i - 1]);
  const big_count expected = big_count{3} << 69;
  for (const int threads : {1, 3}) {
    options saved{.threads = threads,
                  .node_limit = 1000,
                  .engine = engine::scalar,
                  .checkpoint = {folder / std::to_string(threads)}};
    BOOST_TEST(backtrack::count(m, saved).value > 0);
    saved.engine = engine::automatic;
    for (const std::uint64_t nodes : {100'000'000U, 0U}) {
      saved.node_limit = nodes;
      const auto counted = backtrack::count(m, saved);
      BOOST_TEST((counted.complete() && counted.value == expected &&
                  counted.stats.solutions == UINT64_MAX));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
