// The recursion that defines a search, written with nothing of the library's. It supplies the
// expected values.
#pragma once

#include <backtrack/problem.hpp>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

namespace testing {

template <backtrack::problem P>
class recursion {
 public:
  using state = backtrack::state_t<P>;

  explicit recursion(const P& p, std::size_t depth_limit = std::numeric_limits<std::size_t>::max())
      : depth_limit_{depth_limit} {
    visit(p, p.root());
  }

  /// The place in `solutions` of the first with the lowest or highest cost.
  std::size_t best(const P& p, bool lowest) const {
    std::size_t found = 0;
    for (std::size_t i = 1; i < solutions.size(); ++i) {
      const auto cost = p.cost(solutions[i]);
      if (lowest ? cost < p.cost(solutions[found]) : p.cost(solutions[found]) < cost) found = i;
    }
    return found;
  }

  std::vector<state> solutions;
  std::vector<std::vector<std::size_t>> paths;
  std::uint64_t nodes = 0;
  bool cut_off = false;
  bool cut_off_before_first = false;

 private:
  void visit(const P& p, const state& s) {
    if (path_.size() > depth_limit_) {
      cut_off = true;
      cut_off_before_first |= solutions.empty();
      return;
    }
    ++nodes;
    if (p.is_solution(s)) {
      solutions.push_back(s);
      paths.push_back(path_);
      if constexpr (!requires { requires P::extend_solutions; }) return;
    }
    path_.push_back(0);
    for (const auto move : p.candidates(s)) {
      if (p.feasible(s, move)) {
        state t = s;
        if constexpr (std::is_void_v<decltype(p.apply(t, move))>) {
          p.apply(t, move);
          visit(p, t);
        } else if (p.apply(t, move)) {
          visit(p, t);
        }
      }
      ++path_.back();
    }
    path_.pop_back();
  }

  std::size_t depth_limit_;
  std::vector<std::size_t> path_;
};

}  // namespace testing
