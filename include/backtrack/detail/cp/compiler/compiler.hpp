// From expressions to variables and propagators. A part of a formula that is not linear gets an
// auxiliary variable at once, and the propagator that defines it later, so nothing recurses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/compiler/compiled_model.hpp"
#include "backtrack/detail/cp/compiler/factor.hpp"
#include "backtrack/detail/cp/constraints/comparison.hpp"
#include "backtrack/detail/cp/constraints/constraint.hpp"
#include "backtrack/detail/cp/constraints/sum_residual.hpp"

namespace backtrack::cp::detail {

/// What the compilers for the plain tree and for learning have in common.
class compiler {
 public:
  compiler(const compiler&) = delete;
  compiler& operator=(const compiler&) = delete;

 protected:
  /// It heeds `limits`, and charges `memory`. For counting, it also lists the `factors`.
  compiler(const specification& written, compiled_model& made,
           const backtrack::detail::shared_limits& limits, backtrack::detail::shared_limits& memory,
           std::vector<factor>* factors)
      : made_{made}, store_{made.start}, memory_{memory}, factors_{factors} {
    made.written = written;
    store_.heed(&limits);
    store_.add_variable(0, 0);
    for (const formula_ptr& each : written.variables) store_.add_variable(each->min, each->max);
  }
  ~compiler() { store_.heed(nullptr); }

  /// Makes `truth` say whether a comparison or a connective holds.
  virtual void define_condition(const formula& f, view truth) = 0;

  void define_all() {
    while (!undefined_.empty()) {
      const formula& next = *undefined_.back();
      undefined_.pop_back();
      const view result = views_.at(&next);
      requirement_ =
          result.id < first_needed_by_.size() ? first_needed_by_[result.id] : no_requirement;
      if (next.what == kind::operation) {
        add(next.applies->define(store_, operands_of(next), result));
        note_factor(next, true, result);
      } else {
        define_condition(next, result);
      }
    }
  }

  void charge(std::size_t bytes) {
    throw_if_halted(store_);
    if (!memory_.claim_memory(bytes)) memory_.run_out_of_memory();
    made_.bytes += bytes;
  }

  /// A subscription also stands for a term or an item of its propagator, and for its watchers.
  void add(propagator_ptr made) {
    charge(256 + 64 * made->wakers().size() + made->table_bytes());
    made->requirement = requirement_;
    made->seal();
    made_.all.push_back(std::move(made));
  }

  // These two come right after the propagators of an operation, or of a comparison.

  void note_factor(const formula& f, bool wanted, std::optional<view> result = {}) {
    if (factors_ != nullptr)
      add_factor({f.applies->make_residual(store_, operands_of(f)), wanted, result});
  }

  void note_factor(const linear_form& sum, bool is_equation, bool wanted,
                   std::optional<view> truth = {}) {
    if (factors_ == nullptr) return;
    const bool is_long = std::ssize(sum.terms) > 2 * run;
    if (is_long) made_.all.back()->rank = priority::optional;
    add_factor(
        {std::make_unique<sum_residual>(store_, sum, is_equation), wanted, truth, {}, is_long});
  }

  propagators propagators_for(const signed_condition& required) {
    const auto& rule = static_cast<const constraint&>(*required.what->applies);
    const views operands = operands_of(*required.what);
    return required.wanted ? rule.enforce(store_, operands) : rule.forbid(store_, operands);
  }

  // A comparison is an equation, whose sum is 0 where it holds, or else one whose sum is at most 0.

  linear_form difference_of(const formula& comparison) {
    linear_form difference = form_of(*comparison.operands[0], comparison.operands[1].get());
    if (comparison.what == kind::equal) difference.simplify_equation();
    return difference;
  }

  propagator_ptr compare(const linear_form& sum, bool is_equation, bool wanted) {
    if (is_equation) return wanted ? make_zero(store_, sum) : make_not_zero(store_, sum, false);
    return make_at_most_zero(store_, wanted ? sum : sum.subtracted_from(1));
  }

