// The arguments of a constraint, as what `cp` takes.
#pragma once

#include <backtrack/constraints.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>
#include "syntax.hpp"

namespace flatzinc {

namespace cp = backtrack::cp;

/// What stands for a FlatZinc variable in the model.
struct meaning {
  cp::expression number;
  cp::condition truth;  ///< that it is 1
};

/// Each member takes the place of an argument, and throws std::invalid_argument if that is not of
/// its type.
class arguments {
 public:
  arguments(const file& whole, const call& given, const std::vector<meaning>& variables)
      : file_{whole}, given_{given.arguments}, variables_{variables} {}

  std::int64_t constant(std::size_t i) const { return constant_of(given_[i]); }
  cp::expression number(std::size_t i) const { return number_of(given_[i]); }
  cp::condition truth(std::size_t i) const { return truth_of(given_[i]); }

  const integer_set& set(std::size_t i) const {
    expect(given_[i].what == term::kind::set, "a set");
    return file_.sets[given_[i].index()];
  }

  std::vector<std::int64_t> constants(std::size_t i) const {
    return each_of(i, &arguments::constant_of);
  }
  std::vector<cp::expression> numbers(std::size_t i) const {
    return each_of(i, &arguments::number_of);
  }
  std::vector<cp::condition> truths(std::size_t i) const {
    return each_of(i, &arguments::truth_of);
  }

  static void expect(bool is_met, const char* what) {
    if (!is_met)
      throw std::invalid_argument{std::string{"expected "} + what + " among the arguments"};
  }

 private:
  std::int64_t constant_of(const term& t) const {
    expect(t.what == term::kind::number, "a number");
    return t.value;
  }

  cp::expression number_of(const term& t) const {
    return t.what == term::kind::variable ? variables_[t.index()].number
                                          : cp::expression{constant_of(t)};
  }

  cp::condition truth_of(const term& t) const {
    const bool is_variable = t.what == term::kind::variable;
    expect(
        is_variable ? file_.variables[t.index()].is_boolean : constant_of(t) == 0 || t.value == 1,
        "a Boolean");
    return is_variable ? variables_[t.index()].truth : cp::condition{t.value == 1};
  }

  template <std::copyable T>
  std::vector<T> each_of(std::size_t i, T (arguments::*convert)(const term&) const) const {
    expect(given_[i].what == term::kind::array, "an array");
    std::vector<T> all;
    all.reserve(file_.items_of(given_[i]).size());
    for (const term& each : file_.items_of(given_[i])) all.push_back((this->*convert)(each));
    return all;
  }

  const file& file_;
  const terms& given_;
  const std::vector<meaning>& variables_;
};

}  // namespace flatzinc
