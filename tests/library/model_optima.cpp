// Optima of constraint models: the searches beside the main one, the linear bound, hints and the
// gap.
#include <backtrack/constraints.hpp>
#include <backtrack/detail/cp/relaxation/linear_bound.hpp>
#include <backtrack/detail/cp/relaxation/relaxation_builder.hpp>

#include "support/helpers.hpp"
#include "support/job_shops.hpp"
#include "support/learning_audit.hpp"
#include "support/random_formulas.hpp"
#include "support/side_searches.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(model_optima)

/// Small enough to go through. Each kind has another source of rows, or of neighbourhoods.
struct costed_model {
  costed_model(unsigned kind, unsigned seed) : random{seed} {
    kind == 0   ? packing()
    : kind == 1 ? groups()
    : kind == 2 ? tour()
    : kind == 3 ? shop()
                : anything();
    m.objective(cost);
    for (const cp::assignment& each : backtrack::solutions(m)) costs[values_in(each)] = each[cost];
  }

  int between(int least, int most) {
    return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
  }
  numbers weights(std::size_t count, int least, int most) {
    numbers all(count);
    for (std::int64_t& each : all) each = between(least, most);
    return all;
  }

  void packing() {
    for (int i = 0; i < 8; ++i) x.push_back(m.variable(i == 0 ? -1 : 0, i < 2 ? 2 : 1));
    const std::int64_t unit =
        std::array<std::int64_t, 3>{1, 1000, std::int64_t{1} << 52}.at(random() % 3);
    for (int i = 0; i < 3; ++i) m.require(cp::weighted_sum(weights(8, -3, 9), x) <= between(8, 20));
    m.require(x[2] == 1 || x[3] == 1 || x[4] == 0);
    cost = unit * (cp::weighted_sum(weights(8, -9, 5), x) + 3 * max(x[0] - x[1], 0)) + 7;
  }

  /// Its cost is a variable, as in FlatZinc.
  void groups() {
    std::array<cp::expression, 3> loads;
    cp::expression total;
    for (int item = 0; item < 5; ++item) {
      const auto in = m.booleans(3);
      m.require(cp::sum(in) == 1);
      for (std::size_t bin = 0; bin < 3; ++bin) loads.at(bin) += between(1, 6) * in[bin];
      total += cp::weighted_sum(weights(3, 0, 20), in);
      x.insert(x.end(), in.begin(), in.end());
    }
    for (const cp::expression& load : loads) m.require(load <= 8);
    cost = x.emplace_back(m.variable(0, 2000));
    m.require(cost == total);
  }

  void tour() {
    x = m.variables(6, 0, 5);
    m.require(std::array{cp::circuit(x), cp::subcircuit(x), cp::all_different(x),
                         cp::cardinality(x, {0, 1, 2}, {2, 2, 1})}
                  .at(random() % 4));
    for (const cp::variable& next : x)
      cost += cp::element(weights(6, -5, between(0, 1) == 0 ? 9 : 300), next) +
              4 * (next == between(0, 5));
    cost += x[0] - x[1];
  }

  void shop() {
    x = m.variables(4, 0, 6);
    const auto on_first = m.booleans(4);
    const numbers lengths = weights(4, 1, 3);
    const std::vector on_second{!on_first[0], !on_first[1], !on_first[2], !on_first[3]};
    m.require(cp::no_overlap(x, lengths, on_first) && cp::cumulative(x, lengths, on_second, 1) &&
              x[0] + lengths[0] <= x[1]);
    cost = cp::max({x[1] + lengths[1], x[2] + lengths[2], x[3] + lengths[3]}) * 3 +
           cp::weighted_sum(weights(4, 0, 4), on_first);
    x.insert(x.end(), on_first.begin(), on_first.end());
  }

  void anything() {
    x = m.variables(5, -1, 2);
    random_formulas make{random, x};
    for (int i = 0; i < 2; ++i) m.require(make.condition(1).written);
    cost = make.expression(1).written + cp::weighted_sum(weights(5, -4, 4), x);
  }

  numbers values_in(const cp::assignment& solution) const {
    numbers values;
    for (const cp::variable& each : x) values.push_back(solution[each]);
    return values;
  }

  std::int64_t best(std::int64_t sign) const {
    return std::ranges::min_element(costs, {}, [=](const auto& each) { return sign * each.second; })
        ->second;
  }

  std::mt19937 random;
  cp::model m;
  std::vector<cp::variable> x;
  cp::expression cost;
  std::map<numbers, std::int64_t> costs;  ///< of all solutions
};

