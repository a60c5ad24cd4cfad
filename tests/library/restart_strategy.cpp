// `restarts` on problems that change their trees and learn. The differential test has it on fixed
// trees, with all the options.
#include <mutex>
#include <random>
#include <set>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(restart_strategy)

using backtrack::restarts;

/// The solutions are the leaves below one child of the root. Any other child has a huge subtree.
struct one_good_start : full_tree {
  int first_move = 0;

  void restart(std::uint64_t seed) {
    first_move = static_cast<int>(seed % static_cast<unsigned>(width));
  }
  auto candidates(const state& s) const {
    return ranges::views::iota(0, s.depth < height ? width : 0);
  }
  void apply(state& s, int move) const {
    s = {s.depth + 1,
         s.depth == 0 ? static_cast<std::uint64_t>((first_move + move) % width) : s.number};
  }
  bool is_solution(const state& s) const { return s.depth == height && s.number == 7; }
};

BOOST_AUTO_TEST_CASE(an_unlucky_start_does_not_sink_the_search) {
  const one_good_start p{{8, 30}};
  BOOST_CHECK(!backtrack::first(p, {.node_limit = 1'000'000}).value);
  const auto found = backtrack::first(p, restarts{1});
  BOOST_CHECK(found.complete() && found.value.value().number == 7 && found.path.empty());
  BOOST_TEST(backtrack::first(p, restarts{1}).stats.nodes == found.stats.nodes);
  std::set<std::uint64_t> sizes;
  for (std::uint64_t seed = 0; seed < 8; ++seed)
    sizes.insert(backtrack::first(p, restarts{seed}).stats.nodes);
  BOOST_TEST(sizes.size() > 1U);
}

BOOST_AUTO_TEST_CASE(tries_grow_until_one_exhausts_the_tree) {
  const one_good_start p{{4, 6}};
  const auto found = backtrack::first(p, restarts{});
  BOOST_CHECK(found.complete() && !found.value);
  BOOST_TEST(found.stats.nodes > recursion{p}.nodes);
}

/// What the copies of `self_watching` have seen.
struct observations {
  std::mutex mutex;
  std::set<std::uint64_t> seeds;
  std::size_t tries = 0;
  std::vector<std::uint64_t> costs_to_beat;
};

/// It fails if two threads share it, or if a try makes a move twice.
struct self_watching : full_tree {
  observations* seen;
  std::optional<std::thread::id> owner{};
  mutable std::set<std::tuple<int, std::uint64_t, int>> moves_made{};

  void restart(std::uint64_t seed) {
    owner = std::this_thread::get_id();
    moves_made.clear();
    const std::lock_guard lock{seen->mutex};
    seen->seeds.insert(seed);
    ++seen->tries;
  }
  void must_be_above(std::uint64_t cost) const {
    const std::lock_guard lock{seen->mutex};
    seen->costs_to_beat.push_back(cost);
  }
  void apply(state& s, int move) const {
    if (owner != std::this_thread::get_id() || !moves_made.emplace(s.depth, s.number, move).second)
      throw std::logic_error{"this problem can't learn"};
    full_tree::apply(s, move);
  }
};

BOOST_AUTO_TEST_CASE(each_thread_learns_in_its_own_copy) {
  observations seen;
  backtrack::detail::overrides forced{.force_threads = true, .most_steps = 7};
  const overridden p{self_watching{{2, 62}, &seen}, &forced};
  std::stop_source source;
  const auto stop_when_helped = [&](const backtrack::progress&) {
    const std::lock_guard lock{seen.mutex};
    if (seen.tries > 200) source.request_stop();
  };
  const auto best = backtrack::maximize(
      p, restarts{}, {.threads = 4, .stop = source.get_token(), .on_progress = stop_when_helped});
  BOOST_CHECK(best.why == outcome::stopped && best.value && p.moves_made.empty());
  BOOST_TEST(forced.slices_on_other_threads > 0U);
  BOOST_TEST(seen.seeds.size() == seen.tries);
}

BOOST_AUTO_TEST_CASE(each_improvement_ends_its_try) {
  observations seen;
  const auto best =
      backtrack::maximize(self_watching{{2, 3}, &seen}, restarts{}, {}, {.better_than = 3});
  BOOST_CHECK(best.complete() && best.value.value().number == 7 && best.bound == 7U);
  BOOST_CHECK(seen.costs_to_beat == (std::vector<std::uint64_t>{3, 4, 5, 6, 7}));
}

BOOST_AUTO_TEST_CASE(exceptions_pass_and_fixed_trees_are_refused) {
  struct failing : one_good_start {
    static void restart(std::uint64_t /*seed*/) { throw std::range_error{"mishap"}; }
  };
  BOOST_CHECK_THROW(backtrack::first(failing{{{2, 2}}}, restarts{}, {.threads = 2}),
                    std::range_error);
  const one_good_start p{{2, 2}};
  BOOST_CHECK_THROW(backtrack::first(p, restarts{}, {.shard = {0, 2}}), std::invalid_argument);
  BOOST_CHECK_THROW(backtrack::first(p, restarts{}, {.checkpoint = {"saved"}}),
                    std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
