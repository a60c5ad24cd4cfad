// Pictures of what a search really does: where it prunes, and why it turns back.
#pragma once

#include <ostream>
#include <string_view>
#include "backtrack/aim.hpp"
#include "backtrack/detail/tree/dot.hpp"
#include "backtrack/detail/tree/page.hpp"
#include "backtrack/detail/tree/record_search.hpp"
#include "backtrack/search_trace.hpp"

namespace backtrack {

/// The nodes that `how.search` visits on one thread, as far as they fit. `print(std::ostream&,
/// state)` labels them, so it also sees states that are not solutions. Of the target it uses
/// `better_than`.
template <detail::offered_problem P, detail::offered_function Print>
search_trace trace_search(const P& p, Print print, const trace_options& how = {},
                          const aim<P>& target = {}) {
  return detail::if_sound<detail::drawing_with<P, Print>()>(
      p, [&](auto& sound) { return detail::record_search(sound, print, how, target.better_than); });
}

/// Writes the trace for Graphviz.
inline void write_dot(std::ostream& out, const search_trace& trace, std::string_view title = "") {
  detail::write_dot_graph(out, trace, title);
}

/// Writes one self-contained page that steps through the search. Labels are taken to be UTF-8.
inline void write_html(std::ostream& out, const search_trace& trace,
                       std::string_view title = "Search tree") {
  detail::write_page(out, trace, title);
}

}  // namespace backtrack
