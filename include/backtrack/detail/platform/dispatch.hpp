// Compiles a kernel once for each instruction set, and chooses at run time. Users need no -march.
#pragma once

#include "backtrack/detail/platform/neon_packer.hpp"
#include "backtrack/detail/platform/x86_packers.hpp"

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

/// A program for one machine may name its widest set, and then compiles sooner.
constexpr bool is_compiled([[maybe_unused]] instruction_set set) {
#ifdef BACKTRACK_ONLY_FOR
  return set == instruction_set::avx2 || set == instruction_set::BACKTRACK_ONLY_FOR;
#else
  return true;
#endif
}

template <class Kernel>
concept vector_kernel = requires {
  typename Kernel::problem_type;
  typename Kernel::word;
  typename Kernel::task;
  typename Kernel::result;
};

/// Calls `kernel.run<Packer>(p, job)`. The first two stay parameters, which tells the compiler that
/// no store to the kernel changes the problem, and clang that all of the problem may be read.
template <vector_kernel Kernel, class Sink>
struct dispatcher {
  using P = typename Kernel::problem_type;
  using task = typename Kernel::task;
  using result = typename Kernel::result;

  /// With an instruction set that is not compiled, it gives a result that says nothing.
  static result run([[maybe_unused]] instruction_set set, Kernel& kernel, const P& p,
                    const task& job, Sink& sink) {
    using enum instruction_set;
#if defined(BACKTRACK_X86_VECTORS)
    if constexpr (is_compiled(avx512_vbmi2)) {
      if (set == avx512_vbmi2) return with_vbmi2(&kernel, p, job, sink);
    }
    if constexpr (is_compiled(avx512) && sizeof(typename Kernel::word) > 2) {
      if (set >= avx512) return with_avx512(&kernel, p, job, sink);
    }
    if (set >= avx2) return with_avx2(&kernel, p, job, sink);
#elif defined(BACKTRACK_NEON_VECTORS)
    if (set >= neon) return with<neon_packer>(&kernel, p, job, sink);
#endif
    if constexpr (is_compiled(portable)) return with<portable_packer>(&kernel, p, job, sink);
    return {};
  }

 private:
  template <packer Packer>
  [[BACKTRACK_VECTORISED]] static auto with(Kernel* __restrict kernel, const P& p, const task& job,
                                            Sink& sink) {
    return kernel->template run<Packer>(p, job, sink);
  }

#ifdef BACKTRACK_X86_VECTORS
  [[BACKTRACK_AVX2, BACKTRACK_VECTORISED]] static auto with_avx2(Kernel* __restrict kernel,
                                                                 const P& p, const task& job,
                                                                 Sink& sink) {
    return kernel->template run<avx2_packer>(p, job, sink);
  }

  [[BACKTRACK_AVX512, BACKTRACK_VECTORISED]] static auto with_avx512(Kernel* __restrict kernel,
                                                                     const P& p, const task& job,
                                                                     Sink& sink) {
    return kernel->template run<avx512_packer>(p, job, sink);
  }

  [[BACKTRACK_AVX512_VBMI2, BACKTRACK_VECTORISED]] static auto with_vbmi2(Kernel* __restrict kernel,
                                                                          const P& p,
                                                                          const task& job,
                                                                          Sink& sink) {
    return kernel->template run<avx512_packer>(p, job, sink);
  }
#endif
};

}  // namespace backtrack::detail