BOOST_AUTO_TEST_CASE(each_search_alone_is_right) {
  std::map<std::string, int> proofs;
  std::map<std::string, int> optima;
  for (unsigned seed = 0; seed < models_to_try(100); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const costed_model own{seed % 5, seed};
    const std::int64_t sign = seed / 5 % 2 == 0 ? 1 : -1;
    for (const side_result& each : search_beside(own.m, sign, seed / 10, 3000)) {
      BOOST_TEST_INFO_SCOPE(each.name);
      for (const cp::assignment& found : each.solutions)
        BOOST_REQUIRE(own.costs.at(own.values_in(found)) == cp::model::cost(found));
      const bool is_best = cp::model::cost(each.solutions.back()) == own.best(sign);
      BOOST_REQUIRE(!each.bound || sign * *each.bound <= sign * own.best(sign));
      BOOST_REQUIRE(!each.has_finished || is_best);
      const std::string name = each.name.substr(each.name.rfind(':') + 1);
      proofs[name] += each.has_finished ? 1 : 0;
      optima[name] += is_best && each.solutions.size() > 1 ? 1 : 0;
    }
  }
  for (const char* name : {"relaxation_search", "bounding_search", "core_search"})
    BOOST_TEST(proofs[name] > 40, name);
  BOOST_TEST(optima["neighbourhood_search"] > 40);
  BOOST_TEST(optima["greedy_search"] > 5);
}

// A job shop leaves queries undecided, with the cost narrowed by their decisions.
BOOST_AUTO_TEST_CASE(no_bound_exceeds_a_schedule) {
  int raised = 0;
  for (unsigned seed = 0; seed < models_to_try(12); ++seed) {
    const random_job_shop shop{6, seed, 99};
    const std::int64_t reached = cp::model::cost(backtrack::minimize(shop.m).value.value());
    for (const side_result& each : search_beside(shop.m, 1, seed, 3000)) {
      BOOST_TEST(each.bound.value_or(0) <= reached, each.name << ", seed " << seed);
      raised += each.name.ends_with("bounding_search") && each.bound ? 1 : 0;
    }
  }
  BOOST_TEST(raised > 6);
}

BOOST_AUTO_TEST_CASE(threads_that_take_turns_find_what_one_does) {
  std::size_t turns = 0;
  for (unsigned seed = 0; seed < models_to_try(40); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const random_job_shop shop{4 + seed % 3, seed};
    eager_model eager{seed % 2 == 0 ? shop.m : costed_model{seed % 5, seed}.m};
    const auto course = [&](int threads) {
      numbers costs;
      const auto best = backtrack::minimize(
          eager.m, {.threads = threads},
          {.on_better = [&](const cp::assignment& each) { costs.push_back(eager.m.cost(each)); }});
      return std::tuple{costs, best.path, best.bound, best.stats.nodes};
    };
    BOOST_REQUIRE(course(1) == course(2 + static_cast<int>(seed % 4)));
    turns += eager.taken.turns_on_other_threads;
  }
  BOOST_TEST(turns > 0U);
}

BOOST_AUTO_TEST_CASE(threads_in_all_roles_share_and_find_the_optimum) {
  std::size_t clauses = 0;
  for (unsigned seed = 0; seed < models_to_try(30); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const costed_model own{seed % 5, seed};
    const random_job_shop shop{6, seed};
    for (const auto& [plain, least] :
         {std::pair{own.m, own.costs.empty() ? std::nullopt : std::optional{own.best(1)}},
          std::pair{shop.m, backtrack::minimize(shop.m).bound}}) {
      const eager_model eager{plain};
      const auto best = backtrack::minimize(eager.m, {.threads = 7, .ordered = false});
      BOOST_REQUIRE(best.complete() && best.bound == least);
      clauses += eager.taken.shared_clauses;
    }
  }
  BOOST_TEST(clauses > 0U);
}

BOOST_AUTO_TEST_CASE(each_role_takes_another_course_under_the_same_rules) {
  cp::model m;
  const auto holes = m.variables(8, 0, 6);
  for (std::size_t i = 0; i < holes.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) m.require(holes[i] != holes[j]);
  }
  m.branch_on(holes, cp::next_variable::in_order);
  std::set<std::uint64_t> efforts;
  for (std::size_t thread = 0; thread < 10; ++thread) {
    inside::shared_limits limits;
    inside::solution_pool pool{inside::hooks::written(m),
                               inside::hooks::cache(m),
                               limits,
                               {.lists = true, .seed = thread, .thread = thread}};
    const inside::scheduler all = make_solution_searches(pool);
    while (all.searches.back()->step() != inside::search::event::finished) {
    }
    efforts.insert(pool.effort);
  }
  BOOST_TEST(efforts.size() == 10U);
}

