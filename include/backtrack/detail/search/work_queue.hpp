// The pieces that nobody is working on, in search order.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "backtrack/detail/search/piece.hpp"

namespace backtrack::detail {

class work_queue {
 public:
  bool empty() const { return pieces_.empty(); }
  std::size_t size() const { return pieces_.size(); }
  const piece& first() const { return pieces_.back(); }

  /// All of them, last first.
  const std::vector<piece>& pieces() const { return pieces_; }

  /// Quickest for a piece near the front.
  void add(piece work) {
    const auto place = std::ranges::upper_bound(pieces_, work.from, std::greater{}, &piece::from);
    pieces_.insert(place, std::move(work));
  }

  piece take_first() {
    piece work = std::move(pieces_.back());
    pieces_.pop_back();
    return work;
  }

  /// Drops the last pieces, as far back as `wanted` is false for them.
  template <std::predicate<const piece&> Wanted>
  void trim(Wanted wanted) {
    pieces_.erase(pieces_.begin(), std::ranges::find_if(pieces_, wanted));
  }

 private:
  std::vector<piece> pieces_;  // last first
};

}  // namespace backtrack::detail
