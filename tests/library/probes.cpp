// The lanes under the questions that stop or prune. tests/differential has their answers.
#include <bit>
#include <cmath>
#include <stdexcept>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(probes)

using backtrack::detail::overrides;

/// The binary numbers of some length. Those from `least` on are solutions.
struct numbers {
  std::uint32_t least;
  std::uint32_t length = 16;

  struct state {
    std::uint32_t value, digits;
  };

  static state root() { return {}; }
  auto candidates(const state& s) const {
    return backtrack::bit_indices(s.digits < length ? 3U : 0U);
  }
  static bool feasible(const state& /*s*/, int /*digit*/) { return true; }
  static void apply(state& s, int digit) {
    s = {2 * s.value + static_cast<std::uint32_t>(digit), s.digits + 1};
  }
  bool is_solution(const state& s) const { return s.digits == length && s.value >= least; }
};

BOOST_AUTO_TEST_CASE(an_exception_counts_only_where_the_walker_goes) {
  struct failing : numbers {
    std::uint32_t mishap;

    bool feasible(const state& s, int /*digit*/) const {
      if (s.digits == 15 && s.value == mishap / 2) throw std::range_error{"mishap"};
      return true;
    }
  };
  const options in_lanes{.engine = engine::simd};
  overrides seen{.most_steps = 500};
  for (std::uint32_t least = 40'000; least < 60'000; least += 1234) {
    const overridden p{failing{{least}, least + 2}, &seen};
    BOOST_TEST(backtrack::first(p, in_lanes).value.value().value == least);
    BOOST_TEST(std::exchange(seen.nodes_in_lanes, 0) > 0U);
    BOOST_CHECK_THROW(backtrack::first(overridden{failing{{least}, least - 2}, &seen}, in_lanes),
                      std::range_error);
  }
}

BOOST_AUTO_TEST_CASE(a_nan_is_not_lost_in_the_lanes) {
  struct with_nan : numbers {
    static double at(const state& s) {
      return s.digits == 15 && s.value == 30'000 ? std::nan("") : 0;
    }
    static double cost(const state& /*s*/) { return 1; }
    static double lower_bound(const state& s) { return at(s); }
    static double fewest_moves(const state& s) { return at(s); }
  };
  overrides seen;
  const overridden p{with_nan{{65'000}}, &seen};
  const options in_lanes{.engine = engine::simd};
  BOOST_CHECK_THROW(backtrack::minimize(p, in_lanes, {.better_than = 0.5}), std::domain_error);
  BOOST_TEST(std::exchange(seen.nodes_in_lanes, 0) > 0U);
  BOOST_CHECK_THROW(backtrack::shortest(p, in_lanes), std::domain_error);
  BOOST_TEST(seen.nodes_in_lanes > 0U);
}

BOOST_AUTO_TEST_CASE(a_cost_that_is_no_number) {
  struct fewest_ones : numbers {
    static std::pair<int, std::string> cost(const state& s) {
      return {std::popcount(s.value), "b"};
    }
    static std::pair<int, std::string> lower_bound(const state& s) {
      return {std::popcount(s.value), "a"};
    }
  };
  overrides seen;
  const overridden p{fewest_ones{{0xf801}}, &seen};
  const auto best = backtrack::minimize(p, {.engine = engine::simd});
  BOOST_TEST(best.value.value().value == 0xf801U);
  BOOST_TEST(seen.nodes_in_lanes > 0U);
}

BOOST_AUTO_TEST_CASE(automatic_uses_the_lanes_only_in_a_long_search) {
  overrides seen;
  BOOST_TEST(backtrack::first(overridden{numbers{9000}, &seen}).value.value().value == 9000U);
  BOOST_TEST(seen.nodes_in_lanes == 0U);
  BOOST_TEST(!backtrack::first(overridden{numbers{~0U, 22}, &seen}).value);
  BOOST_TEST(seen.nodes_in_lanes > 0U);
}

BOOST_AUTO_TEST_CASE(shortest_needs_its_key) {
  struct keyed : numbers {
    static std::uint32_t key(const state& s) { return s.value << 5 | s.digits; }
  };
  BOOST_CHECK_THROW(backtrack::shortest(keyed{{1}}, {.engine = engine::simd}),
                    std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
