// The visitor that records a search, or as much of it as fits a picture.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/detail/engines/walker.hpp"
#include "backtrack/detail/tree/notes.hpp"
#include "backtrack/detail/tree/traced_search.hpp"

namespace backtrack::detail {

/// All nodes down to a depth, and `extra` of the next one, but no more than `most`.
struct trace_extent {
  std::size_t most;
  std::size_t full_depth = most;
  std::size_t extra = 0;
};

/// What a picture says of its nodes. `problems_own` adds `move_label` and `why_rejected`.
enum class labelling { none, plain, problems_own };

template <problem P, printer_for<P> Print>
class tracer : public visitor_defaults<P> {
  using kind = search_trace::kind;

 public:
  tracer(const P& p, const Print& print, labelling labels, traced_search<P>& search,
         trace_extent extent)
      : problem_{p}, print_{print}, labels_{labels}, search_{search}, extent_{extent} {}

  search_trace trace() {
    shared_limits no_limits;
    walker<P> recorder{problem_, no_limits};
    recorder.begin({});
    while (!has_ended_ && recorder.walk(*this, {shared_limits::longest_slice, unlimited}).why ==
                              pause_reason::yielded) {
    }
    return {std::move(nodes_), search_.description()};
  }

  solution_reply solution(const state_t<P>& state, const node& /*here*/) {
    add_node(state, search_.solution(state));
    entering_a_solution_ = extends_solutions<P>;
    has_ended_ = search_.ends_at_a_solution();
    return has_ended_ ? solution_reply::pause : solution_reply::go_on;
  }

  BACKTRACK_NOINLINE entry_decision enter(const state_t<P>& state, const node& here,
                                          budget /*spent*/) {
    if (!std::exchange(entering_a_solution_, false)) add_node(state, {kind::dead_end});
    const std::optional<remark> why = search_.enter(state, here.depth, nodes_.size());
    if (!why) {
      open_.push_back(nodes_.size() - 1);
      return {};
    }
    if (nodes_.back().kind == kind::dead_end) nodes_.back().kind = why->kind;
    add_note(nodes_.back(), why->note);
    return {.descend = false};
  }

  void leave() {
    open_.pop_back();
    search_.leave();
  }

  /// Every candidate comes here first, while its parent's state is still at hand.
  BACKTRACK_NOINLINE bool prunes_rest(const state_t<P>& state, const move_t<P>& move,
                                      const node& /*parent*/, std::size_t index) {
    if (!has_room()) {
      nodes_[open_.back()].cut_off = true;
      mark_branch();
      return true;
    }
    candidate_ = {.parent = open_.back(), .index = index, .move = label_move(state, move)};
    if (const std::optional<remark> why = search_.prunes_rest(state, move)) {
      add(*why);
      return true;
    }
    rejection_ = labels_ == labelling::problems_own ? explain_rejection(state, move)
                                                    : remark{kind::rejected};
    return false;
  }

  void rejected(const node& /*parent*/, const move_t<P>& /*move*/, std::size_t /*index*/) {
    add(rejection_);
  }

 private:
  /// For one more candidate of the innermost open node.
  bool has_room() {
    if (nodes_.size() >= extent_.most) return false;
    if (open_.size() <= extent_.full_depth) return true;
    if (open_.size() > extent_.full_depth + 1 || extent_.extra == 0) return false;
    --extent_.extra;
    return true;
  }

  std::string label_move([[maybe_unused]] const state_t<P>& state, const move_t<P>& move) const {
    if constexpr (has_move_label<P>) {
      if (labels_ == labelling::problems_own) return make_label(problem_.move_label(state, move));
    }
    return labels_ == labelling::none ? "" : label_of(move);
  }

  /// What to say if this candidate leads to no node.
  remark explain_rejection(const state_t<P>& state, const move_t<P>& move) const {
    if (problem_.feasible(state, move)) return {kind::failed, "It is feasible, but apply failed."};
    if constexpr (has_why_rejected<P>)
      return {kind::rejected, make_label(problem_.why_rejected(state, move))};
    return {kind::rejected};
  }

  BACKTRACK_NOINLINE void add(const remark& what) {
    candidate_.kind = what.kind;
    candidate_.note = what.note;
    nodes_.push_back(std::exchange(candidate_, {}));
  }

  BACKTRACK_NOINLINE void add_node(const state_t<P>& state, const remark& what) {
    if (!open_.empty()) mark_branch();
    if (labels_ != labelling::none) {
      std::ostringstream text;
      print_(text, state);
      candidate_.state = make_label(text.str());
    }
    add(what);
  }

  void mark_branch() {
    kind& parent = nodes_[open_.back()].kind;
    if (parent == kind::dead_end) parent = kind::branch;
  }

  const P& problem_;
  const Print& print_;
  labelling labels_;
  traced_search<P>& search_;
  trace_extent extent_;
  std::vector<search_trace::node> nodes_;
  std::vector<std::size_t> open_;  ///< the nodes on the current path
  search_trace::node candidate_;   ///< the one being tried
  remark rejection_{kind::rejected};
  bool entering_a_solution_ = false;
  bool has_ended_ = false;
};

/// The greatest depth whose nodes all fit, by bisection, and the start of the next.
template <problem P, printer_for<P> Print>
trace_extent top_of_tree(const P& p, const Print& print, std::size_t most) {
  trace_extent fits{most, 0, most - 1};
  for (std::size_t too_deep = most; too_deep - fits.full_depth > 1;) {
    const std::size_t depth = fits.full_depth + (too_deep - fits.full_depth) / 2;
    traced_search<P> plain{p, {}};
    const std::size_t found =
        tracer<P, Print>{p, print, labelling::none, plain, {most + 1, depth}}.trace().nodes.size();
    if (found > most) {
      too_deep = depth;
    } else {
      fits = {most, depth, most - found};
    }
  }
  return fits;
}

/// What a search prunes depends on all that it has done before, so only its start can be drawn.
/// Of `shortest` it keeps the last pass, unless the passes take ten pictures' worth of nodes.
template <problem P, printer_for<P> Print>
search_trace record_search(const P& p, const Print& print, labelling labels,
                           const trace_options& how,
                           const std::optional<cost_t<P>>& better_than = {}) {
  if (how.most_nodes == 0 || how.most_nodes > 1'000'000)
    throw std::invalid_argument{"backtrack: a tree takes from 1 to 1000000 nodes"};
  traced_search<P> search{p, how, better_than};
  const trace_extent extent =
      search.is_plain() ? top_of_tree(p, print, how.most_nodes) : trace_extent{how.most_nodes};
  for (std::size_t spent = 0;;) {
    search_trace made = tracer<P, Print>{p, print, labels, search, extent}.trace();
    spent += made.nodes.size();
    const bool is_last = made.nodes.back().kind == search_trace::kind::solution ||
                         std::ranges::any_of(made.nodes, &search_trace::node::cut_off);
    const bool goes_on = !is_last && search.start_next_pass();
    if (goes_on && spent <= 10 * how.most_nodes) continue;
    if (goes_on) made.description += " More passes follow.";
    explain_dead_ends(made);
    return made;
  }
}

}  // namespace backtrack::detail
