// The lanes give the recursion's totals and lists, on each instruction set of this machine.
#include <atomic>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(lanes)

namespace detail = backtrack::detail;

using mask_forms = boost::mp11::mp_list<mask_tree<std::uint32_t, std::uint32_t, false>,
                                        mask_tree<std::uint16_t, std::uint16_t, true, true>,
                                        mask_tree<std::uint64_t, std::uint64_t, true>,
                                        mask_tree<std::uint8_t, std::uint8_t, false>,
                                        mask_tree<std::uint8_t, detail::uint128, true>>;
static_assert(sizeof(detail::lane_word<mask_tree<std::uint8_t, std::uint8_t, false>>) == 1);

/// The lanes, forced, on each instruction set of this machine.
std::vector<detail::overrides> lane_choices() {
  using enum detail::instruction_set;
  std::vector<detail::overrides> all;
  for (const auto set : {portable, avx2, avx512, avx512_vbmi2}) {
    if (set <= detail::best_instruction_set()) all.push_back({.widest = set, .force_lanes = true});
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
    for (detail::overrides choice : lane_choices()) {
      for (const int threads : thread_counts) {
        const auto summed = backtrack::sum(overridden<P>{p, &choice}, weight, {.threads = threads});
        BOOST_TEST(summed.value == total);
        BOOST_TEST(summed.stats.nodes == expected.nodes);
        BOOST_TEST(summed.stats.solutions == expected.solutions.size());
      }
      BOOST_TEST(choice.nodes_in_lanes > 0U);
    }
  }
}

using usual_masks = boost::mp11::mp_front<mask_forms>;

/// `row` is uniform. `phase` is so only in the first rows, and `sum` never is.
struct partly_uniform {
  struct state {
    std::uint32_t sum, row, phase;
  };

  static state root() { return {}; }
  static auto candidates(const state& s) { return backtrack::bits(s.phase % 5 == 4 ? 6U : 15U); }
  static bool feasible(const state& s, std::uint32_t bit) { return (s.sum + bit) % 7 != 0; }
  static void apply(state& s, std::uint32_t bit) {
    s = {s.sum + bit, s.row + 1, s.phase < 3 ? s.phase + 1 : s.phase + bit};
  }
  static bool is_solution(const state& s) { return s.row == 9; }
};

BACKTRACK_NOINLINE unsigned uniform_words_at(const partly_uniform::state& node, std::uint32_t bit) {
  return detail::find_uniform_words(partly_uniform{}, node, bit);
}

BOOST_AUTO_TEST_CASE(only_a_word_that_is_uniform_at_every_depth_is_kept_once) {
#ifdef __OPTIMIZE__
  BOOST_TEST(uniform_words_at(partly_uniform::root(), 1) == 0b010U);
#endif
  const recursion expected{partly_uniform{}};
  for (detail::overrides choice : lane_choices()) {
    const auto counted = backtrack::count(overridden<partly_uniform>{{}, &choice});
    BOOST_TEST(counted.value == expected.solutions.size());
    BOOST_TEST(
        (counted.stats.nodes == expected.nodes && choice.nodes_in_lanes > expected.nodes / 2));
  }
}

BOOST_AUTO_TEST_CASE(counts_on_every_engine) {
  detail::overrides none;
  const overridden<usual_masks> p{{{3, 12}}, &none};
  const recursion expected{p};
  for (const engine used : {engine::automatic, engine::scalar, engine::simd}) {
    none = {};
    const auto counted = backtrack::count(p, {.threads = 2, .engine = used});
    BOOST_TEST(counted.value == expected.solutions.size());
    BOOST_TEST(counted.stats.nodes == expected.nodes);
    BOOST_CHECK(used == engine::automatic || counted.stats.used == used);
    BOOST_TEST((none.nodes_in_lanes > 0) == (used != engine::scalar));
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
  for (detail::overrides choice : lane_choices()) {
    for (const int threads : thread_counts) {
      collector<P> seen;
      const auto listed =
          backtrack::for_each(overridden<P>{p, &choice}, seen, {.threads = threads});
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

BOOST_AUTO_TEST_CASE(a_long_search_changes_width_and_keeps_its_count) {
  const bool has_two =
      detail::widest_instruction_set_for<sparse_words>() >= detail::instruction_set::avx512;
  for (const int threads : {1, 2}) {
    detail::overrides short_slices{.most_steps = 20'000};
    const overridden<sparse_words> p{{.length = 21, .ones = 21}, &short_slices};
    BOOST_TEST(backtrack::count(p, {.threads = threads, .engine = engine::simd}).value ==
               (1 << 22) - 1);
    BOOST_TEST(short_slices.timed_both_widths == has_two);
  }
}

BOOST_AUTO_TEST_CASE(the_faster_of_two_ways_gets_most_slices) {
  detail::faster_of_two choice{32};
  const auto slices_the_second_way = [&](int slices, double its_seconds) {
    int taken = 0;
    while (slices-- > 0) {
      const bool second = choice.wants_second();
      taken += second ? 1 : 0;
      detail::time_slice done;
      done.nodes = done.steps = 100'000;
      choice.learn(done, detail::seconds{second ? its_seconds : 1});
    }
    return taken;
  };
  BOOST_TEST(slices_the_second_way(32, 0.8) == 0);
  BOOST_TEST(slices_the_second_way(2000, 0.8) > 1950);
  BOOST_TEST(slices_the_second_way(2000, 1.25) < 200);
}

BOOST_AUTO_TEST_CASE(a_listing_stops_in_the_middle_of_a_subtree) {
  detail::overrides forced{.force_lanes = true};
  const overridden<usual_masks> p{{{3, 9}}, &forced};
  const auto all = recursion{p}.solutions;
  for (const std::size_t k : {std::size_t{1}, all.size() / 3, all.size() - 1}) {
    const std::vector start(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(k));
    for (const int threads : thread_counts) {
      collector<usual_masks> seen;
      auto ended = backtrack::for_each(p, seen, {.threads = threads, .solution_limit = k});
      BOOST_CHECK(ended.why == outcome::solution_limit && seen.found == start);

      seen = {.found = {}, .enough = k};
      ended = backtrack::for_each(p, seen, {.threads = threads});
      BOOST_CHECK(ended.why == outcome::stopped && seen.found == start);

      const std::stop_source source;
      seen = {.found = {}, .after_each = [&] {
                if (seen.found.size() == k) source.request_stop();
              }};
      ended = backtrack::for_each(p, seen, {.threads = threads, .stop = source.get_token()});
      BOOST_CHECK(ended.why == outcome::stopped && seen.found == start);
    }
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
  for (detail::overrides choice : lane_choices()) {
    const options settings{.threads = 2, .engine = engine::simd};
    BOOST_TEST(backtrack::count(overridden<comb>{{200'000, &strays}, &choice}, settings).value ==
               200'000);
  }
  BOOST_TEST(strays == 0);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
