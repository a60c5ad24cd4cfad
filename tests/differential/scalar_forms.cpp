// The forms that only the walker takes.
#include <cstddef>
#include <range/v3/view/filter.hpp>
#include <string>

#include "walks.hpp"

namespace differential {
namespace {

/// Unsigned costs, with bounds that may be negative.
struct keyed_and_bounded : walks<true> {
  static std::uint32_t key(place at) { return at.vertex; }

  int fewest_moves(place at) const { return vertex_of(at).fewest_moves; }

  /// Any state of a vertex is as good as another. This says so of only some pairs.
  static constexpr int direction = 1;
  static std::uint32_t dominance_key(place at) { return at.vertex / 2; }
  static bool dominates(place a, place b) {
    return a.vertex == b.vertex && a.walk % 5 <= b.walk % 5 && a.walk % 3 >= b.walk % 3;
  }

  static void restart(std::uint64_t /*seed*/) {}
  static void must_be_above(std::size_t /*cost*/) {}

  static int from_cost(std::size_t cost) { return static_cast<int>(cost); }
  static std::size_t to_cost(int cost) { return static_cast<std::size_t>(cost); }
  std::size_t cost(place at) const { return to_cost(walks::cost(at)); }
  int lower_bound(place at) const { return vertex_of(at).below.lowest; }
  int upper_bound(place at) const { return vertex_of(at).below.highest; }
  int lower_bound_from(place at, int move) const { return edge_of(at, move).onward.lowest; }
};

/// A state on the heap with `undo`, a range of unknown size that points into it, a key that
/// allocates, and a cost that has only `<`.
struct undone : walks<false> {
  using state = std::vector<place>;

  struct price {
    int cents;
    bool operator<(const price& other) const { return cents < other.cents; }
  };

  static state root() { return {walks::root()}; }
  auto candidates(const state& s) const {
    return ranges::views::iota(0, 100) |
           ranges::views::filter([this, &s](int move) { return move < width(s.back()); });
  }
  bool feasible(const state& s, int move) const { return walks::feasible(s.back(), move); }
  bool apply(state& s, int move) const {
    return walks::apply(s.emplace_back(place{s.back()}), move);
  }
  static void undo(state& s, int /*move*/) { s.pop_back(); }
  bool is_solution(const state& s) const { return walks::is_solution(s.back()); }
  static std::string key(const state& s) {
    return "the vertex numbered " + std::to_string(s.back().vertex);
  }

  static place place_of(const state& s) { return s.back(); }
  static constexpr int direction = -1;
  static std::uint32_t guide(const state& s) { return s.back().walk % 4; }

  static void restart(std::uint64_t /*seed*/) {}

  static int from_cost(price cost) { return cost.cents; }
  static price to_cost(int cost) { return {cost}; }
  price cost(const state& s) const { return {walks::cost(s.back())}; }
  price lower_bound(const state& s) const { return {vertex_of(s.back()).below.lowest}; }
  price lower_bound_from(const state& s, int move) const {
    return {edge_of(s.back(), move).onward.lowest};
  }
  price upper_bound_from(const state& s, int move) const {
    return {edge_of(s.back(), move).onward.highest};
  }
};

}  // namespace

std::vector<form> scalar_forms() {
  return {form_of<walks<false>>("plain"), form_of<keyed_and_bounded>("keyed and bounded"),
          form_of<undone>("undone")};
}

}  // namespace differential
