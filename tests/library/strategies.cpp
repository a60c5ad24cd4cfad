// `beam` and `best_first` where a state's cost depends on its path, layers are wide, or moves run
// in cycles. The differential test has them on small graphs, with all the options.
#include <fstream>
#include <numeric>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(strategies)

using backtrack::beam;
using backtrack::best_first;

/// Takes or leaves each item in turn, the most valuable for its weight first.
struct knapsack {
  struct item {
    std::int64_t profit, weight;
  };
  struct state {
    std::size_t next;
    std::int64_t profit, weight;
  };

  std::int64_t capacity;
  std::vector<item> items;
  std::vector<item> before{{0, 0}};  ///< the totals of all items before each

  knapsack(std::int64_t room, std::vector<item> given) : capacity{room}, items{std::move(given)} {
    std::ranges::sort(items,
                      [](item a, item b) { return a.profit * b.weight > b.profit * a.weight; });
    for (const item each : items)
      before.push_back({before.back().profit + each.profit, before.back().weight + each.weight});
  }

  static state root() { return {}; }
  static std::array<bool, 2> candidates(const state& /*s*/) { return {true, false}; }
  bool feasible(const state& s, bool take) const {
    return !take || s.weight + items[s.next].weight <= capacity;
  }
  void apply(state& s, bool take) const {
    const item added = take ? items[s.next] : item{0, 0};
    s = {s.next + 1, s.profit + added.profit, s.weight + added.weight};
  }
  bool is_solution(const state& s) const { return s.next == items.size(); }
  static std::int64_t cost(const state& s) { return s.profit; }

  /// Fills the room greedily, with a fraction of the last item.
  double upper_bound(const state& s) const {
    const std::int64_t reach = before[s.next].weight + capacity - s.weight;
    const auto last = std::size_t(std::ranges::upper_bound(before, reach, {}, &item::weight) -
                                  before.begin() - 1);
    const auto whole = double(s.profit + before[last].profit - before[s.next].profit);
    return last == items.size()
               ? whole
               : whole + double((reach - before[last].weight) * items[last].profit) /
                             double(items[last].weight);
  }

  static auto dominance_key(const state& s) { return std::pair{s.next, s.weight}; }
  static bool dominates(const state& a, const state& b) { return a.profit >= b.profit; }

  /// By dynamic programming.
  std::int64_t best() const {
    std::vector<std::int64_t> within(std::size_t(capacity) + 1);
    for (const item each : items) {
      for (std::int64_t room = capacity; room >= each.weight; --room)
        within[std::size_t(room)] = std::max(within[std::size_t(room)],
                                             within[std::size_t(room - each.weight)] + each.profit);
    }
    return within.back();
  }
};

/// Profits follow weights closely, so the bound prunes little and the layers are wide.
knapsack hard_knapsack(std::uint32_t seed, std::uint32_t size, std::int64_t capacity) {
  std::vector<knapsack::item> items;
  for (std::uint32_t i = 0; i < size; ++i) {
    const std::int64_t weight = 2 * std::int64_t{200 + mix(seed, i) % 2000};
    items.push_back({weight + mix(i, seed) % 3, weight});
  }
  return {capacity, items};
}

