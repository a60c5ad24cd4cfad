// Bounds that chase each other round a cycle, as for `x < y && y < x`, move by small steps for
// ever. Adding up the inequalities that have moved them shows at once where that ends.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <vector>
#include "backtrack/detail/cp/solver/reasons.hpp"

namespace backtrack::cp::detail {

class cycle_detector {
 public:
  cycle_detector(const store& s, const history& log, const reasons& known)
      : store_{s}, history_{log}, reasons_{known} {}

  /// Goes back through the changes since `start`. Returns facts that hold, but can't all.
  std::optional<std::vector<fact>> find_conflict(std::uint32_t start) {
    std::vector<fact> facts;
    for (std::uint32_t time = history_.now() - 1; time >= start; --time) {
      const domain& before = history_.changes[time].before;
      const cause& why = history_.changes[time].why;
      const auto own = terms_.find(before.id);
      if (why.asserted != true_literal || (own == terms_.end() && !terms_.empty())) continue;
      const domain& after = past_domains{store_, history_, time + 1}[before.id];
      const bool raises_min = terms_.empty() ? after.min > before.min : own->second > 0;
      if (raises_min ? after.min == before.min : after.max == before.max) continue;

      explanation then{store_, history_, time, std::nullopt, facts};
      std::optional<inequality> used =
          reasons_.maker_of(why).inequality_for(then, before.id, raises_min);
      if (!used) continue;
      explanation now{store_, history_, history_.now(), std::nullopt, facts};
      round(*used, before.id, now);
      if (!add(*used, before.id, raises_min)) return std::nullopt;
      if (!is_broken()) continue;
      for (const auto& [id, coefficient] : terms_) {
        const view x{id, coefficient < 0};
        now.because_at_least(x, x.min(now));
      }
      return facts;
    }
    return std::nullopt;
  }

 private:
  /// Where the open variables have a common factor, the fixed ones count as numbers. So `2x + 2y <=
  /// z` becomes `x + y <= 3` once z is 7, as the bounds were rounded.
  void round(inequality& used, variable_id id, explanation& now) const {
    const auto is_number = [&](const inequality::term& each) {
      return each.id != id && store_[each.id].is_fixed();
    };
    integer factor = 0;
    for (const inequality::term& each : used.terms) {
      if (magnitude(each.coefficient) > largest_moderate) return;
      if (!is_number(each)) factor = std::gcd(factor, clamped(each.coefficient));
    }
    if (factor <= 1 || magnitude(used.constant) > int128{1} << 100) return;
    std::erase_if(used.terms, [&](const inequality::term& each) {
      if (each.coefficient % factor == 0) return false;
      const view x{each.id, each.coefficient < 0};
      now.because_at_least(x, x.min(now));
      used.constant += magnitude(each.coefficient) * x.min(now);
      return true;
    });
    for (inequality::term& each : used.terms) each.coefficient /= factor;
    used.constant = used.constant / factor + (used.constant % factor > 0 ? 1 : 0);
  }

  /// Cancels the variable, and divides by any common factor. Returns false if the numbers grow
  /// large.
  bool add(const inequality& used, variable_id id, bool raises_min) {
    int128 own = 0;
    for (const inequality::term& each : used.terms) own += each.id == id ? each.coefficient : 0;
    if (magnitude(used.constant) > int128{1} << 100) return false;
    if (own != 0 && (own < 0) != raises_min) return false;
    const int128 theirs = terms_.empty() || own == 0 ? 1 : magnitude(terms_.at(id));
    own = std::max<int128>(magnitude(own), 1);
    for (auto& [each, coefficient] : terms_) coefficient *= own;
    constant_ = constant_ * own + used.constant * theirs;
    for (const inequality::term& each : used.terms) {
      if (each.id != 0) terms_[each.id] += each.coefficient * theirs;
    }
    std::erase_if(terms_, [](const auto& each) { return each.second == 0; });
    integer factor = 0;
    for (const auto& [each, coefficient] : terms_) factor = std::gcd(factor, clamped(coefficient));
    if (factor > 1) constant_ = constant_ / factor + (constant_ % factor > 0 ? 1 : 0);
    for (auto& [each, coefficient] : terms_) coefficient /= factor;
    return terms_.size() <= 256 && magnitude(constant_) <= int128{1} << 90 &&
           std::ranges::all_of(terms_,
                               [](const auto& each) { return magnitude(each.second) < 1 << 20; });
  }

  bool is_broken() const {
    int128 least = constant_;
    for (const auto& [id, coefficient] : terms_)
      least += coefficient * (coefficient > 0 ? store_[id].min : store_[id].max);
    return least > 0;
  }

  const store& store_;
  const history& history_;
  const reasons& reasons_;
  std::map<variable_id, int128> terms_;  ///< with the constant, their sum is at most 0
  int128 constant_ = 0;
};

}  // namespace backtrack::cp::detail
