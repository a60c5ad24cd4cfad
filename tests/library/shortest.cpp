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
template <backtrack::problem P>
std::optional<backtrack::path> breadth_first(const P& p) {
  using state = backtrack::state_t<P>;
  std::vector<state> queue{p.root()};
  std::map<state, backtrack::path> paths{{p.root(), {}}};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (p.is_solution(queue[next])) return paths[queue[next]];
    for (const int move : p.candidates(queue[next])) {
      state child = queue[next];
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

/// A random graph whose edges go both ways. A move is the index of a neighbour, and vertex 0 is the
/// goal. The estimate is the true distance, or at random less.
template <bool HasEstimate>
struct two_way_graph {
  std::vector<std::vector<int>> neighbours;
  std::vector<int> estimates;

  two_way_graph(std::uint32_t size, std::uint32_t seed) : neighbours(size), estimates(size, -1) {
    for (std::uint32_t i = 0; i < size / 2 * (2 + seed % 3); ++i) {
      const std::uint32_t a = mix(seed, 2 * i) % size;
      const std::uint32_t b = (a + mix(seed, 2 * i + 1) % (seed % 2 == 0 ? size : 6)) % size;
      neighbours[a].push_back(int(b));
      neighbours[b].push_back(int(a));
    }
    std::vector<std::size_t> queue{0};
    estimates[0] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const int to : neighbours[queue[next]]) {
        if (estimates[std::size_t(to)] < 0)
          estimates[queue.emplace_back(to)] = estimates[queue[next]] + 1;
      }
    }
    for (std::uint32_t i = 0; i < size; ++i)
      estimates[i] = std::max(estimates[i], 0) / int(1 + mix(seed, i) % 3);
  }

  std::size_t root() const { return neighbours.size() / 2; }
  auto candidates(std::size_t at) const {
    return backtrack::integers(0, int(neighbours[at].size()));
  }
  static bool feasible(std::size_t /*at*/, int /*move*/) { return true; }
  void apply(std::size_t& at, int move) const {
    at = std::size_t(neighbours[at][std::size_t(move)]);
  }
  static bool is_solution(std::size_t at) { return at == 0; }
  static std::size_t key(std::size_t at) { return at; }
  static std::size_t reversible_goal() { return 0; }
  int fewest_moves(std::size_t at) const
    requires HasEstimate
  {
    return estimates[at];
  }
};

using two_way_graphs = boost::mp11::mp_list<two_way_graph<false>, two_way_graph<true>>;

BOOST_AUTO_TEST_CASE_TEMPLATE(from_both_ends_it_finds_the_same_path, Graph, two_way_graphs) {
  int unsolvable = 0;
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const Graph p{1 + mix(seed, 0) % 400, seed};
    const std::optional<backtrack::path> expected = breadth_first(p);
    unsolvable += expected ? 0 : 1;
    for (const std::size_t bytes : {1U << 30, 40'000U}) {
      const auto found = backtrack::shortest(p, {.memory_limit = bytes});
      BOOST_REQUIRE(found.complete() && found.value.has_value() == expected.has_value());
      BOOST_REQUIRE(!expected || (found.path == *expected && found.value == 0U));
    }
    if (!expected || expected->empty()) continue;
    BOOST_REQUIRE(backtrack::shortest(p, {.depth_limit = expected->size()}).path == *expected);
    const auto shallow = backtrack::shortest(p, {.depth_limit = expected->size() - 1});
    BOOST_REQUIRE(shallow.why == outcome::depth_limit && !shallow.value);
    const std::uint64_t half = backtrack::shortest(p).stats.nodes / 2;
    const auto cut = backtrack::shortest(p, {.node_limit = half});
    BOOST_REQUIRE(cut.why == outcome::node_limit && cut.stats.nodes == half);
  }
  BOOST_TEST((unsolvable > 20 && unsolvable < 200), unsolvable);
}

/// A move flips one of 16 switches, and all must be on.
struct switches {
  unsigned goal = 0xffff;
  bool only_turns_on = false;

  static unsigned root() { return 0; }
  static auto candidates(unsigned /*on*/) { return backtrack::integers(0, 16); }
  bool feasible(unsigned on, int i) const { return !only_turns_on || (on >> i & 1) == 0; }
  static void apply(unsigned& on, int i) { on ^= 1U << i; }
  static bool is_solution(unsigned on) { return on == 0xffff; }
  static unsigned key(unsigned on) { return on; }
  unsigned reversible_goal() const { return goal; }
};

BOOST_AUTO_TEST_CASE(each_end_goes_half_of_the_way) {
  struct near_the_goal : switches {
    static unsigned root() { return 0xff00; }
  };
  const auto found = backtrack::shortest(near_the_goal{});
  BOOST_CHECK(found.path == (backtrack::path{0, 1, 2, 3, 4, 5, 6, 7}));
  BOOST_TEST(found.stats.nodes <=
             1 + 2 * 16 * (1 + 16 + 120 + 560U));  // the keys within three moves
}

BOOST_AUTO_TEST_CASE(verify_checks_a_reversible_goal) {
  BOOST_TEST(backtrack::verify(switches{}).empty());
  BOOST_TEST(backtrack::verify(switches{.goal = 1}).at(0).message ==
             "reversible_goal is not a solution");
  BOOST_TEST(backtrack::verify(switches{.only_turns_on = true})
                 .at(0)
                 .message.starts_with("reversible_goal needs a way back"));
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
