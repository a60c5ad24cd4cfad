// Memory for standard containers that is charged to the memory limit.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <new>
#include "backtrack/detail/search/limits.hpp"

namespace backtrack::detail {

/// Halts the search, and throws `search_halted`, where the limit or the system has no more.
class limited_memory final : public std::pmr::memory_resource {
 public:
  explicit limited_memory(shared_limits& charged) : limits{charged} {}

  shared_limits& limits;

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (!limits.claim_memory(bytes)) limits.run_out_of_memory();
    void* const start = ::operator new(bytes, std::align_val_t{alignment}, std::nothrow);
    if (start != nullptr) return start;
    limits.return_memory(bytes);
    limits.run_out_of_memory();
  }

  void do_deallocate(void* start, std::size_t bytes, std::size_t alignment) override {
    ::operator delete(start, std::align_val_t{alignment});
    limits.return_memory(bytes);
  }

  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace backtrack::detail
