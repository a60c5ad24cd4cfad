// An automaton whose states are numbered from 0.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <vector>
#include "backtrack/detail/cp/formulas/automaton.hpp"
#include "backtrack/detail/cp/formulas/formula.hpp"

namespace backtrack::cp::detail {

struct numbered_automaton {
  struct transition {
    std::uint32_t from;
    std::uint32_t to;
    integer value;

    std::tuple<std::uint32_t, integer> key() const { return {from, value}; }
  };

  explicit numbered_automaton(const automaton& given) {
    std::vector<int> names = given.accepting;
    names.push_back(given.start);
    for (const automaton::transition& each : given.transitions)
      names.insert(names.end(), {each.from, each.to});
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    const auto number = [&](int name) {
      return static_cast<std::uint32_t>(std::ranges::lower_bound(names, name) - names.begin());
    };

    start = number(given.start);
    accepts.resize(names.size());
    for (const int name : given.accepting) accepts[number(name)] = true;
    for (const auto& [from, value, to] : given.transitions) {
      if (magnitude(value) > largest_moderate)
        refuse("the values of an automaton must lie within 2^60 of zero");
      transitions.push_back({number(from), number(to), value});
      values.include(value);
    }
    std::ranges::sort(transitions, {}, &transition::key);
    if (const auto twice = std::ranges::adjacent_find(transitions, {}, &transition::key);
        twice != transitions.end())
      refuse("an automaton has two transitions from state " + std::to_string(names[twice->from]) +
             " on the value " + std::to_string(twice->value));
  }

  std::size_t states() const { return accepts.size(); }

  /// It gives `dead` where there is no transition, and from there.
  std::uint32_t after(std::uint32_t state, integer value) const {
    const std::tuple wanted{state, value};
    const auto taken = std::ranges::lower_bound(transitions, wanted, {}, &transition::key);
    return taken != transitions.end() && taken->key() == wanted ? taken->to : dead;
  }

  bool accepts_word(std::span<const integer> letters) const {
    std::uint32_t state = start;
    for (const integer value : letters) state = after(state, value);
    return state != dead && accepts[state];
  }

  static constexpr std::uint32_t dead = ~std::uint32_t{0};

  std::uint32_t start = 0;
  std::vector<transition> transitions;  ///< by their keys
  std::vector<bool> accepts;            ///< by state
  hull values;
};

}  // namespace backtrack::cp::detail