BOOST_AUTO_TEST_CASE(any_multipliers_give_a_true_bound_and_row) {
  int fixings = 0;
  for (unsigned seed = 0; seed < models_to_try(100); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    costed_model own{seed % 5, seed};
    coverage seen;
    inside::shared_limits limits;
    inside::solver solver{audit{own.m, seen}.model(), {}, 0, limits};
    solver.propagate_under({});
    if (finish_query(solver) != inside::solver::event::undecided || own.costs.empty()) continue;
    const inside::view cost = solver.model().objective;
    const auto program =
        std::make_shared<const inside::linear_program>(inside::relaxation_builder::build(
            solver.model(), cost, solver.domains(), seed % 7 == 0 ? 60 : 10'000));
    std::vector<double> multipliers(program->rows.size());
    for (double& each : multipliers)
      each = own.between(0, 3) == 0 ? own.between(-100, 300) / 70.0 : 0;
    const auto bound =
        program->rows.empty() ? std::nullopt : inside::linear_bound::from(program, multipliers);
    if (!bound) continue;
    const std::int64_t most = own.best(1) + own.between(0, 3);
    BOOST_REQUIRE(bound->least_cost(solver.domains()) <= own.best(1));
    std::vector<inside::fact> fixed;
    bound->fix_by_reduced_costs(solver.domains(), most, fixed);
    fixings += static_cast<int>(fixed.size());
    bound->post(solver, cost);
    for (const inside::fact& each : fixed) solver.require(each);
    for (const auto& [values, its_cost] : own.costs) {
      if (its_cost > most) continue;
      std::vector<inside::fact> facts;
      for (inside::variable_id id = 1; id <= values.size(); ++id)
        facts.insert(facts.end(), {{inside::relation::at_most, id, values[id - 1]},
                                   {inside::relation::above, id, values[id - 1] - 1}});
      solver.ask(facts);
      BOOST_REQUIRE(finish_query(solver) == inside::solver::event::satisfiable);
    }
  }
  BOOST_TEST(fixings > 10);
}

/// Its `best` is from dynamic programming.
struct large_knapsack {
  large_knapsack() {
    std::mt19937 random{5};
    numbers weights;
    numbers most(3001);
    while (weights.size() < taken.size()) {
      weights.push_back(static_cast<std::int64_t>(1 + random() % 60));
      prices.push_back(static_cast<std::int64_t>(1 + random() % 200));
      for (std::int64_t room = 3000; room >= weights.back(); --room)
        most.begin()[room] =
            std::max(most.begin()[room], most.begin()[room - weights.back()] + prices.back());
    }
    best = most.back();
    m.require(cp::weighted_sum(weights, taken) <= 3000);
    m.objective(cp::weighted_sum(prices, taken));
  }

  cp::model m;
  std::vector<cp::boolean> taken = m.booleans(200);
  numbers prices;
  std::int64_t best = 0;
};

BOOST_FIXTURE_TEST_CASE(the_plain_call_proves_a_knapsack, large_knapsack) {
  const auto found = backtrack::maximize(m, {.node_limit = 1'000'000});
  BOOST_TEST(
      (found.complete() && found.bound == best && cp::model::cost(found.value.value()) == best));
  BOOST_TEST(cp::model::cost(backtrack::replay(m, found.path)) == best);
  const auto again = backtrack::maximize(m, {.threads = 2});
  BOOST_TEST((again.path == found.path && again.stats.nodes == found.stats.nodes));
  const auto shared = backtrack::maximize(m, {.threads = 3, .ordered = false});
  BOOST_TEST((shared.bound == best && cp::model::cost(backtrack::replay(m, shared.path)) == best));
}

BOOST_FIXTURE_TEST_CASE(restarts_stop_at_their_gap, large_knapsack) {
  const auto near = backtrack::maximize(m, backtrack::restarts{.gap = 0.5});
  const std::int64_t cost = cp::model::cost(near.value.value());
  BOOST_TEST(
      (near.why == outcome::gap && near.bound.value() >= best && 2 * *near.bound <= 3 * cost));
  BOOST_CHECK_THROW(backtrack::maximize(m, backtrack::restarts{.gap = -1}), std::invalid_argument);
}

BOOST_FIXTURE_TEST_CASE(the_plain_call_has_a_bound_when_it_is_cut_short, large_knapsack) {
  for (const engine chosen : {engine::automatic, engine::scalar}) {
    const auto cut = backtrack::maximize(m, {.node_limit = 300, .engine = chosen});
    BOOST_TEST((cut.why == outcome::node_limit && cut.bound.value() >= best &&
                *cut.bound <= std::reduce(prices.begin(), prices.end())));
  }
}

BOOST_FIXTURE_TEST_CASE(side_searches_give_way_when_memory_is_short, large_knapsack) {
  for (std::size_t limit = 450'000; limit < 2'500'000; limit += limit / 3) {
    const auto found = backtrack::maximize(m, backtrack::restarts{},
                                           {.node_limit = 30'000, .memory_limit = limit});
    BOOST_TEST((found.why == outcome::node_limit || found.bound == best), limit);
  }
}

BOOST_FIXTURE_TEST_CASE(further_threads_give_way_when_memory_is_short, large_knapsack) {
  const eager_model eager{m};
  const auto found = backtrack::maximize(
      eager.m, {.threads = 32, .node_limit = 20'000, .memory_limit = 1'500'000, .ordered = false});
  BOOST_TEST((found.why == outcome::node_limit || found.bound == best),
             static_cast<int>(found.why));
}

BOOST_FIXTURE_TEST_CASE(a_search_starts_from_a_hinted_solution, large_knapsack) {
  const cp::assignment optimum = backtrack::maximize(m).value.value();
  cp::model hinted = m;
  hinted.hint(optimum);
  BOOST_TEST(hinted.checkpoint_identity() == m.checkpoint_identity());
  BOOST_TEST(&inside::hooks::cache(hinted) == &inside::hooks::cache(m));
  BOOST_TEST(cp::model::cost(backtrack::first(hinted).value.value()) == best);
  BOOST_TEST(cp::model::cost(backtrack::maximize(hinted, {.solution_limit = 1}).value.value()) ==
             best);
  BOOST_TEST(cp::model::cost(backtrack::first(hinted, {.engine = engine::scalar}).value.value()) ==
             0);
  BOOST_TEST(cp::model::cost(backtrack::first(m).value.value()) == 0);
}

BOOST_AUTO_TEST_CASE(hints_may_be_few_wrong_or_for_another_model) {
  cp::model m;
  const auto x = m.variables(3, 0, 1'000'000);
  const cp::variable h = m.helper(0, 2'000'000);
  m.require(x[0] + x[1] == h && h % 7 == 3 && x[2] != 5);
  cp::model longer = m;
  const cp::variable more = longer.variable(1, 2);
  m.hint(x[0], 1);
  m.hint(x[0], 700);
  m.hint(x[0], -1);
  m.hint(x[0], UINT64_MAX);
  m.hint(x[1], 3);
  m.hint(x[2], 5);
  const cp::assignment found = backtrack::first(m).value.value();
  BOOST_TEST((found[x[0]] == 700 && found[x[1]] == 3 && found[x[2]] != 5));
  BOOST_CHECK_THROW(m.hint(more, 1), std::invalid_argument);
  longer.hint(found);
  const cp::assignment same = backtrack::first(longer).value.value();
  BOOST_TEST((same[x[0]] == 700 && same[x[2]] == found[x[2]]));
  m.hint(same);
  BOOST_TEST(backtrack::count(m, {.solution_limit = 5}).value == 5);
}

BOOST_AUTO_TEST_CASE(lexicographic_orders_as_a_dictionary) {
  cp::model m;
  const auto x = m.variables(3, -2, 1);
  const cp::expression rank = cp::lexicographic({x[0], -x[1], x[2] * x[2], 5});
  std::map<numbers, std::int64_t> ranks;
  for (const cp::assignment& each : backtrack::solutions(m))
    ranks[{each[x[0]], -each[x[1]], each[x[2] * x[2]]}] = each[rank];
  BOOST_CHECK(std::ranges::adjacent_find(ranks, std::greater_equal{}, [](const auto& each) {
                return each.second;
              }) == ranks.end());
  BOOST_TEST(
      (ranks.size() == 48U &&
       backtrack::first(m).value.value()[cp::lexicographic({}) + cp::weighted_sum({}, {})] == 0));
  BOOST_CHECK_THROW(cp::lexicographic(m.variables(2, 0, std::int64_t{1} << 32)),
                    std::invalid_argument);
  BOOST_CHECK_THROW(cp::weighted_sum({1, 2}, x), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
