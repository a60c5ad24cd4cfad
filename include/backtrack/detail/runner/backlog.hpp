// The pieces that nobody is working on, in search order.
#pragma once

#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

#include "backtrack/detail/engines/piece.hpp"

namespace backtrack::detail {

class backlog {
 public:
  bool empty() const { return pieces_.empty(); }
  std::size_t size() const { return pieces_.size(); }
  const piece& first() const { return pieces_.back(); }

  /// All of them, last first.
  const std::vector<piece>& pieces() const { return pieces_; }

  /// Quickest for a piece near the front.
  void add(piece work) {
    pieces_.emplace_back();
    std::size_t place = pieces_.size() - 1;
    for (; place > 0 && pieces_[place - 1].from < work.from; --place) {
      pieces_[place] = std::move(pieces_[place - 1]);
    }
    pieces_[place] = std::move(work);
  }

  piece take_first() {
    piece work = std::move(pieces_.back());
    pieces_.pop_back();
    return work;
  }

  /// Drops the last pieces, as far back as `wanted` is false for them.
  template <std::predicate<const piece&> Wanted>
  void trim(Wanted wanted) {
    auto kept = pieces_.begin();
    while (kept != pieces_.end() && !wanted(*kept)) ++kept;
    pieces_.erase(pieces_.begin(), kept);
  }

 private:
  std::vector<piece> pieces_;  // last first
};

}  // namespace backtrack::detail
