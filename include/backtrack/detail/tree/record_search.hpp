// Runs a search on one thread, and records as much of it as fits a picture.
#pragma once

#include <optional>
#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/support/compilation.hpp"
#include "backtrack/detail/tree/labels.hpp"
#include "backtrack/search_trace.hpp"

namespace backtrack::detail {

BACKTRACK_COMPILED search_trace record_erased(const any_problem& p, const any_labels& labels,
                                              const trace_options& how,
                                              const std::optional<any_cost>& better_than);

template <problem P, printer_for<P> Print>
search_trace record_search(const P& p, const Print& print, const trace_options& how,
                           [[maybe_unused]] const std::optional<cost_t<P>>& better_than) {
  const typed_problem<P> typed{p};
  const typed_labels<P, Print> labels{p, print};
  std::optional<any_cost> to_beat;
  if constexpr (has_cost<P>)
    to_beat = better_than ? erase_cost<cost_t<P>>(*better_than) : std::nullopt;
  return record_erased(typed, labels, how, to_beat);
}

/// Reports a printer that doesn't fit.
template <offered_problem P, offered_function Print>
constexpr demands drawing_with(demands call = {}) {
  static_assert(printer_for<Print, P>,
                "backtrack: a printer must be `void print(std::ostream&, const state&)`.");
  return {call.uses | member_set{member::move_label, member::why_rejected}, call.needs,
          printer_for<Print, P>};
}

}  // namespace backtrack::detail

#ifndef BACKTRACK_USES_COMPILED
#include "backtrack/detail/tree/record_search.ipp"
#endif
