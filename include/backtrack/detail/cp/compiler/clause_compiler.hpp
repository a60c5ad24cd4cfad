// Compiles a model for the solver. Connectives become clauses, and a comparison of one variable
// with a number is a fact in them, with no variable of its own.
//
// A condition inside another is *half reified*: its Boolean implies it, and the reverse is added
// only where that is needed too. Such a Boolean may stay open in a solution.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/compiler/congruences.hpp"
#include "backtrack/detail/cp/compiler/sum_compiler.hpp"
#include "backtrack/detail/cp/formulas/equal_formulas.hpp"

namespace backtrack::cp::detail {

class clause_compiler final : sum_compiler {
 public:
  clause_compiler(const specification& written, presolve_findings& known, compiled_model& made,
                  const shared_limits& limits, shared_limits& memory)
      : sum_compiler{written, made, limits, memory}, known_{known} {}

  void compile(bool has_switches) {
    const specification& written = made_.written;
    add_user_variables();
    const bool has_partial_objective = written.objective && written.objective->defined;
    while (has_switches &&
           made_.switches.size() < written.requirements.size() + (has_partial_objective ? 1 : 0))
      made_.switches.push_back(store_.add_variable(0, 1));
    using enum requirements_taken;
    for (const auto& [condition, requirement] :
         normal_form(written, has_switches ? each_apart : without_clues, store_))
      parts_.push_back({condition, requirement < made_.switches.size()
                                       ? is_one({made_.switches[requirement]})
                                       : always});
    if (!has_switches) merge_congruences();
    std::erase_if(parts_,
                  [this](const part& each) { return each.when == always && merge(each.said); });
    std::erase_if(parts_,
                  [this](const part& each) { return each.when == always && bind(each.said); });
    if (written.objective) made_.objective = view_of(*written.objective);

    // Comparisons come last, so that one on a sum that has a variable by now is on that variable.
    do {
      const std::vector<part> some = std::exchange(parts_, {});
      for (const bool are_operations : {true, false}) {
        for (const part& each : some) {
          if ((each.said.what->what == kind::operation) == are_operations) post(each);
        }
        define_pending();
      }
    } while (!parts_.empty());
    finish_sums();
    note_wide_items();
  }

 private:
  static constexpr std::size_t most_consequences = 100'000;

  /// A conjunct, which holds `when` its switch is on.
  struct part {
    signed_condition said;
    fact when;
  };

  /// A chain of && or of ||.
  struct connective {
    fact holds;
    std::vector<signed_condition> parts{};  ///< as they are where it is a disjunction that holds
    std::array<bool, 2> is_needed{};        ///< by the value of its Boolean
  };

  static bool is_comparison(const formula& f) {
    return f.what == kind::equal || f.what == kind::at_most;
  }
  static bool is_connective(const formula& f) {
    return f.what == kind::conjunction || f.what == kind::disjunction;
  }
  static bool is_bit(const formula& f) { return f.min >= 0 && f.max <= 1; }
  static bool compares_bits(const formula& f) {
    return f.what == kind::equal && is_bit(*f.operands[0]) && is_bit(*f.operands[1]);
  }

  variable_id add_variable(const formula* of, hull range) override {
    if (of != nullptr && of->what == kind::variable && !known_.ranges.empty())
      range = known_.ranges[of->index];
    if (const auto known = connectives_.find(of); known != connectives_.end())
      return known->second.holds.id;
    if (of == nullptr || !known_.needing_holes.contains(of->hash))
      return compiler::add_variable(of, range);
    return store_.add_variable(clamped(range.min), clamped(range.max), store::most_indexed);
  }

  const formula* representative(const formula* f) override {
    if (f->what != kind::variable) return equal_.first_like(f);
    const formula* last = f;
    for (auto next = merged_.find(last); next != merged_.end(); next = merged_.find(last))
      last = next->second;
    if (last != f) merged_[f] = last;
    return last;
  }

  void needs_holes(const view& x) override {
    if (store_.is_wide(x.id)) wide_items_.insert(x.id);
  }

  void note_wide_items() {
    const auto note = [this](const formula& f, variable_id id) {
      if (wide_items_.contains(id) && store_.size(id) <= store::most_indexed)
        known_.needing_holes.insert(f.hash);
    };
    if (wide_items_.empty()) return;
    for (const formula_ptr& x : made_.written.variables) note(*x, id_of(*x));
    for (const auto& [f, own] : views_) note(*f, own.id);
  }

  void merge_congruences() {
    congruences found;
    for (const part& each : parts_) found.note(each.said);
    for (formula_ptr& each : found.merged())
      parts_.push_back({{made_.made_up.emplace_back(std::move(each)).get()}, always});
  }

