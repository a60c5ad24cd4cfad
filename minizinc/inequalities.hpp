// The constraints of FlatZinc that are linear, or can be read so, in one form.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "builtins.hpp"

namespace flatzinc {

/// A constraint without its suffix, and its *flag*: the Boolean that says whether it holds.
struct flagged_call {
  /// It throws `input_error`.
  explicit flagged_call(const call& whole)
      : name{whole.name}, how{usage_of(whole).how}, given{whole.arguments} {
    if (how == usage::form::required) return;
    if (name.ends_with("_reif") || name.ends_with("_imp")) name = name.substr(0, name.rfind('_'));
    flag = given.back();
    given = given.first(given.size() - 1);
  }

  std::string_view name;
  usage::form how;
  std::span<const term> given;
  term flag{.value = 1};
};

/// How a sum compares with 0.
struct inequality {
  enum class relation { at_most, equal, not_equal };

  std::vector<std::pair<std::int64_t, term>> terms;  ///< with their weights
  relation how;
};

inline std::optional<inequality> as_inequality(const file& whole, const flagged_call& said) {
  using enum inequality::relation;
  constexpr term one{.value = 1};
  const std::string_view name = said.name;
  const std::span<const term> a = said.given;
  const inequality::relation how = name.ends_with("_eq") || name == "bool2int" ? equal
                                   : name.ends_with("_ne")                     ? not_equal
                                                                               : at_most;
  if (name.find("_lin_") < name.size()) {
    inequality made{{{-1, a[2]}}, how};
    const std::span<const term> items = whole.items_of(a[1]);
    for (std::size_t i = 0; const term& weight : whole.items_of(a[0])) {
      if (i < items.size()) made.terms.emplace_back(weight.value, items[i++]);
    }
    return made;
  }
  if (how != at_most || name.ends_with("_le") || name.ends_with("_lt"))
    return inequality{{{1, a[0]}, {-1, a[1]}, {name.ends_with("_lt") ? 1 : 0, one}}, how};
  if (name == "int_plus") return inequality{{{1, a[0]}, {1, a[1]}, {-1, a[2]}}, equal};
  if (name == "bool_not" || name == "bool_xor")
    return inequality{{{1, a[0]}, {1, a[1]}, {-1, one}}, equal};
  const bool needs_all = name.ends_with("_and");
  if (!needs_all && !name.ends_with("_or") && name != "bool_clause") return std::nullopt;
  inequality made{{{needs_all ? 0 : 1, one}}, at_most};
  for (std::size_t i = 0; i < a.size(); ++i) {
    const bool is_negated = name == "bool_clause" && i == 1;
    for (const term& each : whole.items_of(a[i])) {
      made.terms.emplace_back(is_negated ? 1 : -1, each);
      made.terms[0].first += needs_all ? 1 : is_negated ? -1 : 0;
    }
  }
  return made;
}

}  // namespace flatzinc
