// The visitor that records the top of a tree.
#pragma once

#include <concepts>
#include <cstddef>
#include <ostream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/detail/engines/walker.hpp"
#include "backtrack/search_tree.hpp"

namespace backtrack::detail {

template <class Print, class P>
concept printer_for = std::invocable<const Print&, std::ostream&, const state_t<P>&>;

/// Takes what was written to `out`, without its last line ends, and shortened if it is very long.
inline std::string take_label(std::ostringstream& out) {
  constexpr std::size_t longest = 8192;
  std::string text = out.str();
  out.str({});
  text.erase(text.find_last_not_of('\n') + 1);
  if (text.size() <= longest) return text;
  std::size_t end = longest;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;  // not within a UTF-8 letter
  return text.erase(end).append("...");
}

/// Records all nodes down to a depth, and `extra` nodes of the next one.
template <problem P, printer_for<P> Print>
class tracer : public visitor_defaults<P> {
  using kind = search_tree::kind;

 public:
  /// Without `print` it makes no labels. It stops recording at `most` nodes.
  tracer(const Print* print, std::size_t full_depth, std::size_t extra, std::size_t most)
      : print_{print}, full_depth_{full_depth}, extra_{extra}, most_{most} {}

  search_tree trace(const P& p) {
    shared_limits no_limits;
    walker<P> recorder{p, no_limits};
    recorder.begin({});
    while (recorder.walk(*this, {shared_limits::longest_slice, unlimited}).why ==
           pause_reason::yielded) {
    }
    return std::move(tree_);
  }

  solution_reply solution(const state_t<P>& state, const node& here) {
    add_node(state, here, kind::solution);
    entering_a_solution_ = extends_solutions<P>;
    return solution_reply::go_on;
  }

  entry_decision enter(const state_t<P>& state, const node& here, budget /*spent*/) {
    if (!std::exchange(entering_a_solution_, false)) add_node(state, here, kind::dead_end);
    open_.push_back(tree_.nodes.size() - 1);
    return {};
  }

  void leave() { open_.pop_back(); }

  bool prunes_rest(const state_t<P>& /*state*/, const move_t<P>& move, const node& /*parent*/,
                   std::size_t /*index*/) {
    const std::size_t depth = open_.size();  // of the candidate
    const bool is_extra = depth == full_depth_ + 1 && extra_ > 0;
    if ((depth <= full_depth_ || is_extra) && tree_.nodes.size() < most_) {
      extra_ -= is_extra ? 1 : 0;
      if (print_ != nullptr) write_move(move);
      return false;
    }
    tree_.nodes[open_.back()].cut_off = true;
    mark_branch();
    return true;
  }

  BACKTRACK_NOINLINE void rejected(const node& /*parent*/, const move_t<P>& /*move*/,
                                   std::size_t index) {
    tree_.nodes.push_back({open_.back(), index, kind::rejected, false, take_label(text_)});
  }

 private:
  BACKTRACK_NOINLINE void write_move(const move_t<P>& move) {
    if constexpr (std::same_as<move_t<P>, unsigned char> || std::same_as<move_t<P>, signed char>) {
      text_ << int{move};
    } else if constexpr (requires { text_ << move; } && !std::is_pointer_v<move_t<P>>) {
      text_ << move;
    }
  }

  BACKTRACK_NOINLINE void add_node(const state_t<P>& state, const node& here, kind what) {
    search_tree::node made{.kind = what, .move = take_label(text_)};
    if (here.parent != nullptr) {
      made.parent = open_.back();
      made.index = here.parent->index;
      mark_branch();
    }
    if (print_ != nullptr) (*print_)(text_, state);
    made.state = take_label(text_);
    tree_.nodes.push_back(std::move(made));
  }

  void mark_branch() {
    kind& parent = tree_.nodes[open_.back()].kind;
    if (parent == kind::dead_end) parent = kind::branch;
  }

  const Print* print_;
  std::size_t full_depth_;
  std::size_t extra_;
  std::size_t most_;
  search_tree tree_;
  std::vector<std::size_t> open_;  ///< the nodes on the current path
  std::ostringstream text_;
  bool entering_a_solution_ = false;
};

/// Finds the greatest depth whose nodes all fit, by bisection, and traces with labels from there.
template <problem P, printer_for<P> Print>
search_tree trace_top(const P& p, const Print& print, std::size_t most) {
  std::size_t fits = 0;
  std::size_t nodes = 1;
  for (std::size_t too_deep = most; too_deep - fits > 1;) {
    const std::size_t depth = fits + (too_deep - fits) / 2;
    const std::size_t found = tracer<P, Print>{nullptr, depth, 0, most + 1}.trace(p).nodes.size();
    if (found > most) {
      too_deep = depth;
    } else {
      fits = depth;
      nodes = found;
    }
  }
  return tracer<P, Print>{&print, fits, most - nodes, most}.trace(p);
}

}  // namespace backtrack::detail
