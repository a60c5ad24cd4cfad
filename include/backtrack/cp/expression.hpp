// The values that constraints are written with: variables, expressions, conditions and lists.
#pragma once

#include <concepts>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <utility>

#include "backtrack/detail/cp/make_formula.hpp"

namespace backtrack::cp {

class model;

namespace detail {

template <class T>
concept whole_number = std::integral<T> || (std::is_enum_v<T> && std::convertible_to<T, long long>);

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

/// Something that is true or false of the variables. By default it is true.
class condition {
 public:
  condition() = default;

  template <std::same_as<bool> Bool>
  condition(Bool value) : formula_{detail::make_constant(value ? 1 : 0)} {}

  explicit operator bool() const = delete;  // a condition has no value yet: give it to `require`

  // For the library's own use.
  explicit condition(detail::formula_ptr made) : formula_{std::move(made)} {}
  detail::formula_ptr formula() const { return formula_ ? formula_ : detail::make_constant(1); }

 private:
  detail::formula_ptr formula_;
};

/// A number that depends on the variables. By default it is 0.
class expression {
 public:
  expression() = default;

  template <detail::whole_number Integer>
  expression(Integer value) : formula_{detail::make_constant(value)} {}

  template <std::floating_point Real>
  expression(Real) = delete;  // constraints take only whole numbers

  expression(const variable& x) : formula_{x.formula()} {}

  /// 1 if it holds, and otherwise 0.
  expression(const condition& c) : formula_{c.formula()} {}

  // For the library's own use.
  explicit expression(detail::formula_ptr made) : formula_{std::move(made)} {}
  detail::formula_ptr formula() const { return formula_ ? formula_ : detail::make_constant(0); }

 private:
  detail::formula_ptr formula_;
};

namespace detail {

template <class Range>
concept range_of_expressions = requires(Range& range) {
  requires std::convertible_to<decltype(*std::begin(range)), expression>;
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

  /// For the library's own use.
  const detail::formulas& formulas() const { return formulas_; }

 private:
  template <detail::range_of_expressions Range>
  void append(Range& items) {
    for (auto&& item : items) formulas_.push_back(expression{item}.formula());
  }

  detail::formulas formulas_;
};

}  // namespace backtrack::cp
