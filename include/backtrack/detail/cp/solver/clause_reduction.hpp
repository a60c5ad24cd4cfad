// When a solver deletes learned clauses: to stay quick, and to keep to the memory limit.
#pragma once

#include <cstddef>
#include <utility>

#include "backtrack/detail/cp/solver/engine.hpp"
#include "backtrack/detail/search/memory_claim.hpp"

namespace backtrack::cp::detail {

/// Its members may throw `search_halted`.
class clause_reduction {
 public:
  /// One that `is_eager` deletes far more often, for the tests.
  clause_reduction(learning_engine& engine, shared_limits& limits, bool is_eager)
      : engine_{engine},
        limits_{limits},
        memory_{limits},
        most_learned_{is_eager ? 0U : 4000U},
        growth_{is_eager ? 1U : 300U} {}

  /// Charges the engine to the limit. What it has learned may take half of what is left.
  void charge() {
    const std::size_t bytes = engine_.heap_bytes();
    is_urgent_ =
        !memory_.resize(bytes, engine_.clauses().heap_bytes()) && engine_.clauses().learned() > 16;
    if (!is_urgent_ && !memory_.resize(bytes)) limits_.run_out_of_memory();
  }

  /// Whether memory is so short that it can't wait for the next restart.
  bool is_urgent() const { return is_urgent_; }

  /// For the root, after a restart.
  void reduce_if_due() {
    const std::size_t learned = engine_.clauses().learned();
    if (learned < most_learned_ + engine_.literals().atoms() / 64 && !is_urgent_) return;
    engine_.clean(is_urgent_ ? learned / 4 : learned / 2);
    most_learned_ += growth_;
    if (std::exchange(is_urgent_, false) && !memory_.resize(engine_.heap_bytes()))
      limits_.run_out_of_memory();
  }

 private:
  learning_engine& engine_;
  shared_limits& limits_;
  backtrack::detail::memory_claim memory_;
  std::size_t most_learned_;
  std::size_t growth_;
  bool is_urgent_ = false;
};

}  // namespace backtrack::cp::detail