BOOST_AUTO_TEST_CASE(wide_layers_give_one_answer_on_any_threads) {
  for (std::uint32_t seed = 0; seed < 2; ++seed) {
    backtrack::detail::overrides seen{.force_threads = true};
    const overridden<knapsack> p{hard_knapsack(seed, 36, 40'001), &seen};
    BOOST_TEST(backtrack::maximize(p, best_first{}).bound.value() == p.best());
    for (const beam how : {beam{}, beam{.width = 1100, .widen = false}, beam{.gap = 1e-4}}) {
      const auto alone = backtrack::maximize(p, how);
      BOOST_TEST(alone.value.value().profit <= p.best());
      BOOST_TEST(alone.bound.value() >= p.best());
      BOOST_TEST(alone.complete() == (alone.bound == alone.value->profit));
      BOOST_TEST(backtrack::replay(p, alone.path).profit == alone.value->profit);
      for (const int threads : {2, 5}) {
        const auto shared = backtrack::maximize(p, how, {.threads = threads});
        BOOST_CHECK(shared.path == alone.path && shared.why == alone.why &&
                    shared.stats.nodes == alone.stats.nodes);
      }
    }
    BOOST_TEST(seen.slices_on_other_threads > 0U);
  }
}

/// Each depth has six children of every state, with a guide that leads nowhere in particular.
struct guided_tree : full_tree {
  static std::uint32_t guide(const state& s) { return mix(std::uint32_t(s.number), 1) % 50; }
};

BOOST_AUTO_TEST_CASE(a_beam_keeps_the_most_promising_and_the_earliest_among_equals) {
  const guided_tree p{{6, 8}};
  for (const std::size_t width : {1U, 7U, 3000U}) {
    std::vector<full_tree::state> layer{p.root()};
    for (int depth = 1; depth < p.height; ++depth) {
      std::vector<full_tree::state> next;
      for (const full_tree::state& parent : layer) {
        for (int move = 0; move < p.width; ++move) p.apply(next.emplace_back(parent), move);
      }
      std::ranges::sort(next, {},
                        [](const auto& s) { return std::pair{guided_tree::guide(s), s.number}; });
      layer.assign(next.begin(), next.begin() + std::ptrdiff_t(std::min(width, next.size())));
    }
    const auto found = backtrack::minimize(p, beam{.width = width, .widen = false}, {.threads = 2});
    BOOST_TEST(found.value.value().number ==
               6 * std::ranges::min(layer, {}, &full_tree::state::number).number);
    BOOST_CHECK(found.why == outcome::width_limit && !found.bound);
    BOOST_TEST(found.stats.solutions == 6 * layer.size());
  }
}

BOOST_AUTO_TEST_CASE(out_of_memory_the_best_so_far_is_kept) {
  const knapsack p = hard_knapsack(1, 60, 70'001);
  const auto narrow = backtrack::maximize(p, beam{}, {.memory_limit = 60'000});
  BOOST_CHECK(narrow.why == outcome::memory_limit && narrow.value && narrow.bound >= p.best());
  const auto full = backtrack::maximize(p, best_first{}, {.memory_limit = 60'000});
  BOOST_CHECK(full.why == outcome::memory_limit && full.bound >= p.best());
}

BOOST_AUTO_TEST_CASE(progress_has_the_best_and_the_bound) {
  struct endless : full_tree {
    static double cost(const state& s) { return 100 + double(s.number % 7); }
    static int lower_bound(const state& s) { return s.depth; }
  };
  std::stop_source source;
  backtrack::progress seen;
  const auto watch = [&](const backtrack::progress& now) {
    seen = now;
    source.request_stop();
  };
  const auto ended = backtrack::minimize(endless{{2, 60}}, beam{},
                                         {.stop = source.get_token(), .on_progress = watch});
  BOOST_CHECK(ended.why == outcome::stopped && seen.best == 100 && seen.bound > 3 &&
              seen.bound <= ended.bound);
  source = {};
  backtrack::minimize(endless{{2, 60}}, {.stop = source.get_token(), .on_progress = watch});
  BOOST_CHECK(seen.best == 100 && !seen.bound);
  BOOST_CHECK(
      backtrack::minimize(endless{{2, 60}}, best_first{}, {.time_limit = seconds{0.01}}).why ==
      outcome::time_limit);
}

/// Walks both ways round a ring of 50, to place 30. A step down costs 2 and a step up 1.
struct ring {
  struct state {
    int at, spent;
  };

  int goal;

  static state root() { return {}; }
  static std::array<int, 3> candidates(const state& /*s*/) { return {0, -1, 1}; }
  static bool feasible(const state& /*s*/, int /*step*/) { return true; }
  static void apply(state& s, int step) {
    s = {(s.at + step + 50) % 50, s.spent + (step < 0 ? 2 : step)};
  }
  bool is_solution(const state& s) const { return s.at == goal; }
  static int cost(const state& s) { return s.spent; }
  static int lower_bound(const state& s) { return s.spent; }
  static int dominance_key(const state& s) { return s.at; }
  static bool dominates(const state& a, const state& b) { return a.spent <= b.spent; }
};

BOOST_AUTO_TEST_CASE(best_first_allows_cycles) {
  BOOST_TEST(backtrack::minimize(ring{30}, best_first{}).bound.value() == 30);
  const auto none = backtrack::minimize(ring{-1}, best_first{});
  BOOST_CHECK(none.complete() && !none.value && !none.bound);
  // The cheaper way is too deep, so it must not stand for the dearer one.
  const auto shallow = backtrack::minimize(ring{30}, best_first{}, {.depth_limit = 25});
  BOOST_CHECK(shallow.why == outcome::depth_limit && shallow.value.value().spent == 40 &&
              shallow.bound <= 30);
}

BOOST_AUTO_TEST_CASE(a_bound_of_another_type_becomes_a_cost_that_nothing_beats) {
  using backtrack::detail::bound_as_cost;
  using enum backtrack::detail::objective_sense;
  constexpr double infinity = std::numeric_limits<double>::infinity();
  BOOST_CHECK((bound_as_cost<int, minimize>(2.5) == 3 && bound_as_cost<int, maximize>(2.5) == 2));
  BOOST_CHECK((bound_as_cost<unsigned, minimize>(-4) == 0U &&
               bound_as_cost<std::uint8_t, maximize>(300) == 255));
  BOOST_CHECK((bound_as_cost<int, maximize>(infinity) == std::numeric_limits<int>::max()));
  BOOST_CHECK((bound_as_cost<float, minimize>(-1e300) == -infinity));
  BOOST_CHECK(
      (bound_as_cost<std::chrono::seconds, minimize>(seconds{1.5}) <= std::chrono::seconds{2}));
  BOOST_CHECK((bound_as_cost<big_count, minimize>(7) == 7));
}

BOOST_AUTO_TEST_CASE(what_a_strategy_cannot_honour_throws) {
  using std::invalid_argument;
  const knapsack p = hard_knapsack(0, 3, 10);
  BOOST_CHECK_THROW(backtrack::maximize(p, beam{.width = 0}), invalid_argument);
  BOOST_CHECK_THROW(backtrack::maximize(p, beam{.gap = std::nan("")}), invalid_argument);
  BOOST_CHECK_THROW(backtrack::maximize(p, beam{}, {.shard = {0, 2}}), invalid_argument);
  BOOST_CHECK_THROW(backtrack::maximize(p, best_first{}, {.checkpoint = {"unused"}}),
                    invalid_argument);
  BOOST_CHECK_THROW(backtrack::maximize(p, best_first{}, {.engine = engine::simd}),
                    invalid_argument);
}

BOOST_AUTO_TEST_CASE(an_exception_on_any_thread_reaches_the_caller) {
  struct failing : guided_tree {
    static std::uint32_t guide(const state& s) {
      return s.depth == 6 && s.number % 997 == 996 ? throw std::out_of_range{"guide"} : 0;
    }
  };
  BOOST_CHECK_THROW(backtrack::minimize(failing{{{6, 8}}}, beam{.width = 5000}, {.threads = 4}),
                    std::out_of_range);
}

BOOST_AUTO_TEST_CASE(verify_checks_dominance) {
  struct forgets_the_weight : knapsack {
    static std::size_t dominance_key(const state& s) { return s.next; }
  };
  struct strict : knapsack {
    static bool dominates(const state& a, const state& b) { return a.profit > b.profit; }
  };
  const knapsack p{10, {{5, 4}, {4, 4}, {6, 6}, {3, 4}, {1, 2}, {1, 2}}};
  BOOST_TEST(backtrack::verify(p).empty());
  BOOST_TEST(backtrack::verify(forgets_the_weight{p}).at(0).message.starts_with("dominates says"));
  BOOST_TEST(backtrack::verify(strict{p}).at(0).message ==
             "dominates is false for a state and itself");
}

std::filesystem::path public_knapsacks() {
  const char* const data = std::getenv("BACKTRACK_DATA");
  return std::filesystem::path{data != nullptr ? data : BACKTRACK_PUBLIC_DATA} / "knapsack";
}

boost::test_tools::assertion_result has_public_knapsacks(boost::unit_test::test_unit_id /*test*/) {
  return std::filesystem::exists(public_knapsacks());
}

BOOST_AUTO_TEST_CASE(published_knapsacks, *boost::unit_test::precondition(has_public_knapsacks)) {
  std::ifstream answers{public_knapsacks() / "answers.tsv"};
  std::string name;
  std::getline(answers, name);
  for (std::int64_t best = 0; answers >> name >> best;) {
    std::ifstream file{public_knapsacks() / name};
    std::size_t size = 0;
    std::int64_t capacity = 0;
    file >> size >> capacity;
    std::vector<knapsack::item> items(size);
    for (knapsack::item& each : items) file >> each.profit >> each.weight;
    const knapsack p{capacity, items};
    for (const auto& found :
         {backtrack::maximize(p, beam{}), backtrack::maximize(p, best_first{})}) {
      BOOST_CHECK(found.complete() && found.bound == best);
      BOOST_TEST_MESSAGE(name << ": " << found.stats.nodes << " nodes in "
                              << found.stats.elapsed.count() << " s");
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
