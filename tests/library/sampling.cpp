// Samples, estimates and progress.
#include <backtrack/detail/progress/complement.hpp>
#include <backtrack/detail/progress/tree_size_estimator.hpp>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(sampling)

/// The root's first child holds all but a tenth of the leaves, and so on down.
struct lopsided {
  std::uint64_t leaves;

  struct state {
    std::uint64_t first, count;
    bool operator==(const state&) const = default;
  };

  state root() const { return {0, leaves}; }
  static auto candidates(const state& /*s*/) { return ranges::views::iota(0, 2); }
  static bool feasible(const state& /*s*/, int /*side*/) { return true; }
  static void apply(state& s, int side) {
    const std::uint64_t light = s.count / 10 + 1 - (s.count == 1 ? 1 : 0);
    s = side == 0 ? state{s.first, s.count - light} : state{s.first + s.count - light, light};
  }
  static bool is_solution(const state& s) { return s.count == 1; }
};

struct keyed_lopsided : lopsided {
  static std::uint64_t key(const state& s) { return s.count; }
};

BOOST_AUTO_TEST_CASE(draws_are_uniform_on_a_lopsided_tree) {
  const auto drawn = backtrack::sample(lopsided{101}, 50'500, 2024);
  std::vector<double> times(101);
  for (const auto& s : drawn.value) ++times.at(s.first);
  double chi_square = 0;
  for (const double seen : times) chi_square += (seen - 500) * (seen - 500) / 500;
  // With 100 degrees of freedom the mean is 100 and the deviation 14.1.
  BOOST_TEST(chi_square < 150);
  BOOST_TEST(chi_square > 58);
  BOOST_CHECK(!std::ranges::is_sorted(drawn.value, {}, &lopsided::state::first));
}

BOOST_AUTO_TEST_CASE(draws_depend_only_on_problem_and_seed) {
  const auto expected = backtrack::sample(lopsided{200'000}, 50, 7).value;
  BOOST_TEST(expected.size() == 50U);
  BOOST_CHECK(backtrack::sample(lopsided{200'000}, 50, 8).value != expected);
  for (const int threads : thread_counts) {
    BOOST_CHECK(
        backtrack::sample(lopsided{200'000}, 50, 7, {.threads = threads, .ordered = false}).value ==
        expected);
    for (const std::size_t memory : {1U << 30, 40'000U}) {
      BOOST_CHECK(backtrack::sample(keyed_lopsided{{200'000}}, 50, 7,
                                    {.threads = threads, .memory_limit = memory})
                      .value == expected);
    }
  }
  const keyed_tree<true> extending{{{1, 9, 0x3f}}};
  BOOST_CHECK(backtrack::sample(extending, 40, 1).value ==
              backtrack::sample(plain_tree<true>{extending.form}, 40, 1).value);
}

BOOST_AUTO_TEST_CASE(a_key_makes_huge_trees_quick) {
  const auto drawn = backtrack::sample(keyed_full_tree{{2, 70}}, 400, 3, {.node_limit = 100'000});
  BOOST_TEST_REQUIRE(drawn.value.size() == 400U);
  for (const int bit : {0, 31, 63}) {
    const auto set = std::ranges::count_if(
        drawn.value, [&](const auto& s) { return (s.number >> bit & 1) != 0; });
    BOOST_TEST(std::abs(set - 200) < 40);
  }
}

BOOST_AUTO_TEST_CASE(a_long_fetch_after_a_huge_count) {
  // The fetch outlasts the first millisecond, and the total needs the heap.
  const auto drawn = backtrack::sample(keyed_full_tree{{2, 300}}, 300, 3);
  BOOST_CHECK(drawn.complete() && drawn.value.size() == 300);
}

BOOST_AUTO_TEST_CASE(limits_cover_the_drawing_of_ranks) {
  // The tree is one node. So once it has been counted, only the drawing can see the stop.
  std::stop_source source;
  int visits = 0;
  const watched_tree p{{2, 0}, [&](call which) {
                         if (which == call::is_solution && ++visits == 1) source.request_stop();
                       }};
  const auto stopped = backtrack::sample(p, 10'000'000, 0, {.stop = source.get_token()});
  BOOST_CHECK(stopped.why == outcome::stopped && stopped.value.empty() && visits == 1);
  const auto late =
      backtrack::sample(full_tree{2, 3}, 10'000'000, 0, {.time_limit = seconds{0.02}});
  BOOST_CHECK(late.why == outcome::time_limit && late.value.empty());
}

BOOST_AUTO_TEST_CASE(no_sample_without_the_whole_count) {
  BOOST_CHECK(backtrack::sample(full_tree{0, 3}, 5, 0).value.empty());
  for (const std::uint64_t nodes : {100U, 2048U}) {  // in the count, and after it
    const auto cut = backtrack::sample(full_tree{2, 10}, 5, 0, {.node_limit = nodes});
    BOOST_CHECK(cut.value.empty() && cut.why == outcome::node_limit && cut.stats.nodes <= nodes);
  }
}

BOOST_AUTO_TEST_CASE(estimates_are_exact_on_a_full_tree) {
  const auto size = backtrack::estimate(full_tree{3, 4}, 10, 0);
  BOOST_TEST(size.nodes == 121);
  BOOST_TEST(size.solutions == 81);
  BOOST_TEST(size.nodes_error == 0);
  BOOST_CHECK(std::isinf(backtrack::estimate(full_tree{2, 5000}, 1, 0).nodes));
  BOOST_CHECK_THROW(backtrack::estimate(full_tree{3, 4}, 0, 0), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(estimates_lie_within_their_errors, P, tree_forms) {
  const P p{{5, 7}};
  const recursion expected{p};
  const auto size = backtrack::estimate(p, 20'000, 1);
  BOOST_TEST(std::abs(size.nodes - double(expected.nodes)) < 4 * size.nodes_error);
  BOOST_TEST(std::abs(size.solutions - double(expected.solutions.size())) <
             4 * size.solutions_error);
  BOOST_TEST(size.nodes_error < size.nodes / 20);
}

/// Of the root's 200 children, all but number 150 end after two more levels.
struct one_heavy_branch : full_tree {
  auto candidates(const state& s) const {
    const bool heavy = s.number >> (s.depth > 0 ? s.depth - 1 : 0) == 150;
    return ranges::views::iota(0, s.depth == 0 ? 200 : heavy || s.depth < 3 ? 2 : 0);
  }
};

BOOST_AUTO_TEST_CASE(the_estimator_finds_the_heavy_branch_wherever_the_search_stands) {
  namespace detail = backtrack::detail;
  const one_heavy_branch p{{2, 30}};
  detail::problem_cursor cursor{p};
  detail::tree_size_estimator meter{cursor, detail::open_end};
  const auto share = [&](const std::vector<detail::piece>& pieces) {
    return meter.measure(pieces, 1024, detail::clock::time_point::max()).value() / (1 << 30);
  };
  const std::vector<detail::piece> open{{{150, 1, 1}, 0}, {{150, 0, 1, 1}, 2}};
  BOOST_TEST(share({{}}) == 1.0, boost::test_tools::tolerance(0.01));
  BOOST_TEST(share(open) == 0.375, boost::test_tools::tolerance(0.01));
  BOOST_TEST(share(complement(open)) == 0.625, boost::test_tools::tolerance(0.01));
}

BOOST_AUTO_TEST_CASE(the_fraction_keeps_rising) {
  for (const int threads : {1, 2}) {
    std::vector<backtrack::progress> seen;
    std::stop_source source;
    const auto watch = [&](const backtrack::progress& now) {
      if (now.fraction) seen.push_back(now);
      if (seen.size() == 4) source.request_stop();
    };
    backtrack::count(lopsided{10'000'000'000},
                     {.threads = threads, .stop = source.get_token(), .on_progress = watch});
    BOOST_TEST_REQUIRE(seen.size() == 4U);
    for (std::size_t i = 1; i < seen.size(); ++i) {
      BOOST_TEST(seen[i].nodes > seen[i - 1].nodes);
      BOOST_TEST(seen[i].fraction.value() > seen[i - 1].fraction.value());
      BOOST_CHECK(seen[i].fraction < 1 && seen[i].remaining);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
