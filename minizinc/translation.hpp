// A FlatZinc file as a model. A Boolean that only stands for a reified constraint gets no variable:
// the constraint's condition takes its place.
#pragma once

#include <algorithm>
#include <backtrack/constraints.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include "annotations.hpp"
#include "bounds.hpp"
#include "builtins.hpp"
#include "domain_equations.hpp"
#include "optional_booleans.hpp"

namespace flatzinc {

class translation {
 public:
  /// With `lists`, only the variables that are output tell solutions apart. It throws
  /// `input_error`.
  translation(const file& whole, const bounds& ranges, bool lists, bool has_objective,
              std::uint64_t seed)
      : file_{whole},
        ranges_{ranges},
        lists_{lists},
        slots_(whole.variables.size()),
        meanings_(slots_.size()) {
    const std::vector<search_rule> rules = search_rules(whole);
    const auto hints = warm_starts(whole);
    for (const auto& [variable, value] : hints) slots_[variable].is_needed = true;
    mark_variables(rules);
    const auto optionals = lists ? shown_optional_booleans(whole) : std::vector<optional_boolean>{};
    for (const optional_boolean& each : optionals) slots_[each.value].is_shown = false;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      if (slots_[i].definition == nullptr) make_variable(i);
    }
    for (std::size_t i = 0; i < slots_.size(); ++i) define(i);
    for (const call& each : whole.constraints) {
      if (!defines(each)) at_line(each.line, [&] { require(each); });
    }
    for (const auto& [occurs, value] : optionals)
      model.require(model.boolean() == (number_of(occurs) == 1 && meanings_[value].truth));
    for (const search_rule& each : rules) branch(each, seed);
    for (const auto& [variable, value] : hints) model.hint(slots_[variable].made, value);
    if (whole.wanted != goal::satisfy && has_objective) model.objective(number_of(whole.objective));
  }

  /// Of a number, or of a variable that is output or is the objective.
  std::int64_t value_of(const term& t, const cp::assignment& solution) const {
    return t.what == term::kind::variable ? solution[slots_[t.index()].made] : t.value;
  }

  cp::model model;

 private:
  struct slot {
    bool is_shown = false;   ///< it is output, and tells solutions apart
    bool is_needed = false;  ///< as a variable
    bool is_index = false;   ///< of an array, or a column of a table
    const call* definition = nullptr;
    enum { waiting, under_way, ready } progress = waiting;
    cp::variable made{};
  };

  /// The library's refusals get the line.
  template <std::invocable Work>
  static void at_line(std::size_t line, Work work) {
    try {
      work();
    } catch (const std::invalid_argument& cause) {
      const std::string_view text = cause.what();
      throw input_error{line, std::string{text.substr(text.starts_with("backtrack: ") ? 11 : 0)}};
    }
  }

  cp::expression number_of(const term& t) const {
    return t.what == term::kind::variable ? meanings_[t.index()].number : cp::expression{t.value};
  }

  bool defines(const call& constraint) const {
    const term& last = constraint.arguments.back();
    return last.what == term::kind::variable && slots_[last.index()].definition == &constraint;
  }

  void mark_variables(const std::vector<search_rule>& rules) {
    for (const output& shown : file_.outputs) {
      for (const term& each : file_.items_of(shown.value)) {
        if (each.what == term::kind::variable)
          slots_[each.index()].is_shown = slots_[each.index()].is_needed = true;
      }
    }
    for (const search_rule& rule : rules) {
      for (const std::size_t each : rule.variables) slots_[each].is_needed = true;
    }
    if (file_.objective.what == term::kind::variable)
      slots_[file_.objective.index()].is_needed = true;
    for (const call& each : file_.constraints) {
      const bool is_reified = usage_of(each).how == usage::form::reified;
      if (each.name.find("_element") != std::string_view::npos ||
          each.name.starts_with("backtrack_table"))
        mark_indices(each.arguments[0]);
      const term& last = each.arguments.back();
      if (last.what != term::kind::variable) continue;
      const variable& declared = file_.variables[last.index()];
      const bool is_copy = each.name == "bool2int" && declared.domain &&
                           declared.domain->size() == 1 && declared.domain->front().first <= 0 &&
                           declared.domain->front().last >= 1;
      const bool is_truth = (is_reified || each.name == "bool_not") && declared.is_boolean;
      if (slot& own = slots_[last.index()];
          (is_copy || is_truth) && !own.is_needed && own.definition == nullptr)
        own.definition = &each;
    }
  }

  void mark_indices(const term& some) {
    for (const term& each : file_.items_of(some)) {
      if (each.what == term::kind::variable) slots_[each.index()].is_index = true;
    }
  }

