// Lets a test see all that a solver believes, and force what it seldom does.
#pragma once

#include <cstdint>
#include <span>

#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

/// Facts that can't all hold, given the domains at the root.
struct nogood {
  enum class source {
    explain,   ///< the propagator has given them
    fallback,  ///< it has given no reason, so they are all that its variables have lost
    split,     ///< they leave one variable no value, and each needs a reason in turn
    domain,    ///< they contradict each other
    cycle      ///< several inequalities add up to a contradiction
  };

  source from;
  const propagator* by;            ///< for the first two
  std::span<const fact> facts;     ///< these were true `then`
  std::span<const fact> supposed;  ///< and these are the rest
  past_domains then;
  root_domains root;
};

class learning_probe {
 public:
  virtual void on_nogood(const nogood& claimed) = 0;
  /// One of these facts must hold.
  virtual void on_clause(std::span<const fact> learned) = 0;

  /// Unless it is 0, runs are this short, and the solver deletes clauses far more often.
  std::uint64_t conflicts_between_restarts = 0;

 protected:
  ~learning_probe() = default;
};

}  // namespace backtrack::cp::detail
