// From formulas to variables and propagators. A part of a formula that is not linear gets an
// auxiliary variable at once, and the propagator that defines it later, so nothing recurses.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/network.hpp"
#include "backtrack/detail/cp/propagator_choice.hpp"
#include "backtrack/detail/cp/propagators/absolute.hpp"
#include "backtrack/detail/cp/propagators/arithmetic.hpp"
#include "backtrack/detail/cp/propagators/compact_table.hpp"
#include "backtrack/detail/cp/propagators/element.hpp"
#include "backtrack/detail/cp/propagators/maximum.hpp"
#include "backtrack/detail/cp/propagators/predicate.hpp"
#include "backtrack/detail/cp/propagators/reified.hpp"

namespace backtrack::cp::detail {

class compiler {
 public:
  compiler(network& made, store& s, backtrack::detail::shared_limits& limits)
      : network_{made}, store_{s}, limits_{limits} {}

  void run() {
    const specification& written = network_.written;
    store_.add_variable(0, 0);
    for (const formula_ptr& each : written.variables) store_.add_variable(each->min, each->max);
    for (const formula_ptr& each : written.requirements) require(*each);
    if (written.objective) network_.objective = view_of(*written.objective);
    if (written.objective && written.objective->defined) require(*written.objective->defined);
    define_all();
    // Comparisons come last, so that one on a sum that has a variable by now is on that variable.
    for (const auto& [f, wanted] : comparisons_) post(propagator_for(*f, wanted));
    define_all();
    network_.connect(store_);
  }

 private:
  void define_all() {
    while (!undefined_.empty()) {
      const formula& next = *undefined_.back();
      undefined_.pop_back();
      const view result = views_.at(&next);
      define(result, definition_of(next, result));
    }
  }

  void require(const formula& root) {
    for (std::vector<std::pair<const formula*, bool>> left{{&root, true}}; !left.empty();) {
      const auto [f, wanted] = left.back();
      left.pop_back();
      if (!(wanted ? required_ : forbidden_).insert(f).second) continue;
      if (f->what == operation::negation) {
        left.emplace_back(f->operands[0].get(), !wanted);
      } else if (f->what == (wanted ? operation::conjunction : operation::disjunction)) {
        for (std::size_t i = f->operands.size(); i-- > 0;)
          left.emplace_back(f->operands[i].get(), wanted);
      } else if (f->what == operation::all_different && wanted) {
        for (propagator_ptr& each : make_all_different(store_, operands_of(*f)))
          add(std::move(each));
      } else if (f->test) {
        post(propagator_for(*f, wanted));
      } else {
        comparisons_.emplace_back(f, wanted);
      }
    }
  }

  void post(propagator_ptr made) {
    // On one variable, one that is idempotent does all that it can at the root.
    std::vector<subscription>& all = made->subscriptions;
    if (all.size() == 1 && made->is_idempotent && !store_.is_wide(all[0].id)) all.clear();
    add(std::move(made));
  }

  /// A subscription also stands for a term or an item of its propagator, and for its watchers.
  void add(propagator_ptr made) {
    throw_if_halted(store_);
    if (!limits_.claim_memory(256 + 64 * made->subscriptions.size() + made->table_bytes()))
      limits_.run_out_of_memory();
    network_.add(std::move(made));
  }

  void define(const view& auxiliary, propagator_ptr definition) {
    network_.definitions.resize(store_.variables());
    network_.definitions[auxiliary.id] = definition.get();
    add(std::move(definition));
  }

  /// The constraint that the condition `f` is `wanted`.
  propagator_ptr propagator_for(const formula& f, bool wanted) {
    if (f.test) {
      views arguments = operands_of(f);
      if (wanted && f.what == operation::all_different)
        return std::make_unique<all_different>(store_, std::move(arguments));
      if (wanted && f.rows && !arguments.empty() &&
          compact_table::suits(store_, arguments, *f.rows))
        return std::make_unique<compact_table>(store_, arguments, *f.rows);
      return std::make_unique<predicate>(store_, std::move(arguments), f.test, wanted);
    }
    const linear_form sum = sum_for(f);
    if (f.what == operation::equal)
      return wanted ? make_zero(store_, sum) : make_not_zero(store_, sum, false);
    return make_at_most_zero(store_, wanted ? sum : sum.subtracted_from(1));
  }

