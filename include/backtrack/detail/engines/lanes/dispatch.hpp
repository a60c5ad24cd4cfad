// One copy of the kernel for each instruction set, chosen at run time. Users need no -march.
#pragma once

#include <concepts>
#include <type_traits>

#include "backtrack/detail/engines/lanes/kernel.hpp"
#include "backtrack/detail/engines/lanes/packers.hpp"

// g++ vectorises the kernel's loops only at -O3, and only if it neither splits their paths nor
// turns their copies into calls of memcpy. Without optimisation nothing could be inlined.
#if defined(__clang__) || !defined(__OPTIMIZE__)
#define BACKTRACK_VECTORISED gnu::flatten
#else
#define BACKTRACK_VECTORISED \
  gnu::flatten, gnu::optimize("O3", "no-split-paths", "no-tree-loop-distribute-patterns")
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
    if (set == instruction_set::avx512) return with_avx512();
    if (set == instruction_set::avx2) return with_avx2();
#endif
    return portably();
  }

 private:
  /// The compiler knows that no store to a level changes a local copy of the problem.
  using local_problem =
      std::conditional_t<plain_bytes<P> && std::copy_constructible<P> && sizeof(P) <= 16384,
                         const P, const P&>;

  template <packer Packer>
  [[gnu::always_inline]] lane_count run() const {
    local_problem p = problem;
    return kernel.template run<Packer>(p, top, budget, shared, sink);
  }

  [[BACKTRACK_VECTORISED]] lane_count portably() const { return run<portable_packer>(); }

#ifdef __x86_64__
  [[BACKTRACK_AVX2, BACKTRACK_VECTORISED]] lane_count with_avx2() const {
    return run<avx2_packer>();
  }

  [[BACKTRACK_AVX512, BACKTRACK_VECTORISED]] lane_count with_avx512() const {
    return run<avx512_packer>();
  }
#endif
};

}  // namespace backtrack::detail
