// Which vector instructions this compiler and this CPU have.
#pragma once

// MinGW's g++ spills wide vectors to a stack that isn't aligned for them. The CMake target makes
// the assembler allow for that, and says so. nvcc doesn't know the builtins.
#if defined(__NVCC__) || \
    (defined(__MINGW32__) && !defined(__clang__) && !defined(BACKTRACK_UNALIGNED_VECTOR_MOVES))
#elif defined(__x86_64__)
#define BACKTRACK_X86_VECTORS
#define BACKTRACK_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")
// Tuned for an Intel CPU, as by -march=native, compilers would compute in 32 bytes what the packer
// reads as 64. Each read would wait for two stores, and the lanes take three times as long.
#ifdef __clang__
#define BACKTRACK_FULL_WIDTH "tune=x86-64"
#else
#define BACKTRACK_FULL_WIDTH "prefer-vector-width=512"
#endif
#define BACKTRACK_AVX512 \
  gnu::target("avx512f,avx512vl,avx512bw,avx512dq,avx2,bmi,bmi2,popcnt," BACKTRACK_FULL_WIDTH)
#define BACKTRACK_AVX512_VBMI2                                                                     \
  gnu::target(                                                                                     \
      "avx512vbmi2,avx512vpopcntdq,avx512bitalg,avx512f,avx512vl,avx512bw,avx512dq,avx2,bmi,bmi2," \
      "popcnt," BACKTRACK_FULL_WIDTH)
#elif defined(__aarch64__)
#define BACKTRACK_NEON_VECTORS
#endif

namespace backtrack::detail {

/// From narrow to wide. The last is that of Ice Lake, Zen 4 and later: it can also compress words
/// of 8 and 16 bits, and count bits.
enum class instruction_set { portable, neon, avx2, avx512, avx512_vbmi2 };

/// The widest that this CPU has. One with AVX-512 has AVX2 too.
inline instruction_set best_instruction_set() {
#if defined(BACKTRACK_X86_VECTORS)
  __builtin_cpu_init();  // a search may run before static constructors have
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("bmi2"))
    return instruction_set::portable;
  const bool wide = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                    __builtin_cpu_supports("avx512dq");
  if (!wide) return instruction_set::avx2;
  const bool is_recent = __builtin_cpu_supports("avx512vbmi2") &&
                         __builtin_cpu_supports("avx512vpopcntdq") &&
                         __builtin_cpu_supports("avx512bitalg");
  return is_recent ? instruction_set::avx512_vbmi2 : instruction_set::avx512;
#elif defined(BACKTRACK_NEON_VECTORS)
  return instruction_set::neon;
#else
  return instruction_set::portable;
#endif
}

}  // namespace backtrack::detail
