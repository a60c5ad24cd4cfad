// result == max(items). A minimum is the maximum of the negated views.
#pragma once

#include <algorithm>
#include <utility>

#include "backtrack/detail/cp/propagator.hpp"

namespace backtrack::cp::detail {

class maximum final : public propagator {
 public:
  maximum(const store& s, views items, view result) : items_{std::move(items)}, result_{result} {
    subscribe(s, items_, event::bounds);
    subscribe(s, {result}, event::bounds);
  }

  bool propagate(store& s) const override {
    integer low = -largest;
    integer high = -largest;
    const view* reaching = nullptr;  // an item that can be as large as the result
    int how_many_reach = 0;
    for (const view& item : items_) {
      if (!item.keep_between(s, -largest, result_.max(s))) return false;
      low = std::max(low, item.min(s));
      high = std::max(high, item.max(s));
      if (item.max(s) >= result_.min(s)) {
        reaching = &item;
        ++how_many_reach;
      }
    }
    return result_.keep_between(s, low, high) &&
           (how_many_reach != 1 || reaching->keep_between(s, result_.min(s), largest));
  }

 private:
  views items_;
  view result_;
};

}  // namespace backtrack::cp::detail
