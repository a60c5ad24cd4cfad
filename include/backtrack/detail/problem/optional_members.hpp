// The one list of the optional members, from which the compile errors and `--stats` are made.
#pragma once

#include <array>
#include <initializer_list>
#include "backtrack/detail/problem/members.hpp"

namespace backtrack::detail {

// Each has its name, its signature as an error gives it, and its arguments. `has_` and the name is
// its concept. This is a macro because only a macro can turn a name into a call and into a message.
// clang-format off
#define BACKTRACK_OPTIONAL_MEMBERS(MEMBER) \
  MEMBER(undo, "`void undo(state&, move) const`", state, move) \
  MEMBER(key, "`value key(const state&) const`, whose value has == and boost::hash", state) \
  MEMBER(cost, "`value cost(const state&) const`, whose value has <", state) \
  MEMBER(lower_bound, "`cost lower_bound(const state&) const`", state) \
  MEMBER(lower_bound_from, "`cost lower_bound_from(const state&, move) const`", state, move) \
  MEMBER(upper_bound, "`cost upper_bound(const state&) const`", state) \
  MEMBER(upper_bound_from, "`cost upper_bound_from(const state&, move) const`", state, move) \
  MEMBER(dominance_key, "`value dominance_key(const state&) const`, whose value has == and boost::hash", state) \
  MEMBER(dominates, "`bool dominates(const state&, const state&) const`", state, state) \
  MEMBER(guide, "`value guide(const state&) const`, whose value has <", state) \
  MEMBER(fewest_moves, "`number fewest_moves(const state&) const`", state) \
  MEMBER(reversible_goal, "`state reversible_goal() const`, in a problem with a `key` and without `extend_solutions`", ) \
  MEMBER(restart, "`void restart(std::uint64_t seed)`", 0U) \
  MEMBER(must_be_below, "`void must_be_below(cost)`", value) \
  MEMBER(must_be_above, "`void must_be_above(cost)`", value) \
  MEMBER(move_label, "`std::string move_label(const state&, move) const`", state, move) \
  MEMBER(why_rejected, "`std::string why_rejected(const state&, move) const`", state, move)
// clang-format on

#define BACKTRACK_ENUMERATOR(name, ...) name,
#define BACKTRACK_NAME(name, ...) #name,
#define BACKTRACK_IF_PRESENT(name, ...) | (has_##name<P> ? member_set{member::name} : member_set{})

enum class member { BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_ENUMERATOR) };

inline constexpr std::array member_names{BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_NAME)};

struct member_set {
  unsigned bits = 0;

  /// nvcc writes a set out as its bits where that is a template argument.
  constexpr member_set(unsigned given = 0) : bits{given} {}
  constexpr member_set(std::initializer_list<member> members) {
    for (const member each : members) bits |= 1U << static_cast<unsigned>(each);
  }

  constexpr bool has(member one) const { return (bits & member_set{one}.bits) != 0; }
  constexpr member_set operator|(member_set others) const { return others.bits |= bits, others; }
};

template <problem P>
inline constexpr member_set members_of = member_set {}
BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_IF_PRESENT);

#undef BACKTRACK_ENUMERATOR
#undef BACKTRACK_NAME
#undef BACKTRACK_IF_PRESENT

}  // namespace backtrack::detail
