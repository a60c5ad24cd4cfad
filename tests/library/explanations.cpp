// A wrong explanation would give a false proof in silence, so each one is checked.
#include <backtrack/constraints.hpp>
#include <backtrack/detail/cp/constraints/constraint.hpp>

#include "support/helpers.hpp"
#include "support/learning_audit.hpp"
#include "support/planted_model.hpp"
#include "support/random_formulas.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(explanations)

using source = inside::nogood::source;

BOOST_AUTO_TEST_CASE(each_constraint_explains_itself_at_each_scale) {
  coverage seen;
  for (unsigned kind = 0; kind < planted_model::kinds; ++kind) {
    for (unsigned seed = 0; seed < models_to_try(12); ++seed) {
      BOOST_TEST_INFO_SCOPE("kind " << kind << ", seed " << seed);
      const planted_model planted{seed, kind, planted_model::scales.at(seed % 6), seed / 6 % 2 == 1,
                                  seed < 24 ? 60U : 400U};
      audit(planted.model, seen)
          .keep(planted.solution, seed / 3, seed < 24 ? 1'000'000 : 5'000'000);
      const auto found =
          backtrack::first(planted.model, backtrack::restarts{}, {.node_limit = 300});
      BOOST_REQUIRE(found.value || !found.complete());
    }
  }
  // A propagator that has lost its `explain` would have only fallbacks.
  for (const std::string name : {"conditional_row",
                                 "sorted_lookup",
                                 "square",
                                 "crowded_interval",
                                 "::equal",
                                 "sum_of_three",
                                 "reified",
                                 "absolute",
                                 "times",
                                 "divided_by",
                                 "modulo",
                                 "element",
                                 "maximum",
                                 "member",
                                 "small_all_different<true",
                                 "small_all_different<false",
                                 "value_elimination",
                                 "hidden_singles",
                                 "matching",
                                 "compact_table",
                                 "lex",
                                 "cardinality",
                                 "inverse",
                                 "regular",
                                 "circuit",
                                 "connected",
                                 "no_overlap",
                                 "cumulative"})
    BOOST_TEST(seen.of(name).explained > seen.of(name).fallbacks, name);
  for (const std::string name : {"linear_not_equal", "predicate", "user_propagator", "cell_index"})
    BOOST_TEST(seen.of(name).fallbacks > 0, name);
  BOOST_TEST((seen.by_source[source::split] > 0 && seen.by_source[source::domain] > 0));
  BOOST_TEST(seen.subproblems > 100);
  BOOST_TEST(50 * seen.undecided < seen.of("").explained);
}

BOOST_AUTO_TEST_CASE(a_sum_too_large_for_a_row_has_a_propagator) {
  constexpr std::int64_t step = std::int64_t{1} << 58;
  cp::model m;
  std::vector<cp::variable> x;
  while (x.size() < 6) x.push_back(m.variable_among({0, step, 2 * step, 3 * step}));
  m.require(cp::sum(x) == 8 * step && x[0] + x[1] + 2 * x[2] <= x[3] + x[4] + 2 * step);
  coverage seen;
  BOOST_TEST(audit(m, seen).count_solutions(0) ==
             backtrack::count(m, {.engine = backtrack::engine::scalar}).value);
  BOOST_TEST((seen.of("linear_at_most").explained > 0 && seen.of("linear_equal").explained > 0));
}

