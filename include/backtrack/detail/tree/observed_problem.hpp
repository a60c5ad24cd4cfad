// A problem that passes each call on to another, and tells a recorder of it.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include "backtrack/detail/support/make_derived.hpp"
#include "backtrack/detail/tree/recorder.hpp"

namespace backtrack::detail {

/// It has every member that a search may use. Where the other problem lacks one, that prunes
/// nothing.
struct observed_problem {
  const any_problem& inner;
  recorder& picture;
  objective_sense sense;
  bool uses_key;

  /// A cost or bound, of which the lowest is always the best. An empty one beats all.
  struct value {
    std::optional<any_cost> cost{};
    bool is_reversed = false;

    bool operator<(const value& other) const {
      if (!cost || !other.cost) return other.cost.has_value();
      return is_reversed ? *other.cost < *cost : *cost < *other.cost;
    }
  };

  /// A solution that the other problem doesn't extend has no candidates here.
  static constexpr bool extend_solutions = true;

  recorded_state root() const {
    recorded_state made{inner.root()};
    picture.start_pass(made);
    return made;
  }

  any_candidates candidates(const recorded_state& s) const {
    return any_candidates{make_derived<any_candidates::source, observed_moves>(*this, s)};
  }

  bool feasible(const recorded_state& s, const any_move& move) const {
    const bool is_feasible = inner.feasible(s.state, move);
    picture.see_feasible(s, move, is_feasible);
    return is_feasible;
  }

  bool apply(recorded_state& s, const any_move& move) const {
    const any_state parent = s.state;
    const bool is_node = inner.apply(s.state, move);
    is_node ? picture.see_child(parent, move, s) : picture.see_failure(parent, move);
    return is_node;
  }

  bool is_solution(const recorded_state& s) const {
    if (!inner.is_solution(s.state)) return false;
    picture.see_solution(sense == objective_sense::none ? std::nullopt : inner.cost_of(s.state));
    return true;
  }

  any_key key(const recorded_state& s) const {
    if (!uses_key || inner.is_final(s.state)) return {};
    any_key found = inner.key(s.state);
    picture.see_key(found);
    return found;
  }

  value cost(const recorded_state& s) const { return value_of(inner.cost_of(s.state)); }
  value lower_bound(const recorded_state& s) const {
    return inner.is_final(s.state) ? value{} : bound(s, nullptr);
  }
  value lower_bound_from(const recorded_state& s, const any_move& move) const {
    return bound(s, &move);
  }

  std::size_t fewest_moves(const recorded_state& s) const {
    const std::size_t moves = inner.fewest_moves(s.state);
    picture.see_fewest_moves(s, moves);
    return moves;
  }

  value value_of(std::optional<any_cost> given) const {
    return {std::move(given), sense == objective_sense::maximize};
  }

 private:
  /// They end early once the picture is full.
  class observed_moves final : public any_candidates::source {
   public:
    observed_moves(const observed_problem& p, const recorded_state& parent)
        : problem_{p.inner},
          picture_{p.picture},
          parent_{parent},
          moves_{p.inner.is_final(parent.state) ? nullptr : p.inner.moves_from(parent.state)},
          record_{picture_.see_descent(parent)},
          solutions_before_{picture_.settle()} {}

    std::optional<any_move> next() override {
      const big_count& solutions = picture_.settle();
      std::optional<any_move> move = moves_ ? moves_->next() : std::nullopt;
      if (move &&
          picture_.add_candidate(parent_, *move, index_++, [&] { return has_child_from(move); }))
        return move;
      if (record_ != nullptr) record_->solutions = solutions - solutions_before_;
      return std::nullopt;
    }

   private:
    /// Of very many candidates it supposes so.
    bool has_child_from(std::optional<any_move> move) {
      for (int tried = 0; move && tried < 1000; ++tried, move = moves_->next()) {
        if (!problem_.feasible(parent_.state, *move)) continue;
        if (any_state child = parent_.state; problem_.apply(child, *move)) return true;
      }
      return move.has_value();
    }

    const any_problem& problem_;
    recorder& picture_;
    const recorded_state& parent_;
    std::unique_ptr<source> moves_;
    recorder::key_record* record_;
    big_count solutions_before_;
    std::size_t index_ = 0;
  };

  value bound(const recorded_state& s, const any_move* move) const {
    std::optional<any_cost> found = inner.bound(sense, s.state, move);
    if (found) picture.see_bound(*found, move != nullptr);
    return value_of(std::move(found));
  }
};

}  // namespace backtrack::detail
