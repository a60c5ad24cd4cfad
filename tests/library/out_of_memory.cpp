// A call that was given no limit gives a whole answer, or throws.
#include <backtrack/constraints.hpp>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(out_of_memory)

/// A walk along a line, which tries a step back first. Each depth of the stack takes `Bytes`, as
/// that is the size of its candidates, and yet the test touches little memory.
template <std::size_t Bytes>
struct line_walk {
  int goal = 5;
  int first_step = -1;

  struct steps {
    explicit steps(int first) : both{first, 1} {}  // NOLINT(*-member-init)
    const int* begin() const { return both.data(); }
    const int* end() const { return both.data() + 2; }

    std::array<int, 2> both;
    std::array<char, Bytes> padding;
  };

  static int root() { return 0; }
  steps candidates(int /*place*/) const { return steps{first_step}; }
  static bool feasible(int place, int step) { return place + step >= 0; }
  static void apply(int& place, int step) { place += step; }
  bool is_solution(int place) const { return place == goal; }
  static int key(int place) { return place; }
  static int cost(int place) { return place; }
  static void restart(std::uint64_t /*seed*/) {}
};

using heavy_walk = line_walk<1 << 18>;
const heavy_walk in_circles;
const heavy_walk straight_on{.goal = -1, .first_step = 1};

void expect_out_of_memory(const std::function<void()>& call, bool names_circle) {
  BOOST_CHECK_EXCEPTION(call(), backtrack::out_of_memory, [&](const std::runtime_error& error) {
    const std::string text = error.what();
    return text.find("memory_limit of 1 GiB") != std::string::npos &&
           (text.find("A key repeats") != std::string::npos) == names_circle;
  });
}

BOOST_AUTO_TEST_CASE(a_call_without_a_limit_throws) {
  expect_out_of_memory([] { backtrack::count(in_circles); }, true);
  expect_out_of_memory([] { backtrack::count(straight_on, {.threads = 2, .solution_limit = 9}); },
                       false);
  expect_out_of_memory([] { backtrack::first(straight_on); }, false);
  expect_out_of_memory([] { backtrack::first(in_circles, {.shard = {0, 2}}); }, true);
  expect_out_of_memory([] { backtrack::minimize(in_circles); }, true);
  expect_out_of_memory([] { *backtrack::solutions(in_circles).begin(); }, true);
  backtrack::resumable search{straight_on};
  for (int call = 0; call < 2; ++call) expect_out_of_memory([&] { search.next(); }, false);
}

BOOST_AUTO_TEST_CASE(any_limit_or_a_strategy_asks_for_an_outcome) {
  const std::stop_source source;
  for (const options& settings :
       {options{.time_limit = seconds{1000}}, options{.node_limit = 1 << 30},
        options{.memory_limit = 1 << 30}, options{.stop = source.get_token()}})
    BOOST_CHECK(backtrack::count(straight_on, settings).why == outcome::memory_limit);
  BOOST_CHECK(backtrack::first(straight_on, backtrack::restarts{}).why == outcome::memory_limit);
}

BOOST_FIXTURE_TEST_CASE(a_checkpoint_is_saved_first, scratch_folder) {
  options settings{.checkpoint = {.file = *this / "saved", .label = "line"}};
  expect_out_of_memory([&] { backtrack::first(in_circles, settings); }, true);
  settings.node_limit = 0;
  BOOST_TEST(backtrack::first(in_circles, settings).stats.nodes > 4000U);
}

BOOST_AUTO_TEST_CASE(first_answers_as_shortest_where_moves_run_in_a_circle) {
  const auto found = backtrack::first(in_circles);
  BOOST_CHECK(found.complete() && found.value == 5 && found.path == backtrack::path(5, 1));
  BOOST_TEST(found.stats.nodes > 4000U);
  const auto cut = backtrack::first(in_circles, {.node_limit = found.stats.nodes - 1});
  BOOST_CHECK(cut.why == outcome::node_limit && cut.stats.nodes == found.stats.nodes - 1);
  BOOST_CHECK(backtrack::first(in_circles, {.threads = 2, .memory_limit = 9 << 20}).value == 5);
}

BOOST_AUTO_TEST_CASE(a_model_that_does_not_fit_throws) {
  namespace cp = backtrack::cp;
  cp::automaton machine;
  for (int state = 0; state < 100'000; ++state) machine.transitions.push_back({state, 0, state});
  cp::model m;
  m.require(cp::regular(m.variables(90'000, 0, 1), machine));
  expect_out_of_memory([&] { backtrack::first(m); }, false);
  expect_out_of_memory([&] { *backtrack::solutions(m).begin(); }, false);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
