// The lanes give the recursion's totals in each form, on each instruction set of this machine.
#include <atomic>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(lanes)

namespace detail = backtrack::detail;

using mask_forms = boost::mp11::mp_list<mask_tree<std::uint32_t, std::uint32_t, false>,
                                        mask_tree<std::uint16_t, std::uint16_t, true, true>,
                                        mask_tree<std::uint64_t, std::uint64_t, true>,
                                        mask_tree<std::uint8_t, detail::uint128, true>>;

std::vector<detail::lane_choice> lane_choices() {
  using enum detail::instruction_set;
  std::vector<detail::lane_choice> all;
  for (const auto set : {portable, avx2, avx512}) {
    if (set > detail::best_instruction_set()) break;
    for (const auto form : {detail::gait::fused, detail::gait::staged})
      all.push_back({set, form, form});
  }
  return all;
}

BOOST_AUTO_TEST_CASE_TEMPLATE(sums_in_every_form, P, mask_forms) {
  const auto weight = [](const auto& s) { return std::int64_t(s.trail % 1000) - 300; };
  for (std::uint32_t seed = 0; seed < 5; ++seed) {
    const P p{{seed, 2 + 2 * seed}};
    const recursion expected{p};
    std::int64_t total = 0;
    for (const auto& s : expected.solutions) total += weight(s);
    for (const detail::lane_choice choice : lane_choices()) {
      for (const int threads : thread_counts) {
        const auto summed =
            detail::add_up(p, weight, {.threads = threads, .engine = engine::simd}, {}, choice);
        BOOST_TEST(summed.value == total);
        BOOST_TEST(summed.stats.nodes == expected.nodes);
        BOOST_TEST(summed.stats.solutions == expected.solutions.size());
      }
    }
  }
}

using usual_masks = boost::mp11::mp_front<mask_forms>;

BOOST_AUTO_TEST_CASE(counts_on_every_engine) {
  const usual_masks p{{3, 12}};
  const recursion expected{p};
  for (const engine used : {engine::automatic, engine::scalar, engine::simd}) {
    for (const int threads : thread_counts) {
      const auto counted = backtrack::count(p, {.threads = threads, .engine = used});
      BOOST_TEST(counted.value == expected.solutions.size());
      BOOST_TEST(counted.stats.nodes == expected.nodes);
      BOOST_CHECK(used == engine::automatic || counted.stats.used == used);
      BOOST_CHECK(used == engine::simd ||
                  list(p, {.threads = threads, .engine = used}).value == expected.solutions);
    }
  }
}

BOOST_AUTO_TEST_CASE(limits_hold_in_the_lanes) {
  const usual_masks p{{3, 10}};
  const recursion expected{p};
  for (const int threads : thread_counts) {
    const std::uint64_t half = expected.solutions.size() / 2;
    BOOST_TEST(
        backtrack::count(p, {.threads = threads, .solution_limit = half, .engine = engine::simd})
            .value == half);
    const auto cut = backtrack::count(
        p, {.threads = threads, .node_limit = expected.nodes - 1, .engine = engine::simd});
    BOOST_CHECK(cut.why == outcome::node_limit && cut.stats.nodes == expected.nodes - 1);
    const auto shallow =
        backtrack::count(p, {.threads = threads, .depth_limit = 7, .engine = engine::simd});
    BOOST_CHECK(shallow.why == outcome::depth_limit &&
                shallow.value == recursion(p, 7).solutions.size());
    BOOST_TEST(
        backtrack::count(p, {.threads = threads, .memory_limit = 20'000, .engine = engine::simd})
            .value == expected.solutions.size());
  }
}

/// Each node has a leaf and a longer comb below it, so subtrees never get small. It counts the
/// calls that the recursion would not make.
struct comb {
  std::uint32_t length;
  std::atomic<int>* strays;

  struct state {
    std::uint32_t depth, leaf;
  };

  static state root() { return {}; }
  auto candidates(const state& s) const {
    if (s.leaf != 0) ++*strays;
    return backtrack::bits(s.depth < length ? 7U : 0U);
  }
  static bool feasible(const state& /*s*/, std::uint32_t move) { return move != 4; }
  void apply(state& s, std::uint32_t move) const {
    if (move != 1 && move != 2) ++*strays;
    s = {s.depth + 1, move - 1};
  }
  static bool is_solution(const state& s) { return s.leaf != 0; }
};

BOOST_AUTO_TEST_CASE(deep_trees_and_no_stray_calls) {
  std::atomic<int> strays = 0;
  for (const detail::lane_choice choice : lane_choices()) {
    const options settings{.threads = 2, .engine = engine::simd};
    BOOST_TEST(
        detail::add_up(comb{200'000, &strays}, detail::each_once{}, settings, {}, choice).value ==
        200'000);
  }
  BOOST_TEST(strays == 0);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