  propagator_ptr reify(const linear_form& sum, bool is_equation, view truth) {
    if (is_equation)
      return std::make_unique<reified>(store_, -truth + 1, make_not_zero(store_, sum, true),
                                       make_zero(store_, sum));
    return std::make_unique<reified>(store_, truth, make_at_most_zero(store_, sum),
                                     make_at_most_zero(store_, sum.subtracted_from(1)));
  }

  linear_form form_of(const formula& a, const formula* minus) {
    return flatten(
        store_, a, minus,
        [this](const formula& part) {
          throw_if_halted(store_);
          return is_linear(part) && !sums_with_variable_.contains(&part);
        },
        [this](const formula& part) { return variable_of(part); });
  }

  /// Replaces runs of terms by their sums, so that one change doesn't have to look at them all. In
  /// counting, each would add to the keys.
  linear_form shortened(linear_form sum) {
    while (factors_ == nullptr && std::ssize(sum.terms) > 2 * run && sum.is_moderate(store_)) {
      linear_form shorter{.at_minima = sum.at_minima};
      for (auto next = sum.terms.begin(); next != sum.terms.end();) {
        const auto first = std::exchange(next, next + std::min(run, sum.terms.end() - next));
        const linear_form part{{first, next}};
        shorter.terms.push_back({1, variable_for(part).id});
        shorter.at_minima += part.range(store_).min;
      }
      sum = std::move(shorter);
    }
    return sum;
  }

  /// A new variable that equals `sum`.
  view variable_for(linear_form sum) {
    const hull range = sum.range(store_);
    const view made{store_.add_variable(clamped(range.min), clamped(range.max))};
    sum.terms.push_back({-1, made.id});
    sum.at_minima -= range.min;
    add(make_zero(store_, sum));
    note_factor(sum, true, true);
    if (factors_ != nullptr) factors_->back().defines = made.id;
    return made;
  }

  /// For a formula that is neither fixed nor linear, or has a variable already.
  variable_id variable_of(const formula& f) {
    if (f.what == kind::variable) return id_of(f);
    const auto [known, is_new] = views_.try_emplace(&f);
    if (is_new) {
      known->second.id = store_.add_variable(f.min, f.max);
      undefined_.push_back(&f);
      first_needed_by_.resize(store_.variables(), requirement_);
    }
    return known->second.id;
  }

  view view_of(const formula& f) {
    if (f.is_fixed()) return {.offset = f.min};
    if (!is_linear(f)) return {variable_of(f)};
    if (const auto known = views_.find(&f); known != views_.end()) return known->second;
    const linear_form sum = shortened(form_of(f, nullptr));
    const views parts = sum.as_views(store_);
    if (sum.terms.empty()) return views_[&f] = {.offset = clamped(sum.at_minima)};
    if (parts.size() == 1) return views_[&f] = parts[0];
    sums_with_variable_.insert(&f);
    return views_[&f] = variable_for(sum);
  }

  views operands_of(const formula& f) {
    views all;
    for (const formula_ptr& operand : f.operands) all.push_back(view_of(*operand));
    return all;
  }

  compiled_model& made_;
  store& store_;
  std::unordered_map<const formula*, view> views_;
  std::vector<const formula*> undefined_;  ///< whose variables have no propagator yet

  std::uint32_t requirement_ = no_requirement;  ///< that it is at

 private:
  static constexpr std::ptrdiff_t run = 32;  ///< of the terms of a long sum

  void add_factor(factor made) {
    charge(384 + 64 * made.needs->items().size());
    for (; in_factors_ < made_.all.size(); ++in_factors_)
      made.own.push_back(made_.all[in_factors_].get());
    if (made.result) made.defines = made.result->id;
    factors_->push_back(std::move(made));
  }

  backtrack::detail::shared_limits& memory_;
  std::vector<factor>* factors_;
  std::size_t in_factors_ = 0;                  ///< how many propagators
  std::vector<std::uint32_t> first_needed_by_;  ///< by variable: a requirement
  std::unordered_set<const formula*> sums_with_variable_;
};

}  // namespace backtrack::cp::detail
