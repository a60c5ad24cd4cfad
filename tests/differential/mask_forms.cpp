// The forms that suit the lanes.
#include <bit>
#include <cmath>
#include <optional>
#include <stdexcept>

#include "walks.hpp"

namespace differential {
namespace {

/// A struct of integers, and costs that a float can't tell apart, with floats as their bounds.
struct masks : walks<true> {
  static constexpr int offset = 1 << 24;

  auto candidates(place at) const { return backtrack::bits((1U << width(at)) - 1); }
  bool feasible(place at, unsigned bit) const { return walks::feasible(at, std::countr_zero(bit)); }
  bool apply(place& at, unsigned bit) const { return walks::apply(at, std::countr_zero(bit)); }

  double fewest_moves(place at) const { return vertex_of(at).fewest_moves - 0.5; }

  static int to_cost(int cost) { return offset + cost; }
  static int from_cost(int cost) { return cost - offset; }
  int cost(place at) const { return to_cost(walks::cost(at)); }
  float lower_bound(place at) const {
    return static_cast<float>(to_cost(vertex_of(at).below.lowest) & ~1);
  }
  float upper_bound(place at) const {
    return static_cast<float>((to_cost(vertex_of(at).below.highest) + 1) & ~1);
  }
  int lower_bound_from(place at, unsigned bit) const {
    return to_cost(edge_of(at, std::countr_zero(bit)).onward.lowest);
  }
  int upper_bound_from(place at, unsigned bit) const {
    return to_cost(edge_of(at, std::countr_zero(bit)).onward.highest);
  }
};

/// A key, indices in a wide mask, and a state with a field of class type and a pointer to the
/// problem.
struct keyed_indices : walks<false> {
  struct state {
    const keyed_indices* owner = nullptr;
    std::uint16_t depth = 0;
    std::optional<place> at;
  };

  state root() const { return {this, 0, walks::root()}; }
  auto candidates(const state& s) const {
    const std::uint64_t all = 0x8080'8080'8080'8080;
    const int moves = width(place_of(s));
    return backtrack::bit_indices(moves == 0 ? 0 : all >> (64 - 8 * moves));
  }
  bool feasible(const state& s, int index) const { return walks::feasible(place_of(s), index / 8); }
  bool apply(state& s, int index) const {
    ++s.depth;
    return walks::apply(*s.at, index / 8);
  }
  bool is_solution(const state& s) const { return walks::is_solution(place_of(s)); }
  std::uint32_t key(const state& s) const { return place_of(s).vertex; }

  place place_of(const state& s) const {
    if (s.owner != this) throw std::logic_error{"the problem was copied"};
    return *s.at;
  }

  /// A beam with a guide, and no bound.
  static constexpr int direction = -1;
  double guide(const state& s) const { return cost(s); }
  std::uint32_t dominance_key(const state& s) const { return key(s); }
  static bool dominates(const state& /*a*/, const state& /*b*/) { return true; }

  static int from_cost(double cost) { return static_cast<int>(cost * 8); }
  static double to_cost(int cost) { return cost / 8.0; }
  double cost(const state& s) const { return to_cost(walks::cost(place_of(s))); }
};

}  // namespace

std::vector<form> mask_forms() {
  return {form_of<masks>("masks"), form_of<keyed_indices>("keyed indices")};
}

}  // namespace differential
