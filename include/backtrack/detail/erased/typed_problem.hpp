// Any problem, behind the interface that hides its type.
#pragma once

#include <any>
#include <cstring>
#include <memory>
#include <optional>
#include <ranges>
#include "backtrack/detail/erased/any_problem.hpp"
#include "backtrack/detail/problem/children.hpp"
#include "backtrack/detail/support/equality.hpp"
#include "backtrack/detail/support/labels.hpp"
#include "backtrack/detail/support/make_derived.hpp"

namespace backtrack::detail {

template <std::destructible T>
const T& value_in(const std::any& held) {
  return *std::any_cast<T>(&held);
}

template <usable_key Key>
any_key erase_key(const Key& key) {
  return {std::any{std::in_place_type<Key>, key}, boost::hash<Key>{}(key),
          [](const std::any& a, const std::any& b) {
            return static_cast<bool>(value_in<Key>(a) == value_in<Key>(b));
          }};
}

template <std::copyable A, ordered_with<A> B>
bool is_less_in(const std::any& a, const std::any& b) {
  return is_less(value_in<A>(a), value_in<B>(b));
}

template <std::copyable Cost, rankable<Cost> Value>
std::optional<any_cost> erase_cost([[maybe_unused]] const Value& value) {
  if constexpr (std::same_as<Value, unbounded>) {
    return std::nullopt;
  } else {
    static constexpr any_cost::operations type{
        std::same_as<Value, Cost>, is_less_in<Value, Value>, is_less_in<Value, Cost>,
        is_less_in<Cost, Value>,
        [](const std::any& held, double unit) { return cost_label(value_in<Value>(held), unit); }};
    return any_cost{std::any{std::in_place_type<Value>, value}, &type};
  }
}

template <problem P>
class typed_problem final : public any_problem {
  using state = state_t<P>;

 public:
  explicit typed_problem(const P& p)
      : any_problem{{members_of<P>, extends_solutions<P>, compares_by_value<state>(),
                     compares_by_value<move_t<P>>(), sizeof(state)}},
        problem_{p} {}

  static const state& own(const any_state& s) { return value_in<state>(s.value); }
  static const move_t<P>& own(const any_move& m) { return value_in<move_t<P>>(m.value); }

 private:
  class moves final : public any_candidates::source {
   public:
    moves(const P& p, const state& parent) : list_{p, parent} {}

    std::optional<any_move> next() override {
      if (std::exchange(has_started_, true)) list_.advance(at_);
      if (!list_.has_move(at_)) return std::nullopt;
      return any_move{std::any{std::in_place_type<move_t<P>>, list_.move(at_)}};
    }

   private:
    candidate_list<P> list_;
    typename candidate_list<P>::cursor at_ = list_.load();
    bool has_started_ = false;
  };

  static state& changeable(any_state& s) { return *std::any_cast<state>(&s.value); }

  any_state root() const override { return {std::any{std::in_place_type<state>, problem_.root()}}; }
  bool feasible(const any_state& s, const any_move& m) const override {
    return static_cast<bool>(problem_.feasible(own(s), own(m)));
  }
  bool apply(any_state& s, const any_move& m) const override {
    return try_apply(problem_, changeable(s), own(m));
  }
  bool is_solution(const any_state& s) const override {
    return static_cast<bool>(problem_.is_solution(own(s)));
  }

  std::unique_ptr<any_candidates::source> moves_from(const any_state& s) const override {
    return make_derived<any_candidates::source, moves>(problem_, own(s));
  }

  void undo([[maybe_unused]] any_state& s, [[maybe_unused]] const any_move& m) const override {
    if constexpr (has_undo<P>) problem_.undo(changeable(s), own(m));
  }

  any_key key([[maybe_unused]] const any_state& s) const override {
    if constexpr (has_key<P>) return erase_key(problem_.key(own(s)));
    return {};
  }

  std::optional<any_cost> cost_of([[maybe_unused]] const any_state& s) const override {
    if constexpr (has_cost<P>)
      return erase_cost<cost_t<P>>(without_nan(problem_.cost(own(s)), "cost"));
    return std::nullopt;
  }

  std::optional<any_cost> bound(objective_sense sense, const any_state& s,
                                const any_move* m) const override {
    using enum objective_sense;
    return sense == minimize ? bound_in<minimize>(s, m) : bound_in<maximize>(s, m);
  }

  template <objective_sense Sense>
  std::optional<any_cost> bound_in(const any_state& s, const any_move* m) const {
    using goal = objective<P, Sense>;
    return m == nullptr ? erase_cost<cost_t<P>>(goal::bound(problem_, own(s)))
                        : erase_cost<cost_t<P>>(goal::bound_from(problem_, own(s), own(*m)));
  }

  any_key dominance_key([[maybe_unused]] const any_state& s) const override {
    if constexpr (has_dominance<P>) return erase_key(problem_.dominance_key(own(s)));
    return {};
  }

  bool dominates([[maybe_unused]] const any_state& a,
                 [[maybe_unused]] const any_state& b) const override {
    if constexpr (has_dominance<P>) return static_cast<bool>(problem_.dominates(own(a), own(b)));
    return false;
  }

  std::size_t fewest_moves(const any_state& s) const override {
    if (!is_solution(s)) return fewest_moves_of(problem_, own(s));
    if constexpr (has_fewest_moves<P>) return is_less(0, problem_.fewest_moves(own(s))) ? 1 : 0;
    return 0;
  }

  any_state reversible_goal() const override {
    if constexpr (has_reversible_goal<P>)
      return {std::any{std::in_place_type<state>, problem_.reversible_goal()}};
    return {};
  }

  bool differ(const any_state& a, const any_state& b,
              [[maybe_unused]] bool by_bytes) const override {
    if constexpr (!compares_by_value<state>() && std::has_unique_object_representations_v<state>)
      return by_bytes &&
             std::memcmp(std::addressof(own(a)), std::addressof(own(b)), sizeof(state)) != 0;
    return unequal(own(a), own(b));
  }

  bool differ(const any_move& a, const any_move& b) const override {
    return unequal(own(a), own(b));
  }

  const void* storage_of_candidates([[maybe_unused]] const any_state& s) const override {
    using range = candidates_t<P>;
    if constexpr (std::ranges::contiguous_range<range> && std::ranges::borrowed_range<range>)
      return std::ranges::data(problem_.candidates(own(s)));
    return nullptr;
  }

  const P& problem_;
};

}  // namespace backtrack::detail
