// The part of the compiler for the solver that turns comparisons into facts, clauses and rows.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <deque>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/compiler/compiler.hpp"
#include "backtrack/detail/cp/constraints/lookup_clauses.hpp"
#include "backtrack/detail/cp/constraints/switched.hpp"

namespace backtrack::cp::detail {

class sum_compiler : protected compiler, protected encoder {
 protected:
  using compiler::compiler;
  ~sum_compiler() = default;

  /// For a view that is 0 or 1.
  static fact is_one(const view& bit) { return !bit.at_most(0); }

  store& domains() final { return store_; }
  outline& notes() final { return made_.parts; }
  void add_propagator(propagator_ptr made) final { add(std::move(made)); }
  void note_index(const view& x) final { indices_.insert(x.id); }

  void add_clause(const std::vector<fact>& clause) final {
    if (std::ranges::any_of(clause, [this](const fact& each) { return each.holds(store_); }))
      return;
    charge(16 + sizeof(fact) * 2 * clause.size());
    for (const fact& each : clause) {
      if (!(!each).holds(store_)) made_.clauses.push_back(each);
    }
    made_.clause_ends.push_back(made_.clauses.size());
  }

  void add_equivalence(const fact& a, const fact& b) {
    add_clause({!a, b});
    add_clause({a, !b});
  }

  /// It acts only where `when` holds, which is `always` or is about a Boolean.
  void add_where(const fact& when, propagator_ptr made) {
    add(when == always ? std::move(made)
                       : std::make_unique<switched>(store_, truth_of(when), std::move(made)));
  }

  /// The same for a comparison that is `wanted` true or false.
  void require_where(const fact& when, const linear_form& sum, bool is_equation, bool wanted) {
    if (const std::optional<fact> only = as_fact(sum, is_equation)) {
      add_clause({!when, wanted ? *only : !*only});
    } else if (!is_equation) {
      add_inequality(when, wanted ? sum : sum.subtracted_from(1));
    } else if (wanted && when == always) {
      define_sum(sum);
    } else {
      add_where(when, compare(sum, true, wanted));
    }
  }

  /// A fact that implies that the comparison is as `wanted`; or if that is nothing, that is true
  /// just if the comparison is. It takes the `proposed` one, which must mean just that, if it has
  /// none yet.
  fact literal_for(linear_form sum, bool is_equation, std::optional<bool> wanted,
                   std::optional<fact> proposed = {}) {
    std::optional<fact> holds = as_fact(sum, is_equation);
    if (!holds) {
      const bool turns = sum.terms[0].coefficient < 0;
      if (turns) sum = sum.subtracted_from(is_equation ? 0 : 1);
      const auto turned = [&](const fact& said) { return turns && !is_equation ? !said : said; };
      comparison& own = find_comparison(std::move(sum), is_equation,
                                        proposed ? std::optional{turned(*proposed)} : std::nullopt);
      for (const bool value : {false, true})
        own.is_needed[value != (turns && !is_equation)] |= wanted.value_or(value) == value;
      holds = turned(own.holds);
    }
    if (proposed && *proposed != *holds) add_equivalence(*proposed, *holds);
    return wanted.value_or(true) ? *holds : !*holds;
  }

  /// For a comparison with at most one variable.
  std::optional<fact> as_fact(const linear_form& sum, bool is_equation) const {
    const hull range = sum.range(store_);
    if (range.min > 0 || (is_equation && range.max < 0)) return !always;
    if (is_equation ? sum.terms.empty() : range.max <= 0) return always;
    if (sum.terms.size() > 1) return std::nullopt;
    const auto [coefficient, id] = sum.terms[0];
    const int128 steps = -range.min / magnitude(coefficient);
    const auto last =
        static_cast<integer>(coefficient > 0 ? store_[id].min + steps : store_[id].max - steps);
    if (is_equation)
      return range.min % coefficient == 0 ? fact{relation::equal, id, last} : !always;
    return coefficient > 0 ? fact{relation::at_most, id, last}
                           : fact{relation::above, id, last - 1};
  }

