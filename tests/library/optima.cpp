// Bounds, aims, and costs of every kind.
#include <tuple>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(optima)

/// A knapsack with all four bounds. A move takes a later item, and later items are worth less.
struct knapsack {
  static constexpr int items = 26;
  static constexpr bool extend_solutions = true;

  struct state {
    int next, weight, worth;
    bool operator==(const state&) const = default;
  };

  std::uint32_t seed;
  int sign;

  static int worth(int item) { return 4 + (items - item) / 4; }
  int weight(int item) const { return 3 + static_cast<int>(mix(seed, std::uint32_t(item)) % 9); }

  static state root() { return {}; }
  static auto candidates(const state& s) { return ranges::views::iota(s.next, items); }
  bool feasible(const state& s, int item) const { return s.weight + weight(item) <= 36; }
  void apply(state& s, int item) const {
    s = {item + 1, s.weight + weight(item), s.worth + worth(item)};
  }
  static bool is_solution(const state& /*s*/) { return true; }

  int cost(const state& s) const { return sign * s.worth; }
  static int upper_bound_from(const state& s, int item) {
    return s.worth + (36 - s.weight) / 3 * worth(item);
  }
  static int upper_bound(const state& s) { return upper_bound_from(s, s.next); }
  static double lower_bound_from(const state& s, int item) { return -upper_bound_from(s, item); }
  static double lower_bound(const state& s) { return -upper_bound(s); }
};

BOOST_AUTO_TEST_CASE(bounds_keep_the_first_of_tied_optima) {
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    const recursion expected{knapsack{seed, 1}};
    const backtrack::path& best = expected.paths[expected.best({seed, 1}, false)];
    for (const int threads : thread_counts) {
      backtrack::detail::overrides seen{.force_threads = true, .most_steps = 50};
      const overridden<knapsack> gains{{seed, 1}, &seen};
      const overridden<knapsack> losses{{seed, -1}, &seen};
      const auto highest = backtrack::maximize(gains, {.threads = threads});
      BOOST_TEST((seen.splits > 0 && seen.slices_on_other_threads > 0) == (threads > 1));
      BOOST_CHECK(highest.complete() && highest.path == best);
      BOOST_TEST(highest.stats.nodes < expected.nodes);
      BOOST_CHECK(backtrack::minimize(losses, {.threads = threads}).path == best);
      const auto any = backtrack::maximize(gains, {.threads = threads, .ordered = false});
      BOOST_TEST(any.value.value().worth == highest.value.value().worth);
    }
  }
}

BOOST_AUTO_TEST_CASE(aim_sets_a_bar_and_sees_improvements) {
  backtrack::detail::overrides forced{.force_threads = true, .most_steps = 50};
  const overridden<knapsack> p{{1, 1}, &forced};
  const int best = backtrack::maximize(p).value.value().worth;
  for (const int threads : thread_counts) {
    const auto unbeaten = backtrack::maximize(p, {.threads = threads}, {.better_than = best});
    BOOST_CHECK(unbeaten.complete() && !unbeaten.value);
    std::vector<int> seen{20};
    backtrack::maximize(
        p, {.threads = threads},
        {.better_than = 20, .on_better = [&](const auto& s) { seen.push_back(s.worth); }});
    BOOST_CHECK(std::ranges::adjacent_find(seen, std::greater_equal{}) == seen.end());
    BOOST_TEST(seen.back() == best);
  }
  BOOST_TEST(forced.slices_on_other_threads > 0U);
}

BOOST_AUTO_TEST_CASE(cut_short_it_returns_the_best_so_far) {
  const auto best = backtrack::maximize(full_tree{2, 10}, {.node_limit = 12});
  BOOST_CHECK(best.why == outcome::node_limit && !best.complete());
  BOOST_TEST(best.value.value().number == 1U);
}

BOOST_AUTO_TEST_CASE(a_depth_limit_that_hides_nothing_better_is_no_limit) {
  backtrack::detail::overrides none;
  const overridden<knapsack> p{{1, -1}, &none};
  BOOST_CHECK(backtrack::minimize(p, {.depth_limit = 2}).why == outcome::depth_limit);
  struct shallow_best : plain_tree<true> {
    static int cost(const small_state& s) { return int(s.depth); }
    static int lower_bound(const small_state& s) { return int(s.depth); }
  };
  BOOST_CHECK(backtrack::minimize(shallow_best{{{1, 8}}}, {.depth_limit = 5}).complete());
}

