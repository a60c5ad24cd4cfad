// Compiles a model for the solver. Connectives become clauses, and a comparison of one variable
// with a number is a fact in them, with no variable of its own.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/compiler/compiler.hpp"
#include "backtrack/detail/cp/constraints/switched.hpp"

namespace backtrack::cp::detail {

class clause_compiler final : compiler {
 public:
  clause_compiler(const specification& said, bool has_switches, compiled_model& made,
                  shared_limits& limits)
      : compiler{said, made, limits, limits} {
    const specification& written = made.written;
    const bool has_partial_objective = written.objective && written.objective->defined;
    while (has_switches &&
           made.switches.size() < written.requirements.size() + (has_partial_objective ? 1 : 0))
      made.switches.push_back(store_.add_variable(0, 1));
    using enum requirements_taken;
    for (const auto& [condition, requirement] :
         normal_form(written, has_switches ? each_apart : without_clues, store_))
      add_part({condition, requirement < made.switches.size() ? made.switches[requirement] : 0});
    std::erase_if(parts_,
                  [this](const part& each) { return each.switch_id == 0 && bind(each.said); });
    if (written.objective) made.objective = view_of(*written.objective);

    // Comparisons come last, so that one on a sum that has a variable by now is on that variable.
    for (const bool are_operations : {true, false}) {
      for (const part& each : parts_) {
        if ((each.said.what->what == kind::operation) != are_operations) continue;
        if (!are_operations) define_all();
        post(each);
      }
    }
    define_all();
  }

 private:
  static constexpr std::size_t most_consequences = 100'000;
  static constexpr fact always{relation::at_most, 0, 0};

  /// A conjunct, which holds where its switch is 1.
  struct part {
    signed_condition said;
    variable_id switch_id;  ///< or 0, if it always holds
  };

  static bool is_comparison(const formula& f) {
    return f.what == kind::equal || f.what == kind::at_most;
  }
  static bool is_bit(const formula& f) { return f.min >= 0 && f.max <= 1; }
  static fact is_one(const view& bit) {
    return bit.negated ? fact{relation::at_most, bit.id, bit.offset - 1}
                       : fact{relation::above, bit.id, -bit.offset};
  }

  /// With the conditions that follow from it.
  void add_part(const part& required) {
    const auto [f, wanted] = parts_.emplace_back(required).said;
    if (f->what != kind::operation || !wanted || made_.made_up.size() > most_consequences) return;
    const formulas implied = static_cast<const constraint&>(*f->applies).consequences(f->operands);
    for (auto each = implied.rbegin(); each != implied.rend(); ++each)
      parts_.push_back({{made_.made_up.emplace_back(*each).get()}, required.switch_id});
  }

  /// For `x == f`, it makes `x` the variable that `f` would get. Returns whether it has.
  bool bind(const signed_condition& said) {
    if (!said.wanted || said.what->what != kind::equal) return false;
    for (const std::size_t side : {0U, 1U}) {
      const formula& x = *said.what->operands[side];
      const formula& f = *said.what->operands[1 - side];
      const bool is_function = f.what == kind::operation && !is_bit(f);
      const bool is_truth = is_bit(x) && is_bit(f) && f.what != kind::variable && !is_linear(f);
      if (x.what != kind::variable || f.is_fixed() || !(is_function || is_truth) ||
          views_.contains(&f))
        continue;
      views_[&f] = {id_of(x)};
      if (x.min < f.min) add_clause({{relation::above, id_of(x), f.min - 1}});
      if (x.max > f.max) add_clause({{relation::at_most, id_of(x), f.max}});
      undefined_.push_back(&f);
      return true;
    }
    return false;
  }

  void post(const part& required) {
    const auto [f, wanted] = required.said;
    const fact is_off =
        required.switch_id == 0 ? !always : fact{relation::at_most, required.switch_id, 0};
    const auto add_switched = [&](propagator_ptr made) {
      add(required.switch_id == 0
              ? std::move(made)
              : std::make_unique<switched>(store_, view{required.switch_id}, std::move(made)));
    };
    if (f->what == kind::operation) {
      for (propagator_ptr& each : propagators_for(required.said)) add_switched(std::move(each));
    } else if (!is_comparison(*f)) {
      std::vector<fact> clause = alternatives(required.said);
      if (clause.size() == 2) note_exclusion(clause[0], clause[1]);
      clause.push_back(is_off);
      add_clause(clause);
    } else if (f->what == kind::equal && is_bit(*f->operands[0]) && is_bit(*f->operands[1])) {
      const fact a = literal_of({f->operands[0].get()});
      const fact b = literal_of({f->operands[1].get(), wanted});
      add_clause({is_off, a, !b});
      add_clause({is_off, !a, b});
    } else if (const linear_form sum = difference_of(*f);
               const std::optional<fact> only = as_fact(sum, f->what == kind::equal)) {
      add_clause({is_off, wanted ? *only : !*only});
    } else {
      add_switched(compare(shortened(sum), f->what == kind::equal, wanted));
    }
  }

