// Several remainders of one number, such as `x % 3 == 2` and `x % 5 == 4`, give one: `x % 15 ==
// 14`. Apart, they would move its bounds by a few values at a time.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <utility>

#include "backtrack/detail/cp/constraints/arithmetic.hpp"
#include "backtrack/detail/cp/formulas/specification.hpp"

namespace backtrack::cp::detail {

class congruences {
 public:
  /// For a condition that is required. It takes only those on a variable that is not negative.
  void note(const signed_condition& said) {
    if (!said.wanted || said.what->what != kind::equal) return;
    const bool is_reversed = said.what->operands[0]->is_fixed();
    const formula& f = *said.what->operands[is_reversed ? 1 : 0];
    const formula& rest = *said.what->operands[is_reversed ? 0 : 1];
    if (!rest.is_fixed() || !f.applies || f.applies->code() != modulo::code) return;
    const formula_ptr& x = f.operands[0];
    const formula& divisor = *f.operands[1];
    if (x->what != kind::variable || x->min < 0 || !divisor.is_fixed() || rest.min < 0 ||
        rest.min >= divisor.min)
      return;
    known_.try_emplace(x->index, congruence{x}).first->second.add(divisor.min, rest.min);
  }

  /// A condition for each number that has had several.
  formulas merged() const {
    formulas all;
    for (const auto& [index, own] : known_) {
      if (own.count < 2) continue;
      const formula_ptr remainder = own.modulus > own.x->max
                                        ? own.x
                                        : make_total(std::make_shared<const arithmetic<modulo>>(),
                                                     {own.x, make_constant(own.modulus)});
      all.push_back(own.rest > own.x->max
                        ? make_constant(0)
                        : make_total(kind::equal, {remainder, make_constant(own.rest)}));
    }
    return all;
  }

 private:
  struct congruence {
    formula_ptr x;
    int128 modulus = 1;
    int128 rest = 0;
    int count = 0;

    /// The Chinese remainder theorem, by the extended Euclidean algorithm.
    void add(integer divisor, integer wanted) {
      if (modulus > x->max) return;
      int128 factor = modulus % divisor;  // modulus * inverse leaves this, modulo the divisor
      int128 inverse = 1;
      for (int128 next = divisor, next_inverse = 0; next != 0;) {
        inverse = std::exchange(next_inverse, inverse - factor / next * next_inverse);
        factor = std::exchange(next, factor % next);
      }
      const int128 period = divisor / factor;
      ++count;
      if ((wanted - rest) % factor != 0) {
        rest = modulus = largest;  // which no variable is
        return;
      }
      rest += modulus * (((wanted - rest) / factor * inverse % period + period) % period);
      modulus *= period;
    }
  };

  std::map<std::size_t, congruence> known_;  ///< by variable
};

}  // namespace backtrack::cp::detail
