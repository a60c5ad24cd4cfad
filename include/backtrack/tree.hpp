// Pictures of a search: the top of its tree for Graphviz, or as a page to explore.
#pragma once

#include <cstddef>
#include <ostream>
#include <string_view>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/tree/dot.hpp"
#include "backtrack/detail/tree/page.hpp"
#include "backtrack/detail/tree/tracer.hpp"
#include "backtrack/search_tree.hpp"

namespace backtrack {

/// The top of the tree: all the depths that fit into `most_nodes`, and the start of the next one.
/// `print(std::ostream&, state)` labels the nodes, so it also sees states that are not solutions.
template <detail::offered_problem P, detail::offered_function Print>
search_tree trace_tree(const P& p, Print print, std::size_t most_nodes = default_tree_nodes) {
  if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
    static_assert(detail::printer_for<Print, P>,
                  "backtrack: a printer must be `void print(std::ostream&, const state&)`.");
    if constexpr (detail::printer_for<Print, P>)
      return detail::as_tree(
          detail::record_search(p, print, detail::labelling::plain, {.most_nodes = most_nodes}));
  }
  return {};
}

/// Writes the tree for Graphviz.
inline void write_dot(std::ostream& out, const search_tree& tree, std::string_view title = "") {
  detail::write_dot_graph(out, detail::as_trace(tree), title);
}

/// Writes one self-contained page that steps through the search. Labels are taken to be UTF-8.
inline void write_html(std::ostream& out, const search_tree& tree,
                       std::string_view title = "Search tree") {
  search_trace trace = detail::as_trace(tree);
  detail::explain_dead_ends(trace);
  detail::write_page(out, trace, title);
}

}  // namespace backtrack
