// What can be said of a node from the picture alone.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "backtrack/search_trace.hpp"

namespace backtrack::detail {

inline void add_note(search_trace::node& to, const std::string& sentence) {
  to.note.append(to.note.empty() ? "" : " ").append(sentence);
}

/// What became of the candidates of a node.
struct candidate_tally {
  std::size_t all = 0;
  std::size_t rejected = 0;
  std::size_t failed = 0;
  bool may_have_solution = false;  ///< at any depth below

  std::string why_none_is_a_node() const {
    const std::string these =
        all == 1 ? "its only candidate" : "all " + std::to_string(all) + " candidates";
    if (all == 0) return "It has no candidates.";
    if (rejected == all) return "The search rejected " + these + '.';
    if (failed == all) return "It meets a contradiction with " + these + '.';
    if (rejected + failed < all) return "A bound ended its candidates before one was taken.";
    return "The search rejected " + std::to_string(rejected) + " of its " + std::to_string(all) +
           " candidates, and the rest lead to a contradiction.";
  }
};

inline void explain_dead_ends(search_trace& trace) {
  using enum search_trace::kind;
  std::vector<candidate_tally> tallies(trace.nodes.size());
  for (std::size_t i = trace.nodes.size(); i-- > 0;) {
    search_trace::node& each = trace.nodes[i];
    const bool is_hopeless =
        !tallies[i].may_have_solution && (!each.cut_off || each.kind == dead_end);
    const bool is_explained = i == 0 && tallies[i].all == 0 && !each.note.empty();
    if (each.kind == dead_end && !is_explained)
      add_note(each, each.cut_off ? "None of its candidates leads anywhere."
                                  : tallies[i].why_none_is_a_node());
    if (each.kind == branch && is_hopeless)
      add_note(each, "The search found no solution below it.");
    candidate_tally& parents = tallies.at(each.parent);
    ++parents.all;
    parents.rejected += each.kind == rejected ? 1 : 0;
    parents.failed += each.kind == failed ? 1 : 0;
    parents.may_have_solution = parents.may_have_solution || !is_hopeless ||
                                each.kind == solution || each.kind == improvement ||
                                each.kind == cached;
  }
}

}  // namespace backtrack::detail
