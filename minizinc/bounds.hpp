// Ranges for the variables that are declared without bounds, or with very wide ones. Where the
// constraints give none, a range has to be assumed, and then a search of it proves nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "guards.hpp"

namespace flatzinc {

class bounds {
 public:
  /// It throws `input_error`.
  explicit bounds(const file& whole) : file_{whole} {
    for (std::size_t i = 0; i < whole.variables.size(); ++i) {
      if (!whole.variables[i].is_bounded()) unbounded_.push_back(i);
    }
    if (unbounded_.empty()) return;
    known_.emplace(whole);
    for (const std::size_t i : unbounded_) {
      known_->wake(i);
      for (const call* each : known_->uses_of(i)) leave_room_for(*each);
    }
    assumed_ = std::min(assumed_, most_assumed_);
    known_->propagate(most_work);
    if (!first_outside(*known_)) return;
    for (std::size_t i = 0; i < whole.variables.size(); ++i) known_->wake(i);
    known_->propagate(most_work);
    for (int round = 0; round < 2; ++round) try_cases();
  }

  /// The range to search for a variable that has no bounds of its own, or an empty domain.
  range range_of(std::size_t variable) const {
    if (!known_ || known_->is_contradictory) return {0, 0};
    const auto [low, high] = known_->of(variable_at(variable));
    const number first = low >= -largest_value ? low : std::min<number>(high, 0) - assumed_;
    const number last = high <= largest_value ? high : std::max<number>(low, 0) + assumed_;
    const auto clamped = [](const number& value) {
      return static_cast<std::int64_t>(std::clamp<number>(value, -largest_value, largest_value));
    };
    return {clamped(first), std::max(clamped(first), clamped(last))};
  }

  /// Returns false if it assumes as much as it can, or nothing.
  bool widen() {
    if (assumed_ == most_assumed_ || !variable_outside()) return false;
    assumed_ = std::min<number>(assumed_ << 15, most_assumed_);
    return true;
  }

  /// One that may lie outside its range in a solution, or in one that is better than `to_beat`.
  /// The model's own come first.
  std::optional<std::size_t> variable_outside(std::optional<std::int64_t> to_beat = {}) const {
    if (!known_) return std::nullopt;
    if (!to_beat) return first_outside(*known_);
    intervals better = *known_;
    better.narrow(file_.objective, file_.wanted == goal::minimize
                                       ? interval{-infinity, *to_beat - 1}
                                       : interval{*to_beat + 1, infinity});
    better.propagate(most_work);
    return first_outside(better);
  }

 private:
  static constexpr std::size_t most_work = 2'000'000;

  std::optional<std::size_t> first_outside(const intervals& possible) const {
    std::optional<std::size_t> found;
    for (const std::size_t i : unbounded_) {
      const range own = range_of(i);
      const auto [low, high] = possible.of(variable_at(i));
      if (possible.is_contradictory || (low >= own.first && high <= own.last)) continue;
      if (!file_.variables[i].is_introduced) return i;
      found = found.value_or(i);
    }
    return found;
  }

  /// An assumed range must not let a sum overflow.
  void leave_room_for(const call& constraint) {
    if (!constraint.name.starts_with("int_lin")) return;
    number weights = 1;
    for (const term& each : file_.items_of(constraint.arguments[0]))
      weights += abs(number{each.value});
    most_assumed_ = std::clamp<number>(2 * largest_value / weights, 1, most_assumed_);
  }

  void try_cases() {
    guard_finder finder{file_, *known_};
    const std::size_t end = known_->work + 2 * most_work;
    for (const std::size_t i : unbounded_) {
      const term x = variable_at(i);
      if (known_->of(x).magnitude() <= largest_value || known_->work > end) continue;
      if (const auto guards = finder.guards_of(i); guards && !file_.variables[i].domain)
        restrict_to(*guards, x);
      shave(x);
      known_->propagate(most_work / 100);
    }
  }

  void restrict_to(const std::vector<term>& guards, const term& x) {
    std::optional<interval> needed;
    for (const term& each : guards) {
      if (const std::optional<interval> own = known_->supposing(each, {1, 1}, x))
        needed = own->joined(needed.value_or(*own));
    }
    const number any = std::clamp<number>(0, known_->of(x).low, known_->of(x).high);
    known_->narrow(x, needed.value_or(interval{any, any}));
  }

  /// Where each case of a disjunction bounds a variable, a value beyond them all fails.
  void shave(const term& x) {
    for (const bool is_high : {false, true}) {
      for (const int bits : {60, 30, 20, 9}) {
        const number most = number{1} << bits;
        if (known_->supposing(x, is_high ? interval{most, infinity} : interval{-infinity, -most},
                              x))
          break;
        known_->narrow(x, is_high ? interval{-infinity, most - 1} : interval{1 - most, infinity});
      }
    }
  }

  const file& file_;
  std::vector<std::size_t> unbounded_;
  std::optional<intervals> known_;  ///< if there are any of those
  number assumed_ = INT32_MAX;
  number most_assumed_ = largest_value;
};

}  // namespace flatzinc
