// A problem whose type is hidden, for the code that has no hot loop. That is then compiled once,
// however many problems a program has.
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include "backtrack/detail/erased/any_values.hpp"
#include "backtrack/detail/problem/objective.hpp"

namespace backtrack::detail {

class any_problem {
 public:
  struct traits {
    member_set members;
    bool extends_solutions;
    bool compares_states;  ///< by `==`
    bool compares_moves;
    std::size_t state_bytes;
  };

  explicit any_problem(const traits& kind) : is{kind} {}

  const traits is;

  bool has(member one) const { return is.members.has(one); }
  bool is_final(const any_state& state) const {
    return !is.extends_solutions && is_solution(state);
  }

  virtual any_state root() const = 0;
  any_candidates candidates(const any_state& state) const {
    return any_candidates{moves_from(state)};
  }
  virtual bool feasible(const any_state& state, const any_move& move) const = 0;
  virtual bool apply(any_state& state, const any_move& move) const = 0;
  virtual bool is_solution(const any_state& state) const = 0;

  virtual std::unique_ptr<any_candidates::source> moves_from(const any_state& state) const = 0;

  // These stand for the optional members, and do nothing where those are absent.
  virtual void undo(any_state& state, const any_move& move) const = 0;
  virtual any_key key(const any_state& state) const = 0;
  virtual std::optional<any_cost> cost_of(const any_state& solution) const = 0;
  /// Of the node, or else from its candidate `move` on.
  virtual std::optional<any_cost> bound(objective_sense sense, const any_state& state,
                                        const any_move* move = nullptr) const = 0;
  virtual any_key dominance_key(const any_state& state) const = 0;
  virtual bool dominates(const any_state& a, const any_state& b) const = 0;
  /// As `fewest_moves_of`; but of a solution, 0 unless the problem says more.
  virtual std::size_t fewest_moves(const any_state& state) const = 0;
  virtual any_state reversible_goal() const = 0;

  /// True only if `==` shows a difference, or `by_bytes` those of a state that is nothing more.
  virtual bool differ(const any_state& a, const any_state& b, bool by_bytes = false) const = 0;
  virtual bool differ(const any_move& a, const any_move& b) const = 0;

  /// Where the elements of the candidates are, if their range only points to them.
  virtual const void* storage_of_candidates(const any_state& state) const = 0;

 protected:
  ~any_problem() = default;
};

/// For a template that takes no other problem. It is one so that only a program that calls it
/// spends time on compiling it.
template <class P>
concept erased = std::same_as<P, any_problem>;

}  // namespace backtrack::detail
