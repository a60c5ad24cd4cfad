// What a FlatZinc file says. Its names point into the text of the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace flatzinc {

/// A mistake in a file, or something in it that is not supported.
struct input_error : std::runtime_error {
  input_error(std::size_t line, const std::string& cause)
      : std::runtime_error{"line " + std::to_string(line) + ": " + cause} {}
};

inline constexpr std::int64_t largest_value = std::int64_t{1} << 60;

struct range {
  std::int64_t first;
  std::int64_t last;
};

/// In order, with gaps between them.
using integer_set = std::vector<range>;

/// A value. Unless it is a number, it is an index into one of the lists of a `file`.
struct term {
  enum class kind { number, variable, set, array, call, other };

  kind what = kind::number;
  std::int64_t value = 0;  ///< true is 1, and false is 0

  bool operator==(const term&) const = default;
  std::size_t index() const { return static_cast<std::size_t>(value); }
};

using terms = std::vector<term>;

/// A constraint, or an annotation.
struct call {
  std::string_view name;
  terms arguments;
  std::size_t line;
  bool is_domain_consistent = false;  ///< it is annotated `:: domain`
};

struct variable {
  std::optional<integer_set> domain;  ///< none for a `var int`
  bool is_boolean;
  std::size_t line;
  std::string_view name{};
  bool is_introduced = false;  ///< by MiniZinc

  /// Whether its domain gives it bounds that a model can have.
  bool is_bounded() const {
    return domain && (domain->empty() || (domain->front().first >= -largest_value &&
                                          domain->back().last <= largest_value));
  }
};

struct output {
  std::string_view name;
  term value;
  bool is_boolean;
  std::vector<range> dimensions;  ///< if it is an array
};

enum class goal { satisfy, minimize, maximize };

struct file {
  std::vector<variable> variables;
  std::deque<call> constraints;
  std::vector<output> outputs;
  goal wanted = goal::satisfy;
  term objective;
  terms search;  ///< the annotations of the solve item
  std::size_t solve_line = 0;

  std::deque<integer_set> sets;
  std::deque<terms> arrays;
  std::deque<call> calls;

  /// Of an annotation; of anything else, nothing.
  std::string_view name_of(const term& t) const {
    return t.what == term::kind::call ? calls[t.index()].name : "";
  }

  /// The items of an array; of anything else, itself.
  std::span<const term> items_of(const term& t) const {
    return t.what == term::kind::array ? std::span{arrays[t.index()]} : std::span{&t, 1};
  }
};

}  // namespace flatzinc
