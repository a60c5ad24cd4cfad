// The lanes give the recursion's totals and lists, on each instruction set of this machine.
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
    all.push_back({.widest = set, .forced = true});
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

template <detail::suits_lanes P>
struct collector {
  std::vector<backtrack::state_t<P>> found;
  std::size_t enough = ~std::size_t{0};
  std::function<void()> after_each = [] {};

  bool operator()(const backtrack::state_t<P>& solution) {
    found.push_back(solution);
    after_each();
    return found.size() < enough;
  }
};

/// Returns whether the lanes did most of the work on one thread.
template <detail::suits_lanes P>
bool check_lists(const P& p) {
  const recursion expected{p};
  bool used = true;
  for (const detail::lane_choice choice : lane_choices()) {
    for (const int threads : thread_counts) {
      collector<P> seen;
      const auto listed = detail::stream(p, seen, {.threads = threads}, choice);
      BOOST_CHECK(listed.complete() && seen.found == expected.solutions);
      BOOST_TEST(listed.stats.nodes == expected.nodes);
      used = used && (threads > 1 || listed.stats.used == engine::simd);
    }
  }
  return used;
}

using listed_forms = boost::mp11::mp_pop_front<mask_forms>;

BOOST_AUTO_TEST_CASE_TEMPLATE(lists_in_search_order, P, listed_forms) {
  for (std::uint32_t seed = 0; seed < 5; ++seed) check_lists(P{{seed, 2 + 2 * seed}});
}

BOOST_AUTO_TEST_CASE(the_lanes_do_most_of_a_listing) {
  BOOST_TEST(check_lists(usual_masks{{3, 11}}));
}

/// The words of `length` bits with at most `ones` ones. Each is a solution, as are its prefixes.
struct sparse_words {
  std::uint8_t length;
  std::int16_t ones;

  static constexpr bool extend_solutions = true;

  struct state {
    std::uint32_t name;
    std::int16_t debt;  ///< negative while ones are left
    std::uint8_t depth;
    bool ends_in_one;
    bool operator==(const state&) const = default;
  };

  state root() const { return {1, std::int16_t(-ones), 0, false}; }
  auto candidates(const state& s) const { return backtrack::bits(s.depth < length ? 3U : 0U); }
  static bool feasible(const state& s, std::uint32_t move) { return move == 1 || s.debt < 0; }
  static void apply(state& s, std::uint32_t move) {
    s = {mix(s.name, move), std::int16_t(s.debt + (move == 2)), std::uint8_t(s.depth + 1),
         move == 2};
  }
  static bool is_solution(const state& /*s*/) { return true; }
};

BOOST_AUTO_TEST_CASE(lists_with_more_forks_than_tickets_or_more_solutions_than_room) {
  check_lists(sparse_words{.length = 40, .ones = 1});
  check_lists(sparse_words{.length = 90, .ones = 2});
  check_lists(sparse_words{.length = 14, .ones = 14});
}

BOOST_AUTO_TEST_CASE(a_listing_stops_in_the_middle_of_a_subtree) {
  const usual_masks p{{3, 9}};
  const auto all = recursion{p}.solutions;
  const detail::lane_choice forced{.forced = true};
  for (const std::size_t k : {std::size_t{1}, all.size() / 3, all.size() - 1}) {
    const std::vector start(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(k));
    for (const int threads : thread_counts) {
      collector<usual_masks> seen;
      auto ended = detail::stream(p, seen, {.threads = threads, .solution_limit = k}, forced);
      BOOST_CHECK(ended.why == outcome::solution_limit && seen.found == start);

      seen = {.found = {}, .enough = k};
      ended = detail::stream(p, seen, {.threads = threads}, forced);
      BOOST_CHECK(ended.why == outcome::stopped && seen.found == start);

      const std::stop_source source;
      seen = {.found = {}, .after_each = [&] {
                if (seen.found.size() == k) source.request_stop();
              }};
      ended = detail::stream(p, seen, {.threads = threads, .stop = source.get_token()}, forced);
      BOOST_CHECK(ended.why == outcome::stopped && seen.found == start);
    }
  }
}

struct mixed_fields {
  std::int8_t small;
  std::uint64_t large;
  bool flag;
  bool operator==(const mixed_fields&) const = default;
};
struct bit_fields {
  int low : 5;
  unsigned high : 20;
  bool operator==(const bit_fields&) const = default;
};
struct with_array {
  std::uint16_t cells[3];
  std::uint8_t last;
  bool operator==(const with_array&) const = default;
};
struct with_base : bit_fields {
  std::uint32_t more;
  bool operator==(const with_base&) const = default;
};
struct with_constructor {
  with_constructor(std::uint32_t a, std::uint32_t b) : sum{a + b}, second{b} {}
  std::uint32_t sum, second;
  bool operator==(const with_constructor&) const = default;
};

template <detail::plain_bytes State>
bool comes_back_whole(const State& state) {
  detail::columns<State, detail::lane_word<State>, 4> stored{};
  stored.set(2, state);
  return stored.get(2) == state;
}

BOOST_AUTO_TEST_CASE(states_of_any_layout_come_back_whole) {
  BOOST_TEST(comes_back_whole(mixed_fields{-3, 0x8000'0000'0000'0001, true}));
  BOOST_TEST(comes_back_whole(bit_fields{-7, 0xfffff}));
  BOOST_TEST(comes_back_whole(with_array{{1, 2, 3}, 4}));
  BOOST_TEST(comes_back_whole(with_base{{-1, 2}, 3}));
  BOOST_TEST(comes_back_whole(with_constructor{1, 2}));
  BOOST_TEST(comes_back_whole(std::array<std::uint8_t, 5>{1, 2, 3, 4, 5}));
  BOOST_TEST(comes_back_whole(-5));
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
