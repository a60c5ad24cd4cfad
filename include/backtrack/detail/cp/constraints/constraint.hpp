// What a constraint has to say of itself, and what follows from that.
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/reified.hpp"
#include "backtrack/detail/cp/formulas/make_formula.hpp"

namespace backtrack::cp::detail {

/// An operation that is true or false. Its `holds` is enough for it to work, also negated and
/// inside other conditions. A propagator of its own makes it quick.
class constraint : public operation {
 public:
  /// What it means. It may change the values.
  virtual bool holds(std::span<integer> values) const = 0;

  /// One that enforces all of it.
  virtual propagator_ptr make_propagator(store& s, views operands) const;

  /// The propagators for where it is required.
  virtual propagators enforce(store& s, const views& operands) const {
    return alone(s, make_propagator(s, operands));
  }

  /// The propagators for where its opposite is required.
  propagators forbid(store& s, views operands) const;

  bool is_constraint() const final { return true; }
  hull range(const formulas& /*operands*/) const final { return {0, 1}; }
  int128 compute(const formula& /*whole*/, std::span<integer> x) const final { return holds(x); }
  propagator_ptr define(store& s, views operands, view truth) const final;

 protected:
  using operation::operation;

 private:
  static propagators alone(const store& s, propagator_ptr only) {
    only->run_once_if_unary(s);
    propagators made;
    made.push_back(std::move(only));
    return made;
  }
};

/// Asks a constraint whether the values are allowed, once at most one variable is open.
class predicate final : public testable {
 public:
  /// It enforces that `test` gives `wanted`.
  predicate(store& s, views arguments, const constraint& test, bool wanted)
      : arguments_{std::move(arguments)},
        values_{reserve<integer>(s, arguments_.size())},
        test_{test},
        wanted_{wanted} {
    subscribe_to_fixing(s, arguments_);
    is_idempotent = true;
    extra_effort = 16 * arguments_.size();
  }

  bool propagate(store& s) const override {
    const std::optional<variable_id> open = last_open(s, arguments_);
    return !open || s.keep_if(*open, [&](integer value) {
      return !s.is_halted() && allows(s, *open, value);
    });
  }

  std::optional<bool> truth(store& s) const override {
    return last_open(s, arguments_) == 0U ? std::optional{allows(s, 0, 0)} : std::nullopt;
  }

 private:
  bool allows(store& s, variable_id open, integer value) const {
    const std::span<integer> values = values_.in(s);
    for (std::size_t i = 0; const view& x : arguments_)
      values[i++] = x.id == open ? x.of(value) : x.min(s);
    return test_.holds(values) == wanted_;
  }

  views arguments_;
  scratch_array<integer> values_;
  const constraint& test_;
  bool wanted_;
};

inline propagator_ptr constraint::make_propagator(store& s, views operands) const {
  return std::make_unique<predicate>(s, std::move(operands), *this, true);
}

inline propagators constraint::forbid(store& s, views operands) const {
  return alone(s, std::make_unique<predicate>(s, std::move(operands), *this, false));
}

inline propagator_ptr constraint::define(store& s, views operands, view truth) const {
  auto fails = std::make_unique<predicate>(s, operands, *this, false);
  return std::make_unique<reified>(s, -truth + 1, std::move(fails),
                                   make_propagator(s, std::move(operands)));
}

/// The condition that a `Constraint`, made from `data`, holds of the operands.
template <std::derived_from<constraint> Constraint, std::move_constructible... Data>
formula_ptr make_condition(formulas operands, Data... data) {
  return guarded(
      make_total(std::make_shared<const Constraint>(std::move(data)...), std::move(operands)));
}

/// For a constraint on several lists of one length, whose operands are those one after another.
template <std::copyable Item>
std::vector<Item> nth_list(const std::vector<Item>& operands, std::size_t n, std::size_t length) {
  const std::span<const Item> part = std::span{operands}.subspan(n * length, length);
  return {part.begin(), part.end()};
}

}  // namespace backtrack::cp::detail
