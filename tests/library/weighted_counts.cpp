// `weighted_count`, with weights of several types.
#include <limits>
#include <string>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(weighted_counts)

/// Steps of 1, 2 and 3 up to a height. The last kind leads to a dead end.
struct stairs {
  int height;

  static int root() { return 0; }
  static auto candidates(int /*stair*/) { return backtrack::integers(1, 4); }
  bool feasible(int stair, int step) const { return stair >= 0 && stair + step <= height; }
  static void apply(int& stair, int step) { stair = step == 3 ? -1 : stair + step; }
  bool is_solution(int stair) const { return stair == height; }
  static int key(int stair) { return stair; }
};

BOOST_AUTO_TEST_CASE(
    integers_do_not_overflow) {  // x(n) = x(n - 1) + 2 x(n - 2) gives Jacobsthal's numbers
  const auto counted = backtrack::weighted_count(stairs{200}, [](int step) { return step; },
                                                 {.threads = backtrack::all_cores});
  BOOST_TEST(counted.value == ((backtrack::big_count{1} << 201) + 1) / 3);
  BOOST_TEST(counted.stats.nodes < 1000U);
}

BOOST_AUTO_TEST_CASE(negative_and_large_integers) {
  for (const std::int64_t two : {std::int64_t{-3}, INT64_MIN, INT64_MAX}) {
    const auto weight = [two](int step) { return step == 2 ? two : 1; };
    backtrack::big_count before = 0;
    backtrack::big_count total = 1;
    for (int height = 1; height < 30; ++height) {
      before = std::exchange(total, total + two * before);
      BOOST_REQUIRE(backtrack::weighted_count(stairs{height}, weight).value == total);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_child_without_solutions_adds_nothing) {
  const auto chance = [](int step) {
    return step == 3 ? std::numeric_limits<double>::infinity() : 0.5;
  };
  BOOST_TEST(backtrack::weighted_count(stairs{10}, chance).value == 683.0 / 1024);
}

/// Neither + nor * commutes, so the answer shows the order of both.
struct words {
  explicit words(int number) : all(number == 0 ? 0 : 1) {}
  friend words operator+(words a, const words& b) {
    a.all.insert(a.all.end(), b.all.begin(), b.all.end());
    return a;
  }
  friend words operator*(const words& a, words b) {
    for (std::string& each : b.all) each.insert(0, a.all.at(0));
    return b;
  }
  std::vector<std::string> all;
};

BOOST_AUTO_TEST_CASE(products_follow_the_path_and_sums_the_search_order) {
  const auto letter = [](int step) {
    words made{1};
    made.all[0] = std::to_string(step);
    return made;
  };
  BOOST_TEST((backtrack::weighted_count(stairs{4}, letter).value.all ==
              std::vector<std::string>{"1111", "112", "121", "211", "22"}));
}

struct modular {
  explicit modular(std::uint64_t number) : value{number % 1'000'000'007} {}
  modular operator+(modular other) const { return modular{value + other.value}; }
  modular operator*(modular other) const { return modular{value * other.value}; }
  std::uint64_t value;
};

BOOST_AUTO_TEST_CASE(a_chain_a_million_deep) {
  modular before{0};
  modular fibonacci{1};
  for (int i = 0; i < 1'000'000; ++i) before = std::exchange(fibonacci, fibonacci + before);
  const auto one = [](int /*step*/) { return modular{1}; };
  const auto counted = backtrack::weighted_count(stairs{1'000'000}, one);
  BOOST_TEST((counted.complete() && counted.value.value == fibonacci.value &&
              counted.stats.nodes < 4'000'000));
  BOOST_CHECK_THROW(backtrack::weighted_count(stairs{1}, one, {.solution_limit = 1}),
                    std::invalid_argument);
  BOOST_CHECK_THROW(backtrack::weighted_count(stairs{1}, one, {.checkpoint = {"unused"}}),
                    std::invalid_argument);
  BOOST_CHECK_THROW(backtrack::weighted_count(stairs{1}, one, {.shard = {0, 2}}),
                    std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
