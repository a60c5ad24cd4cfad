// Counting by layers, and its giving way to the walker.
#include <numeric>

#include "../../examples/grid_paths/grid_paths.hpp"
#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(layers)

using backtrack::detail::overrides;

/// Words of `length` letters from 0 to `letters` - 1, by the remainder of their sum. Those with
/// the remainder 0 are solutions.
struct remainders {
  overrides* taken;
  int length;
  int letters = 2;
  int modulus = 1;

  struct state {
    int depth, remainder;
  };

  static state root() { return {}; }
  auto candidates(state s) const { return backtrack::integers(0, s.depth < length ? letters : 0); }
  static bool feasible(state /*s*/, int /*letter*/) { return true; }
  void apply(state& s, int letter) const { s = {s.depth + 1, (s.remainder + letter) % modulus}; }
  bool is_solution(state s) const { return s.depth == length && s.remainder == 0; }
  static std::pair<int, int> key(state s) { return {s.depth, s.remainder}; }
  overrides* backtrack_overrides() const { return taken; }

  /// By a table for each length in turn.
  big_count expected(const std::function<big_count(int)>& weight = [](int) { return 1; }) const {
    std::vector<big_count> totals(static_cast<std::size_t>(modulus));
    totals[0] = 1;
    for (int depth = 0; depth < length; ++depth) {
      std::vector<big_count> next(totals.size());
      for (std::size_t from = 0; from < totals.size(); ++from) {
        for (int letter = 0; letter < letters; ++letter)
          next[(from + std::size_t(letter)) % totals.size()] += totals[from] * weight(letter);
      }
      totals = std::move(next);
    }
    return totals[0];
  }
};

struct watched_paths : grid_paths {
  overrides* taken;
  overrides* backtrack_overrides() const { return taken; }
};

/// Term 10 of A007764 in the On-Line Encyclopedia of Integer Sequences.
const big_count paths_of_10{"41044208702632496804"};

BOOST_AUTO_TEST_CASE(totals_widen_across_each_word) {
  for (const int length : {61, 62, 63, 64, 65, 126, 127, 128, 129, 250}) {
    overrides taken{.force_layers = true};
    const auto counted = backtrack::count(remainders{&taken, length});
    BOOST_TEST((taken.answered_by_layers && counted.value == big_count{1} << length), length);
    BOOST_TEST(counted.stats.solutions == (length < 64 ? 1ULL << length : ~0ULL));
  }
}

BOOST_AUTO_TEST_CASE(totals_of_different_widths_meet_on_any_threads) {
  for (const int threads : thread_counts) {
    overrides taken{.force_layers = true};
    const remainders p{&taken, 150, 3, 101};
    BOOST_TEST(backtrack::count(p, {.threads = threads}).value == p.expected());
    BOOST_TEST((taken.answered_by_layers && (taken.shared_layers > 0) == (threads > 1)));
  }
}

BOOST_AUTO_TEST_CASE(weights_may_be_negative_or_fill_a_word) {
  const auto check = []<std::integral Weight>(std::array<Weight, 3> weights) {
    const auto weight = [&](int letter) { return weights.at(std::size_t(letter)); };
    overrides taken{.force_layers = true};
    const remainders p{&taken, 30, 3, 7};
    const auto counted = backtrack::weighted_count(p, weight);
    BOOST_TEST((taken.answered_by_layers && counted.value == p.expected(weight)), weights[0]);
    BOOST_TEST(counted.stats.solutions == p.expected());
  };
  for (const std::int64_t first : {INT64_MIN, std::int64_t{-3}, std::int64_t{0}, INT64_MAX})
    check(std::array<std::int64_t, 3>{first, -1, INT64_MAX - 1});
  check(std::array<std::int64_t, 3>{1, -2, 1});
  check(std::array<std::uint64_t, 3>{UINT64_MAX, 1, UINT64_MAX / 2 + 1});
}

BOOST_AUTO_TEST_CASE(the_plain_call_uses_them) {
  for (const int threads : {1, 2}) {
    overrides taken;
    const auto counted = backtrack::count(watched_paths{{10}, &taken}, {.threads = threads});
    BOOST_TEST((counted.value == paths_of_10 && taken.answered_by_layers));
  }
}

