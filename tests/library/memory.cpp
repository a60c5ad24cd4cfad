// All that the library itself keeps is charged to the memory limit, and models keep to every limit.
#include <malloc.h>

#include <backtrack/constraints.hpp>
#include <numeric>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(memory)

namespace cp = backtrack::cp;

/// How far the heap has grown at most, as seen by `look`. Under a sanitizer it sees nothing.
class heap_watch {
 public:
  void look() { most_ = std::max(most_, in_use()); }
  std::size_t growth() const { return most_ - start_; }

 private:
  static std::size_t in_use() {
    const struct mallinfo2 now = mallinfo2();
    return now.uordblks + now.hblkhd;
  }

  std::size_t start_ = in_use();
  std::size_t most_ = start_;
};

/// The ways up by steps of 1 and 2, whose counts soon have thousands of bits.
struct long_stairs {
  int top;
  static int root() { return 0; }
  static std::array<int, 2> candidates(int /*stair*/) { return {1, 2}; }
  bool feasible(int stair, int step) const { return stair + step <= top; }
  static void apply(int& stair, int step) { stair += step; }
  bool is_solution(int stair) const { return stair == top; }
  static int key(int stair) { return stair; }
};

BOOST_AUTO_TEST_CASE(a_cache_that_is_full_of_large_counts_evicts) {
  std::vector<big_count> fibonacci{1, 1};
  while (fibonacci.size() <= 12'000) fibonacci.push_back(fibonacci.back() + fibonacci.end()[-2]);
  // All the counts together have 6 MB, and the tables by depth more.
  const options settings{.node_limit = 500'000, .memory_limit = 6 << 20};
  BOOST_TEST(backtrack::count(long_stairs{12'000}, settings).value == fibonacci[12'000]);
  const auto by_depth = backtrack::count_by_depth(long_stairs{700}, settings).value;
  BOOST_TEST(std::accumulate(by_depth.begin(), by_depth.end(), big_count{}) == fibonacci[700]);
}

BOOST_AUTO_TEST_CASE(a_deep_stack_and_its_paths_fit_the_limit) {
  constexpr std::size_t limit = 16 << 20;
  heap_watch heap;
  int calls = 0;
  const watched_tree p{{1, -1}, [&](call) { ++calls % 1000 == 0 ? heap.look() : void(); }};
  const auto counted = backtrack::count(p, {.memory_limit = limit});
  BOOST_CHECK(counted.why == outcome::memory_limit && counted.stats.nodes > 50'000);
  BOOST_TEST(heap.growth() <= limit);
}

struct wide_tree : full_tree {
  static std::uint64_t cost(const state& s) { return s.number + 1; }
  static std::uint64_t lower_bound(const state& /*s*/) { return 0; }
};

BOOST_AUTO_TEST_CASE(a_beam_never_holds_all_children) {
  // 256 parents have 512,000 children of 16 bytes.
  const auto best =
      backtrack::minimize(wide_tree{{2000, 3}}, backtrack::beam{.width = 256, .widen = false},
                          {.memory_limit = 6 << 20});
  BOOST_CHECK(best.why == outcome::width_limit && best.value && best.value->number == 0);
}

BOOST_AUTO_TEST_CASE(the_states_of_a_model_are_charged) {
  cp::model m;
  const auto x = m.variables(40, 0, 7);
  heap_watch heap;
  const auto differ = [&](std::int64_t a, std::int64_t b) { return heap.look(), a != b; };
  for (std::size_t i = 1; i < x.size(); ++i) m.require(cp::holds(differ, x[i - 1], x[i]));
  m.objective(cp::sum(x));
  constexpr std::size_t limit = 4 << 20;
  const auto best = backtrack::minimize(m, backtrack::best_first{}, {.memory_limit = limit});
  BOOST_CHECK(best.why == outcome::memory_limit && best.stats.nodes > 200);
  BOOST_TEST(heap.growth() <= limit + limit / 4);
}

BOOST_AUTO_TEST_CASE(a_solution_of_a_model_keeps_only_its_values) {
  cp::model m;
  const auto x = m.variables(7, 1, 7);
  m.require(cp::all_different(x));
  heap_watch heap;
  const auto all = list(m).value;
  heap.look();
  BOOST_TEST_REQUIRE(all.size() == 5040U);
  BOOST_TEST(all.back()[cp::sum(x)] == 28);
  BOOST_TEST(heap.growth() <= 300 * all.size());
}

BOOST_AUTO_TEST_CASE(limits_hold_while_a_model_compiles) {
  cp::model m;
  cp::expression total;
  for (const cp::variable& change : m.variables(20'000, -1, 1)) m.require((total += change) >= 0);
  BOOST_CHECK(backtrack::first(m, {.memory_limit = 4 << 20}).why == outcome::memory_limit);
  BOOST_CHECK(backtrack::first(m, {.time_limit = seconds{0.01}}).why == outcome::time_limit);
  BOOST_CHECK(backtrack::first(m, backtrack::restarts{}, {.time_limit = seconds{0.01}}).why ==
              outcome::time_limit);
}

BOOST_AUTO_TEST_CASE(the_history_of_a_long_propagation_is_charged) {
  cp::model m;
  const auto x = m.variables(3000, 0, 9000);
  for (std::size_t i = 1; i < x.size(); ++i) m.require(x[i - 1] < x[i]);
  heap_watch heap;
  m.require(
      cp::propagator([&](cp::domains& /*d*/) { return heap.look(), true; }, {x[1000], x[2000]}));
  m.objective(x.back());
  constexpr std::size_t limit = 8 << 20;
  heap = {};
  BOOST_TEST(!backtrack::minimize(m, {.node_limit = 50, .memory_limit = limit}).complete());
  BOOST_TEST(heap.growth() <= limit);
}

BOOST_AUTO_TEST_CASE(a_stop_ends_a_slow_propagator_and_spoils_nothing) {
  std::stop_source source;
  int calls = 0;
  cp::model m;
  const auto x = m.variables(2, 0, 999);
  const auto is_next = [&](std::int64_t a, std::int64_t b) {
    if (++calls == 2500) source.request_stop();
    return b == a + 1;
  };
  m.require(cp::holds(is_next, x[0], x[1]));
  BOOST_CHECK(backtrack::count(m, {.stop = source.get_token()}).why == outcome::stopped);
  BOOST_TEST(calls < 2600);
  BOOST_TEST(backtrack::count(m).value == 999);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
