// Finds formulas that were written apart but are the same: common subexpression elimination.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/formulas/operation.hpp"

namespace backtrack::cp::detail {

class equal_formulas {
 public:
  /// The first of its kind that was asked about; or itself, if it is too large to compare.
  const formula* first_like(const formula* f) {
    const formula* const first = by_hash_.try_emplace(f->hash, f).first->second;
    if (first == f) return f;
    const auto [known, is_new] = is_like_first_.try_emplace(f);
    if (is_new) known->second = are_alike(*f, *first);
    return known->second ? first : f;
  }

 private:
  /// Equal hashes prove nothing, and say nothing of a function of the user's.
  static bool are_alike(const formula& one, const formula& other) {
    std::vector left{std::pair{&one, &other}};
    for (std::size_t seen = 0; !left.empty(); ++seen) {
      const auto [a, b] = left.back();
      left.pop_back();
      if (a == b) continue;
      if (seen > 1000 + 4 * one.operands.size() || a->what != b->what ||
          a->what == kind::variable || a->min != b->min || a->max != b->max ||
          a->operands.size() != b->operands.size() ||
          (a->applies != b->applies && !are_alike(*a->applies, *b->applies)))
        return false;
      for (std::size_t i = 0; i < a->operands.size(); ++i)
        left.emplace_back(a->operands[i].get(), b->operands[i].get());
    }
    return true;
  }

  static bool are_alike(const operation& a, const operation& b) {
    return a.code() == b.code() && !a.is_constraint();
  }

  std::unordered_map<std::uint64_t, const formula*> by_hash_;
  std::unordered_map<const formula*, bool> is_like_first_;
};

}  // namespace backtrack::cp::detail
