// `shortest` where moves run in cycles, against breadth-first search, and `moves`.
#include <map>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(shortest)

/// Fill, empty or pour either of two jugs, until one holds `wanted`.
struct jugs {
  using state = std::array<int, 2>;

  state sizes;
  int wanted;

  static state root() { return {}; }
  static auto candidates(const state& /*s*/) { return ranges::views::iota(0, 6); }
  static bool feasible(const state& /*s*/, int /*move*/) { return true; }
  void apply(state& s, int move) const {
    const auto jug = std::size_t(move % 2);
    const int poured = std::min(s[jug], sizes[1 - jug] - s[1 - jug]);
    if (move >= 4) s[1 - jug] += poured;
    s[jug] = move >= 4 ? s[jug] - poured : move >= 2 ? 0 : sizes[jug];
  }
  bool is_solution(const state& s) const { return s[0] == wanted || s[1] == wanted; }
  static state key(const state& s) { return s; }
};

/// Breadth first meets each state by its first shortest path.
std::optional<backtrack::path> breadth_first(const jugs& p) {
  std::vector<jugs::state> queue{p.root()};
  std::map<jugs::state, backtrack::path> paths{{p.root(), {}}};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (p.is_solution(queue[next])) return paths[queue[next]];
    for (const int move : p.candidates(queue[next])) {
      jugs::state child = queue[next];
      p.apply(child, move);
      if (!paths.emplace(child, paths[queue[next]]).second) continue;
      paths[child].push_back(std::size_t(move));
      queue.push_back(child);
    }
  }
  return std::nullopt;
}

BOOST_AUTO_TEST_CASE(with_a_key_moves_may_run_in_cycles) {
  for (const jugs::state sizes : {jugs::state{3, 5}, jugs::state{6, 10}, jugs::state{37, 51}}) {
    for (int wanted = 0; wanted <= sizes[1] + 1; ++wanted) {
      const jugs p{sizes, wanted};
      const auto found = backtrack::shortest(p, {.threads = 2});
      BOOST_CHECK(found.complete() &&
                  (found.value ? std::optional{found.path} : std::nullopt) == breadth_first(p));
    }
  }
}

BOOST_AUTO_TEST_CASE(without_room_for_keys_it_goes_on_by_deepening) {
  const jugs p{{3, 5}, 4};
  const auto roomy = backtrack::shortest(p);
  const auto tight =
      backtrack::shortest(p, {.memory_limit = 10 * (sizeof(backtrack::detail::frame<jugs>) +
                                                    backtrack::detail::path_bytes_per_depth)});
  BOOST_CHECK(tight.complete() && tight.path == roomy.path);
  BOOST_TEST(tight.stats.nodes > 5 * roomy.stats.nodes);
}

BOOST_AUTO_TEST_CASE(the_moves_along_a_path) {
  const jugs p{{3, 5}, 4};
  BOOST_CHECK(backtrack::moves(p, backtrack::shortest(p).path) == (std::vector{1, 5, 2, 5, 1, 5}));
  BOOST_CHECK(backtrack::moves(p, {}).empty());
  BOOST_CHECK_THROW(backtrack::moves(p, {6}), std::invalid_argument);
  BOOST_CHECK_THROW(backtrack::moves(p, {1, 5, 2, 5, 1, 5, 0}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(limits_and_progress_cover_all_passes) {
  std::stop_source source;
  std::vector<std::uint64_t> nodes;
  const auto watch = [&](const backtrack::progress& now) {
    nodes.push_back(now.nodes);
    if (nodes.size() == 3) source.request_stop();
  };
  const full_tree p{2, 60};
  const auto ended = backtrack::shortest(p, {.stop = source.get_token(), .on_progress = watch});
  BOOST_CHECK(ended.why == outcome::stopped && std::ranges::is_sorted(nodes) &&
              nodes.back() <= ended.stats.nodes);
  BOOST_CHECK(backtrack::shortest(p, {.time_limit = seconds{0.02}}).why == outcome::time_limit);
  BOOST_CHECK_THROW(backtrack::shortest(p, {.checkpoint = {"unused"}}), std::invalid_argument);
  BOOST_CHECK_THROW(backtrack::shortest(p, {.shard = {0, 2}}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(verify_checks_fewest_moves) {
  struct estimated : full_tree {
    int too_high_at;
    int fewest_moves(const state& s) const {
      return height - s.depth + (s.depth == too_high_at ? 1 : 0);
    }
  };
  BOOST_TEST(backtrack::verify(estimated{{2, 4}, -1}).empty());
  for (const int depth : {2, 4}) {
    const backtrack::finding found = backtrack::verify(estimated{{2, 4}, depth}).at(0);
    BOOST_CHECK(found.message.starts_with("fewest_moves") && std::ssize(found.path) == depth);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
