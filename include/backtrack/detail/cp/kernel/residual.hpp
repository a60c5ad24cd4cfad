// What a constraint still needs once some of its variables are decided. Counting files its results
// under that, so the less a residual tells apart, the more often they are used again.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/kernel/frontier.hpp"
#include "backtrack/detail/cp/kernel/state_machine.hpp"

namespace backtrack::cp::detail {

/// About the logarithm of a positive count, in sixteenths of a bit. It is the same on any machine.
constexpr integer information_in(int128 count) {
  const auto capped = static_cast<word>(clamped(count));
  const int top = highest_bit(capped);
  return 16 * integer{top} + static_cast<integer>(capped << (63 - top) >> 59 & 15);
}

/// Variables that should be decided one soon after the other. While only some of them are, the key
/// has to hold up to that much `information`.
struct link {
  views items;
  integer information = largest;
};

/// What a constraint says of its open variables, if each has two values in a row: how many of them
/// take the higher.
enum class choice_kind { none, at_most_one, exactly_one };

/// As it is, it tells all values apart. It belongs to one search.
class residual {
 public:
  /// With `checks_forward`, the propagators leave the last open item just the values that fit,
  /// unless it is an interval. Its domain then takes the place of the residual.
  explicit residual(views items, bool checks_forward = false)
      : items_{std::move(items)}, checks_forward_{checks_forward} {}
  virtual ~residual() = default;

  const views& items() const { return items_; }

  /// Adds to the key, or returns false if the constraint can't hold. Where it adds the same at the
  /// same depth, the constraint must be the same function of the undecided items, of which there is
  /// one at least. It may look at their domains at the root, and may not count on any pruning.
  virtual bool write(frontier& here) {
    for (const view& x : items_) here.add_if_decided(x);
    return true;
  }

  virtual std::vector<link> links(const store& /*root*/) const { return {{items_}}; }

  /// Whether the values of the other variables leave this one at most one.
  virtual bool determines(variable_id /*id*/) const { return false; }

  /// Whether it is sure to hold, or sure not to, in these domains.
  virtual bool is_sure(const store& /*s*/, bool /*to_hold*/) const { return false; }

  virtual bool checks_forward(const store& root, variable_id last, bool /*is_required*/) const {
    return checks_forward_ && !root.is_interval(last) &&
           std::ranges::count(items_, last, &view::id) == 1;
  }

  /// Where it is required.
  virtual choice_kind as_choice(const store& /*root*/) const { return choice_kind::none; }

  /// Whether it finds dead ends so soon that its last propagator is better left until the end.
  virtual bool spares_propagation() const { return false; }

  /// For one that has too many different keys to list them beforehand. It may be null.
  virtual machine_ptr make_machine(const store& /*root*/,
                                   std::span<const variable_id> /*order*/) const {
    return nullptr;
  }

  // For one that keeps up with the search. It learns the order of its open variables, among which
  // may be one for its truth, and returns the bytes that it then needs. Later it learns the values.
  virtual std::size_t arrange(const store& /*root*/, std::span<const variable_id> /*order*/) {
    return 0;
  }
  virtual void decide(std::size_t /*place*/, integer /*value*/) {}

 protected:
  views items_;

 private:
  bool checks_forward_;
};

using residual_ptr = std::unique_ptr<residual>;

}  // namespace backtrack::cp::detail
