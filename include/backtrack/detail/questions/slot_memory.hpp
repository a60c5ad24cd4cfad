// Raw memory for a hash table.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>

namespace backtrack::detail {

/// A large table is read at random, so it asks for huge pages.
class slot_memory {
 public:
  slot_memory() = default;
  slot_memory(std::size_t bytes, std::size_t alignment) {
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    const std::align_val_t boundary{bytes >= huge_page ? huge_page : alignment};
    bytes_ = {::operator new(bytes, boundary), {boundary}};
#ifdef MADV_HUGEPAGE
    if (bytes >= huge_page) ::madvise(bytes_.get(), bytes, MADV_HUGEPAGE);
#endif
  }

  void* get() const { return bytes_.get(); }

 private:
  struct release {
    std::align_val_t boundary;
    void operator()(void* bytes) const { ::operator delete(bytes, boundary); }
  };
  std::unique_ptr<void, release> bytes_{nullptr, {}};
};

}  // namespace backtrack::detail