  void define_condition(const formula& f, view truth) override {
    const fact holds = is_one(truth);
    if (!is_comparison(f)) {
      const bool is_disjunction = f.what == kind::disjunction;
      const fact any = is_disjunction ? holds : !holds;
      std::vector<fact> clause = alternatives({&f, is_disjunction});
      for (const fact& each : clause) add_clause({!each, any});
      clause.push_back(!any);
      add_clause(clause);
    } else if (const linear_form sum = difference_of(f);
               const std::optional<fact> only = as_fact(sum, f.what == kind::equal)) {
      add_clause({holds, !*only});
      add_clause({!holds, *only});
    } else if (is_bit(*f.operands[0]) && is_bit(*f.operands[1]) && f.what == kind::equal) {
      const fact a = literal_of({f.operands[0].get()});
      const fact b = literal_of({f.operands[1].get()});
      for (const fact& first : {a, !a}) {
        for (const fact& second : {b, !b})
          add_clause({first, second, (first == a) == (second == b) ? holds : !holds});
      }
    } else {
      add(reify(shortened(sum), f.what == kind::equal, truth));
    }
  }

  /// The facts of which one is true just if the condition is. It goes into a chain of || the first
  /// time that it meets it; later that gets a variable.
  std::vector<fact> alternatives(const signed_condition& whole) {
    std::vector<fact> all;
    for (std::vector left{whole}; !left.empty();) {
      const signed_condition next = left.back().without_negations();
      const auto [f, wanted] = next;
      left.pop_back();
      if (f->what == (wanted ? kind::disjunction : kind::conjunction) &&
          (f == whole.what || (!views_.contains(f) && opened_.insert(f).second))) {
        for (std::size_t i = f->operands.size(); i-- > 0;)
          left.push_back({f->operands[i].get(), wanted});
      } else {
        all.push_back(literal_of(next));
      }
    }
    return all;
  }

  /// That a formula, which is 0 or 1, is as wanted.
  fact literal_of(const signed_condition& given) {
    if (const std::optional<fact> simple = given.as_fact()) return *simple;
    const auto [f, wanted] = given.without_negations();
    const auto [known, is_new] = literals_.try_emplace(f, always);
    if (is_new) {
      const linear_form sum = is_comparison(*f) ? difference_of(*f) : linear_form{};
      const std::optional<fact> only =
          is_comparison(*f) ? as_fact(sum, f->what == kind::equal) : std::nullopt;
      known->second = only ? *only : is_one(view_of(*f));
      if (!only && f->what == kind::at_most && sum.terms.size() <= 4) sums_[known->second.id] = sum;
    }
    return wanted ? known->second : !known->second;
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

  /// Two inequalities that can't both hold, as the two orders of two tasks, get a clause that says
  /// so.
  void note_exclusion(const fact& a, const fact& b) {
    const auto has_sum = [this](const fact& said) {
      return sums_.contains(said.id) && said.allows(0) != said.allows(1);
    };
    if (!has_sum(a) || !has_sum(b)) return;
    const auto sum_of = [this](const fact& said) {
      return said.allows(1) ? sums_.at(said.id) : sums_.at(said.id).subtracted_from(1);
    };
    linear_form both = sum_of(a);
    const linear_form second = sum_of(b);
    both.at_minima += second.at_minima;
    for (const linear_form::term& each : second.terms) {
      const auto same = std::ranges::find(both.terms, each.id, &linear_form::term::id);
      if (same == both.terms.end()) {
        both.terms.push_back(each);
      } else {
        same->coefficient += each.coefficient;
      }
    }
    if (both.range(store_).min > 0) add_clause({!a, !b});
  }

  void add_clause(const std::vector<fact>& clause) {
    charge(16 + sizeof(fact) * 2 * clause.size());
    made_.clauses.insert(made_.clauses.end(), clause.begin(), clause.end());
    made_.clause_ends.push_back(made_.clauses.size());
  }

  std::vector<part> parts_;
  std::unordered_set<const formula*> opened_;
  std::unordered_map<const formula*, fact> literals_;
  std::unordered_map<variable_id, linear_form>
      sums_;  ///< of the short inequalities, by their Booleans
};

}  // namespace backtrack::cp::detail
