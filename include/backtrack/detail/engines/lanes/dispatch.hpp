// One copy of the kernel for each instruction set, chosen at run time. Users need no -march.
#pragma once

#include <concepts>

#include "backtrack/detail/engines/lanes/kernel.hpp"
#include "backtrack/detail/engines/lanes/packers.hpp"

// g++ vectorises the kernel's loops only at -O3, and only if it neither splits their paths nor
// turns their copies into calls of memcpy. Without optimisation nothing could be inlined.
// rounding.hpp has the reason for fp-contract.
#if defined(__clang__) || !defined(__OPTIMIZE__)
#define BACKTRACK_VECTORISED gnu::noinline, gnu::flatten
#else
#define BACKTRACK_VECTORISED   \
  gnu::noinline, gnu::flatten, \
      gnu::optimize("O3", "no-split-paths", "no-tree-loop-distribute-patterns", "fp-contract=off")
#endif

namespace backtrack::detail {

/// One call of the lanes.
template <suits_lanes P, solution_sink<state_t<P>> Sink>
struct lane_call {
  lane_kernel<P>& kernel;
  const P& problem;
  const state_t<P>& top;
  lane_budget budget;
  const controls& shared;
  Sink& sink;

  lane_count operator()([[maybe_unused]] instruction_set set) const {
#ifdef __x86_64__
    if (set == instruction_set::avx512) return with_avx512(&kernel, problem);
    if (set == instruction_set::avx2) return with_avx2(&kernel, problem);
#endif
    return portably(&kernel, problem);
  }

 private:
  /// As parameters, these tell the compiler that no store to a level changes the problem, and clang
  /// that all of the problem may be read.
  using unaliased = lane_kernel<P>* __restrict;

  [[BACKTRACK_VECTORISED]] lane_count portably(unaliased levels, const P& p) const {
    return levels->template run<portable_packer>(p, top, budget, shared, sink);
  }

#ifdef __x86_64__
  [[BACKTRACK_AVX2, BACKTRACK_VECTORISED]] lane_count with_avx2(unaliased levels,
                                                                const P& p) const {
    return levels->template run<avx2_packer>(p, top, budget, shared, sink);
  }

  [[BACKTRACK_AVX512, BACKTRACK_VECTORISED]] lane_count with_avx512(unaliased levels,
                                                                    const P& p) const {
    return levels->template run<avx512_packer>(p, top, budget, shared, sink);
  }
#endif
};

}  // namespace backtrack::detail
