// Seeded random trees, in each of the forms that a problem can take.
#pragma once

#include <backtrack/backtrack.hpp>
#include <cstddef>
#include <cstdint>
#include <list>
#include <range/v3/view/filter.hpp>
#include <utility>
#include <vector>

namespace testing {

constexpr std::uint32_t mix(std::uint32_t a, std::uint32_t b) {
  std::uint32_t x = a * 0x9e3779b1U + b * 0x85ebca6bU + 1;
  x = (x ^ x >> 15) * 0x2c1b3c6dU;
  return x ^ x >> 13;
}

/// All that a node does follows from its id. With few `ids`, subtrees repeat.
struct shape {
  std::uint32_t seed = 0;
  std::uint32_t height = 8;
  std::uint32_t ids = 0xffffffff;  ///< a mask

  std::uint32_t root() const { return mix(seed, 0) & ids; }
  std::uint32_t child(std::uint32_t id, std::uint32_t move) const {
    return mix(id + seed, move + 5) & ids;
  }
  std::uint32_t width(std::uint32_t id, std::uint32_t depth) const {
    return depth >= height ? 0 : (mix(id, 1) & 7) + (depth < 2 ? 3 : 0);
  }
  static bool feasible(std::uint32_t id, std::uint32_t move) {
    return (mix(id, move + 100) & 7) != 0;
  }
  static bool survives(std::uint32_t id) { return (mix(id, 2) & 15) != 0; }
  bool is_solution(std::uint32_t id, std::uint32_t depth) const {
    return depth > height / 2 && (mix(id, 3) & 7) == 0;
  }
};

struct small_state {
  std::uint32_t id, depth;
  bool operator==(const small_state&) const = default;
};

/// A small copied state, with an interval as candidates. The cost grows with the depth.
template <bool Extend = false>
struct plain_tree {
  shape form;

  static constexpr bool extend_solutions = Extend;

  small_state root() const { return {form.root(), 0}; }
  auto candidates(const small_state& s) const {
    return ranges::views::iota(0U, form.width(s.id, s.depth));
  }
  static bool feasible(const small_state& s, std::uint32_t move) {
    return shape::feasible(s.id, move);
  }
  bool apply(small_state& s, std::uint32_t move) const {
    s = {form.child(s.id, move), s.depth + 1};
    return shape::survives(s.id);
  }
  bool is_solution(const small_state& s) const { return form.is_solution(s.id, s.depth); }
  static int cost(const small_state& s) {
    return static_cast<int>(s.depth + mix(s.id, 4) % 16) - 12;
  }
};

/// Equal states have equal subtrees, and there are few states.
template <bool Extend = false>
struct keyed_tree : plain_tree<Extend> {
  static std::pair<std::uint32_t, std::uint32_t> key(const small_state& s) {
    return {s.id, s.depth};
  }
};

/// One state changed in place, with a range that points into it and doesn't know its size.
struct undone_tree {
  shape form;

  struct state {
    std::list<std::uint32_t> ids;
    bool operator==(const state&) const = default;
    std::uint32_t depth() const { return static_cast<std::uint32_t>(ids.size() - 1); }
  };

  state root() const { return {{form.root()}}; }
  auto candidates(const state& s) const {
    return ranges::views::iota(0U, form.width(s.ids.back(), s.depth())) |
           ranges::views::filter(
               [&s](std::uint32_t move) { return mix(s.ids.back(), move) % 11 != 0; });
  }
  static bool feasible(const state& s, std::uint32_t move) {
    return shape::feasible(s.ids.back(), move);
  }
  bool apply(state& s, std::uint32_t move) const {
    s.ids.push_back(form.child(s.ids.back(), move));
    return shape::survives(s.ids.back());
  }
  static void undo(state& s, std::uint32_t /*move*/) { s.ids.pop_back(); }
  bool is_solution(const state& s) const { return form.is_solution(s.ids.back(), s.depth()); }
  static int cost(const state& s) { return static_cast<int>(mix(s.ids.back(), 4) % 64); }
};

/// Suits the lanes. Its moves are spread over all the bits of `Mask`.
template <std::unsigned_integral Field, backtrack::detail::unsigned_word Mask, bool Indices,
          bool Extend = false>
struct mask_tree {
  shape form;

  static constexpr bool extend_solutions = Extend;
  static constexpr int stride = sizeof(Mask);

  struct state {
    Field id, depth, trail;
    bool operator==(const state&) const = default;
  };

  state root() const { return {Field(form.root()), 0, 0}; }
  auto candidates(const state& s) const {
    Mask moves = 0;
    const std::uint32_t chosen =
        s.depth < form.height ? mix(id_of(s), 1) | (s.depth < 2 ? 0x93U : 0) : 0;
    for (int i = 0; i < 8; ++i) moves |= Mask(Mask(chosen >> i & 1) << (i * stride + stride - 1));
    return std::conditional_t<Indices, backtrack::bit_indices<Mask>, backtrack::bits<Mask>>(moves);
  }
  using move = std::conditional_t<Indices, int, Mask>;
  static bool feasible(const state& s, move m) { return shape::feasible(id_of(s), number_of(m)); }
  bool apply(state& s, move m) const {
    s = {Field(form.child(id_of(s), number_of(m))), Field(s.depth + 1U),
         Field(s.trail * 31U + s.id)};
    return shape::survives(id_of(s));
  }
  bool is_solution(const state& s) const {
    return form.is_solution(id_of(s), std::uint32_t(s.depth));
  }

 private:
  static std::uint32_t id_of(const state& s) { return std::uint32_t(s.id); }
  static std::uint32_t number_of(move m) { return static_cast<std::uint32_t>(m % 251); }
};

/// A full tree whose leaves are its solutions.
struct full_tree {
  int width;
  int height;

  struct state {
    int depth;
    std::uint64_t number;  ///< within its depth
    bool operator==(const state&) const = default;
  };

  static state root() { return {}; }
  auto candidates(const state& /*s*/) const { return ranges::views::iota(0, width); }
  static bool feasible(const state& /*s*/, int /*move*/) { return true; }
  void apply(state& s, int move) const {
    s = {s.depth + 1,
         s.number * static_cast<std::uint64_t>(width) + static_cast<std::uint64_t>(move)};
  }
  bool is_solution(const state& s) const { return s.depth == height; }
  static std::uint64_t cost(const state& s) { return s.number; }
};

struct keyed_full_tree : full_tree {
  static int key(const state& s) { return s.depth; }
};

}  // namespace testing
