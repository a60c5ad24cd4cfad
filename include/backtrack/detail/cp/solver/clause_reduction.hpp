// When a solver deletes learned clauses: to stay quick, and to keep to the memory limit.
#pragma once

#include <cstddef>
#include <utility>

#include "backtrack/detail/cp/solver/engine.hpp"
#include "backtrack/detail/search/memory_claim.hpp"

namespace backtrack::cp::detail {

/// Its members may throw `no_room`.
class clause_reduction {
 public:
  /// One that `is_eager` deletes far more often, for the tests.
  clause_reduction(learning_engine& engine, shared_limits& limits, bool is_eager)
      : engine_{engine},
        memory_{limits},
        most_learned_{is_eager ? 0U : 4000U},
        growth_{is_eager ? 1U : 300U} {}

  /// Charges the engine to the limit. What it has learned may take half of what is left.
  void charge() {
    const std::size_t bytes = engine_.heap_bytes();
    is_urgent_ = !memory_.resize(bytes, reserve + engine_.clauses().heap_bytes()) &&
                 engine_.clauses().learned() > 16;
    if (!is_urgent_ && !memory_.resize(bytes, reserve)) throw no_room{};
  }

  bool is_due() const {
    const literal_table& literals = engine_.literals();
    return is_urgent_ || has_many_clauses() ||
           literals.atoms_made() > atoms_at_last_ + 4000 + literals.atoms() / 2;
  }

  /// For a root that has settled, in no subproblem.
  void reduce() {
    const std::size_t learned = engine_.clauses().learned();
    const bool has_many = has_many_clauses();
    engine_.clean(is_urgent_ ? learned / 4 : has_many ? learned / 2 : learned);
    most_learned_ += has_many ? growth_ : 0;
    atoms_at_last_ = engine_.literals().atoms_made();
    if (std::exchange(is_urgent_, false) && !memory_.resize(engine_.heap_bytes(), reserve))
      throw no_room{};
  }

  std::size_t reserve = 0;  ///< of the limit, which it leaves to others

 private:
  bool has_many_clauses() const {
    return engine_.clauses().learned() > most_learned_ + engine_.literals().atoms() / 64;
  }

  learning_engine& engine_;
  backtrack::detail::memory_claim memory_;
  std::size_t most_learned_;
  std::size_t growth_;
  std::size_t atoms_at_last_ = 0;
  bool is_urgent_ = false;
};

}  // namespace backtrack::cp::detail
