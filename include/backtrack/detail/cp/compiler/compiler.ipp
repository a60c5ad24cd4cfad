// From formulas to variables and propagators. A part of a formula that is not linear gets an
// auxiliary variable at once, and the propagator that defines it later, so nothing recurses.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/compiler/compiled_model.hpp"
#include "backtrack/detail/cp/constraints/comparison.hpp"
#include "backtrack/detail/cp/constraints/constraint.hpp"

namespace backtrack::cp::detail {

class compiler {
 public:
  compiler(compiled_model& made, backtrack::detail::shared_limits& limits)
      : made_{made}, store_{made.start}, limits_{limits} {}

  void run() {
    const specification& written = made_.written;
    store_.add_variable(0, 0);
    for (const formula_ptr& each : written.variables) store_.add_variable(each->min, each->max);
    for (const formula_ptr& each : written.domains) require(*each);
    for (const stated_requirement& each : std::span{written.requirements}.first(written.first_clue))
      require(*each.condition);
    const std::size_t stated = comparisons_.size();
    if (written.objective) made_.objective = view_of(*written.objective);
    if (written.objective && written.objective->defined) require(*written.objective->defined);
    define_all();

    // Comparisons come last, so that one on a sum that has a variable by now is on that variable.
    post_comparisons(std::span{comparisons_}.first(stated));
    made_.place_of_clues = made_.all.size();
    post_comparisons(std::span{comparisons_}.subspan(stated));
    define_all();
    made_.definitions.resize(store_.variables());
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
    for (std::vector<signed_condition> left{{&root}}; !left.empty();) {
      const signed_condition next = left.back().without_negations();
      const auto [f, wanted] = next;
      left.pop_back();
      if (!(next.as_fact() ? made_.required_facts : required_).insert(next).second) continue;
      if (f->what == (wanted ? kind::conjunction : kind::disjunction)) {
        for (std::size_t i = f->operands.size(); i-- > 0;)
          left.push_back({f->operands[i].get(), wanted});
      } else if (f->what == kind::operation) {
        const auto& rule = static_cast<const constraint&>(*f->applies);
        const views operands = operands_of(*f);
        for (propagator_ptr& each :
             wanted ? rule.enforce(store_, operands) : rule.forbid(store_, operands))
          add(std::move(each));
      } else {
        comparisons_.push_back(next);
      }
    }
  }

  void post_comparisons(std::span<const signed_condition> all) {
    for (const auto& [f, wanted] : all) {
      const linear_form sum = sum_for(*f);
      propagator_ptr made;
      if (f->what == kind::equal) {
        made = wanted ? make_zero(store_, sum) : make_not_zero(store_, sum, false);
      } else {
        made = make_at_most_zero(store_, wanted ? sum : sum.subtracted_from(1));
      }
      made->unsubscribe_if_unary(store_);
      add(std::move(made));
    }
  }

  /// A subscription also stands for a term or an item of its propagator, and for its watchers.
  void add(propagator_ptr made) {
    throw_if_halted(store_);
    if (!limits_.claim_memory(256 + 64 * made->subscriptions.size() + made->table_bytes()))
      limits_.run_out_of_memory();
    made->seal();
    made_.all.push_back(std::move(made));
  }

  void define(const view& auxiliary, propagator_ptr definition) {
    made_.definitions.resize(store_.variables());
    made_.definitions[auxiliary.id] = definition.get();
    add(std::move(definition));
  }

  propagator_ptr definition_of(const formula& f, view truth) {
    if (f.what == kind::operation) return f.applies->define(store_, operands_of(f), truth);
    const linear_form sum = sum_for(f);
    if (f.what == kind::equal)
      return std::make_unique<reified>(store_, -truth + 1, make_not_zero(store_, sum, true),
                                       make_zero(store_, sum));
    return std::make_unique<reified>(store_, truth, make_at_most_zero(store_, sum),
                                     make_at_most_zero(store_, sum.subtracted_from(1)));
  }

  /// A sum that is 0 if the equation `f` holds, or at most 0 if another condition does.
  linear_form sum_for(const formula& f) {
    if (f.what == kind::constant) return {.at_minima = 1 - f.min};
    if (f.what == kind::variable) return form_of(f, nullptr).subtracted_from(1);
    if (f.what == kind::equal || f.what == kind::at_most) {
      linear_form difference = form_of(*f.operands[0], f.operands[1].get());
      if (f.what == kind::equal) difference.simplify_equation();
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
    const integer needed = f.what == kind::conjunction ? std::ssize(parts) : 1;
    const formula_ptr count = make_plain(kind::sum, std::move(parts));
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
    if (f.what == kind::variable) return id_of(f);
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

  compiled_model& made_;
  store& store_;
  backtrack::detail::shared_limits& limits_;
  std::unordered_map<const formula*, view> views_;
  std::vector<const formula*> undefined_;  ///< whose variables have no propagator yet
  std::unordered_set<const formula*> sums_with_variable_;
  std::vector<signed_condition> comparisons_;
  condition_set required_;
};

std::shared_ptr<compiled_model> compile(const specification& written,
                                        backtrack::detail::shared_limits& limits) {
  auto made = std::make_shared<compiled_model>();
  made->written = written;
  made->start.heed(&limits);
  compiler{*made, limits}.run();
  made->start.heed(nullptr);
  return made;
}

}  // namespace backtrack::cp::detail
