// Which variable is decided next.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "backtrack/detail/cp/network.hpp"

namespace backtrack::cp::detail {

/// Its members return an open variable of the user's, or 0 if they have none.
class variable_order {
 public:
  variable_order() = default;
  variable_order(const specification& written, store& s)
      : end_{static_cast<variable_id>(written.variables.size() + 1)},
        next_listed_{s.add_cells(1, 0)},
        best_of_block_{s.add_cells(end_ / block + 1, not_known)} {
    for (const formula_ptr& variable : written.decided_first) listed_.push_back(id_of(*variable));
  }

  /// Among those of `branch_on`.
  variable_id first_listed(store& s) const {
    if (listed_.empty()) return 0;
    word next = s.cell(next_listed_);
    while (next < listed_.size() && s[listed_[next]].is_fixed()) ++next;
    s.set_cell(next_listed_, next);
    return next < listed_.size() ? listed_[next] : 0;
  }

  /// The first with the fewest values. A large model remembers the best of each block of variables,
  /// so that a move doesn't have to look at them all.
  variable_id fewest_values(store& s) const {
    if (end_ <= block) return static_cast<variable_id>(best_among(s, 1, end_));
    word best = none;
    for (variable_id first = 0; first < end_; first += block) {
      const std::size_t cell = best_of_block_ + first / block;
      if (s.cell(cell) == not_known)
        s.set_cell(cell, best_among(s, first, std::min(first + block, end_)));
      best = std::min(best, s.cell(cell));
    }
    return static_cast<variable_id>(best);
  }

  /// For the end of each move.
  void note_changes(store& s, store::mark start) const {
    if (end_ <= block) return;
    for (const domain& changed : s.changed_since(start)) {
      if (changed.id < end_) s.set_cell(best_of_block_ + changed.id / block, not_known);
    }
  }

 private:
  // A variable's rank has its number of values, less two, above its id. A lower rank is better.
  static constexpr word none = ~word{0} << 32;
  static constexpr word not_known = 0;
  static constexpr variable_id block = 256;

  static word best_among(const store& s, variable_id first, variable_id end) {
    word best = none;
    for (variable_id id = first; id < end && best >> 32 != 0; ++id) {
      if (!s[id].is_fixed()) best = std::min(best, (s.size(id) - 2) << 32 | id);
    }
    return best;
  }

  std::vector<variable_id> listed_;
  variable_id end_ = 0;
  std::size_t next_listed_ = 0;    ///< a cell: those before it are fixed
  std::size_t best_of_block_ = 0;  ///< cells
};

}  // namespace backtrack::cp::detail
