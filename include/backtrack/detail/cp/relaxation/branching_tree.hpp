// The open nodes of a branch and bound on the relaxation, with the best bound at hand.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <tuple>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/kernel/fact.hpp"

namespace backtrack::cp::detail {

class branching_tree {
 public:
  struct node {
    std::size_t parent;  ///< the root is its own
    std::size_t first_fact;
    std::size_t end_fact;
    integer bound;
    double estimate;       ///< the bound before rounding, which breaks ties
    std::uint32_t column;  ///< that its parent has branched on
    double distance;       ///< by which that has moved it; negative for downwards
  };

  const node& operator[](std::size_t number) const { return nodes_[number]; }
  bool empty() const { return open_.empty(); }
  /// Of the open nodes.
  integer least_bound() const { return empty() ? largest : nodes_[open_.front()].bound; }
  std::size_t heap_bytes() const {
    return 2 * (heap_bytes_of(nodes_) + heap_bytes_of(facts_) + heap_bytes_of(open_));
  }

  /// It has the facts of its parent, and these. It is not open yet.
  std::size_t add(node made, const std::vector<fact>& more) {
    made.first_fact = facts_.size();
    facts_.insert(facts_.end(), more.begin(), more.end());
    made.end_fact = facts_.size();
    nodes_.push_back(made);
    return nodes_.size() - 1;
  }

  void open(std::size_t number) {
    open_.push_back(number);
    std::ranges::push_heap(open_, std::greater{},
                           [this](std::size_t each) { return rank_of(each); });
  }

  std::size_t take_best() {
    std::ranges::pop_heap(open_, std::greater{},
                          [this](std::size_t each) { return rank_of(each); });
    const std::size_t best = open_.back();
    open_.pop_back();
    return best;
  }

  /// From the root down.
  std::vector<fact> facts_of(std::size_t number) const {
    std::vector<fact> all;
    for (; number != 0; number = nodes_[number].parent) {
      for (std::size_t i = nodes_[number].end_fact; i-- > nodes_[number].first_fact;)
        all.push_back(facts_[i]);
    }
    std::ranges::reverse(all);
    return all;
  }

 private:
  std::tuple<integer, double, std::size_t> rank_of(std::size_t number) const {
    return {nodes_[number].bound, nodes_[number].estimate, ~number};
  }

  std::vector<node> nodes_;
  std::vector<fact> facts_;
  std::vector<std::size_t> open_;  ///< a heap
};

}  // namespace backtrack::cp::detail
