// The traced tree is the top of the search, and its labels stay text.
#include <backtrack/constraints.hpp>
#include <backtrack/trace.hpp>
#include <map>
#include <sstream>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(pictures)

using kind = backtrack::search_trace::kind;

const auto print_depth = [](std::ostream& out, const auto& s) { out << s.depth << '\n'; };

BOOST_AUTO_TEST_CASE(a_small_tree_is_whole) {
  const plain_tree<true> p{{1, 5}};
  const recursion expected{p};
  const auto nodes = backtrack::trace_search(p, print_depth).nodes;
  const auto of_kind = [&](kind wanted) {
    return std::size_t(std::ranges::count(nodes, wanted, &backtrack::search_trace::node::kind));
  };
  BOOST_TEST(nodes.size() - of_kind(kind::rejected) - of_kind(kind::failed) == expected.nodes);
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
  const auto nodes =
      backtrack::trace_search(full_tree{3, 30}, print_depth, {.most_nodes = 17}).nodes;
  std::string depths;
  for (const auto& each : nodes) depths += each.state + (each.cut_off ? "+" : "");
  BOOST_TEST(depths == "0123+3+3+2+3+2+12+2+2+12+2+2+");
  BOOST_TEST(backtrack::trace_search(full_tree{1, 1 << 30}, print_depth, {.most_nodes = 5000})
                 .nodes.size() == 5000U);
  BOOST_CHECK(backtrack::trace_search(full_tree{3, 30}, print_depth, {.most_nodes = 1})
                  .nodes.at(0)
                  .cut_off);
}

using backtrack::search_trace;
using backtrack::traced;

std::size_t count_of(const search_trace& trace, search_trace::kind wanted) {
  return std::size_t(std::ranges::count(trace.nodes, wanted, &search_trace::node::kind));
}

std::size_t visits_in(const search_trace& trace) {
  using enum search_trace::kind;
  return trace.nodes.size() - count_of(trace, rejected) - count_of(trace, failed) -
         count_of(trace, pruned_rest);
}

/// A cost is from the depth less 12 to the depth plus 3, and the depth is at most 8.
template <bool Extend>
struct pruning_tree : keyed_tree<Extend> {
  static int lower_bound(const small_state& s) { return static_cast<int>(s.depth) - 12; }
  static int lower_bound_from(const small_state& s, std::uint32_t move) {
    return lower_bound(s) + (move > 1 ? 1 : 0);
  }
  static int upper_bound(const small_state& /*s*/) { return 11; }
};

using pruning_trees = boost::mp11::mp_list<pruning_tree<false>, pruning_tree<true>>;

