// A variable that MiniZinc makes for one side of a disjunction, as for `product`, is free on the
// other sides. So no bounds follow for it. But its value matters only where one of its *guards* is
// true, and so the search needs only the values that it can have there.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "intervals.hpp"

namespace flatzinc {

class guard_finder {
 public:
  guard_finder(const file& whole, const intervals& known) : file_{whole}, known_{known} {
    for (const output& each : whole.outputs) note_as_seen(each.value);
    note_as_seen(whole.objective);
  }

  /// Nothing unless a solution in which none of them is true is still one with any other value of
  /// the variable, once all that follows from that has changed too.
  std::optional<std::vector<term>> guards_of(std::size_t variable) {
    guards_.clear();
    defined_.clear();
    for (left_ = {{variable, nullptr, true}}; !left_.empty();) {
      const dependent next = left_.back();
      left_.pop_back();
      if (seen_.contains(next.variable) || defined_.size() > 1000) return std::nullopt;
      for (const call* use : known_.uses_of(next.variable)) {
        if (use != next.definition && !follow(next, *use)) return std::nullopt;
      }
    }
    return guards_;
  }

 private:
  /// A variable that may have to change.
  struct dependent {
    std::size_t variable;
    const call* definition;
    bool may_fall;  ///< false for a Boolean above a guard, which can only turn true
  };

  void note_as_seen(const term& some) {
    for (const term& each : file_.items_of(some)) {
      if (each.what == term::kind::variable) seen_.insert(each.index());
    }
  }

  bool has(const term& some, std::size_t variable) const {
    return std::ranges::any_of(file_.items_of(some), [&](const term& each) {
      return each.what == term::kind::variable && each.index() == variable;
    });
  }

  /// One that has a second definition is refused, as that is no use that can be followed.
  bool add(const term& result, const call& definition, bool may_fall) {
    if (result.what != term::kind::variable ||
        std::ranges::count(known_.uses_of(result.index()), &definition) != 1)
      return false;
    const bool is_new = defined_.emplace(result.index(), &definition, may_fall).second;
    if (is_new) left_.push_back({result.index(), &definition, may_fall});
    return true;
  }

  bool follow(const dependent& from, const call& use) {
    const flagged_call said{use};
    if (!file_.variables[from.variable].is_boolean) {
      if (said.how != usage::form::required) return add(said.flag, use, true);
      const term& result = said.given.back();
      const bool is_total = said.name == "int_times" || said.name == "int_plus" ||
                            said.name == "int_abs" || said.name == "int_min" ||
                            said.name == "int_max";
      return is_total && result.what == term::kind::variable &&
             !file_.variables[result.index()].domain && result.index() > from.variable &&
             add(result, use, true);
    }
    const bool needs_all = said.name.ends_with("_and");
    const bool needs_one = said.name.ends_with("_or") ||
                           (said.name == "bool_clause" && !has(said.given[1], from.variable));
    if ((!needs_all && !needs_one) || has(said.flag, from.variable)) return false;
    if (needs_all) return add(said.flag, use, from.may_fall);
    if (from.may_fall) guards_.push_back(variable_at(from.variable));
    return said.flag.what == term::kind::number ? said.flag.value == 1 : add(said.flag, use, false);
  }

  const file& file_;
  const intervals& known_;
  std::set<std::size_t> seen_;  ///< by the user

  // Of one variable.
  std::set<std::tuple<std::size_t, const call*, bool>> defined_;
  std::vector<dependent> left_;
  std::vector<term> guards_;
};

}  // namespace flatzinc