  /// Whether two short inequalities can't both hold, as the two orders of two tasks.
  bool exclude_each_other(linear_form a, const linear_form& b) const {
    if (std::max(a.terms.size(), b.terms.size()) > 4) return false;
    a.terms.insert(a.terms.end(), b.terms.begin(), b.terms.end());
    a.at_minima += b.at_minima;
    a.merge_terms(store_);
    return a.range(store_).min > 0;
  }

  /// The inequality that a fact from `literal_for` stands for, if it is one.
  std::optional<linear_form> inequality_of(const fact& said) const {
    const auto known = by_boolean_.find(said.id);
    if (known == by_boolean_.end() || known->second->is_equation) return std::nullopt;
    const integer low = store_[said.id].min;
    const bool is_true = said.allows(low) == known->second->holds.allows(low);
    if (said.allows(low) == said.allows(low + 1) || !known->second->is_needed[is_true])
      return std::nullopt;
    return is_true ? known->second->sum : known->second->sum.subtracted_from(1);
  }

  /// The last thing to do, once it is known which variables are indices, and in which directions
  /// the comparisons are needed.
  void finish_sums() {
    for (const comparison& each : comparisons_) define(each);
    for (const linear_form& each : equations_) add_equation(each);
  }

  void define_sum(const linear_form& sum) final { equations_.push_back(sum); }

  linear_form form_of(const formula& a, const formula* minus) final {
    linear_form made = compiler::form_of(a, minus);
    made.merge_terms(store_);
    return made;
  }

 private:
  /// Of the pairs of values that equations of indices may go through, in all.
  static constexpr word most_index_pairs = 400'000;

  struct comparison {
    linear_form sum;  ///< its first coefficient is positive
    bool is_equation;
    fact holds;                       ///< of a Boolean
    std::array<bool, 2> is_needed{};  ///< by the value of that: whether the sum must follow it
  };

  /// A row looks at no more terms than it has to.
  linear_form shortened(linear_form sum) final { return sum; }

  /// 1 where a fact about a Boolean holds.
  view truth_of(const fact& said) const {
    const domain& d = store_[said.id];
    return said.allows(d.max) ? view{said.id, false, -d.min} : view{said.id, true, d.max};
  }

  comparison& find_comparison(linear_form sum, bool is_equation, std::optional<fact> proposed) {
    auto hash = static_cast<word>(sum.at_minima);
    for (const auto& [coefficient, id] : sum.terms)
      hash = (hash * 0x9e3779b97f4a7c15 + id) * 0x9e3779b97f4a7c15 + static_cast<word>(coefficient);
    comparison*& known = by_hash_[2 * hash + (is_equation ? 1 : 0)];
    if (known != nullptr && known->is_equation == is_equation && known->sum == sum) return *known;
    charge(192 + 32 * sum.terms.size());
    const bool takes_it = proposed && store_[proposed->id].bits == 3 && !proposed->holds(store_) &&
                          !(!*proposed).holds(store_);
    const fact holds = takes_it ? *proposed : is_one({store_.add_variable(0, 1)});
    known = &comparisons_.emplace_back(comparison{std::move(sum), is_equation, holds});
    by_boolean_[holds.id] = known;
    return *known;
  }

  /// An equation of a few variables is also true or false by their holes, which rows can't see.
  void define(const comparison& own) {
    const bool has_holes = own.sum.terms.size() <= 3 && !has_wide_term(own.sum);
    if (own.is_equation && (own.is_needed[0] || has_holes || !own.sum.as_row(store_)))
      return add(reify(own.sum, true, truth_of(own.holds)));
    if (own.is_needed[1]) add_inequality(own.holds, own.sum);
    if (own.is_equation) add_inequality(own.holds, own.sum.subtracted_from(0));
    if (own.is_needed[0]) add_inequality(!own.holds, own.sum.subtracted_from(1));
  }

  bool has_wide_term(const linear_form& sum) const {
    return std::ranges::any_of(sum.terms,
                               [this](const auto& each) { return store_.is_wide(each.id); });
  }

