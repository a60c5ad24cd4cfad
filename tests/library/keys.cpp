// A key changes the speed and never the answer.
#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(keys)

struct clashing_key {
  small_state state;
  bool operator==(const clashing_key&) const = default;
  friend std::size_t hash_value(const clashing_key& /*key*/) { return 7; }
};

struct constant_hash : plain_tree<> {
  static clashing_key key(const small_state& s) { return {s}; }
};

BOOST_AUTO_TEST_CASE(same_answers_with_a_constant_hash) {
  const constant_hash p{{{2, 11, 0xff}}};
  for (const int threads : thread_counts) {
    BOOST_TEST(backtrack::count(p, {.threads = threads}).value == recursion{p}.solutions.size());
  }
}

BOOST_AUTO_TEST_CASE(counts_are_exact_at_any_size) {
  for (const int threads : thread_counts) {
    for (const int height : {63, 64, 70, 127, 128, 5000}) {
      const auto counted = backtrack::count(keyed_full_tree{{2, height}}, {.threads = threads});
      BOOST_TEST(counted.value == big_count{1} << height);
      BOOST_TEST(counted.stats.solutions == (height == 63 ? 1ULL << 63 : ~0ULL));
    }
  }
}

/// Up 80 stairs by steps of 1 and 2. The key ignores the depth.
struct staircase {
  int goal;
  static int root() { return 0; }
  static auto candidates(int /*stair*/) { return std::array{1, 2}; }
  static bool feasible(int stair, int step) { return stair + step <= 80; }
  static void apply(int& stair, int step) { stair += step; }
  bool is_solution(int stair) const { return stair == goal; }
  static int key(int stair) { return stair; }
};

BOOST_AUTO_TEST_CASE(first_remembers_dead_ends) {
  const auto none = backtrack::first(staircase{-1}, {.node_limit = 1000});
  BOOST_CHECK(none.complete() && !none.value);
}

BOOST_AUTO_TEST_CASE(a_depth_limit_joins_the_key) {
  BOOST_TEST(backtrack::count(staircase{12}, {.depth_limit = 8}).value ==
             recursion(staircase{12}, 8).solutions.size());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
