// A function of the user's removes values.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>
#include "backtrack/detail/cp/constraints/constraint.hpp"

namespace backtrack::cp::detail {

class user_propagator final : public constraint {
 public:
  using function = std::function<bool(store&, std::span<const view>)>;

  explicit user_propagator(function prune) : constraint{"propagator"}, prune_{std::move(prune)} {}

  bool holds(std::span<integer> values) const override {
    store constants;
    constants.add_variable(0, 0);
    views items;
    for (const integer value : values) items.push_back({.offset = value});
    return prune_(constants, items);
  }

  propagator_ptr make_propagator(store& s, views items) const override {
    return std::make_unique<caller>(s, std::move(items), *this);
  }

  bool calls_user() const override { return true; }

 private:
  class caller final : public propagator {
   public:
    caller(const store& s, views items, const user_propagator& owner)
        : items_{std::move(items)}, owner_{owner} {
      subscribe(s, items_, event::any);
      is_monotone = false;
      extra_effort = 16 * items_.size();
    }
    bool propagate(store& s) const override { return owner_.prune_(s, items_); }

   private:
    views items_;
    const user_propagator& owner_;
  };

  function prune_;
};

}  // namespace backtrack::cp::detail
