// A search that is cut short returns what it has, and says why.
#include <atomic>
#include <thread>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(limits)

const full_tree endless{2, 62};

BOOST_AUTO_TEST_CASE(solution_limit_gives_exactly_that_many) {
  for (const int threads : thread_counts) {
    for (const std::uint64_t limit : {0U, 1U, 5U, 300'000U}) {
      const options settings{.threads = threads, .solution_limit = limit};
      const auto listed = list(endless, settings);
      BOOST_CHECK(listed.why == outcome::solution_limit && !listed.complete());
      BOOST_TEST_REQUIRE(listed.value.size() == limit);
      BOOST_CHECK(limit == 0 || listed.value.back().number == limit - 1);
      BOOST_TEST(backtrack::count(endless, settings).value == limit);
      BOOST_TEST(backtrack::count(keyed_full_tree{endless}, settings).value == limit);
      BOOST_TEST(
          backtrack::sum(endless, [](const auto&) { return 3; }, settings).value == 3 * limit);
      BOOST_TEST(backtrack::minimize(endless, settings).stats.solutions == limit);
      BOOST_TEST(backtrack::first(endless, settings).value.has_value() == (limit > 0));
    }
  }
  BOOST_CHECK(backtrack::count(full_tree{2, 3}, {.solution_limit = 9}).complete());
}

BOOST_AUTO_TEST_CASE(node_limit_is_met_exactly) {
  for (const int threads : thread_counts) {
    for (const std::uint64_t limit : {0U, 1U, 77U, 200'000U}) {
      const auto counted = backtrack::count(endless, {.threads = threads, .node_limit = limit});
      BOOST_CHECK(counted.why == outcome::node_limit);
      BOOST_TEST(counted.stats.nodes == limit);
      const auto listed = list(endless, {.threads = threads, .node_limit = limit});
      BOOST_CHECK(listed.why == outcome::node_limit && listed.stats.nodes <= limit);
      BOOST_CHECK(listed.value.empty() || listed.value.back().number == listed.value.size() - 1);
    }
    const plain_tree<> p{{1, 10}};
    BOOST_CHECK(
        backtrack::count(p, {.threads = threads, .node_limit = recursion{p}.nodes}).complete());
  }
}

BOOST_AUTO_TEST_CASE(depth_limit_ends_a_search_with_endless_candidates) {
  const auto p = backtrack::make_problem(
      0, [](int) { return ranges::views::iota(1); }, [](int, int) { return true; },
      [](int& sum, int move) { sum += move; }, [](int sum) { return sum == 1000; });
  const auto found = backtrack::first(p, {.depth_limit = 1});
  BOOST_CHECK(found.value == 1000 && found.why == outcome::depth_limit);
}

// The next three would run for days if the limit were missed.

BOOST_AUTO_TEST_CASE(time_limit_while_every_candidate_is_rejected) {
  const auto p = backtrack::make_problem(
      0, [](int) { return ranges::views::iota(std::uint64_t{0}); },
      [](int, std::uint64_t) { return false; }, [](int&, std::uint64_t) {},
      [](int) { return false; });
  for (const int threads : thread_counts) {
    BOOST_CHECK(backtrack::count(p, {.threads = threads, .time_limit = seconds{0.02}}).why ==
                outcome::time_limit);
  }
}

BOOST_AUTO_TEST_CASE(time_limit_when_the_functions_turn_slow) {
  for (const int threads : thread_counts) {
    std::atomic<int> calls = 0;
    const watched_tree p{endless, [&](call) {
                           if (++calls > 300'000) std::this_thread::sleep_for(seconds{0.02});
                         }};
    BOOST_CHECK(backtrack::count(p, {.threads = threads, .time_limit = seconds{0.1}}).why ==
                outcome::time_limit);
    BOOST_TEST(calls < 301'000);
  }
}

BOOST_AUTO_TEST_CASE(stop_takes_effect_within_one_node) {
  for (const int threads : thread_counts) {
    for (const bool rejects_all : {false, true}) {
      std::stop_source source;
      std::atomic<int> calls = 0;
      std::atomic<bool> requested = false;
      std::atomic<int> late_calls = 0;
      const auto watch = [&](call) {
        if (requested) ++late_calls;
        if (++calls == 200'000) requested = source.request_stop();
      };
      const watched_tree p{{rejects_all ? 1 << 30 : 2, 62}, watch, rejects_all};
      BOOST_CHECK(backtrack::count(p, {.threads = threads, .stop = source.get_token()}).why ==
                  outcome::stopped);
      BOOST_TEST(late_calls <= 8 * threads);
    }
  }
}

BOOST_AUTO_TEST_CASE(limits_that_have_passed_already) {
  std::stop_source source;
  source.request_stop();
  const auto stopped = backtrack::count(full_tree{2, 2}, {.stop = source.get_token()});
  BOOST_CHECK(stopped.why == outcome::stopped && stopped.stats.nodes == 0);
  BOOST_CHECK(backtrack::first(endless, {.time_limit = seconds{0}}).why == outcome::time_limit);
  BOOST_CHECK(backtrack::count(full_tree{2, 20}, {.time_limit = seconds::max()}).complete());
}

BOOST_AUTO_TEST_CASE(only_a_stack_that_does_not_fit_gives_memory_limit) {
  for (const int threads : thread_counts) {
    BOOST_CHECK(
        backtrack::count(full_tree{1, 100'000}, {.threads = threads, .memory_limit = 100'000})
            .why == outcome::memory_limit);
    BOOST_CHECK(backtrack::count(endless, {.threads = threads, .memory_limit = 0}).why ==
                outcome::memory_limit);
    // There is room for one stack, and not for two.
    const options tight{.threads = threads,
                        .memory_limit = 20 * (sizeof(backtrack::detail::frame<full_tree>) +
                                              backtrack::detail::path_bytes_per_depth)};
    BOOST_TEST(backtrack::count(full_tree{3, 13}, tight).value == 1'594'323);
    BOOST_CHECK(list(full_tree{2, 13}, tight).value == recursion(full_tree{2, 13}).solutions);
  }
}

/// The first branch ends in the only solution, and the second never ends.
struct bottomless_beyond_the_answer : full_tree {
  static bool beyond(const state& s) { return s.number == ~std::uint64_t{0}; }
  auto candidates(const state& s) const {
    return ranges::views::iota(0, beyond(s) ? 1 : s.depth < height ? 2 : 0);
  }
  void apply(state& s, int move) const {
    const bool lost = beyond(s) || (s.depth == 0 && move == 1);
    full_tree::apply(s, move);
    if (lost) s.number = ~std::uint64_t{0};
  }
  bool is_solution(const state& s) const { return s.number == (1U << (height - 1)) - 1; }
};

BOOST_AUTO_TEST_CASE(a_thread_that_runs_ahead_never_costs_the_answer) {
  for (const int threads : thread_counts) {
    const auto found = backtrack::first(bottomless_beyond_the_answer{{2, 22}},
                                        {.threads = threads, .memory_limit = 50'000});
    BOOST_CHECK(found.complete() && found.value);
  }
}

BOOST_AUTO_TEST_CASE(options_that_cannot_be_honoured_throw) {
  const full_tree p{2, 2};
  using std::invalid_argument;
  BOOST_CHECK_THROW(backtrack::count(p, {.threads = -1}), invalid_argument);
  BOOST_CHECK_THROW(backtrack::count(p, {.time_limit = seconds{std::nan("")}}), invalid_argument);
  BOOST_CHECK_THROW(backtrack::count(p, {.engine = engine::simd}), invalid_argument);
  BOOST_CHECK_THROW(backtrack::first(p, {.engine = engine::simd}), invalid_argument);
  BOOST_CHECK_THROW(backtrack::count(p, {.shard = {2, 2}}), invalid_argument);
  BOOST_CHECK_THROW(list(p, {.checkpoint = {"unused"}}), invalid_argument);
  BOOST_CHECK_THROW(backtrack::sample(p, 1, 0, {.checkpoint = {"unused"}}), invalid_argument);
  BOOST_CHECK_THROW(backtrack::sample(p, 1, 0, {.shard = {0, 2}}), invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