struct odd_costs : full_tree {
  /// Neither part could be negated.
  static std::tuple<int, std::string, double> cost(const state& s) {
    return {s.number % 7 == 3 ? std::numeric_limits<int>::min() : 0,
            s.number % 2 == 0 ? "even" : "odd", -0.5 * double(s.number)};
  }
};

BOOST_AUTO_TEST_CASE(costs_need_only_less_than) {
  BOOST_TEST(backtrack::minimize(odd_costs{{2, 6}}).value.value().number == 52U);
  BOOST_TEST(backtrack::maximize(odd_costs{{2, 6}}).value.value().number == 1U);
}

BOOST_AUTO_TEST_CASE(numbers_of_different_types_compare_exactly) {
  using backtrack::detail::is_less;
  const auto rising = [](auto a, auto b) { return is_less(a, b) && !is_less(b, a); };
  const auto equal = [](auto a, auto b) { return !is_less(a, b) && !is_less(b, a); };
  constexpr auto most = std::numeric_limits<std::int64_t>::max();
  constexpr double infinity = std::numeric_limits<double>::infinity();
  BOOST_TEST(rising(-1, 0U));
  BOOST_TEST(rising(-1, ~std::uint64_t{0}));
  BOOST_TEST(rising(-2, std::int64_t{-1}));
  BOOST_TEST(rising(0x1p24F, (1 << 24) + 1));
  BOOST_TEST(rising(0x1p62, (std::int64_t{1} << 62) + 1));
  BOOST_TEST(rising(most, 0x1p63));
  BOOST_TEST(rising(~std::uint64_t{0}, 0x1p64F));
  BOOST_TEST(rising(-infinity, -most));
  BOOST_TEST(rising(most, infinity));
  BOOST_TEST(rising(-0.5, 0U));
  BOOST_TEST(equal(-most - 1, -0x1p63));
  BOOST_TEST(equal(3U, 3.0F));
  BOOST_TEST(rising(std::tuple{1U, -1}, std::tuple{1, 0U}));
  BOOST_TEST(equal(std::tuple{1U, 2.0}, std::tuple{1, 2}));
  using std::chrono::duration;
  BOOST_TEST(rising(duration<int>{-1}, duration<unsigned>{0}));
  BOOST_TEST(rising(duration<float>{0x1p24F}, duration<int>{(1 << 24) + 1}));
  BOOST_TEST(rising(duration<int>{-1}, duration<std::uint64_t, std::milli>{0}));
  BOOST_TEST(equal(duration<float>{1.5F}, std::chrono::milliseconds{1500}));
}

/// One of its members gives a NaN.
struct spoilt : full_tree {
  std::string faulty;

  double unless(const char* member, double value) const {
    return faulty == member ? std::nan("") : value;
  }
  std::pair<int, double> cost(const state& /*s*/) const { return {0, unless("cost", 1)}; }
  std::pair<int, double> lower_bound(const state& /*s*/) const {
    return {0, unless("lower_bound", 0)};
  }
  std::pair<int, double> lower_bound_from(const state& /*s*/, int /*move*/) const {
    return {0, unless("lower_bound_from", 0)};
  }
};

BOOST_AUTO_TEST_CASE(a_nan_is_refused_by_the_name_of_its_member) {
  for (const std::string member : {"cost", "lower_bound", "lower_bound_from"}) {
    const spoilt p{{2, 3}, member};
    BOOST_CHECK_EXCEPTION(backtrack::minimize(p), std::domain_error, [&](const auto& error) {
      return std::string{error.what()}.find('`' + member + '`') != std::string::npos;
    });
    BOOST_TEST(backtrack::verify(p).at(0).message == member + " returns a NaN");
  }
  BOOST_CHECK_THROW(
      backtrack::minimize(spoilt{{2, 3}, ""}, {}, {.better_than = {{0, std::nan("")}}}),
      std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_long_run_of_improvements_stays_linear) {
  struct longest : full_tree {
    enum { extend_solutions = 1 };
    auto candidates(const state& s) const {
      return ranges::views::iota(0, s.depth < height ? 1 : 0);
    }
    static bool is_solution(const state& /*s*/) { return true; }
    static int cost(const state& s) { return s.depth; }
  };
  BOOST_TEST(backtrack::maximize(longest{{1, 500'000}}).path.size() == 500'000U);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
