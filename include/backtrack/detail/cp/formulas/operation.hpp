// A function or a constraint. Each is a class in `constraints`, and nothing else has to know of it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include "backtrack/detail/cp/formulas/encoder.hpp"
#include "backtrack/detail/cp/formulas/formula.hpp"
#include "backtrack/detail/cp/kernel/propagator.hpp"
#include "backtrack/detail/cp/kernel/residual.hpp"
#include "backtrack/detail/support/stable_hash.hpp"

namespace backtrack::cp::detail {

/// It never changes, and outlives the propagators that it makes.
class operation {
 public:
  virtual ~operation() = default;

  /// The least and greatest values that it can have on these operands.
  virtual hull range(const formulas& operands) const = 0;

  /// Its value where the operands have the values `x`, which it may change. Where it is undefined,
  /// that is some value in the range of `whole`.
  virtual int128 compute(const formula& whole, std::span<integer> x) const = 0;

  /// The conditions under which it is defined.
  virtual formulas preconditions(const formulas& /*operands*/) const { return {}; }

  /// A propagator that keeps `result` equal to its value.
  virtual propagator_ptr define(store& s, views operands, view result) const = 0;

  // These two are for the solver, and for a function, or else a constraint that is required.

  /// Conditions that then hold too. None is a negation or a conjunction.
  virtual formulas consequences(const formulas& /*operands*/) const { return {}; }

  /// Returns whether what it has added takes the place of its propagators.
  virtual bool encode(encoder& /*to*/, const views& /*operands*/, view /*result*/) const {
    return false;
  }

  /// For counting.
  virtual residual_ptr make_residual(const store& /*s*/, views operands) const {
    return std::make_unique<residual>(std::move(operands));
  }

  /// With more values than that, the variable for its result is wide.
  virtual integer most_listed() const { return store::most_listed; }

  virtual bool is_constraint() const { return false; }
  virtual bool calls_user() const { return false; }

  /// As the user writes it.
  std::string_view name() const { return name_; }

  // These two go into `checkpoint_identity`, so they are fixed once it is released.
  std::uint64_t code() const { return code_; }
  virtual std::uint64_t hash_of_data() const { return 0; }

 protected:
  explicit operation(std::string_view name) : name_{name} {
    backtrack::detail::stable_hash hash;
    hash.add_text(name);
    code_ = hash.value();
  }

  static std::uint64_t hash_of(std::span<const integer> numbers) {
    backtrack::detail::stable_hash hash;
    for (const integer each : numbers) hash.add(static_cast<word>(each));
    return hash.value();
  }

  /// For those that stored checkpoints know by a number.
  operation(std::string_view name, std::uint64_t code) : name_{name}, code_{code} {}

 private:
  std::string_view name_;
  std::uint64_t code_;
};

}  // namespace backtrack::cp::detail
