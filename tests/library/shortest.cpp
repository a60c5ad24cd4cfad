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

BOOST_AUTO_TEST_CASE(without_room_for_a_depth_it_goes_on_by_deepening) {
  struct last_leaf : full_tree {
    static bool is_solution(const state& s) { return s.number == 4095; }
    static std::pair<int, std::uint64_t> key(const state& s) { return {s.depth, s.number}; }
  };
  const auto roomy = backtrack::shortest(last_leaf{{2, 0}});
  const auto tight = backtrack::shortest(last_leaf{{2, 0}}, {.memory_limit = 20'000});
  BOOST_CHECK(tight.complete() && tight.path == roomy.path && roomy.path == backtrack::path(12, 1));
  BOOST_TEST(
      (roomy.stats.nodes == 8191 && tight.stats.nodes > 16'000 && tight.stats.nodes < 18'000));
}

/// From one corner of a board to the other, around a wall. Its estimate is `weight` times the
/// distance without the wall.
template <bool HasEstimate>
struct corner_to_corner {
  using state = std::array<int, 2>;

  int side;
  double weight = 0;
  bool has_wall = true;

  static state root() { return {}; }
  static std::array<state, 4> candidates(const state& /*s*/) {
    return {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
  }
  bool feasible(state s, state step) const {
    apply(s, step);
    const bool is_wall = (s[0] == side / 3 && s[1] < side - 1) || (s[0] == side / 2 && s[1] > 0);
    return std::min(s[0], s[1]) >= 0 && std::max(s[0], s[1]) < side && !(has_wall && is_wall);
  }
  static void apply(state& s, state step) { s = {s[0] + step[0], s[1] + step[1]}; }
  bool is_solution(const state& s) const { return s == state{side - 1, side - 1}; }
  static state key(const state& s) { return s; }
  double fewest_moves(const state& s) const
    requires HasEstimate
  {
    return weight * (2 * side - 2 - s[0] - s[1]);
  }
};

BOOST_AUTO_TEST_CASE(each_key_is_expanded_once_even_when_old_ones_are_forgotten) {
  const corner_to_corner<false> p{200};
  const auto roomy = backtrack::shortest(p);
  BOOST_TEST((roomy.path.size() == 796U && roomy.stats.nodes < 160'000U));
  const auto tight =
      backtrack::shortest(p, {.memory_limit = 400'000});  // the keys alone take 320,000 bytes
  BOOST_TEST((tight.path == roomy.path && tight.stats.nodes == roomy.stats.nodes));
}

BOOST_AUTO_TEST_CASE(no_estimate_makes_it_much_slower_and_a_good_one_makes_it_quick) {
  const auto plain = backtrack::shortest(corner_to_corner<false>{200});
  for (const double weight : {0.0, 0.1, 0.5, 1.0}) {
    const auto found = backtrack::shortest(corner_to_corner<true>{200, weight});
    BOOST_TEST((found.path == plain.path && found.stats.nodes < 4 * plain.stats.nodes),
               weight << ": " << found.stats.nodes);
  }
  BOOST_TEST(backtrack::shortest(corner_to_corner<true>{200, 1, false}).stats.nodes < 1000U);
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
