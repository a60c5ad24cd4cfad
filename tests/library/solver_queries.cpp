// One solver answers many queries, takes clauses from another, and gains propagators.
#include "support/helpers.hpp"
#include "support/learning_audit.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(solver_queries)

using event = inside::solver::event;
using inside::fact;
using inside::relation;

/// Seven pigeons, each in a hole of its own from 1 to 7. Their variables have the ids 1 to 7.
struct pigeon_solver {
  static backtrack::cp::model pigeons() {
    backtrack::cp::model m;
    const auto x = m.variables(7, 1, 7);
    for (std::size_t i = 0; i < x.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) m.require(x[i] != x[j]);
    }
    return m;
  }

  /// That the first few pigeons are in the first few holes.
  static std::vector<fact> crowded(inside::variable_id count, std::int64_t holes) {
    std::vector<fact> all;
    for (inside::variable_id id = 1; id <= count; ++id)
      all.push_back({relation::at_most, id, holes});
    return all;
  }

  event ask(std::vector<fact> assumptions, std::uint64_t effort = UINT64_MAX) {
    solver.ask(std::move(assumptions), effort);
    return finish_query(solver);
  }

  coverage seen;
  const std::shared_ptr<const inside::clause_model> model = audit{pigeons(), seen}.model();
  inside::shared_limits limits;
  inside::solver solver{model, {}, 0, limits};
};

BOOST_FIXTURE_TEST_CASE(a_query_ends_with_a_solution_a_core_or_its_effort, pigeon_solver) {
  BOOST_CHECK(ask(crowded(6, 5), 1000) == event::undecided);
  std::vector<fact> assumptions = crowded(6, 5);
  assumptions.insert(assumptions.begin(), {relation::equal, 7, 7});
  BOOST_CHECK(ask(assumptions) == event::unsatisfiable);
  for (const fact& each : crowded(6, 5)) BOOST_TEST(std::ranges::count(solver.core(), each) == 1);

  const std::uint64_t conflicts = solver.conflicts();
  BOOST_TEST(conflicts > 30U);
  BOOST_CHECK(ask(assumptions) == event::unsatisfiable && solver.conflicts() == conflicts);
  BOOST_CHECK(ask(crowded(6, 6)) == event::satisfiable && solver.domains()[7].min == 7);
}

BOOST_AUTO_TEST_CASE(a_core_has_the_assumptions_as_they_were_given) {
  backtrack::cp::model m;
  m.require(backtrack::cp::sum(m.variables(4, 0, 1)) <= 1);
  coverage seen;
  inside::shared_limits limits;
  inside::solver solver{audit{m, seen}.model(), {}, 0, limits};
  const std::vector<fact> clashing{{relation::equal, 3, 1}, {relation::not_equal, 1, 0}};
  solver.ask({{relation::equal, 2, 0}, clashing[0], clashing[1]});
  BOOST_CHECK(finish_query(solver) == event::unsatisfiable && solver.core() == clashing);
  for (const std::int64_t value : {-1, 2}) {
    const fact out_of_range{relation::equal, 1, value};
    solver.ask({{relation::equal, 1, 0}, out_of_range});
    BOOST_CHECK(finish_query(solver) == event::unsatisfiable &&
                solver.core() == std::vector{out_of_range});
  }
}

BOOST_FIXTURE_TEST_CASE(standing_assumptions_are_in_no_core, pigeon_solver) {
  inside::solver with_clues{model, crowded(3, 3), 0, limits};
  const fact one_more{relation::at_most, 4, 3};
  with_clues.ask({one_more});
  BOOST_CHECK(finish_query(with_clues) == event::unsatisfiable &&
              with_clues.core() == std::vector{one_more});
}

BOOST_FIXTURE_TEST_CASE(clauses_cross_as_facts, pigeon_solver) {
  inside::solver other{model, {}, 5, limits};
  solver.ask(crowded(6, 5));
  for (event last{}; is_under_way(last = solver.step());) {
    if (last == event::learned) other.require(solver.last_clause(SIZE_MAX).value());
  }
  other.ask(crowded(6, 5));
  BOOST_CHECK(finish_query(other) == event::unsatisfiable && other.conflicts() == 0);
  other.ask(crowded(6, 6));
  BOOST_CHECK(finish_query(other) == event::satisfiable);
}

/// No pigeon is in the hole of its own number. It remembers in a cell that it has seen to that.
struct derangement final : inside::propagator {
  explicit derangement(inside::store& s) : has_run{s.add_cells(1, 0)} {}

  bool propagate(inside::store& s) const override {
    ++runs;
    for (inside::variable_id id = 1; id <= 7 && s.cell(has_run) == 0; ++id) {
      if (!s.remove(id, id)) return false;
    }
    s.set_cell(has_run, 1);
    return true;
  }

  std::size_t has_run;
  mutable int runs = 0;
};

/// The first pigeon is to the right of the second.
struct inversion final : inside::propagator {
  explicit inversion(const inside::store& s) {
    subscribe(s, inside::views{{1}, {2}}, inside::event::bounds);
  }

  bool propagate(inside::store& s) const override { return s.keep_between(1, s[2].min + 1, 7); }
};

BOOST_FIXTURE_TEST_CASE(a_solver_gains_propagators_of_its_own, pigeon_solver) {
  BOOST_CHECK(ask(crowded(5, 4)) == event::unsatisfiable);
  const derangement* added = nullptr;
  solver.add_propagator([&](inside::store& s) {
    auto made = std::make_unique<derangement>(s);
    added = made.get();
    return made;
  });
  const std::vector<fact> in_place{{relation::equal, 3, 3}};
  BOOST_CHECK(ask(in_place) == event::unsatisfiable && added->runs == 1);
  solver.add_propagator([](inside::store& s) { return std::make_unique<inversion>(s); });

  int expected = 0;
  std::array holes{0, 1, 2, 3, 4, 5, 6, 7};
  do {
    expected += holes[1] > holes[2] && std::ranges::count_if(
                                           holes, [&](int h) { return holes.begin()[h] == h; }) == 1
                    ? 1
                    : 0;
  } while (std::next_permutation(holes.begin() + 1, holes.end()));
  int found = 0;
  for (; ask({}) == event::satisfiable; ++found) {
    std::vector<fact> differences;
    for (inside::variable_id id = 1; id <= 7; ++id)
      differences.push_back({relation::not_equal, id, solver.domains()[id].min});
    solver.require(differences);
  }
  BOOST_TEST(found == expected);

  inside::solver other{model, in_place, 0, limits};
  BOOST_CHECK(finish_query(other) == event::satisfiable);
}

BOOST_AUTO_TEST_CASE(threads_that_share_clauses_prove_the_optimum) {
  for (unsigned seed = 0; seed < models_to_try(6); ++seed) {
    backtrack::cp::model m;  // a Golomb ruler of 7 marks, whose least length is 25
    const auto x = m.variables(7, 0, 40 + 500 * (seed % 3));
    std::vector<backtrack::cp::expression> distances;
    for (std::size_t i = 1; i < x.size(); ++i) {
      m.require(x[i - 1] < x[i]);
      for (std::size_t j = 0; j < i; ++j) distances.push_back(x[i] - x[j]);
    }
    m.require(all_different(distances) && x[0] == 0);
    m.objective(x.back());
    const auto best = backtrack::minimize(m, backtrack::restarts{seed}, {.threads = 3});
    BOOST_CHECK(best.complete() && best.bound == 25 && best.value.value()[x.back()] == 25);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
