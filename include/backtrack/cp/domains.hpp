// What a propagator of the user's sees of its items.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include "backtrack/detail/cp/formulas/formula.hpp"
#include "backtrack/detail/cp/kernel/view.hpp"

namespace backtrack::cp {

/// It is good only during the call that gets it.
class domains {
 public:
  /// The values that one item may still take. The members that remove some return false once a
  /// domain would be empty, which makes the propagator fail whatever it returns.
  class domain {
   public:
    std::int64_t min() const { return x_.min(all_.store_); }
    std::int64_t max() const { return x_.max(all_.store_); }
    bool contains(std::int64_t value) const { return x_.contains(all_.store_, value); }
    bool is_set() const { return x_.is_fixed(all_.store_); }

    /// A wide variable may keep a value that is not at one of its ends.
    bool remove(std::int64_t value) const {
      return all_.is_alive_ = all_.is_alive_ && x_.remove(all_.store_, value);
    }
    bool keep_between(std::int64_t low, std::int64_t high) const {
      return all_.is_alive_ = all_.is_alive_ && x_.keep_between(all_.store_, low, high);
    }

   private:
    friend domains;
    domain(domains& all, detail::view x) : all_{all}, x_{x} {}

    domains& all_;
    detail::view x_;
  };

  std::size_t size() const { return items_.size(); }

  /// Throws std::invalid_argument if there is no such item.
  domain operator[](std::size_t i) {
    if (i >= size())
      detail::refuse("a propagator has asked for an item that its list doesn't have");
    return {*this, items_[i]};
  }

  // For the library's own use.
  domains(detail::store& s, std::span<const detail::view> items) : store_{s}, items_{items} {}
  bool is_alive() const { return is_alive_; }

 private:
  detail::store& store_;
  std::span<const detail::view> items_;
  bool is_alive_ = true;
};

}  // namespace backtrack::cp
