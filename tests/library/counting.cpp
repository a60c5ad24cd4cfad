// Counting by components, behind `count`, `sample` and `marginals`.
#include <backtrack/constraints.hpp>
#include <chrono>
#include <map>

#include "models/counted_models.hpp"
#include "support/checked_model.hpp"
#include "support/helpers.hpp"

namespace testing {

BOOST_AUTO_TEST_SUITE(counting)

using backtrack::big_count;
using backtrack::outcome;

big_count power(unsigned base, unsigned exponent) { return pow(big_count{base}, exponent); }

/// With a node limit, so that listing fails the test and doesn't hang it.
big_count count_within(std::uint64_t nodes, const cp::model& m, std::size_t memory = 1U << 30) {
  const auto counted = backtrack::count(m, {.node_limit = nodes, .memory_limit = memory});
  BOOST_TEST(counted.complete());
  return counted.value;
}

// Each constraint is on a few neighbouring variables, so that there are components and keys recur.
BOOST_AUTO_TEST_CASE(random_models_against_enumeration) {
  for (int kind = 0; kind < random_formulas::kinds_of_global + 3; ++kind) {
    paths_of_counting() = {};
    for (unsigned seed = 0; seed < models_to_try(30); ++seed) {
      BOOST_TEST_INFO_SCOPE("kind " << kind << ", seed " << seed);
      std::mt19937 random{seed};
      checked_model m;
      for (unsigned i = 0; i < 7; ++i) {
        if (i + seed % 3 >= 7) {
          m.add_helper(0, 2);
        } else {
          m.add_variable_among(random() % 8 == 0   ? numbers{0, 1, 2000}
                               : random() % 3 == 0 ? numbers{0, 1, 2, 3}
                                                   : numbers{0, 1, 2});
        }
      }
      for (int left = 2; left > 0; --left) {
        const std::size_t first = random() % 4;
        random_formulas make{random,
                             {m.variables.begin() + static_cast<std::ptrdiff_t>(first),
                              m.variables.begin() + static_cast<std::ptrdiff_t>(first) + 4}};
        const known_condition c = kind < random_formulas::kinds_of_global && left == 2
                                      ? make.global_of_kind(kind, 0)
                                      : make.condition(1);
        const auto holds = [c, first](const numbers& at) {
          return c.holds({at.begin() + static_cast<std::ptrdiff_t>(first), at.end()});
        };
        const std::size_t other = random() % 7;
        m.require(random() % 2 == 0 ? known_condition{c.written, holds}
                                    : known_condition{c.written == (m.variables[other] > 0),
                                                      [=](const numbers& at) {
                                                        return holds(at) == (at[other] > 0);
                                                      }});
      }
      m.check_solutions();
    }
    BOOST_TEST((paths_of_counting().hits > 20 && paths_of_counting().splits > 20 &&
                paths_of_counting().truncations > 20),
               "kind " << kind);
  }
}

BOOST_AUTO_TEST_CASE(published_counts_in_any_order_of_declaration) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    BOOST_TEST(count_within(1'000'000, models::grid_colourings(10, seed)) ==
               big_count{"508279521493590763140"});
    BOOST_TEST(count_within(200'000, models::domino_tilings(8, seed)) == 12988816);
    BOOST_TEST(count_within(300'000, models::balanced_matrices(6, seed)) == 297200);
  }
  BOOST_TEST(count_within(400'000, models::derangements(13)) == 2290792932U);
}

BOOST_AUTO_TEST_CASE(each_residual_makes_a_large_count_quick) {
  const auto count = [](int n, int most,
                        const std::function<cp::condition(std::span<const cp::variable>)>& f) {
    cp::model m;
    m.require(f(m.variables(n, 0, most)));
    return count_within(400'000, m);
  };
  BOOST_TEST(count(40, 1, [](auto /*x*/) { return true; }) == power(2, 40));
  BOOST_TEST(count(100, 1, [](auto x) { return cp::sum(x) == 50; }) ==
             big_count{"100891344545564193334812497256"});
  BOOST_TEST(count(100, 1, [](auto x) { return cp::sum(x) != 1 && cp::sum(x) <= 2; }) == 1 + 4950);
  BOOST_TEST(count(101, 1, [](auto x) { return (cp::sum(x.first(100)) >= 2) == x[100]; }) ==
             power(2, 100));
  BOOST_TEST(count(30, 3, [](auto x) { return cp::max(x) == 3 && cp::min(x) == 0; }) ==
             power(4, 30) - 2 * power(3, 30) + power(2, 30));
  BOOST_TEST(count(30, 2, [](auto x) { return cp::occurrences(x, 1) == 1; }) == 30 * power(2, 29));
  BOOST_TEST(count(21, 2, [](auto x) { return cp::cardinality(x, {0, 1}, {7, 7}); }) == 399072960);
  BOOST_TEST(count(40, 1, [](auto x) { return cp::lex_less(x.first(20), x.last(20)); }) ==
             power(2, 19) * (power(2, 20) - 1));
  BOOST_TEST(count(31, 3, [](auto x) { return cp::element(x.first(30), 7 * x[30]) == 2; }) ==
             power(4, 30));
  BOOST_TEST(count(80, 1, [](auto x) {
               return cp::regular(
                   x, {.transitions = {{0, 0, 0}, {0, 1, 1}, {1, 0, 0}}, .accepting = {0, 1}});
             }) == 61305790721611591U);  // Fibonacci's 82nd
  BOOST_TEST(count(11, 10, [](auto x) { return cp::no_overlap(x, std::vector(11, 1)); }) ==
             39916800);
  BOOST_TEST(count(16, 3, [](auto x) {
               return cp::cumulative(x, std::vector(16, 1), std::vector(16, 1), 4);
             }) == 63063000);
  BOOST_TEST(count(3, 1'000'000'000, [](auto x) {
               return x[0] < 100 && x[0] != x[1] && x[2] >= x[0] - 200;
             }) == big_count{100} * 1'000'000'000 * 1'000'000'001);
}

// Connected sets of the 6 × 6 grid, with the empty one; and its Hamiltonian cycles, both ways
// round.
BOOST_AUTO_TEST_CASE(regions_and_loops_on_a_grid) {
  std::vector<std::pair<int, int>> edges;
  std::vector<numbers> neighbours(36);
  for (int cell = 0; cell < 36; ++cell) {
    for (const int other : {cell % 6 > 0 ? cell - 1 : -1, cell - 6}) {
      if (other < 0) continue;
      edges.emplace_back(cell, other);
      neighbours.begin()[cell].push_back(other);
      neighbours.begin()[other].push_back(cell);
    }
  }
  cp::model regions;
  regions.require(cp::connected(regions.booleans(36), edges));
  BOOST_TEST(count_within(200'000, regions) == 1732082741 + 1);
  cp::model loops;
  std::vector<cp::variable> next;
  next.reserve(neighbours.size());
  for (const numbers& each : neighbours) next.push_back(loops.variable_among(each));
  loops.require(cp::circuit(next));
  const counted_alone cycles{loops, {.uses_layers = false}};
  BOOST_TEST((cycles.search->solutions() == 2 * 1072 && cycles.search->paths().hits > 0));
}

BOOST_AUTO_TEST_CASE(helpers_are_projected_away) {
  cp::model totals;  // each helper follows from the variables
  cp::expression total = 0;
  for (const cp::boolean& bit : totals.booleans(60)) {
    const cp::variable next = totals.helper(0, 2);
    totals.require(cp::table({total, bit, next},
                             {{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 2}, {2, 0, 2}, {2, 1, 0}}));
    total = next;
  }
  totals.require(total == 0);
  BOOST_TEST(count_within(100'000, totals) == (power(2, 60) + 2) / 3);

  cp::model gaps;  // each has several values that work
  const auto x = gaps.variables(40, 0, 1);
  for (std::size_t i = 1; i < x.size(); ++i)
    gaps.require(gaps.helper(0, 9) < 5 * (x[i - 1] + x[i]));
  BOOST_TEST(count_within(100'000, gaps) == 267914296);  // Fibonacci's 42nd
  BOOST_CHECK_THROW(cp::marginals(gaps).value.counts[gaps.helper(0, 1)], std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(depth_takes_no_call_stack_and_linear_work) {
  for (const bool is_path : {false, true})
    BOOST_TEST(count_within(2'000'000, models::tree_colourings(20'000, is_path)) ==
               3 * power(2, 19'999));
  cp::model rising;  // where each decision would propagate to the end
  const auto x = rising.variables(20'000, 0, 2);
  for (std::size_t i = 1; i < x.size(); ++i) rising.require(x[i - 1] <= x[i]);
  const counted_alone counted{rising, {}};
  BOOST_TEST((counted.search->solutions() == 20'002 * 20'001 / 2 &&
              counted.search->paths().truncations > 0));
}

BOOST_AUTO_TEST_CASE(a_tiny_cache_gives_the_same_answers) {
  const cp::model m = models::grid_colourings(6);
  const auto both = [&](const cp::detail::count_request& request, auto compare) {
    const counted_alone roomy{m, request};
    const counted_alone tight{m, request, 10'000'000, {.memory_limit = 220'000}};
    BOOST_REQUIRE(tight.has_finished);
    BOOST_TEST((tight.search->solutions() == 101596896 && tight.nodes > roomy.nodes));
    compare(*roomy.search, *tight.search);
  };
  both({.samples = 5}, [](const auto& roomy, const auto& tight) {
    for (std::size_t i = 0; i < 5; ++i)
      BOOST_TEST(roomy.samples[i]->values == tight.samples[i]->values);
  });
  both({.needs_marginals = true}, [](const auto& roomy, const auto& tight) {
    BOOST_TEST((roomy.marginals == tight.marginals && tight.paths().has_counted_each_value &&
                !roomy.paths().has_counted_each_value));
    BOOST_TEST(tight.marginals[14].at(2) == 101596896 / 3);
  });
  BOOST_TEST(count_within(1'000'000, models::domino_tilings(4), 40'000) ==
             36);  // only the walker fits
}

BOOST_AUTO_TEST_CASE(samples_are_uniform_and_fixed_by_the_seed) {
  cp::model m = models::grid_colourings(5);
  const auto x = m.variables(3, 0, 3);
  m.require(x[0] < x[1] && x[1] != x[2] + 1);
  m.objective(x[0] + 2 * x[2]);
  const auto values_of = [&](const std::vector<cp::assignment>& drawn) {
    std::vector<numbers> all;
    for (const cp::assignment& each : drawn) {
      all.push_back({each[x[0]], each[x[1]], each[x[2]]});
      BOOST_REQUIRE(cp::model::cost(each) == each[x[0]] + 2 * each[x[2]]);
    }
    return all;
  };
  const auto drawn = backtrack::sample(m, 3600, 7, {.node_limit = 2'000'000});
  std::map<numbers, double> seen;
  for (const numbers& each : values_of(drawn.value)) ++seen[each];
  BOOST_REQUIRE(seen.size() == 18U);
  double chi_square = 0;
  for (const auto& [values, times] : seen) chi_square += (times - 200) * (times - 200) / 200;
  BOOST_TEST(chi_square < 40.8);  // the 99.9th percentile for 17 degrees of freedom
  BOOST_TEST(values_of(backtrack::sample(m, 3600, 7, {.threads = 3}).value) ==
             values_of(drawn.value));

  for (int n = 6; n <= 9; ++n) {  // near where the other search starts to win
    const cp::model close = models::derangements(n);
    const auto first_of = [&](int threads) {
      return cp::detail::hooks::solution_of(
                 backtrack::sample(close, 1, 1, {.threads = threads}).value.at(0))
          ->values;
    };
    BOOST_TEST(first_of(1) == first_of(4));
  }
}

BOOST_AUTO_TEST_CASE(marginals_by_either_search) {
  for (const int n : {5, 90}) {
    cp::model m;
    const auto bits = m.booleans(n);
    const cp::variable known = m.variable(1, 9);
    m.require(cp::sum(bits) == 4 && known == 7);
    const cp::value_counts found = cp::marginals(m, {.threads = 2}).value;
    BOOST_TEST(found.total == n * (n - 1) * (n - 2) * (n - 3) / 24);
    BOOST_TEST(found.counts[bits[2]].at(1) * n == 4 * found.total);
    BOOST_TEST((found[known] == std::map<std::int64_t, big_count>{{7, found.total}}));
    BOOST_CHECK_THROW(cp::marginals(m, {.solution_limit = 1}), std::invalid_argument);
  }
}

BOOST_AUTO_TEST_CASE(a_sample_under_a_solution_limit_is_the_walkers) {
  cp::model m;
  const auto x = m.variables(3, 0, 2);
  m.require(cp::all_different(x));
  const auto drawn = [&](const backtrack::options& settings) {
    std::vector<std::int64_t> numbers;
    for (const auto& each : backtrack::sample(m, 20, 1, settings).value)
      numbers.push_back(each[3 * x[0] + x[1]]);
    return numbers;
  };
  const auto walked = drawn({.engine = engine::scalar});
  BOOST_TEST(walked.size() == 20U);
  BOOST_TEST(drawn({.solution_limit = 7}) == walked);
  BOOST_TEST(drawn({.solution_limit = 100}) == walked);
  BOOST_TEST(drawn({.solution_limit = 5}).empty());
}

BOOST_AUTO_TEST_CASE(limits_hold_and_leave_a_lower_bound) {
  const cp::model hopeless = models::grid_colourings(30);
  const auto counted = backtrack::count(hopeless, {.node_limit = 600'000});
  BOOST_TEST((counted.why == outcome::node_limit && counted.stats.nodes == 600'000 &&
              counted.value > 600'000));
  const auto limited = backtrack::count(hopeless, {.solution_limit = 100'000'000});
  BOOST_TEST((limited.why == outcome::solution_limit && limited.value == 100'000'000));
  std::stop_source source;
  const auto stopped = cp::marginals(
      hopeless, {.threads = 2,
                 .stop = source.get_token(),
                 .on_progress = [&](const backtrack::progress&) { source.request_stop(); }});
  BOOST_TEST((stopped.why == outcome::stopped && stopped.value.total == 0));
  const auto late =
      backtrack::sample(hopeless, 1, 1, {.time_limit = std::chrono::milliseconds{50}});
  BOOST_TEST((late.why == outcome::time_limit && late.value.empty()));

  const cp::model small = models::grid_colourings(6);
  big_count before = 0;
  for (std::uint64_t nodes = 500; before < 101596896; nodes += 500) {
    const big_count now = backtrack::count(small, {.node_limit = nodes}).value;
    BOOST_REQUIRE(now <= 101596896);
    before = now;
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace testing
