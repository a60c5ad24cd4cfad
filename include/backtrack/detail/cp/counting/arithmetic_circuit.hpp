// The sums and products that a count was made of. Going through them backwards gives each one's
// share of the whole, and so the count for every value of every variable.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>
#include "backtrack/big_count.hpp"
#include "backtrack/detail/cp/counting/model_count.hpp"
#include "backtrack/detail/cp/kernel/domain.hpp"
#include "backtrack/detail/search/memory_claim.hpp"
#include "backtrack/detail/tables/compact_count.hpp"

namespace backtrack::cp::detail {

using backtrack::detail::heap_bytes_of_count;

/// Once it has run out of memory, it forgets all and records no more.
class arithmetic_circuit {
 public:
  using gate_id = std::uint32_t;
  static constexpr gate_id zero = 0;
  static constexpr gate_id one = 1;

  arithmetic_circuit(shared_limits& memory, bool is_wanted) : memory_{memory} {
    if (is_wanted) gates_ = {{0}, {1}};
  }

  bool is_recording() const { return !gates_.empty(); }

  gate_id product(const big_count& count, gate_id a, gate_id b) {
    return a == one ? b : b == one ? a : add({count, 0, a, b, no_variable});
  }

  /// The sum of the earlier branches and one more, in which a variable has a value. It is variable
  /// 0 if that is of no interest.
  gate_id sum(const big_count& count, gate_id earlier, gate_id branch, variable_id id,
              integer value) {
    return earlier == zero && id == 0 ? branch : add({count, value, earlier, branch, id});
  }

  /// Begins the way back, from the gate of the whole count.
  void start_from(gate_id whole) {
    shares_.resize(gates_.size());
    shares_[whole] = 1;
  }

  /// Takes off the last gate. Returns false if none is left.
  bool go_back(marginal_counts& counts) {
    if (gates_.size() <= 2) return false;
    const gate& last = gates_.back();
    if (const big_count& share = shares_.back(); !share.is_zero() && last.id == no_variable) {
      shares_[last.a] += share * gates_[last.b].count;
      shares_[last.b] += share * gates_[last.a].count;
    } else if (!share.is_zero()) {
      if (last.a != zero) shares_[last.a] += share;
      shares_[last.b] += share;
      multiply(scratch_, share, gates_[last.b].count);
      if (last.id != 0) counts[last.id - 1][last.value] += scratch_;
    }
    gates_.pop_back();
    shares_.pop_back();
    return true;
  }

 private:
  static constexpr variable_id no_variable = ~variable_id{0};

  struct gate {
    big_count count;
    integer value = 0;
    gate_id a = zero;
    gate_id b = zero;
    variable_id id = 0;  ///< or `no_variable` in a product
  };

  /// It also charges for the way back.
  gate_id add(gate made) {
    if (!is_recording()) return zero;
    if (gates_.size() == no_variable ||
        !memory_.resize(memory_.bytes() + 3 * sizeof made + 2 * heap_bytes_of_count(made.count))) {
      gates_ = {};
      memory_.resize(0);
      return zero;
    }
    gates_.push_back(std::move(made));
    return static_cast<gate_id>(gates_.size() - 1);
  }

  backtrack::detail::memory_claim memory_;
  std::deque<gate> gates_;
  std::deque<big_count> shares_;  ///< by gate: by how much the whole would grow if it were 1 more
  big_count scratch_;
};

}  // namespace backtrack::cp::detail