  propagator_ptr definition_of(const formula& f, view result) {
    if (f.what > operation::negation) return reify(f, result);
    views x = operands_of(f);
    switch (f.what) {
      case operation::product:
        return std::make_unique<arithmetic<times>>(store_, x[0], x[1], result);
      case operation::quotient:
        return std::make_unique<arithmetic<divided_by>>(store_, x[0], x[1], result);
      case operation::remainder:
        return std::make_unique<arithmetic<modulo>>(store_, x[0], x[1], result);
      case operation::absolute: return std::make_unique<absolute>(store_, x[0], result);
      case operation::element:
        return std::make_unique<element>(store_, views{x.begin(), x.end() - 1}, x.back(), result);
      case operation::maximum: return std::make_unique<maximum>(store_, std::move(x), result);
      default:
        for (view& item : x) item = -item;
        return std::make_unique<maximum>(store_, std::move(x), -result);
    }
  }

  propagator_ptr reify(const formula& f, view truth) {
    if (f.test) {
      auto fails = std::make_unique<predicate>(store_, operands_of(f), f.test, false);
      return std::make_unique<reified>(store_, -truth + 1, std::move(fails),
                                       propagator_for(f, true));
    }
    const linear_form sum = sum_for(f);
    if (f.what == operation::equal)
      return std::make_unique<reified>(store_, -truth + 1, make_not_zero(store_, sum, true),
                                       make_zero(store_, sum));
    return std::make_unique<reified>(store_, truth, make_at_most_zero(store_, sum),
                                     make_at_most_zero(store_, sum.subtracted_from(1)));
  }

  /// A sum that is 0 if the equation `f` holds, or at most 0 if another condition does.
  linear_form sum_for(const formula& f) {
    if (f.what == operation::constant) return {.at_minima = 1 - f.min};
    if (f.what == operation::equal || f.what == operation::at_most) {
      linear_form difference = form_of(*f.operands[0], f.operands[1].get());
      if (f.what == operation::equal) difference.simplify_equation();
      return shortened(std::move(difference));
    }
    // A chain of && or of || counts its parts that hold.
    const auto is_link = [&](const formula& part) { return part.what == f.what; };
    formulas parts;
    for (const formula* link : topological_order{{&f}, is_link}) {
      if (!is_link(*link)) continue;
      for (const formula_ptr& part : link->operands) {
        if (!is_link(*part)) parts.push_back(part);
      }
    }
    const integer needed = f.what == operation::conjunction ? std::ssize(parts) : 1;
    const formula_ptr count = make_plain(operation::sum, std::move(parts));
    return shortened(form_of(*count, nullptr).subtracted_from(needed));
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

  /// Replaces runs of terms by their sums, so that one change doesn't have to look at them all.
  linear_form shortened(linear_form sum) {
    constexpr std::ptrdiff_t run = 32;
    while (std::ssize(sum.terms) > 2 * run && sum.is_moderate(store_)) {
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
    define(made, make_zero(store_, sum));
    return made;
  }

  /// For a formula that is neither fixed nor linear, or has a variable already.
  variable_id variable_of(const formula& f) {
    if (f.what == operation::variable) return id_of(f);
    const auto [known, is_new] = views_.try_emplace(&f);
    if (is_new) {
      known->second.id = store_.add_variable(f.min, f.max);
      undefined_.push_back(&f);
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

  network& network_;
  store& store_;
  backtrack::detail::shared_limits& limits_;
  std::unordered_map<const formula*, view> views_;
  std::vector<const formula*> undefined_;  ///< whose variables have no propagator yet
  std::unordered_set<const formula*> sums_with_variable_;
  std::vector<std::pair<const formula*, bool>> comparisons_;  ///< each with the truth that it needs
  std::unordered_set<const formula*> required_;
  std::unordered_set<const formula*> forbidden_;
};

void compile(network& made, store& s, backtrack::detail::shared_limits& limits) {
  compiler{made, s, limits}.run();
}

}  // namespace backtrack::cp::detail
