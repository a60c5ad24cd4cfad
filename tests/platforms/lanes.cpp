// The lanes use this platform's vector instructions, for each width of word, and agree with the
// recursion. This program is header-only.
#include <iostream>

#include "queens/symmetric.hpp"
#include "support/recursion.hpp"
#include "support/trees.hpp"

namespace {

namespace detail = backtrack::detail;

template <backtrack::problem P>
bool agrees(const P& plain) {
  detail::overrides seen{.force_lanes = true};
  const detail::overridden<P> p{plain, &seen};
  const testing::recursion expected{plain};
  const bool counted = backtrack::count(p).value == expected.solutions.size();
  std::vector<backtrack::state_t<P>> listed;
  backtrack::for_each(p, [&](const auto& s) { listed.push_back(s); });
  const bool right = counted && listed == expected.solutions;
  std::cout << seen.nodes_in_lanes << " nodes in the lanes: " << (right ? "right" : "wrong")
            << '\n';
  return right && seen.nodes_in_lanes > 0;
}

/// Whether 0.1 * 10 is rounded before the subtraction decides some of its solutions.
struct tenths : testing::mask_tree<std::uint32_t, std::uint32_t, false> {
  double tenth = 0.1;
  bool is_solution(const state& s) const { return s.depth == 8 && s.id % 16 * tenth - 1 <= 0; }
};

}  // namespace

int main() {
  using testing::mask_tree;
#ifdef __aarch64__
  if (detail::best_instruction_set() != detail::instruction_set::neon) return 1;
#endif
  const tenths rounding{{{3, 8}}};
  const auto rounded = backtrack::count(rounding, {.engine = backtrack::engine::simd});
  const bool right = agrees(mask_tree<std::uint8_t, std::uint8_t, false>{{3, 9}}) &&
                     agrees(mask_tree<std::uint16_t, std::uint16_t, true>{{3, 9}}) &&
                     agrees(mask_tree<std::uint32_t, std::uint32_t, false>{{3, 9}}) &&
                     agrees(mask_tree<std::uint64_t, std::uint64_t, false>{{3, 9}}) &&
                     rounded.value == testing::recursion{rounding}.solutions.size();
  const backtrack::options in_lanes{.engine = backtrack::engine::simd};
  const queens::symmetric<std::uint16_t> narrow{12};
  const auto weight = [narrow](const auto& board) { return narrow.weight(board); };
  const bool has_queens = backtrack::count(queens::masks{12}, in_lanes).value == 14'200 &&
                          backtrack::sum(narrow, weight, in_lanes).value == 14'200;
  return right && has_queens ? 0 : 1;
}
