// sum <= 0, sum == 0 and sum != 0.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "backtrack/detail/cp/formulas/linear_form.hpp"
#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

/// What a sum is computed in. `integer` is for a moderate one.
template <class Number>
concept sum_type = std::same_as<Number, integer> || std::same_as<Number, int128>;

template <sum_type Number>
class linear_sum {
  /// Parts of the sum may wrap around; the whole doesn't.
  using modular = std::conditional_t<std::same_as<Number, integer>, word, uint128>;

 public:
  struct extent {
    Number min;
    Number max;
    Number widest_term;
  };

  linear_sum(const store& s, const linear_form& form)
      : constant_{static_cast<modular>(form.constant(s))} {
    for (const auto& [coefficient, id] : form.terms)
      terms_.push_back({static_cast<Number>(magnitude(coefficient)), id, coefficient < 0});
  }

  views variables() const {
    views all;
    for (const term& each : terms_) all.push_back({each.id});
    return all;
  }

  BACKTRACK_INLINE extent measure(const domain_source auto& s) const {
    modular min = constant_;
    Number width = 0;
    Number widest = 0;
    for (const term& each : terms_) {
      const domain& d = s[each.id];
      min +=
          static_cast<modular>(each.weight) * static_cast<modular>(each.negative ? -d.max : d.min);
      const Number own = each.weight * (Number{d.max} - d.min);
      width += own;
      widest = std::max(widest, own);
    }
    return {static_cast<Number>(min), static_cast<Number>(min) + width, widest};
  }

  /// Lets no term be more than `rise` above its least, or more than `fall` below its greatest.
  BACKTRACK_INLINE bool limit_terms(store& s, Number rise, Number fall) const {
    for (const term& each : terms_) {
      const domain& d = s[each.id];
      const Number span = Number{d.max} - d.min;
      if (each.weight * span <= std::min(rise, fall)) continue;
      const Number up = std::min(span, each.steps_in(each.negative ? fall : rise));
      const Number down = std::min(span, each.steps_in(each.negative ? rise : fall));
      if (!s.keep_between(each.id, static_cast<integer>(d.max - down),
                          static_cast<integer>(d.min + up)))
        return false;
    }
    return true;
  }

  /// A variable, and a value within its bounds.
  struct root {
    variable_id id;
    std::optional<integer> value;
  };

  /// If just one variable is open: the value of it, if any, that makes the sum 0.
  std::optional<root> only_root(const domain_source auto& s, const extent& now) const {
    if (now.widest_term != now.max - now.min) return std::nullopt;
    const term& open =
        *std::ranges::find_if(terms_, [&](const term& each) { return !s[each.id].is_fixed(); });
    const Number steps = open.steps_in(-now.min);
    if (steps * open.weight != -now.min) return root{open.id, std::nullopt};
    const domain& d = s[open.id];
    return root{open.id, static_cast<integer>(open.negative ? d.max - steps : d.min + steps)};
  }

  /// Why the sum is at least `excess` more than it may be; or with `is_short`, less. Whatever is to
  /// spare lets it leave out terms, or ask less of them.
  void explain_excess(explanation& why, Number excess, bool is_short) const {
    Number spare = excess - 1;
    for (const term& each : terms_) {
      const view x{each.id, each.negative != is_short};
      const integer least = x.min(why);
      const Number gained = Number{least} - x.min(why.root);
      if (gained == 0) continue;
      const Number given_up =
          spare < each.weight || why.is_supposed(x) ? 0 : std::min(gained, each.steps_in(spare));
      spare -= given_up * each.weight;
      why.because_at_least(x, least - given_up);
    }
  }

  /// Why it is not 0.
  bool explain_not_zero(explanation& why) const {
    const extent now = measure(why);
    if (now.min > 0 || now.max < 0) {
      explain_excess(why, now.min > 0 ? now.min : -now.max, now.max < 0);
      return true;
    }
    const std::optional<root> only = now.min < now.max ? only_root(why, now) : std::nullopt;
    if (!only || (only->value && why.contains(only->id, *only->value))) return false;
    for (const term& each : terms_) {
      if (each.id != only->id) why.because_bounds({each.id});
    }
    if (only->value) why.because_not({only->id}, *only->value);
    return true;
  }

