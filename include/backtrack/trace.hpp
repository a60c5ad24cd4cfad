// Pictures of what a search really does: where it prunes, and why it turns back.
#pragma once

#include <concepts>
#include <ostream>
#include <stdexcept>
#include <string_view>

#include "backtrack/aim.hpp"
#include "backtrack/search_trace.hpp"
#include "backtrack/tree.hpp"

namespace backtrack {
namespace detail {

template <class P>
concept means_move_label = misfit<decltype(&P::move_label), state_t<P>&, move_t<P>&> ||
                           requires(P& p, state_t<P>& s, move_t<P>& m) { p.move_label(s, m); };

template <class P>
concept means_why_rejected = misfit<decltype(&P::why_rejected), state_t<P>&, move_t<P>&> ||
                             requires(P& p, state_t<P>& s, move_t<P>& m) { p.why_rejected(s, m); };

}  // namespace detail

/// The nodes that `how.search` visits on one thread, as far as they fit. `print` is as for
/// `trace_tree`. Of the target it uses `better_than`.
template <detail::offered_problem P, detail::offered_function Print>
search_trace trace_search(const P& p, Print print, const trace_options& how = {},
                          const aim<P>& target = {}) {
  if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
    static_assert(detail::printer_for<Print, P>,
                  "backtrack: a printer must be `void print(std::ostream&, const state&)`.");
    static_assert(
        detail::has_move_label<P> || !detail::means_move_label<P>,
        "backtrack: `move_label` must be `std::string move_label(const state&, move) const`.");
    static_assert(
        detail::has_why_rejected<P> || !detail::means_why_rejected<P>,
        "backtrack: `why_rejected` must be `std::string why_rejected(const state&, move) const`.");
    if (!detail::has_cost<P> && (how.search == traced::minimize || how.search == traced::maximize))
      throw std::invalid_argument{"backtrack: a trace of minimize or maximize needs a `cost`"};
    if constexpr (detail::printer_for<Print, P>)
      return detail::record_search(p, print, detail::labelling::problems_own, how,
                                   target.better_than);
  }
  return {};
}

// Being deduced, the second parameters below can't take braces, which still mean a `search_tree`.

/// Writes the trace for Graphviz.
template <std::same_as<search_trace> Trace>
void write_dot(std::ostream& out, const Trace& trace, std::string_view title = "") {
  detail::write_dot_graph(out, trace, title);
}

/// Writes one self-contained page that steps through the search. Labels are taken to be UTF-8.
template <std::same_as<search_trace> Trace>
void write_html(std::ostream& out, const Trace& trace, std::string_view title = "Search tree") {
  detail::write_page(out, trace, title);
}

}  // namespace backtrack