BOOST_AUTO_TEST_CASE_TEMPLATE(a_trace_has_the_nodes_that_the_search_visits, P, pruning_trees) {
  using enum search_trace::kind;
  std::map<search_trace::kind, std::size_t> seen;
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    const P p{{{{seed, 8, 255}}}};
    const auto trace = [&](traced search, const backtrack::aim<P>& target = {}) {
      search_trace made = backtrack::trace_search(p, print_depth, {search, 100'000}, target);
      for (const search_trace::node& each : made.nodes) ++seen[each.kind];
      return made;
    };
    BOOST_TEST(visits_in(trace(traced::count)) == backtrack::count(p).stats.nodes);
    BOOST_TEST(visits_in(trace(traced::first)) == backtrack::first(p).stats.nodes);
    BOOST_TEST(visits_in(trace(traced::maximize)) == backtrack::maximize(p).stats.nodes);

    std::size_t improvements = 0;
    const backtrack::aim<P> target{0, [&](const small_state&) { ++improvements; }};
    const search_trace lowest = trace(traced::minimize, target);
    BOOST_TEST(visits_in(lowest) == backtrack::minimize(p, {}, target).stats.nodes);
    BOOST_TEST(count_of(lowest, improvement) == improvements);

    const auto fewest = backtrack::shortest(p);
    BOOST_TEST(trace(traced::shortest).nodes.back().state == std::to_string(fewest.path.size()));
  }
  for (const auto each : {rejected, failed, improvement, pruned, pruned_rest, cached})
    BOOST_TEST(seen[each] > 0U);
}

BOOST_AUTO_TEST_CASE(each_dead_branch_has_its_reason) {
  // Below the root: no candidates, two rejected, two that fail, one of each, and one level more.
  struct reasons {
    static int root() { return 0; }
    static auto candidates(int s) {
      return ranges::views::iota(1, s == 0 ? 6 : s == 1 || s > 9 ? 1 : 3);
    }
    static bool feasible(int s, int move) { return s != 2 && (s != 4 || move == 1); }
    static bool apply(int& s, int move) { return (s = 10 * s + move) < 30 || s > 50; }
    static bool is_solution(int /*s*/) { return false; }
    static std::string move_label(int /*s*/, int move) { return "to " + std::to_string(move); }
    static const char* why_rejected(int s, int move) {
      return s == 3 && move == 1 ? "" : "Barred.";
    }
  };
  const auto print = [](std::ostream& out, int s) { out << s; };
  std::string notes;
  for (const auto& each : backtrack::trace_search(reasons{}, print).nodes)
    notes += each.move + '|' + each.note + '\n';
  BOOST_TEST(notes == R"(|The search found no solution below it.
to 1|It has no candidates.
to 2|The search rejected all 2 candidates.
to 1|Barred.
to 2|Barred.
to 3|It meets a contradiction with all 2 candidates.
to 1|The move is allowed, but it leads to a contradiction.
to 2|Barred.
to 4|The search rejected 1 of its 2 candidates, and the rest lead to a contradiction.
to 1|Barred.
to 2|Barred.
to 5|The search found no solution below it.
to 1|It has no candidates.
to 2|It has no candidates.
)");
  std::string kinds;  // where there is no room for the candidates
  for (const auto& each : backtrack::trace_search(reasons{}, print, {.most_nodes = 6}).nodes)
    kinds += each.kind == search_trace::kind::branch ? 'b' : 'd';
  BOOST_TEST(kinds == "bddddb");
  BOOST_CHECK_THROW(backtrack::trace_search(reasons{}, print, {traced::minimize}),
                    std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_model_says_what_is_left_what_goes_and_what_fails) {
  namespace cp = backtrack::cp;
  cp::model m;
  const auto x = m.variables(3, 1, 3);
  const cp::variable wide = m.variable(0, 5000);
  for (std::size_t i = 0; i < 3; ++i) m.name(x[i], std::string(1, "abc"[i]));
  m.name(wide, "w");
  m.require(wide >= 1000 * x[1] && wide <= 1000 * x[1] + 1);
  m.require(x[0] > 1 || x[1] != x[2], "apart");
  m.require(x[0] > 1 || x[1] == x[2], "alike");
  std::string notes;
  const auto trace = backtrack::trace_search(m, [](std::ostream&, const cp::assignment&) {});
  for (const auto& each : trace.nodes) notes += each.move + '|' + each.note + '\n';
  BOOST_TEST(trace.nodes[0].values_left ==
             "Values left:\na: 1..3\nb: 1..3\nc: 1..3\nw: 1000..3001");
  for (const std::string& wanted :
       {std::string{"b = 1|With it, there is no way to meet the requirement \"a"},
        std::string{"b != 1|It removes 1000..1999 from w."}})
    BOOST_TEST(notes.find(wanted) != std::string::npos, wanted << " is not in " << notes);

  cp::model unnamed;
  const auto y = unnamed.variables(3, 0, 1);
  unnamed.require(y[0] != y[1] && y[1] != y[2] && y[2] != y[0]);
  const std::string place = "pictures.cpp:" + std::to_string(__LINE__ - 1) + '.';
  BOOST_TEST(backtrack::trace_search(unnamed, [](std::ostream&, const cp::assignment&) {})
                 .nodes.at(1)
                 .note.ends_with(place));
}

BOOST_AUTO_TEST_CASE(an_endless_search_is_cut_off) {
  for (const traced search : {traced::first, traced::minimize, traced::shortest}) {
    const auto trace = backtrack::trace_search(full_tree{1, 1 << 30}, print_depth, {search, 3000});
    BOOST_CHECK(trace.nodes.size() <= 3000);
    BOOST_CHECK(trace.nodes.back().cut_off || trace.description.ends_with("More passes follow."));
  }
}

BOOST_AUTO_TEST_CASE(labels_are_escaped) {
  const auto tree = backtrack::trace_search(full_tree{1, 0}, [](std::ostream& out, const auto&) {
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
