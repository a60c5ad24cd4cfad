// `count_by` and `count_by_depth`, with groups and counts that the differential test doesn't draw.
#include <map>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(tables)

/// The subsets of `size` things. A move adds a later one, so a subset's depth is its size.
struct subsets {
  int size;

  static constexpr bool extend_solutions = true;

  static int root() { return 0; }
  auto candidates(int next) const { return ranges::views::iota(next, size); }
  static bool feasible(int /*next*/, int /*thing*/) { return true; }
  static void apply(int& next, int thing) { next = thing + 1; }
  static bool is_solution(int /*next*/) { return true; }
  static int key(int next) { return next; }
};

BOOST_AUTO_TEST_CASE(counts_by_depth_are_exact_at_any_size) {
  const scratch_folder folder;
  for (const int size : {0, 63, 64, 68, 150}) {
    std::vector<big_count> binomials{1};
    for (int k = 1; k <= size; ++k) binomials.push_back(binomials.back() * (size - k + 1) / k);
    BOOST_CHECK(backtrack::count_by_depth(subsets{size}, {.threads = 2}).value == binomials);
    const backtrack::checkpoint saving = folder.saving(std::to_string(size));
    backtrack::count_by_depth(subsets{size}, {.node_limit = size * size / 3, .checkpoint = saving});
    BOOST_CHECK(backtrack::count_by_depth(subsets{size}, {.checkpoint = saving}).value ==
                binomials);
  }
  BOOST_TEST(backtrack::count_by_depth(full_tree{0, 3}).value.empty());
}

BOOST_AUTO_TEST_CASE(groups_of_any_ordered_type) {
  const full_tree p{2, 4};
  const auto name = [](const full_tree::state& s) {
    return std::string{s.number < 3 ? "low" : "high"};
  };
  BOOST_CHECK(backtrack::count_by(p, name).value ==
              (std::map<std::string, big_count>{{"high", 13}, {"low", 3}}));
  BOOST_CHECK_THROW(backtrack::count_by(p, name, {.checkpoint = {"unused"}}),
                    std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(extreme_groups_and_weights_survive_a_checkpoint) {
  const scratch_folder folder;
  using limits = std::numeric_limits<std::int64_t>;
  const auto group = [](const full_tree::state& s) {
    return s.number < 8 ? limits::min() : limits::max();
  };
  const auto weight = [](const full_tree::state& s) {
    return s.number < 8 ? -(big_count{1} << 200) : big_count{0};
  };
  const std::map<std::int64_t, big_count> expected{{limits::min(), -(big_count{1} << 203)},
                                                   {limits::max(), 0}};
  for (int run = 0; run < 2; ++run)
    BOOST_CHECK(backtrack::count_by(full_tree{2, 4}, group, weight, {.checkpoint = folder.saving()})
                    .value == expected);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