  void add_equation(const linear_form& sum) {
    const std::optional<linear_row> row = sum.as_row(store_);
    const std::size_t unit_terms = sum.as_views(store_).size();
    if (row) {
      charge(64 + 16 * row->terms.size());
      made_.parts.equations.push_back(*row);
      add_index_clauses(*row);
    }
    if (!row || ((unit_terms == 2 || unit_terms == 3) && !has_wide_term(sum)))
      return add(make_zero(store_, sum));
    const std::size_t first = made_.rows.size();
    for (const linear_form& half : {sum, sum.subtracted_from(0)}) add_inequality(always, half);
    for (std::size_t i = first; i < made_.rows.size(); ++i) made_.rows[i].is_of_equation = true;
  }

  void add_inequality(const fact& when, const linear_form& sum) {
    std::optional<linear_row> row = sum.as_row(store_);
    if (!row) return add_where(when, make_at_most_zero(store_, sum));
    const integer excess = clamped(row->range(store_).max - row->limit);
    if (excess <= 0) return;
    if (std::ranges::all_of(row->terms, [=](const auto& each) { return each.weight >= excess; })) {
      std::vector clause{!when};
      for (const weighted_term& each : row->terms)
        clause.push_back(each.item().at_most(each.item().max(store_) - 1));
      return add_clause(clause);
    }
    tighten(*row, excess);
    charge(384 + 96 * row->terms.size());
    made_.rows.emplace_back(store_, std::move(*row), when);
  }

  /// No weight needs to be more than the `excess` of the greatest sum, or to share a factor with
  /// all.
  void tighten(linear_row& row, integer excess) const {
    integer factor = 0;
    for (weighted_term& each : row.terms) {
      if (each.weight > excess)
        row.limit -= (std::exchange(each.weight, excess) - excess) * each.item().max(store_);
      factor = std::gcd(factor, each.weight);
    }
    for (weighted_term& each : row.terms) each.weight /= factor;
    row.limit = row.limit / factor - (row.limit % factor < 0 ? 1 : 0);
  }

  /// For an equation such as `index == 8 * row + column`, where the index tells the other two.
  void add_index_clauses(const linear_row& equation) {
    std::vector<weighted_term> terms = equation.terms;
    const auto own = std::ranges::find_if(
        terms, [this](const auto& each) { return each.weight == 1 && indices_.contains(each.id); });
    if (own == terms.end() || terms.size() > 3 ||
        std::ranges::max(terms, {}, &weighted_term::weight).weight == 1)
      return;
    std::iter_swap(own, terms.begin());
    if (std::ranges::any_of(terms, [this](const auto& each) { return store_.is_wide(each.id); }))
      return;
    terms.resize(3, {1, 0, false});
    const std::array<view, 3> x{terms[0].item(), terms[1].item(), terms[2].item()};
    const word pairs = std::max(store_.size(x[0].id), store_.size(x[1].id) * store_.size(x[2].id));
    if (index_pairs_ + pairs > most_index_pairs) return;
    std::array<std::vector<std::optional<integer>>, 2> images;
    for (auto& each : images) each.resize(store_.size(x[0].id));
    for (integer a = x[1].min(store_); a <= x[1].max(store_); ++a) {
      for (integer b = x[2].min(store_); b <= x[2].max(store_); ++b) {
        const auto place = static_cast<word>(equation.limit - terms[1].weight * a -
                                             terms[2].weight * b - x[0].min(store_));
        if (place >= images[0].size()) continue;
        if (std::exchange(images[0][place], a)) return;
        images[1][place] = b;
      }
    }
    index_pairs_ += pairs;
    for (const std::size_t i : {0U, 1U}) add_lookup_clauses(*this, x[0], images[i], x[i + 1]);
  }

  std::deque<comparison> comparisons_;  ///< that are inside other conditions
  std::unordered_map<word, comparison*> by_hash_;
  std::unordered_map<variable_id, const comparison*> by_boolean_;
  std::vector<linear_form> equations_;  ///< that always hold
  std::unordered_set<variable_id> indices_;
  word index_pairs_ = 0;
};

}  // namespace backtrack::cp::detail
