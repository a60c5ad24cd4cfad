// A linear inequality that holds where a Boolean says so: a *half-reified* sum.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/kernel/linear_row.hpp"
#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

/// It is in no network. A solver's `row_store` does what `propagate` says with far less work, and
/// comes here for explanations.
class conditional_row final : public propagator {
 public:
  /// The row is moderate, and `s` is at its root. The condition is `always`, or is about a variable
  /// with two values.
  conditional_row(store& s, linear_row given, const fact& when)
      : row{std::move(given)}, condition{when}, gains_{reserve<gain>(s, row.terms.size())} {
    const auto width = [&](const weighted_term& each) {
      return each.weight * (s[each.id].max - s[each.id].min);
    };
    std::ranges::sort(row.terms, {},
                      [&](const weighted_term& each) { return std::pair{-width(each), each.id}; });
    for (std::size_t i = 8; i < row.terms.size(); i += 8) widths.push_back(width(row.terms[i]));
    subscriptions.reserve(row.terms.size() + 1);
    for (const weighted_term& each : row.terms) subscribe(s, each.item(), event::bounds);
    subscribe(s, view{when.id}, event::fixed);
  }

  bool propagate(store& s) const override {
    const int128 slack = row.limit - row.range(s).min;
    if (slack < 0) return (!condition).enforce(s);
    return !condition.holds(s) || std::ranges::all_of(row.terms, [&](const weighted_term& each) {
      return each.item().keep_within(s, {-largest, each.item().min(s) + slack / each.weight});
    });
  }

  /// Whatever is to spare lets it leave out the terms that have gained least, and then ask less of
  /// the others.
  bool explain(explanation& why) const override {
    if (!condition.holds(why)) return false;
    std::span<gain> gains = gains_.in(why.workspace());
    std::size_t count = 0;
    integer spare = -row.limit - 1;
    for (const weighted_term& each : row.terms) {
      const integer least = each.item().min(why);
      const integer amount = each.weight * (least - each.item().min(why.root));
      spare += each.weight * least;
      if (amount != 0)
        gains[count++] = {&each, least, why.is_supposed(each.item()) ? largest : amount};
    }
    if (spare < 0) return false;
    gains = gains.first(count);
    const auto small =
        std::ranges::partition(gains, [=](const gain& each) { return each.amount > spare; });
    std::ranges::sort(small, {}, [](const gain& each) { return std::pair{each.amount, each.of}; });
    for (gain& each : small) spare -= each.amount <= spare ? std::exchange(each.amount, 0) : 0;
    why.because(condition);
    for (const auto& [of, least, amount] : gains) {
      if (amount == 0) continue;
      const integer given_up = spare < of->weight || amount == largest ? 0 : spare / of->weight;
      spare -= given_up * of->weight;
      why.because_at_least(of->item(), least - given_up);
    }
    return true;
  }

  std::optional<inequality> inequality_for(explanation& why, variable_id /*id*/,
                                           bool /*raises_min*/) const override {
    if (!condition.holds(why)) return std::nullopt;
    inequality made{{}, -row.limit};
    for (const weighted_term& each : row.terms) {
      if (each.weight > INT32_MAX) return std::nullopt;
      made.terms.push_back({each.coefficient(), each.id});
    }
    why.because(condition);
    return made;
  }

  linear_row row;               ///< the terms that can vary most come first
  std::vector<integer> widths;  ///< after each eighth of those: by how much the rest can at most
  fact condition;
  bool is_of_equation = false;

 private:
  /// How far a term has risen since the root.
  struct gain {
    const weighted_term* of;
    integer least;
    integer amount;
  };

  scratch_array<gain> gains_;
};

}  // namespace backtrack::cp::detail