  /// That it is at most 0, or with `is_negated` at least. Nothing if its numbers are very large.
  std::optional<inequality> as_inequality(const explanation& why, bool is_negated) const {
    inequality made{{}, is_negated ? -measure(why).max : measure(why).min};
    for (const term& each : terms_) {
      if (each.weight > INT32_MAX) return std::nullopt;
      const view x{each.id, each.negative != is_negated};
      made.terms.push_back({x.negated ? -each.weight : each.weight, each.id});
      made.constant -= int128{each.weight} * x.min(why);
    }
    return made;
  }

  bool is_negative(variable_id id) const {
    return std::ranges::find(terms_, id, &term::id)->negative;
  }

 private:
  struct term {
    Number weight;
    variable_id id;
    bool negative;

    Number steps_in(Number distance) const { return weight > 1 ? distance / weight : distance; }
  };

  std::vector<term> terms_;
  modular constant_;
};

template <sum_type Number>
class linear_at_most final : public testable {
 public:
  linear_at_most(const store& s, const linear_form& form) : sum_{s, form} {
    subscribe(s, sum_.variables(), event::bounds);
    is_idempotent = true;
  }

  bool propagate(store& s) const override {
    const auto [min, max, widest] = sum_.measure(s);
    return min <= 0 && (widest <= -min || sum_.limit_terms(s, -min, widest));
  }

  bool explain(explanation& why) const override {
    const Number least = sum_.measure(why).min;
    if (least > 0) sum_.explain_excess(why, least, false);
    return least > 0;
  }

  std::optional<inequality> inequality_for(explanation& why, variable_id /*id*/,
                                           bool /*raises_min*/) const override {
    return sum_.as_inequality(why, false);
  }

  std::optional<bool> truth(store& s) const override {
    const auto [min, max, widest] = sum_.measure(s);
    return min > 0 || max <= 0 ? std::optional{max <= 0} : std::nullopt;
  }

 private:
  linear_sum<Number> sum_;
};

/// What all propagators for sum == 0 have in common.
template <sum_type Number>
class equation : public propagator {
 public:
  bool explain(explanation& why) const override { return sum_.explain_not_zero(why); }

  std::optional<inequality> inequality_for(explanation& why, variable_id id,
                                           bool raises_min) const override {
    return sum_.as_inequality(why, sum_.is_negative(id) != raises_min);
  }

 protected:
  equation(const store& s, const linear_form& form) : sum_{s, form} {}

  linear_sum<Number> sum_;
};

template <sum_type Number>
class linear_equal final : public equation<Number> {
  using equation<Number>::sum_;

 public:
  linear_equal(const store& s, const linear_form& form) : equation<Number>{s, form} {
    this->subscribe(s, sum_.variables(), event::bounds);
  }

  bool propagate(store& s) const override {
    const auto [min, max, widest] = sum_.measure(s);
    return min <= 0 && max >= 0 &&
           (widest <= std::min(-min, max) || sum_.limit_terms(s, -min, max));
  }
};

template <sum_type Number>
class linear_not_equal final : public testable {
 public:
  /// `truth` notices a value that has gone, so one that `is_tested` wakes on every change.
  linear_not_equal(const store& s, const linear_form& form, bool is_tested) : sum_{s, form} {
    if (is_tested) {
      subscribe(s, sum_.variables(), event::any);
    } else {
      subscribe_to_fixing(s, sum_.variables());
    }
    is_idempotent = true;
  }

  bool propagate(store& s) const override {
    const auto now = sum_.measure(s);
    if (now.min > 0 || now.max < 0) return true;
    if (now.min == now.max) return false;
    const auto root = sum_.only_root(s, now);
    return !root || !root->value || s.remove(root->id, *root->value);
  }

  std::optional<bool> truth(store& s) const override {
    const auto now = sum_.measure(s);
    if (now.min > 0 || now.max < 0) return true;
    if (now.min == now.max) return false;
    const auto root = sum_.only_root(s, now);
    if (root && !(root->value && s.contains(root->id, *root->value))) return true;
    return std::nullopt;
  }

 private:
  linear_sum<Number> sum_;
};

}  // namespace backtrack::cp::detail