  void make_variable(std::size_t i) {
    const variable& declared = file_.variables[i];
    slot& own = slots_[i];
    own.definition = nullptr;
    own.progress = slot::ready;
    at_line(declared.line, [&] {
      const bool has_domain = declared.is_bounded() && !declared.domain->empty();
      const auto [first, last] =
          has_domain ? range{declared.domain->front().first, declared.domain->back().last}
                     : ranges_.range_of(i);
      const bool is_helper = lists_ && !own.is_shown;
      if (declared.is_boolean && !is_helper) {
        const cp::boolean made = model.boolean();
        own.made = made;
        meanings_[i] = {made, made};
        return;
      }
      own.made = is_helper ? model.helper(first, last) : model.variable(first, last);
      meanings_[i] = {own.made, declared.is_boolean ? own.made == 1 : cp::condition{}};
      if (own.is_index && lists_) cp::detail::hooks::keep_holes(model, own.made);
      if (declared.domain && (declared.domain->size() != 1 || !has_domain))
        model.require(is_in(own.made, *declared.domain));
    });
  }

  /// Gives a variable its meaning, after those that its definition needs. One that is needed for
  /// its own definition gets a variable after all.
  void define(std::size_t variable) {
    for (std::vector left{variable}; !left.empty();) {
      const std::size_t i = left.back();
      if (slots_[i].progress == slot::waiting) {
        slots_[i].progress = slot::under_way;
        const terms& given = slots_[i].definition->arguments;
        for (const term& argument : std::span{given}.first(given.size() - 1)) {
          for (const term& each : file_.items_of(argument)) {
            if (each.what != term::kind::variable) continue;
            if (slots_[each.index()].progress == slot::under_way) make_variable(each.index());
            if (slots_[each.index()].progress == slot::waiting) left.push_back(each.index());
          }
        }
        continue;
      }
      left.pop_back();
      if (std::exchange(slots_[i].progress, slot::ready) == slot::ready) continue;
      const call& definition = *slots_[i].definition;
      at_line(definition.line, [&] {
        const arguments given{file_, definition, meanings_};
        const cp::condition truth = definition.name == "bool2int" ? given.truth(0)
                                    : definition.name == "bool_not"
                                        ? !given.truth(0)
                                        : usage_of(definition).meant.condition(given);
        meanings_[i] = {truth, truth};
      });
    }
  }

  void require(const call& constraint) {
    const arguments given{file_, constraint, meanings_};
    const auto [meant, how] = usage_of(constraint);
    const cp::condition holds = meant.condition(given);
    if (constraint.is_domain_consistent && constraint.name == "int_lin_eq")
      pass_on_holes(constraint, given);
    if (how == usage::form::required) return require_always(constraint, given, holds);
    const cp::condition flag = given.truth(meant.arity);
    const term& last = constraint.arguments.back();
    if (how == usage::form::implied) return model.require(implies(flag, holds));
    model.require(last.what == term::kind::variable ? flag == holds
                  : last.value == 1                 ? holds
                                                    : !holds);
  }

  /// Clause learning does that by itself for the equation of an index.
  void pass_on_holes(const call& equation, const arguments& a) {
    const bool has_index =
        std::ranges::any_of(file_.items_of(equation.arguments[1]), [this](const term& each) {
          return each.what == term::kind::variable && slots_[each.index()].is_index;
        });
    if ((has_index && !lists_) || table_rows_ > 200'000) return;
    if (const auto rows = solutions_of(file_, equation)) {
      table_rows_ += rows->size();
      model.require(cp::table(a.numbers(1), *rows));
    }
  }

  /// A product that could overflow is stated as a division.
  void require_always(const call& constraint, const arguments& a, const cp::condition& holds) {
    try {
      model.require(holds);
    } catch (const std::invalid_argument&) {
      if (constraint.name != "int_times") throw;
      model.require((a.number(1) == 0 && a.number(2) == 0) ||
                    (a.number(2) / a.number(1) == a.number(0) && a.number(2) % a.number(1) == 0));
    }
  }

  /// `is_in` leaves a long gap in the domain, where a rule would take it for values.
  void remove_gaps(std::size_t variable) {
    const integer_set values = file_.variables[variable].domain.value_or(integer_set{});
    if (values.size() < 2 || !file_.variables[variable].is_bounded() ||
        values.back().last - values.front().first >= 1024)
      return;
    std::vector<std::vector<std::int64_t>> rows;
    for (const auto& [first, last] : values) {
      for (std::int64_t value = first; value <= last; ++value) rows.push_back({value});
    }
    model.require(cp::table({slots_[variable].made}, rows));
  }

  void branch(const search_rule& rule, std::uint64_t seed) {
    std::vector<cp::variable> first;
    for (const std::size_t each : rule.variables) {
      if (rule.value >= cp::median_value) remove_gaps(each);
      if (!lists_ || slots_[each].is_shown) first.push_back(slots_[each].made);
    }
    model.branch_on(first, rule.next, rule.value, seed);
  }

  const file& file_;
  const bounds& ranges_;  ///< only while it is made
  bool lists_;
  std::size_t table_rows_ = 0;  ///< that equations have got
  std::vector<slot> slots_;
  std::vector<meaning> meanings_;
};

}  // namespace flatzinc
