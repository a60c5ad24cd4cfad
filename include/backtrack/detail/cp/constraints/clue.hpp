// One fact, as a requirement.
#pragma once

#include "backtrack/detail/cp/kernel/fact.hpp"
#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

/// It wakes just when a comparison of a sum with one term would.
class clue final : public propagator {
 public:
  clue(const store& s, fact said) : said_{said} {
    subscribe(s, view{said.id}, event::bounds);
    is_idempotent = said.what != relation::equal;
    run_once_if_unary(s);
  }

  bool propagate(store& s) const override { return said_.enforce(s); }

 private:
  fact said_;
};

}  // namespace backtrack::cp::detail
