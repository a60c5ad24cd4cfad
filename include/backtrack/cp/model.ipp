// The members of a model and of an assignment that are in no hot loop.
#pragma once

#include <algorithm>
#include <concepts>
#include <iterator>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "backtrack/cp/model.hpp"
#include "backtrack/detail/cp/constraints/member.hpp"
#include "backtrack/detail/cp/formulas/evaluate.hpp"

namespace backtrack::cp {

namespace detail {

/// The declared values of a variable that lie in a range.
inline std::vector<integer> values_between(const specification& written, const formula& x,
                                           integer least, integer most, const std::string& call) {
  const auto own = std::ranges::lower_bound(
      written.domains, x.index, {}, [](const formula_ptr& f) { return f->operands[0]->index; });
  std::vector<integer> all;
  if (own != written.domains.end() && (*own)->operands[0].get() == &x) {
    std::ranges::unique_copy(static_cast<const member&>(*(*own)->applies).values(),
                             std::back_inserter(all));
    std::erase_if(all, [=](integer value) { return value < least || value > most; });
  } else {
    all.resize(static_cast<std::size_t>(std::min(most - least, store::most_indexed)) + 1);
    std::iota(all.begin(), all.end(), least);
  }
  if (std::ssize(all) > store::most_indexed)
    refuse(call + " takes no variable with more than 65,536 values");
  return all;
}

std::vector<integer> declared_values(const specification& written, const formula& x,
                                     const std::string& call) {
  if (x.what != kind::variable || x.has_helper)
    refuse(call + " takes only variables, and no helpers");
  check_owner(written.variables, x);
  return values_between(written, x, x.min, x.max, call);
}

}  // namespace detail

assignment::assignment(const assignment& other) : solution_{other.solution_} {
  if (other.state_ && other.state_->is_solved()) {
    solution_ = std::make_shared<const detail::solution>(
        other.state_->written(), other.state_->domains(), other.state_->objective());
  } else if (other.state_) {
    state_ = std::make_unique<detail::search_state>(*other.state_);
  }
}
assignment::assignment(assignment&& other) noexcept = default;
assignment& assignment::operator=(assignment&& other) noexcept = default;
assignment::~assignment() = default;

std::int64_t assignment::operator[](const expression& e) const {
  const auto variable_value = [this](const detail::formula& x) { return value_of(x); };
  const detail::formula_ptr f = e.formula();
  if (f->defined && detail::evaluate(*f->defined, variable_value) == 0)
    throw std::domain_error{
        "backtrack: this expression divides by zero, or has an index out of range"};
  return detail::evaluate(*f, variable_value);
}

std::vector<std::int64_t> assignment::values(const variable& x) const {
  const std::optional<std::int64_t> only = find(*x.formula());
  if (!state_) return {*only};
  if (state_->has_failed()) return {};
  const detail::store& s = state_->domains();
  const detail::domain& d = s[detail::id_of(*x.formula())];
  auto left = detail::values_between(*state_->written(), *x.formula(), d.min, d.max, "values");
  std::erase_if(left, [&](std::int64_t value) { return !s.contains(d.id, value); });
  return left;
}

std::string assignment::text() const {
  std::string all;
  for (const detail::formula_ptr& x :
       (state_ ? state_->written() : solution_->written)->variables) {
    const std::optional<std::int64_t> value = find(*x);
    all.append(all.empty() ? "" : ", ").append(detail::text_of(*x));
    all.append(" = ").append(value ? std::to_string(*value) : "?");
  }
  return all;
}

std::optional<std::int64_t> assignment::find(const detail::formula& x) const {
  detail::check_owner((state_ ? state_->written() : solution_->written)->variables, x);
  if (!state_) return solution_->values[x.index];
  const detail::domain& values = state_->domains()[detail::id_of(x)];
  return values.is_fixed() ? std::optional{values.min} : std::nullopt;
}

std::int64_t assignment::value_of(const detail::formula& x) const {
  const std::optional<std::int64_t> value = find(x);
  if (!value)
    detail::refuse("variable " + std::to_string(x.index) + " has no value yet; ask `is_set`");
  return *value;
}

namespace detail {

template <std::invocable Make>
std::vector<std::invoke_result_t<Make>> several(number count, Make make) {
  if (count.value < 0) refuse("the number of variables is negative");
  if (count.value > std::numeric_limits<int>::max())
    refuse("the number of variables must fit an int");
  std::vector<std::invoke_result_t<Make>> made(static_cast<std::size_t>(count.value));
  std::ranges::generate(made, make);
  return made;
}

}  // namespace detail

model::model() = default;
model::model(const model& other) = default;
model::model(model&& other) noexcept = default;
model& model::operator=(const model& other) = default;
model& model::operator=(model&& other) noexcept = default;
model::~model() = default;

std::vector<variable> model::variables(detail::number count, detail::number least,
                                       detail::number most) {
  return several(count, [&] { return variable(least, most); });
}

std::vector<boolean> model::booleans(detail::number count) {
  return several(count, [&] { return boolean(); });
}

std::vector<variable> model::helpers(detail::number count, detail::number least,
                                     detail::number most) {
  return several(count, [&] { return helper(least, most); });
}

variable model::variable_among(const number_list& listed) {
  std::vector<std::int64_t> values = listed.values();
  if (values.empty()) detail::refuse("variable_among needs at least one value");
  std::ranges::sort(values);
  const cp::variable made = variable(values.front(), values.back());
  written_.domains.push_back(
      detail::make_condition<detail::member>({made.formula()}, std::move(values)));
  return made;
}

void model::require(const condition& wanted, std::string name, std::source_location where) {
  detail::formula_ptr f = wanted.formula();
  const bool is_clue = cache_ && detail::signed_condition{f.get()}.as_fact();
  is_clue ? written_.check_clue(*f) : written_.check(*f);
  written_.requirements.push_back({std::move(f), std::move(name), where});
  is_clue ? note_clue() : note_change();
}

void model::objective(const expression& cost) {
  detail::formula_ptr f = cost.formula();
  written_.check(*f);
  if (f->has_helper) detail::refuse("the objective can't depend on a helper");
  written_.objective = std::move(f);
  note_change();
}

void model::branch_on(const list& first, next_variable which, first_value value,
                      std::uint64_t seed) {
  for (const detail::formula_ptr& x : first.formulas()) {
    if (x->what != detail::kind::variable) detail::refuse("branch_on takes only variables");
    if (x->has_helper) detail::refuse("branch_on takes no helpers, as they are decided last");
    written_.check(*x);
  }
  detail::formulas& all = written_.decided_first;
  all.insert(all.end(), first.formulas().begin(), first.formulas().end());
  written_.rules.push_back({all.size(), which, value, seed});
  note_change();
}

void model::add_hint(const cp::variable& x, detail::int128 value) {
  const detail::formula& own = *x.formula();
  detail::check_owner(written_.variables, own);
  if (value >= own.min && value <= own.max)
    written_.hints[detail::id_of(own)] = detail::clamped(value);
}

void model::hint(const assignment& solution) {
  const detail::formulas& theirs =
      (solution.state_ ? solution.state_->written() : solution.solution_->written)->variables;
  const auto end = std::ranges::mismatch(written_.variables, theirs).in1;
  for (const detail::formula_ptr& x : std::span{written_.variables.begin(), end}) {
    if (const std::optional<std::int64_t> value = solution.find(*x))
      written_.hints[detail::id_of(*x)] = *value;
  }
}

void model::name(const cp::variable& x, std::string text) {
  written_.check(*x.formula());
  std::atomic<const detail::given_name*>& latest = x.formula()->name;
  auto* const given = new detail::given_name{text, latest};
  while (!latest.compare_exchange_weak(given->earlier, given)) {
  }
  names_[detail::id_of(*x.formula())] = std::move(text);
}

std::string model::move_label(const assignment& /*a*/, const detail::decision& move) const {
  const auto named = names_.find(move.assumed ? move.assumed->id : 0);
  return named == names_.end() ? move.text() : move.text(named->second);
}

std::string model::why_rejected(const assignment& a, const detail::decision& move) const {
  const detail::move_effect effect = detail::hooks::effect_of(*this, a, move);
  return effect.fails ? effect.words : "";
}

std::uint64_t model::checkpoint_identity() const { return written_.hash(); }

variable model::add_variable(std::int64_t least, std::int64_t most, bool is_helper) {
  if (least > most)
    detail::refuse("a variable from " + std::to_string(least) + " to " + std::to_string(most) +
                   " has no value to take");
  detail::formulas& all = written_.variables;
  all.push_back(detail::make_variable(all.size(), {least, most}, is_helper));
  note_change();
  return cp::variable{all.back()};
}

void model::note_clue() {
  if (root_.use_count() != 1 || root_->is_made())
    root_ = std::make_shared<detail::made_once<detail::search_state>>();
}

void model::note_change() {
  if (cache_.use_count() != 1 || !cache_->is_empty())
    cache_ = std::make_shared<detail::model_cache>();
  written_.first_clue = written_.requirements.size();
  note_clue();
}

detail::model_cache& model::cache() const {
  static detail::model_cache of_empty_models;
  return cache_ ? *cache_ : of_empty_models;
}

assignment model::root_within(detail::shared_limits& limits) const {
  const auto make = [&] { return cache().root_of(written_, limits); };
  return assignment{root_ ? root_->get(limits, make) : make()};
}

}  // namespace backtrack::cp
