// Keeps the floating-point results of the lanes the same as the walker's.
//
// Where a CPU can, compilers fuse a * b + c into one instruction, which rounds once and not twice.
// The lanes must fuse just where the walker does:
//
// - If the program is built for a CPU without fusing, the walker never does. dispatch.hpp tells g++
//   not to in the lanes either. clang can't be told, so it may not use AVX-512, which brings
//   fusing.
// - If the walker may fuse, nobody can say where. The lanes' result then counts only if no
//   operation in them has rounded at all.
#pragma once

#include <cfenv>
#include <concepts>
#include <type_traits>

#include "backtrack/detail/platform/instruction_set.hpp"

namespace backtrack::detail {

#if defined(__x86_64__) && !defined(__FMA__) && !defined(__FMA4__) && !defined(__AVX512F__) && \
    !defined(__FAST_MATH__)
#define BACKTRACK_WALKER_NEVER_FUSES
#endif

#if defined(BACKTRACK_WALKER_NEVER_FUSES) && defined(BACKTRACK_X86_VECTORS) && defined(__clang__)

/// False under -ffp-contract=off. It is a template so that it is compiled as the problem is.
template <class P>
  requires std::is_class_v<P>
[[BACKTRACK_AVX512, gnu::noinline]] bool avx512_fuses() {
  const volatile double tenth = 0.1;
  return tenth * 10 - 1 != 0;
}

#endif

/// The widest instruction set of this CPU in which the problem's functions round as usual.
template <class P>
  requires std::is_class_v<P>
instruction_set widest_instruction_set_for() {
  const instruction_set best = best_instruction_set();
#if defined(BACKTRACK_WALKER_NEVER_FUSES) && defined(BACKTRACK_X86_VECTORS) && defined(__clang__)
  if (best >= instruction_set::avx512 && avx512_fuses<P>()) return instruction_set::avx2;
#endif
  return best;
}

/// Calls `run_lanes`, and says whether the walker would surely have computed the same.
template <std::invocable RunLanes>
bool rounds_like_the_walker(RunLanes run_lanes) {
#ifdef BACKTRACK_WALKER_NEVER_FUSES
  run_lanes();
  return true;
#else
  std::fexcept_t before{};
  std::fegetexceptflag(&before, FE_INEXACT);
  std::feclearexcept(FE_INEXACT);
  run_lanes();
  const bool exact = std::fetestexcept(FE_INEXACT) == 0;
  std::fesetexceptflag(&before, FE_INEXACT);
  return exact;
#endif
}

}  // namespace backtrack::detail
