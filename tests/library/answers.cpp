// Each question gives the recursion's answer, on any number of threads.
#include <algorithm>
#include <map>
#include <set>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(answers)

BOOST_AUTO_TEST_CASE_TEMPLATE(lists_and_totals, P, tree_forms) {
  using state = backtrack::state_t<P>;
  using histogram = std::map<int, int>;
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    const P p{{seed, 6 + seed}};
    const recursion expected{p};
    std::int64_t total = 0;
    histogram costs;
    for (const state& s : expected.solutions) {
      total += p.cost(s);
      ++costs[p.cost(s)];
    }
    for (const int threads : thread_counts) {
      const options settings{.threads = threads};
      const auto listed = list(p, settings);
      BOOST_CHECK(listed.complete() && listed.value == expected.solutions);
      BOOST_TEST(listed.stats.nodes == expected.nodes);

      const auto counted = backtrack::count(p, settings);
      BOOST_TEST(counted.value == expected.solutions.size());
      BOOST_TEST(counted.stats.nodes == expected.nodes);
      BOOST_TEST(counted.stats.solutions == expected.solutions.size());
      BOOST_TEST(backtrack::sum(p, P::cost, settings).value == total);

      const auto add = [](histogram& seen, const state& s) { ++seen[P::cost(s)]; };
      const auto merge = [](histogram& into, histogram&& other) {
        for (const auto& [cost, times] : other) into[cost] += times;
      };
      BOOST_CHECK(backtrack::reduce(p, histogram{}, add, merge, settings).value == costs);
    }
  }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(first_and_optima, P, tree_forms) {
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    const P p{{seed, 6 + seed}};
    const recursion expected{p};
    BOOST_REQUIRE(!expected.solutions.empty());
    const auto is_solution_number = [&](const auto& found, std::size_t i) {
      return found.complete() && found.value == expected.solutions[i] &&
             found.path == expected.paths[i] && backtrack::replay(p, found.path) == found.value;
    };
    for (const int threads : thread_counts) {
      BOOST_CHECK(is_solution_number(backtrack::first(p, {.threads = threads}), 0));
      BOOST_CHECK(
          is_solution_number(backtrack::minimize(p, {.threads = threads}), expected.best(p, true)));
      BOOST_CHECK(is_solution_number(backtrack::maximize(p, {.threads = threads}),
                                     expected.best(p, false)));
    }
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
