// Loops, paths, trees, circuits and regions: on random graphs against enumeration, and on grids
// against published counts.
#include <backtrack/constraints.hpp>

#include "models/grid_models.hpp"
#include "support/checked_model.hpp"
#include "support/helpers.hpp"

namespace testing {

BOOST_AUTO_TEST_SUITE(graph_constraints)

using backtrack::big_count;

/// Some of its items are fixed, and some are the same.
struct random_graph {
  explicit random_graph(unsigned seed) : random{seed}, vertices{4 + static_cast<int>(seed % 4)} {
    for (int i = 0; i < 9; ++i) m.add_variable(0, 1, {0, 1});
    while (edges.size() < 11) {
      const int from =
          edges.size() < 7 ? static_cast<int>(edges.size()) % vertices : below(vertices);
      edges.emplace_back(from, (from + 1 + below(3)) % vertices);
      sources.push_back(sources.size() < 9 && below(8) != 0 ? std::ssize(sources) : below(12) - 3);
      items.push_back(sources.back() >= 0 ? cp::expression{m.variables.begin()[sources.back()]}
                                          : cp::expression{sources.back() % 2});
    }
  }

  int below(int end) { return static_cast<int>(random() % static_cast<unsigned>(end)); }

  /// Returns whether it has a solution.
  bool check(const cp::condition& said, const std::function<bool(const numbers&)>& meaning) {
    m.require({said, [&](const numbers& at) {
                 numbers values;
                 for (const std::ptrdiff_t i : sources)
                   values.push_back(i >= 0 ? at.begin()[i] : i % 2);
                 return meaning(values);
               }});
    return m.check_solutions();
  }

