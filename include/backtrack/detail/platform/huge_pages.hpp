// Memory for a table that is read at random, where huge pages save misses of the TLB.
#pragma once

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <cstddef>
#include <memory>
#include <new>

namespace backtrack::detail {

struct aligned_delete {
  std::align_val_t alignment;
  void operator()(void* bytes) const { ::operator delete(bytes, alignment); }
};

using table_memory = std::unique_ptr<void, aligned_delete>;

inline table_memory allocate_table(std::size_t bytes, std::size_t least_alignment) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::align_val_t alignment{bytes >= huge_page ? huge_page : least_alignment};
  table_memory memory{::operator new(bytes, alignment), {alignment}};
#ifdef MADV_HUGEPAGE
  if (bytes >= huge_page) ::madvise(memory.get(), bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

}  // namespace backtrack::detail
