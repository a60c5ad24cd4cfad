// Each question gives the recursion's answer, on any number of threads.
#include <algorithm>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(answers)

// The differential test has small trees and forces its threads. These trees are large enough for
// the library to start threads by itself.
BOOST_AUTO_TEST_CASE(large_random_trees) {
  for (std::uint32_t seed = 3; seed < 6; ++seed) {
    backtrack::detail::overrides seen;
    const overridden<plain_tree<true>> p{{{seed, 11}}, &seen};
    const recursion expected{p};
    for (const int threads : thread_counts) {
      const options settings{.threads = threads};
      const auto listed = list(p, settings);
      BOOST_CHECK(listed.complete() && listed.value == expected.solutions);
      BOOST_TEST(listed.stats.nodes == expected.nodes);
      BOOST_TEST(backtrack::count(p, settings).value == expected.solutions.size());
      const auto best = backtrack::maximize(p, settings);
      BOOST_CHECK(best.complete() && best.path == expected.paths[expected.best(p, false)]);
      BOOST_CHECK(backtrack::replay(p, best.path) == best.value);
    }
    BOOST_CHECK(seen.splits > 0 && seen.slices_on_other_threads > 0);
  }
}

struct late_answers : full_tree {
  std::uint64_t from;
  auto candidates(const state& s) const {
    return ranges::views::iota(0, s.depth < height ? width : 0);
  }
  bool is_solution(const state& s) const { return s.depth == height && s.number >= from; }
};

BOOST_AUTO_TEST_CASE(first_is_first_where_it_lies_late) {
  for (std::uint64_t from = 100'003; from < 1'500'000; from += 299'993) {
    for (const int threads : thread_counts) {
      const late_answers p{{3, 13}, from};
      BOOST_TEST(backtrack::first(p, {.threads = threads}).value.value().number == from);
      const auto any = backtrack::first(p, {.threads = threads, .ordered = false});
      BOOST_CHECK(any.complete() && any.value.value().number >= from);
    }
  }
  const auto none = backtrack::first(late_answers{{3, 12}, ~std::uint64_t{0}}, {.threads = 8});
  BOOST_CHECK(none.complete() && !none.value);
}

BOOST_AUTO_TEST_CASE(unordered_gives_each_solution_once) {
  auto found = list(full_tree{4, 9}, {.threads = 8, .ordered = false}).value;
  std::ranges::sort(found, {}, &full_tree::state::number);
  BOOST_CHECK(found == recursion(full_tree{4, 9}).solutions);
}

BOOST_AUTO_TEST_CASE(root_that_is_a_solution) {
  const full_tree p{3, 0};
  for (const int threads : thread_counts) {
    BOOST_TEST(backtrack::count(p, {.threads = threads}).value == 1);
    BOOST_TEST(list(p, {.threads = threads}).stats.nodes == 1U);
    const auto found = backtrack::first(p, {.threads = threads});
    BOOST_CHECK(found.value && found.path.empty());
    BOOST_CHECK(backtrack::minimize(p, {.threads = threads}).value);
    BOOST_TEST(backtrack::sample(p, 3, 0, {.threads = threads}).value.size() == 3U);
  }
}

BOOST_AUTO_TEST_CASE(chain_a_million_deep) {
  const full_tree chain{1, 1'000'000};
  for (const int threads : {1, 8}) {
    const auto counted = backtrack::count(chain, {.threads = threads});
    BOOST_TEST(counted.value == 1);
    BOOST_TEST(counted.stats.nodes == 1'000'001U);
    BOOST_TEST(backtrack::first(chain, {.threads = threads}).path.size() == 1'000'000U);
  }
  BOOST_TEST(backtrack::count(keyed_full_tree{chain}, {.threads = 2}).value == 1);
}

BOOST_AUTO_TEST_CASE(root_a_million_wide) {
  const full_tree fan{1'000'000, 1};
  BOOST_TEST(backtrack::count(fan, {.threads = 8}).stats.nodes == 1'000'001U);
  BOOST_CHECK(list(fan, {.threads = 8}).value == recursion{fan}.solutions);
}

BOOST_AUTO_TEST_CASE(many_threads_on_small_trees) {
  BOOST_TEST(backtrack::count(full_tree{2, 2}, {.threads = 256}).value == 4);
  BOOST_TEST(backtrack::count(full_tree{2, 21}, {.threads = 256}).value == 1 << 21);
  BOOST_TEST(list(full_tree{2, 17}, {.threads = 256}).value.size() == 1U << 17);
}

BOOST_AUTO_TEST_CASE(weights_may_be_negative_or_huge) {
  const full_tree p{2, 10};
  const auto most = [](const auto&) { return ~std::uint64_t{0}; };
  BOOST_TEST(backtrack::sum(p, most).value == big_count{~std::uint64_t{0}} * 1024);
  const auto huge = [](const auto&) { return -(big_count{1} << 200); };
  BOOST_TEST(backtrack::sum(p, huge).value == -(big_count{1} << 210));
}

BOOST_AUTO_TEST_CASE(replay_refuses_a_path_to_no_node) {
  const full_tree p{2, 2};
  BOOST_TEST(backtrack::replay(p, {1, 0}).number == 2U);
  BOOST_CHECK_THROW(backtrack::replay(p, {2}), std::invalid_argument);
  BOOST_CHECK_THROW(backtrack::replay(p, {0, 0, 0}), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