  std::mt19937 random;
  int vertices;
  checked_model m;
  meanings::edge_list edges;
  std::vector<std::ptrdiff_t> sources;  ///< of each item: its variable, or if negative a constant
  std::vector<cp::expression> items;
};

BOOST_AUTO_TEST_CASE(random_graphs_against_enumeration) {
  for (int kind = 0; kind < 4; ++kind) {
    unsigned solvable = 0;
    counts_by_layers() = 0;
    for (unsigned seed = 0; seed < models_to_try(60); ++seed) {
      BOOST_TEST_INFO_SCOPE("kind " << kind << ", seed " << seed);
      random_graph g{seed};
      meanings::edge_list edges = g.edges;
      for (int i = 0; kind == 3 && i < 11; ++i) edges.emplace_back(i, g.below(11));
      const cp::condition said = kind == 0   ? cp::single_loop(g.items, edges)
                                 : kind == 1 ? cp::single_path(g.items, edges, 3, 0)
                                 : kind == 2 ? cp::spanning_tree(g.items, edges)
                                             : cp::connected(g.items, edges);
      const auto meaning = [&](const numbers& v) {
        return kind == 0   ? meanings::single_loop(v, edges)
               : kind == 1 ? meanings::single_loop(v, edges, {3, 0})
               : kind == 2 ? meanings::spanning_tree(v, edges)
                           : meanings::connected(v, edges);
      };
      solvable += g.check(said, meaning) ? 1U : 0U;
    }
    BOOST_TEST((solvable > 30 && counts_by_layers() > 25), "kind " << kind);
  }
}

BOOST_AUTO_TEST_CASE(sparse_circuits_against_enumeration) {
  counts_by_layers() = 0;
  for (unsigned seed = 0; seed < models_to_try(60); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::mt19937 random{seed};
    checked_model m;
    for (std::int64_t node = 0; node < 7; ++node) {
      std::set<std::int64_t> next{(node + 1) % 7};
      for (int more = random() % 6 == 0 ? 0 : 4; more > 0; --more)
        next.insert(more == 1 ? node : static_cast<std::int64_t>(random() % 8));
      m.add_variable_among({next.begin(), next.end()});
    }
    const bool visits_all = seed % 2 == 0;
    m.require({visits_all ? cp::circuit(m.variables) : cp::subcircuit(m.variables),
               [=](const numbers& v) { return meanings::has_one_cycle(v, visits_all); }});
    BOOST_TEST(m.check_solutions());
  }
  BOOST_TEST(counts_by_layers() > 30U);
}

// A007764, A003763 and A007341 of the OEIS.
BOOST_AUTO_TEST_CASE(published_counts_by_layers_and_by_components) {
  const auto check = [](const cp::model& m, const big_count& expected) {
    for (const bool uses_layers : {false, true}) {
      const counted_alone counted{m, {.uses_layers = uses_layers}, 400'000};
      BOOST_TEST((counted.search->solutions() == expected &&
                  counted.search->paths().has_counted_by_layers == uses_layers));
    }
    BOOST_TEST(backtrack::count(m, {.node_limit = 50'000}).value == expected);
  };
  check(models::corner_paths(7), 575780564);
  check(models::hamiltonian_cycles(8), 4638576);
  check(models::spanning_trees(6), 32565539635200);
  BOOST_TEST(backtrack::count(models::corner_paths(11), {.node_limit = 100'000}).value ==
             big_count{"1568758030464750013214100"});
}

BOOST_AUTO_TEST_CASE(a_frontier_too_wide_for_a_machine_is_still_counted) {
  constexpr int spokes = 260;  // between two hubs, each of two edges
  cp::model m;
  const auto chosen = m.booleans(spokes);
  meanings::edge_list edges;
  std::vector<cp::boolean> items;
  for (int i = 0; i < 2 * spokes; ++i) {
    edges.emplace_back(i / spokes, 2 + i % spokes);
    items.push_back(chosen.begin()[i < spokes ? 0 : i % spokes]);
  }
  m.require(cp::spanning_tree(items, edges) && cp::sum(chosen) == 1);
  const counted_alone counted{m, {.uses_layers = false}};
  BOOST_TEST((counted.has_finished && counted.search->solutions() == 1));
}

// What they prune is part of the checkpoint format.
BOOST_AUTO_TEST_CASE(the_plain_tree_is_fixed) {
  const auto nodes = [](const cp::model& m) {
    return backtrack::count(m, {.engine = backtrack::engine::scalar}).stats.nodes;
  };
  BOOST_TEST(nodes(models::corner_paths(5)) == 17066U);
  BOOST_TEST(nodes(models::hamiltonian_cycles(6)) == 2143U);
  BOOST_TEST(nodes(models::spanning_trees(3)) == 2U * 192 - 1);  // it has no dead end

  cp::model m;  // two triangles, and one edge between them
  const auto x = m.booleans(7);
  m.require(cp::single_loop(x, {{0, 1}, {1, 2}, {2, 0}, {2, 3}, {3, 4}, {4, 5}, {5, 3}}));
  BOOST_TEST((m.root().values(x[3]) == numbers{0} && !m.root().is_set(x[4])));
  m.require(x[0]);
  BOOST_TEST(cp::model::is_solution(m.root()));
}

BOOST_AUTO_TEST_CASE(odd_graphs) {
  cp::model m;
  const auto x = m.booleans(2);
  const auto count = [&](const cp::condition& said) {
    cp::model copy = m;
    copy.require(said);
    return backtrack::count(copy).value;
  };
  BOOST_TEST(count(cp::single_loop(x, {{0, INT_MAX}, {INT_MAX, 0}})) == 1);
  BOOST_TEST(count(cp::single_path(x, {{0, 1}, {1, 0}}, 0, 1)) == 2);
  BOOST_TEST(count(cp::single_path(x, {{0, 1}, {1, 2}}, 0, 7)) == 0);
  BOOST_TEST(count(cp::spanning_tree(x, {{0, 1}, {1, INT_MAX}})) == 0);
  BOOST_TEST((count(cp::spanning_tree({}, {})) == 4 && count(cp::single_loop({}, {})) == 0));
  BOOST_CHECK_THROW(cp::single_loop(x, {{0, 1}}), std::invalid_argument);
  BOOST_CHECK_THROW(cp::single_loop(x, {{0, 1}, {1, 1}}), std::invalid_argument);
  BOOST_CHECK_THROW(cp::spanning_tree(x, {{0, 1}, {-1, 1}}), std::invalid_argument);
  BOOST_CHECK_THROW(cp::single_path(x, {{0, 1}, {1, 2}}, 1, 1), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace testing
