// Shards cover the tree exactly once.
#include <numeric>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(shards)

BOOST_AUTO_TEST_CASE(every_solution_is_in_one_shard) {
  for (const std::uint32_t height : {0U, 2U, 8U}) {
    const plain_tree<true> p{{height, height}};
    const recursion expected{p};
    for (const std::size_t parts : {2U, 7U, height < 8 ? 200U : 3U}) {
      std::uint64_t nodes = 0;
      std::vector<int> times(expected.solutions.size());
      std::optional<backtrack::path> first;
      for (std::size_t part = 0; part < parts; ++part) {
        const auto listed = list(p, {.shard = {part, parts}});
        auto place = expected.solutions.begin();
        for (const auto& s : listed.value) {  // in search order, too
          place = std::find(place, expected.solutions.end(), s);
          ++times.at(std::size_t(place++ - expected.solutions.begin()));
        }
        nodes += listed.stats.nodes;
        const options on_threads{.threads = 8, .shard = {part, parts}};
        BOOST_CHECK(list(p, on_threads).value == listed.value);
        BOOST_TEST(backtrack::count(p, on_threads).value == listed.value.size());
        const auto found = backtrack::first(p, on_threads);
        if (found.value && (!first || found.path < *first)) first = found.path;
      }
      BOOST_TEST(nodes == expected.nodes);
      BOOST_CHECK(times == std::vector(times.size(), 1));
      BOOST_CHECK(expected.paths.empty() ? !first : first == expected.paths.front());
    }
  }
}

template <backtrack::problem P>
std::vector<big_count> shard_counts(const P& p, std::size_t parts, options settings = {}) {
  std::vector<big_count> counts;
  for (settings.shard = {0, parts}; settings.shard.index < parts; ++settings.shard.index) {
    counts.push_back(backtrack::count(p, settings).value);
  }
  return counts;
}

big_count total(const std::vector<big_count>& counts) {
  return std::accumulate(counts.begin(), counts.end(), big_count{});
}

BOOST_AUTO_TEST_CASE(odd_shapes_add_up) {
  BOOST_TEST(total(shard_counts(full_tree{3, 0}, 4)) == 1);
  BOOST_TEST(total(shard_counts(full_tree{1, 5000}, 3)) == 1);
  BOOST_TEST(total(shard_counts(keyed_full_tree{{2, 70}}, 3)) == big_count{1} << 70);
  const plain_tree<true> p{{1, 8}};
  BOOST_TEST(total(shard_counts(p, 50, {.depth_limit = 5})) == recursion(p, 5).solutions.size());
  const auto wide = shard_counts(full_tree{100'000, 1}, 4);
  BOOST_TEST(total(wide) == 100'000);
  BOOST_TEST(std::ranges::max(wide) < 26'000);
}

BOOST_AUTO_TEST_CASE(the_cut_is_that_of_the_first_release) {
  // Job arrays may mix releases. These parts add up to the recursion's count.
  const plain_tree<> p{{1, 9}};
  const std::vector<big_count> released{1525, 1645, 1537};
  BOOST_TEST(total(released) == recursion{p}.solutions.size());
  BOOST_TEST(shard_counts(p, 3) == released, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
