// The values that constraints are written with: variables, expressions, conditions and lists.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <ostream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/formulas/formula.hpp"

namespace backtrack::cp {

class model;

namespace detail {

template <class T>
concept whole_number = std::integral<T> || (std::is_enum_v<T> && std::convertible_to<T, long long>);

/// A constant. Small ones are made only once.
BACKTRACK_CP_COMPILED formula_ptr make_number(int128 value);

BACKTRACK_CP_COMPILED std::string text_of(const formula& whole);

}  // namespace detail

/// An unknown whole number, which a `model` has made.
class variable {
 public:
  /// It may only be assigned to.
  variable() = default;

  /// For the library's own use.
  const detail::formula_ptr& formula() const {
    if (!formula_) detail::refuse("this variable has not been made by a model");
    return formula_;
  }

 private:
  friend model;
  explicit variable(detail::formula_ptr made) : formula_{std::move(made)} {}

  detail::formula_ptr formula_;
};

/// A variable that is 0 or 1. It is also a condition, which holds if it is 1.
class boolean : public variable {
 public:
  boolean() = default;

 private:
  friend model;
  explicit boolean(variable made) : variable{std::move(made)} {}
};

/// Something that is true or false of the variables. By default it is true.
class condition {
 public:
  condition() = default;

  template <std::same_as<bool> Bool>
  condition(Bool value) : formula_{detail::make_number(value ? 1 : 0)} {}

  condition(const boolean& b) : formula_{b.formula()} {}

  condition(const variable&) = delete;  // write `x == 1`, or make `x` with `m.boolean()`

  explicit operator bool() const = delete;  // a condition has no value yet: give it to `require`

  // For the library's own use.
  explicit condition(detail::formula_ptr made) : formula_{std::move(made)} {}
  detail::formula_ptr formula() const { return formula_ ? formula_ : detail::make_number(1); }

 private:
  detail::formula_ptr formula_;
};

/// A number that depends on the variables. By default it is 0.
class expression {
 public:
  expression() = default;

  template <detail::whole_number Integer>
  expression(Integer value) : formula_{detail::make_number(value)} {}

  template <std::floating_point Real>
  expression(Real) = delete;  // constraints take only whole numbers

  expression(const variable& x) : formula_{x.formula()} {}

  /// 1 if it holds, and otherwise 0.
  expression(const condition& c) : formula_{c.formula()} {}

  // For the library's own use.
  explicit expression(detail::formula_ptr made) : formula_{std::move(made)} {}
  detail::formula_ptr formula() const { return formula_ ? formula_ : detail::make_number(0); }

 private:
  detail::formula_ptr formula_;
};

/// Writes it as a formula. It is a template, so that an operator of your own wins.
template <class Formula>
  requires std::derived_from<Formula, variable> || std::same_as<Formula, expression> ||
           std::same_as<Formula, condition>
std::ostream& operator<<(std::ostream& out, const Formula& f) {
  return out << detail::text_of(*f.formula());
}

namespace detail {

template <class Range, class Item>
concept yields =
    requires(Range& range) { requires std::convertible_to<decltype(*std::begin(range)), Item>; };

template <class Range>
concept range_of_expressions = yields<Range, expression>;

/// A parameter that takes any integer that a variable can have.
struct number {
  template <whole_number Integer>
  number(Integer given) : value{static_cast<integer>(given)} {
    if (magnitude(static_cast<int128>(given)) > largest_moderate)
      refuse("the values of a variable must lie within 2^60 of zero");
  }

  template <std::floating_point Real>
  number(Real) = delete;  // constraints take only whole numbers

  integer value;
};

}  // namespace detail

/// A parameter that takes any range of what converts to an expression, or such things in braces.
class list {
 public:
  list(std::initializer_list<expression> items) { append(items); }

  template <detail::range_of_expressions Range>
  list(Range&& items) {  // NOLINT(bugprone-forwarding-reference-overload): a list is no range
    append(items);
  }

  std::size_t size() const { return formulas_.size(); }

  /// For the library's own use.
  const detail::formulas& formulas() const { return formulas_; }

 private:
  template <detail::range_of_expressions Range>
  void append(Range& items) {
    for (auto&& item : items) formulas_.push_back(expression{item}.formula());
  }

  detail::formulas formulas_;
};

/// A parameter that takes any range of lists, or lists in braces.
class grid {
 public:
  grid(std::initializer_list<list> given) : rows_{given} {}

  template <detail::yields<list> Range>
  grid(Range&& given) {  // NOLINT(bugprone-forwarding-reference-overload): a grid is no range
    for (auto&& row : given) rows_.emplace_back(row);
  }

  /// For the library's own use.
  const std::vector<list>& rows() const { return rows_; }

 private:
  std::vector<list> rows_;
};

/// A parameter that takes any range of whole numbers, or some in braces.
class number_list {
 public:
  number_list(std::initializer_list<detail::number> items) { append(items); }

  template <detail::yields<detail::number> Range>
  number_list(Range&& items) {  // NOLINT(bugprone-forwarding-reference-overload): it is no range
    append(items);
  }

  /// For the library's own use.
  const std::vector<std::int64_t>& values() const { return values_; }

 private:
  template <detail::yields<detail::number> Range>
  void append(Range& items) {
    for (auto&& item : items) values_.push_back(detail::number{item}.value);
  }

  std::vector<std::int64_t> values_;
};

/// A parameter that takes any range of those, or some in braces.
class number_grid {
 public:
  number_grid(std::initializer_list<number_list> given) { append(given); }

  template <detail::yields<number_list> Range>
  number_grid(Range&& given) {  // NOLINT(bugprone-forwarding-reference-overload): it is no range
    append(given);
  }

  std::vector<std::vector<std::int64_t>> rows;  ///< for the library's own use

 private:
  template <detail::yields<number_list> Range>
  void append(Range& given) {
    for (auto&& row : given) rows.push_back(number_list(row).values());
  }
};

}  // namespace backtrack::cp