  /// For `x == y`, it has all else use just one of them. Returns whether it has.
  bool merge(const signed_condition& said) {
    const auto is_variable = [](const formula_ptr& x) {
      return x->what == kind::variable && !x->is_fixed();
    };
    if (!said.wanted || said.what->what != kind::equal ||
        !std::ranges::all_of(said.what->operands, is_variable))
      return false;
    const formula* kept = representative(said.what->operands[0].get());
    const formula* other = representative(said.what->operands[1].get());
    if (kept == other) return true;
    if (std::pair{other->max - other->min, other->index} <
        std::pair{kept->max - kept->min, kept->index})
      std::swap(kept, other);
    if (kept->min < other->min || kept->max > other->max) return false;
    require_where(always, form_of(*kept, other), true, true);
    merged_[other] = kept;
    notes().defined.push_back(id_of(*other));
    return true;
  }

  /// For `x == f`, it makes `x` the variable that `f` would get. Returns whether it has.
  bool bind(const signed_condition& said) {
    if (!said.wanted || said.what->what != kind::equal) return false;
    for (const std::size_t side : {0U, 1U}) {
      if (said.what->operands[side]->what != kind::variable) continue;
      const formula& x = *representative(said.what->operands[side].get());
      const formula& f = *representative(said.what->operands[1 - side].get());
      const bool is_function = f.what == kind::operation && !is_bit(f);
      const bool is_truth = is_bit(x) && is_bit(f) && f.what != kind::variable && !is_linear(f);
      if (f.is_fixed() || !(is_function || is_truth) || views_.contains(&f)) continue;
      views_[&f] = {id_of(x)};
      add_clause({{relation::above, id_of(x), f.min - 1}});
      add_clause({{relation::at_most, id_of(x), f.max}});
      undefined_.push_back(&f);
      notes().defined.push_back(id_of(x));
      return true;
    }
    return false;
  }

  void post(const part& required) {
    const auto [f, wanted] = required.said;
    const fact& when = required.when;
    if (f->what == kind::operation) {
      if (wanted) add_consequences(*f, when);
      if (wanted && when == always && f->applies->encode(*this, operands_of(*f), {.offset = 1}))
        return;
      for (propagator_ptr& each : propagators_for(required.said)) add_where(when, std::move(each));
    } else if (compares_bits(*f)) {
      const fact a = truth_of(*f->operands[0]);
      const fact b = wanted ? truth_of(*f->operands[1]) : !truth_of(*f->operands[1]);
      add_clause({!when, a, !b});
      add_clause({!when, !a, b});
    } else if (is_comparison(*f)) {
      require_where(when, difference_of(*f), f->what == kind::equal, wanted);
    } else if (const std::vector<signed_condition> all = alternatives(required.said);
               when != always || all.size() != 2 || !add_order(all[0], all[1])) {
      add_disjunction(when, all);
    }
  }

  void add_consequences(const formula& f, const fact& when) {
    if (made_.made_up.size() > most_consequences) return;
    for (formula_ptr& each : f.applies->consequences(f.operands))
      parts_.push_back({{made_.made_up.emplace_back(std::move(each)).get()}, when});
  }

  /// Where just one of two inequalities holds, one Boolean says which. Returns whether it is so.
  bool add_order(const signed_condition& a, const signed_condition& b) {
    if (a.what->what != kind::at_most || b.what->what != kind::at_most) return false;
    const auto sum_of = [this](const signed_condition& said) {
      return said.wanted ? difference_of(*said.what) : difference_of(*said.what).subtracted_from(1);
    };
    const linear_form first = sum_of(a);
    const linear_form second = sum_of(b);
    if (!exclude_each_other(first, second)) return false;
    const fact is_first = literal_for(first, false, true);
    literal_for(second, false, true, !is_first);
    notes().orders.push_back(is_first.id);
    return true;
  }

  /// Two inequalities in it that can't both hold get a clause that says so.
  void add_disjunction(const fact& when, const std::vector<signed_condition>& all) {
    std::vector<fact> clause;
    std::vector<std::pair<fact, linear_form>> orders;
    for (const signed_condition& each : all) {
      clause.push_back(literal_of(each));
      if (all.size() > 8) continue;
      const std::optional<linear_form> own = inequality_of(clause.back());
      for (std::size_t i = 0; own && i < orders.size(); ++i) {
        if (!exclude_each_other(*own, orders[i].second)) continue;
        add_clause({!clause.back(), !orders[i].first});
        notes().orders.insert(notes().orders.end(), {clause.back().id, orders[i].first.id});
      }
      if (own) orders.emplace_back(clause.back(), *own);
    }
    if (orders.size() == 2 && exclude_each_other(orders[0].second, orders[1].second))
      notes().sole_orders.insert(notes().sole_orders.end(),
                                 {orders[0].first.id, orders[1].first.id});
    clause.push_back(!when);
    add_clause(clause);
  }