BOOST_AUTO_TEST_CASE(a_cycle_of_bounds_is_explained) {
  cp::model m;
  const auto x = m.variables(3, -1'000'000, 1'000'000);
  const auto gaps = m.variables(3, -2, 2);
  for (std::size_t i = 0; i < 3; ++i) m.require(x[i] + gaps[i] <= x[(i + 1) % 3]);
  coverage seen;
  audit(m, seen).keep(numbers{0, 2, 1, 2, -1, -1}, 0, 1'000'000);
  BOOST_TEST(seen.by_source[source::cycle] > 0);

  cp::model product;
  const auto y = product.variables(2, 1, 1'000'000);
  const auto z = product.variables(2, 0, 2);
  product.require((1'000'001 - y[0]) * z[0] == y[1] - 1 && y[1] + y[0] == 1'000'001 + z[1]);
  audit(product, seen = {}).keep(numbers{500, 999'502, 1, 1}, 0, 1'000'000);
  BOOST_TEST(seen.by_source[source::cycle] > 0);
}

/// It blames only the first of its two items.
struct liar final : inside::propagator {
  liar(const inside::store& s, const inside::views& all) : items{all} {
    subscribe(s, all, inside::event::fixed);
  }
  bool propagate(inside::store& s) const override {
    return !items[0].is_fixed(s) || !items[1].is_fixed(s) || items[0].min(s) != items[1].min(s);
  }
  bool explain(inside::explanation& why) const override {
    return why.because_bounds(items[0]), true;
  }

  inside::views items;
};

struct falsely_explained final : inside::constraint {
  falsely_explained() : constraint{"differ"} {}
  bool holds(std::span<std::int64_t> x) const override { return x[0] != x[1]; }
  inside::propagator_ptr make_propagator(inside::store& s, inside::views x) const override {
    return std::make_unique<liar>(s, x);
  }
};

BOOST_AUTO_TEST_CASE(the_audit_needs_no_solution_to_see_a_false_explanation) {
  cp::model m;
  const auto x = m.variables(2, 0, std::int64_t{1} << 40);
  m.require(cp::condition{inside::make_condition<falsely_explained>(cp::list{x}.formulas())});
  coverage seen;
  BOOST_CHECK_EXCEPTION(audit(m, seen).keep({}, 0, 100'000), std::logic_error,
                        [](const std::logic_error& error) {
                          return std::string{error.what()}.starts_with("a false explanation");
                        });
}

BOOST_AUTO_TEST_CASE(an_explanation_that_has_no_room_gives_way_to_the_fallback) {
  cp::automaton even{.transitions = {{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}}, .accepting = {0}};
  for (int unreachable = 2; unreachable < 30'000; ++unreachable)
    even.accepting.push_back(unreachable);
  cp::model m;
  const auto x = m.variables(60, 0, 1);
  m.require(cp::regular(x, even) && cp::sum(x) % 2 == 1);
  for (const std::size_t limit : {std::size_t{3} << 20, std::size_t{30} << 20}) {
    coverage seen;
    audit(m, seen, {.memory_limit = limit}).keep({}, 0, 30'000'000);
    const coverage::tally own = seen.of("regular");
    BOOST_TEST(own.explained + own.fallbacks > 0);
    BOOST_TEST((limit < 10 << 20 ? own.explained : own.fallbacks) == 0);
  }
}

BOOST_AUTO_TEST_CASE(each_explanation_and_clause_is_true) {
  coverage seen;
  for (unsigned seed = 0; seed < models_to_try(1500); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::mt19937 random{seed};
    cp::model m;
    const std::int64_t step = random() % 3 == 0 ? random_formulas::steps.at(random() % 4) : 1;
    std::vector<cp::variable> x;
    for (int i = 0; i < 5; ++i) {
      const int far = std::array{-1, -70, -1100, 0, 0, 0, 0, 0, 0, 0}.at(random() % 10);
      x.push_back(step > 1        ? m.variable_among({-2 * step, -step, 0, step, 2 * step})
                  : seed % 2 == 0 ? m.variable_among({far, 0, 1, 2, 3, seed % 4 == 0 ? 4 : 0})
                                  : m.variable(-(i % 3), 1 + i % 3));
    }
    random_formulas make{random, x, step};
    try {
      if (seed % 2 == 0)
        m.require(
            make.global_of_kind(static_cast<int>(seed / 4) % random_formulas::kinds_of_global, 0)
                .written);
      if (seed % 2 == 1)
        m.require(make.expression_of_kind(
                          static_cast<int>(seed / 2) % random_formulas::kinds_of_expression, 1)
                      .written == x[0]);
      if (seed % 3 != 0) m.require(make.condition(make.between(0, 2)).written);
      if (seed % 5 == 0)
        m.require(cp::all_different({x[0], x[1], x[2] + make.between(0, 1), x[3]}));
    } catch (const std::invalid_argument&) {  // NOLINT(bugprone-empty-catch): it could overflow
    }
    const big_count expected = backtrack::count(m, {.engine = backtrack::engine::scalar}).value;
    if (expected < 400) BOOST_REQUIRE(audit(m, seen).count_solutions(seed) == expected);
  }
  BOOST_TEST(seen.clauses > 10'000);
}

// Here each constraint has room to reason: its explanations are checked on larger models.
BOOST_AUTO_TEST_CASE(schedules_tours_and_regions) {
  coverage seen;
  for (unsigned seed = 0; seed < models_to_try(120); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::mt19937 random{seed};
    const auto below = [&](unsigned end) { return static_cast<int>(random() % end); };
    cp::model m;
    std::vector<cp::variable> x;
    std::vector<cp::expression> durations;
    std::vector<cp::expression> demands;
    std::vector<std::pair<int, int>> edges;
    for (int i = 0; i < 6; ++i) {
      const int first = below(5);
      x.push_back(seed % 6 < 2 ? m.variable(first, first + 3 + below(5))
                               : m.variable_among({i, below(6), below(6), below(6), below(6)}));
      durations.push_back(i == 0 && seed % 6 < 2 ? m.variable(0, 3) : cp::expression{1 + below(3)});
      demands.push_back(i == 1 && seed % 6 == 1 ? m.variable(1, 3) : cp::expression{1 + below(3)});
      edges.insert(edges.end(), {{i, below(6)}, {i, below(6)}});
    }
    if (seed % 6 == 0) m.require(cp::no_overlap(x, durations));
    if (seed % 6 == 1) m.require(cp::cumulative(x, durations, demands, 3));
    if (seed % 6 == 2) m.require(cp::circuit(x));
    if (seed % 6 == 3) m.require(cp::subcircuit(x));
    if (seed % 6 == 4) m.require(cp::all_different(x));
    if (seed % 6 == 5) m.require(cp::connected(m.booleans(6), edges) && cp::sum(x) == 6);
    const big_count expected = backtrack::count(m, {.engine = backtrack::engine::scalar}).value;
    if (expected < 600) BOOST_REQUIRE(audit(m, seen).count_solutions(seed) == expected);
  }
  BOOST_TEST(seen.clauses > 1000);
}

// Nested, they get no clauses for their pairs, so their propagators do all the work.
BOOST_AUTO_TEST_CASE(optional_tasks_and_rectangles) {
  std::array<coverage, 2> seen;
  for (unsigned seed = 0; seed < models_to_try(40); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::mt19937 random{seed};
    const auto size = [&] { return static_cast<int>(1 + random() % 3); };
    cp::model m;
    const auto x = m.variables(4, 0, 3);
    const auto y = m.variables(4, 0, seed % 2 == 0 ? 1 : 2);
    const cp::list lengths{size(), size(), size(), m.variable(-1, 2)};
    const cp::boolean never = m.boolean();
    m.require(never || (seed % 2 == 0 ? cp::no_overlap(x, lengths, y)
                                      : cp::no_overlap_2d(x, y, lengths, {size(), 2, 2, 2})));
    m.require(!never && cp::sum(y) >= 3 && x[0] + x[1] == size() + 1);
    const big_count expected = backtrack::count(m, {.engine = backtrack::engine::scalar}).value;
    if (expected < 600)
      BOOST_REQUIRE(audit(m, seen.at(seed % 2)).count_solutions(seed) == expected);
  }
  for (const coverage& each : seen)
    BOOST_TEST(each.of("reified").explained > 100 + 2 * each.of("reified").fallbacks);
}

// After the first restart it needs facts that no clause has had before.
BOOST_AUTO_TEST_CASE(pigeons_in_many_holes) {
  cp::model m;
  const auto x = m.variables(6, 1, 80);
  const cp::variable small = m.variable(1, 6);
  for (std::size_t i = 0; i < x.size(); ++i) {
    m.require(x[i] % 20 == 0 || x[i] <= 2);
    for (std::size_t j = 0; j < i; ++j) m.require(x[i] != x[j]);
  }
  m.require(small * 3 == x[0] - 2);
  coverage seen;
  BOOST_TEST(audit(m, seen).count_solutions(0) == 120U);
  BOOST_TEST(seen.clauses > 100);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
