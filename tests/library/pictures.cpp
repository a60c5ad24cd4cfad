// The traced tree is the top of the search, and its labels stay text.
#include <backtrack/tree.hpp>
#include <sstream>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(pictures)

using kind = backtrack::search_tree::kind;

const auto print_depth = [](std::ostream& out, const auto& s) { out << s.depth << '\n'; };

BOOST_AUTO_TEST_CASE(a_small_tree_is_whole) {
  const plain_tree<true> p{{1, 5}};
  const recursion expected{p};
  const auto nodes = backtrack::trace_tree(p, print_depth).nodes;
  const auto of_kind = [&](kind wanted) {
    return std::size_t(std::ranges::count(nodes, wanted, &backtrack::search_tree::node::kind));
  };
  BOOST_TEST(nodes.size() - of_kind(kind::rejected) == expected.nodes);
  BOOST_CHECK(of_kind(kind::rejected) > 0 && of_kind(kind::dead_end) > 0);
  std::vector<backtrack::path> solutions;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    BOOST_CHECK(!nodes[i].cut_off);
    if (nodes[i].kind != kind::solution) continue;
    backtrack::path& route = solutions.emplace_back();
    for (std::size_t j = i; j > 0; j = nodes[j].parent) route.insert(route.begin(), nodes[j].index);
    BOOST_TEST(nodes[i].state == std::to_string(route.size()));
  }
  BOOST_CHECK(solutions == expected.paths);
}

BOOST_AUTO_TEST_CASE(a_large_tree_is_cut_below_its_top) {
  const auto nodes = backtrack::trace_tree(full_tree{3, 30}, print_depth, 17).nodes;
  std::string depths;
  for (const auto& each : nodes) depths += each.state + (each.cut_off ? "+" : "");
  BOOST_TEST(depths == "0123+3+3+2+3+2+12+2+2+12+2+2+");
  BOOST_TEST(backtrack::trace_tree(full_tree{1, 1 << 30}, print_depth, 5000).nodes.size() == 5000U);
  BOOST_CHECK(backtrack::trace_tree(full_tree{3, 30}, print_depth, 1).nodes.at(0).cut_off);
}

BOOST_AUTO_TEST_CASE(labels_are_escaped) {
  const auto tree = backtrack::trace_tree(full_tree{1, 0}, [](std::ostream& out, const auto&) {
    out << R"(</script>"\N&lt;@SCRIPT@)";
  });
  std::ostringstream page;
  backtrack::write_html(page, tree);
  BOOST_TEST(page.str().find(R"("\u003C/script>\u0022\u005CN&lt;@SCRIPT@")") != std::string::npos);
  std::ostringstream graph;
  backtrack::write_dot(graph, tree);
  BOOST_TEST(graph.str().find(R"("</script>\"\\N&amp;lt;@SCRIPT@")") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