/// Lists of 7 different things out of 18.
struct arrangements {
  overrides* taken;

  static unsigned root() { return 0; }
  static auto candidates(unsigned used) { return backtrack::bits(0x3ffff & ~used); }
  static bool feasible(unsigned /*used*/, unsigned /*thing*/) { return true; }
  static void apply(unsigned& used, unsigned thing) { used |= thing; }
  static bool is_solution(unsigned used) { return std::popcount(used) == 7; }
  static unsigned key(unsigned used) { return used; }
  overrides* backtrack_overrides() const { return taken; }
};

BOOST_AUTO_TEST_CASE(a_layer_that_does_not_fit_is_split) {
  overrides taken;
  const auto counted = backtrack::count(arrangements{&taken}, {.memory_limit = 400'000});
  BOOST_TEST(counted.value == 18 * 17 * 16 * 15 * 14 * 13 * 12);
  BOOST_TEST((taken.answered_by_layers && taken.splits_of_layers > 0));
}

BOOST_AUTO_TEST_CASE(count_by_depth_has_a_total_for_each_layer) {
  overrides taken;
  const auto counted = backtrack::count_by_depth(watched_paths{{10}, &taken});
  std::vector<big_count> expected(100);
  expected.push_back(paths_of_10);
  BOOST_CHECK(taken.answered_by_layers && counted.value == expected);
}

BOOST_AUTO_TEST_CASE(they_keep_to_the_limits) {
  overrides taken;
  const watched_paths p{{16}, &taken};
  const auto counted = backtrack::count(p, {.threads = 2, .node_limit = 300'000});
  BOOST_CHECK(counted.why == outcome::node_limit && counted.stats.nodes == 300'000);
  BOOST_TEST(std::exchange(taken.nodes_in_layers, 0) > 200'000U);

  std::stop_source source;
  const auto stopped = backtrack::count(
      p, {.stop = source.get_token(), .on_progress = [&](const auto&) { source.request_stop(); }});
  BOOST_CHECK(stopped.why == outcome::stopped && !taken.answered_by_layers);
  BOOST_CHECK(backtrack::count(p, {.time_limit = seconds{0.02}}).why == outcome::time_limit);
}

/// The ways to reach `goal` by steps of 1 to 9, in which each key is at very many depths.
struct steps {
  overrides* taken;
  int goal;

  static int root() { return 0; }
  static auto candidates(int /*at*/) { return backtrack::integers(1, 10); }
  bool feasible(int at, int step) const { return at + step <= goal; }
  static void apply(int& at, int step) { at += step; }
  bool is_solution(int at) const { return at == goal; }
  static int key(int at) { return at; }
  overrides* backtrack_overrides() const { return taken; }
};

BOOST_AUTO_TEST_CASE(they_give_way_where_keys_recur_or_candidates_are_very_many) {
  std::vector<big_count> ways{1};
  for (std::size_t to = 1; to <= 1000; ++to)
    ways.push_back(
        std::accumulate(ways.end() - std::min(std::ssize(ways), 9L), ways.end(), big_count{}));
  overrides taken{.force_layers = true};
  BOOST_TEST(backtrack::count(steps{&taken, 1000}).value == ways.back());
  BOOST_TEST((!taken.answered_by_layers && std::exchange(taken.nodes_in_layers, 0) > 0));

  BOOST_TEST(backtrack::count(remainders{&taken, 2, 70'000}).value == 70'000LL * 70'000);
  BOOST_TEST((!taken.answered_by_layers && taken.nodes_in_layers > 0));
}

struct clashing_remainders : remainders {
  struct same_hash {
    std::pair<int, int> value;
    bool operator==(const same_hash&) const = default;
    friend std::size_t hash_value(const same_hash& /*key*/) { return 7; }
  };
  static same_hash key(state s) { return {remainders::key(s)}; }
};

BOOST_AUTO_TEST_CASE(more_keys_with_one_hash_than_the_window_holds) {
  overrides taken{.force_layers = true};
  const clashing_remainders p{{&taken, 2, 90, 80}};
  const auto counted = backtrack::count(p, {.depth_limit = 2});  // or the keys would seem to recur
  BOOST_TEST((counted.value == p.expected() && taken.answered_by_layers));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
