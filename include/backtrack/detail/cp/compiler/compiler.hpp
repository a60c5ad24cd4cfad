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
#include "backtrack/detail/cp/compiler/normal_form.hpp"
#include "backtrack/detail/cp/constraints/comparison.hpp"
#include "backtrack/detail/cp/constraints/constraint.hpp"

namespace backtrack::cp::detail {

/// What the compilers for the plain tree, for counting and for the solver have in common.
class compiler {
 public:
  compiler(const compiler&) = delete;
  compiler& operator=(const compiler&) = delete;

 protected:
  /// It heeds `limits`, and charges `memory`.
  compiler(const specification& written, compiled_model& made, const shared_limits& limits,
           shared_limits& memory)
      : made_{made}, store_{made.start}, memory_{memory} {
    made.written = written;
    store_.heed(&limits);
    store_.add_variable(0, 0);
  }
  ~compiler() { store_.heed(nullptr); }

  /// The first thing to do.
  void add_user_variables() {
    for (const formula_ptr& each : made_.written.variables) add_variable(each.get(), each->range());
  }

  virtual variable_id add_variable(const formula* of, hull range) {
    integer listed = of != nullptr && of->applies ? of->applies->most_listed() : store::most_listed;
    if (of != nullptr && of->what == kind::variable &&
        made_.written.needing_holes.contains(id_of(*of)))
      listed = store::most_indexed;
    return store_.add_variable(clamped(range.min), clamped(range.max), listed);
  }

  /// A formula that always has the same value, and whose variable will do for this one too.
  virtual const formula* representative(const formula* f) { return f; }

  virtual void define_operation(const formula& f, view result) {
    add(f.applies->define(store_, operands_of(f), result));
    on_operation(f, true, result);
  }

  /// The last term is the auxiliary variable that the equation defines.
  virtual void define_sum(const linear_form& sum) {
    add(make_zero(store_, sum));
    on_comparison(sum, true, true, std::nullopt, sum.terms.back().id);
  }

  /// Makes `truth` say whether a comparison or a connective holds.
  virtual void define_condition(const formula& f, view truth) = 0;

  // These two are called right after the propagators of an operation, or of a comparison, are
  // added. It is either `wanted` true or false, or it gives the `result` its value.

  virtual void on_operation(const formula& /*f*/, bool /*wanted*/, std::optional<view> /*result*/) {
  }
  /// It `defines` the auxiliary variable among its terms, unless that is 0.
  virtual void on_comparison(const linear_form& /*sum*/, bool /*is_equation*/, bool /*wanted*/,
                             std::optional<view> /*result*/, variable_id /*defines*/) {}

  void define_all() {
    while (!undefined_.empty()) {
      const formula& next = *undefined_.back();
      undefined_.pop_back();
      const view result = views_.at(&next);
      requirement_ =
          result.id < first_needed_by_.size() ? first_needed_by_[result.id] : no_requirement;
      next.what == kind::operation ? define_operation(next, result)
                                   : define_condition(next, result);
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

  virtual linear_form form_of(const formula& a, const formula* minus) {
    return flatten(
        store_, a, minus,
        [this](const formula& part) {
          throw_if_halted(store_);
          return is_linear(part) && !sums_with_variable_.contains(&part);
        },
        [this](const formula& part) { return variable_of(part); });
  }

  /// Replaces runs of terms by their sums, so that one change doesn't have to look at them all.
  virtual linear_form shortened(linear_form sum) {
    while (std::ssize(sum.terms) > 2 * run && sum.is_moderate(store_)) {
      linear_form shorter{.at_minima = sum.at_minima};
      for (auto next = sum.terms.begin(); next != sum.terms.end();) {
        const auto first = std::exchange(next, next + std::min(run, sum.terms.end() - next));
        const linear_form part{{first, next}};
        shorter.terms.push_back({1, variable_for(part, nullptr).id});
        shorter.at_minima += part.range(store_).min;
      }
      sum = std::move(shorter);
    }
    return sum;
  }

  /// A new variable that equals `sum`, which may be that `of` a formula.
  view variable_for(linear_form sum, const formula* of) {
    const hull range = sum.range(store_);
    const view made{add_variable(of, range)};
    sum.terms.push_back({-1, made.id});
    sum.at_minima -= range.min;
    define_sum(sum);
    return made;
  }

  /// For a formula that is neither fixed nor linear, or has a variable already.
  variable_id variable_of(const formula& given) {
    const formula& f = is_linear(given) ? given : *representative(&given);
    if (f.what == kind::variable) return id_of(f);
    const auto [known, is_new] = views_.try_emplace(&f);
    if (is_new) {
      known->second.id = add_variable(&f, f.range());
      undefined_.push_back(&f);
      first_needed_by_.resize(store_.variables(), requirement_);
    }
    return known->second.id;
  }

  view view_of(const formula& given) {
    if (given.is_fixed()) return {.offset = given.min};
    if (!is_linear(given)) return {variable_of(given)};
    const formula& f = *representative(&given);
    if (const auto known = views_.find(&f); known != views_.end()) return known->second;
    const linear_form sum = shortened(form_of(f, nullptr));
    const views parts = sum.as_views(store_);
    if (sum.terms.empty()) return views_[&f] = {.offset = clamped(sum.at_minima)};
    if (parts.size() == 1) return views_[&f] = parts[0];
    sums_with_variable_.insert(&f);
    return views_[&f] = variable_for(sum, &f);
  }

  views operands_of(const formula& f) {
    views all;
    for (const formula_ptr& operand : f.operands) all.push_back(view_of(*operand));
    return all;
  }

  static constexpr std::ptrdiff_t run = 32;  ///< how many terms of a long sum get one variable

  compiled_model& made_;
  store& store_;
  std::unordered_map<const formula*, view> views_;
  std::vector<const formula*> undefined_;  ///< whose variables have no propagator yet

  std::uint32_t requirement_ = no_requirement;  ///< the one that is being compiled

 private:
  shared_limits& memory_;
  std::vector<std::uint32_t> first_needed_by_;  ///< by variable: a requirement
  std::unordered_set<const formula*> sums_with_variable_;
};

}  // namespace backtrack::cp::detail
