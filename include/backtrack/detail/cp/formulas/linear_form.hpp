// A sum of variables, each times a coefficient, and a constant.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/formulas/topological_order.hpp"
#include "backtrack/detail/cp/kernel/linear_row.hpp"

namespace backtrack::cp::detail {

/// For a store from which nothing has been removed. A formula that doesn't overflow can still have
/// a huge constant, as `(x - c) * c` has; so the form keeps its value at one point in place of it.
struct linear_form {
  struct term {
    int128 coefficient;
    variable_id id;

    bool operator==(const term&) const = default;
  };

  bool operator==(const linear_form&) const = default;

  std::vector<term> terms{};  ///< of different variables, none of them fixed
  int128 at_minima = 0;       ///< its value when each variable has its lowest

  hull range(const store& s) const {
    hull made{at_minima, at_minima};
    for (const auto& [coefficient, id] : terms)
      (coefficient < 0 ? made.min : made.max) += coefficient * (int128{s[id].max} - s[id].min);
    return made;
  }

  bool is_moderate(const store& s) const {
    const hull values = range(s);
    return std::max(-values.min, values.max) <= largest_moderate;
  }

  /// Modulo 2^128.
  uint128 constant(const store& s) const {
    auto value = static_cast<uint128>(at_minima);
    for (const auto& [coefficient, id] : terms)
      value -= static_cast<uint128>(coefficient) * static_cast<uint128>(s[id].min);
    return value;
  }

  /// Views that add up to it. Empty if a coefficient is not 1 or -1, or a number is very large.
  views as_views(const store& s) const {
    views made;
    for (const auto& [coefficient, id] : terms) {
      if (magnitude(coefficient) != 1) return {};
      made.push_back({id, coefficient < 0});
    }
    if (made.empty()) made.emplace_back();
    made[0].offset = clamped(static_cast<int128>(constant(s)));
    return are_moderate(s, made) ? made : views{};
  }

  /// That it is at most 0, or is 0. Nothing if that row is not moderate.
  std::optional<linear_row> as_row(const store& s) const {
    linear_row made;
    made.terms.reserve(terms.size());
    for (const auto& [coefficient, id] : terms)
      made.terms.push_back(weighted_term::of(clamped(coefficient), id));
    if (!made.is_moderate(s)) return std::nullopt;
    made.limit = -clamped(static_cast<int128>(constant(s)));
    return made.is_moderate(s) ? std::optional{std::move(made)} : std::nullopt;
  }

  /// For one that may have a variable twice, or a fixed one. It sorts the terms by variable.
  void merge_terms(const store& s) {
    std::ranges::sort(terms, {}, &term::id);
    for (std::size_t i = 1; i < terms.size(); ++i) {
      if (terms[i].id == terms[i - 1].id)
        terms[i].coefficient += std::exchange(terms[i - 1].coefficient, 0);
    }
    std::erase_if(terms,
                  [&](const term& each) { return each.coefficient == 0 || s[each.id].is_fixed(); });
  }

  /// `c - *this`.
  linear_form subtracted_from(int128 c) const {
    linear_form made{terms, c - at_minima};
    for (term& each : made.terms) each.coefficient = -each.coefficient;
    return made;
  }

  /// Keeps the points where it is 0. If a common factor shows that there are none, it becomes 1.
  void simplify_equation() {
    int128 factor = 0;
    for (const term& each : terms) {
      for (int128 rest = magnitude(each.coefficient); rest != 0 && factor != 1;)
        factor = std::exchange(rest, factor % rest);
    }
    if (factor <= 1) return;
    for (term& each : terms) each.coefficient /= factor;
    if (at_minima % factor == 0) {
      at_minima /= factor;
    } else {
      *this = {.at_minima = 1};
    }
  }
};

inline bool is_linear(const formula& f) {
  return !f.is_fixed() &&
         (f.what == kind::sum || f.what == kind::negation || f.what == kind::multiple);
}

/// `a - b` as one form, where `b` may be null. It goes into the linear parts that it `opens`,
/// and `variable_of` gives each other part.
template <std::predicate<const formula&> Opens, std::invocable<const formula&> VariableOf>
linear_form flatten(const store& s, const formula& a, const formula* b, Opens opens,
                    VariableOf variable_of) {
  const topological_order order{{&a, b != nullptr ? b : &a}, opens};
  std::vector<uint128> weights(order.size());  // unsigned, as only the totals are known to fit
  const auto weight_of = [&](const formula& f) -> uint128& { return weights[order.place_of(f)]; };
  weight_of(a) += 1;
  if (b != nullptr) weight_of(*b) -= 1;

  linear_form made;
  uint128 at_minima = 0;
  for (std::size_t place = order.size(); place-- > 0;) {
    const formula& f = order[place];
    const uint128 weight = weights[place];
    if (weight == 0) continue;
    if (f.is_fixed()) {
      at_minima += weight * static_cast<uint128>(f.min);
    } else if (!opens(f)) {
      const variable_id id = variable_of(f);
      made.terms.push_back({static_cast<int128>(weight), id});
      at_minima += weight * static_cast<uint128>(s[id].min);
    } else if (f.what == kind::sum) {
      for (const formula_ptr& operand : f.operands) weight_of(*operand) += weight;
    } else if (f.what == kind::negation) {
      at_minima += weight;
      weight_of(*f.operands[0]) -= weight;
    } else {
      const std::size_t fixed = f.operands[0]->is_fixed() ? 0 : 1;
      weight_of(*f.operands[1 - fixed]) += weight * static_cast<uint128>(f.operands[fixed]->min);
    }
  }
  std::ranges::reverse(made.terms);
  made.at_minima = static_cast<int128>(at_minima);
  return made;
}

}  // namespace backtrack::cp::detail