  void define_pending() {
    for (define_all(); !directions_.empty(); define_all()) {
      const auto [f, value] = directions_.back();
      directions_.pop_back();
      connective& own = connectives_.at(f);
      const bool is_disjunction = f->what == kind::disjunction;
      if (own.parts.empty()) own.parts = alternatives({f, is_disjunction});
      const fact given = value ? own.holds : !own.holds;
      if (value == is_disjunction) {
        add_disjunction(given, own.parts);
      } else {
        for (const auto& [each, wanted] : own.parts)
          add_clause({!given, literal_of({each, !wanted})});
      }
    }
  }

  void define_operation(const formula& f, view result) override {
    const bool is_function = !f.applies->is_constraint();
    if (is_function) add_consequences(f, always);
    if (!is_function || !f.applies->encode(*this, operands_of(f), result))
      compiler::define_operation(f, result);
  }

  void define_condition(const formula& f, view truth) override {
    const fact holds = is_one(truth);
    if (is_connective(f)) {
      connectives_.try_emplace(&f, connective{holds});
      for (const bool value : {false, true}) literal_of({&f, value});
    } else if (linear_form sum = difference_of(f); compares_bits(f) && sum.terms.size() > 1) {
      const fact a = truth_of(*f.operands[0]);
      const fact b = truth_of(*f.operands[1]);
      for (const fact& first : {a, !a}) {
        for (const fact& second : {b, !b})
          add_clause({first, second, (first == a) == (second == b) ? holds : !holds});
      }
    } else if (const fact same = literal_for(std::move(sum), f.what == kind::equal, {}, holds);
               same.id != holds.id) {
      notes().aliases.emplace_back(truth.id, same);
    }
  }

  /// The conditions of which one is as wanted just if the whole is. It goes into a chain of || the
  /// first time that it meets it; later that gets a Boolean.
  std::vector<signed_condition> alternatives(const signed_condition& whole) {
    std::vector<signed_condition> all;
    for (std::vector left{whole}; !left.empty();) {
      const signed_condition next = left.back().without_negations();
      const auto [f, wanted] = next;
      left.pop_back();
      if (f->what == (wanted ? kind::disjunction : kind::conjunction) &&
          (f == whole.what || (!views_.contains(f) && opened_.insert(f).second))) {
        for (std::size_t i = f->operands.size(); i-- > 0;)
          left.push_back({f->operands[i].get(), wanted});
      } else {
        all.push_back(next);
      }
    }
    return all;
  }

  /// A fact that is true just if a formula, which is 0 or 1, is 1.
  fact truth_of(const formula& f) {
    literal_of({&f, false});
    return literal_of({&f, true});
  }

  /// A fact that implies that such a formula is as wanted.
  fact literal_of(const signed_condition& given) {
    if (std::optional<fact> simple = given.as_fact()) {
      simple->id = id_of(*representative(made_.written.variables[simple->id - 1].get()));
      return *simple;
    }
    const bool wanted = given.without_negations().wanted;
    const formula& f = *representative(given.without_negations().what);
    if (is_connective(f)) {
      auto own = connectives_.find(&f);
      if (own == connectives_.end()) {
        const auto known = views_.find(&f);
        own = connectives_
                  .emplace(&f, connective{is_one(known != views_.end()
                                                     ? known->second
                                                     : view{store_.add_variable(0, 1)})})
                  .first;
      }
      if (!std::exchange(own->second.is_needed[wanted], true)) directions_.push_back({&f, wanted});
      return wanted ? own->second.holds : !own->second.holds;
    }
    if (is_comparison(f) && !views_.contains(&f)) {
      if (const auto known = literals_.find({&f, wanted}); known != literals_.end())
        return known->second;
      linear_form sum = difference_of(f);
      if (!compares_bits(f) || sum.terms.size() < 2)
        return literals_[{&f, wanted}] = literal_for(std::move(sum), f.what == kind::equal, wanted);
    }
    return wanted ? is_one(view_of(f)) : !is_one(view_of(f));
  }

  presolve_findings& known_;
  std::vector<part> parts_;  ///< that are still to be posted
  equal_formulas equal_;
  std::unordered_map<const formula*, const formula*> merged_;  ///< variables, each into another
  std::unordered_map<const formula*, connective> connectives_;
  std::vector<signed_condition> directions_;  ///< of those, which have no clauses yet
  std::unordered_map<signed_condition, fact, signed_condition_hash> literals_;  ///< of comparisons
  std::unordered_set<const formula*> opened_;
  std::unordered_set<variable_id> wide_items_;
};

}  // namespace backtrack::cp::detail
