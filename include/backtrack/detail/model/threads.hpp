// Starts threads where the system may have none to give.
#pragma once

#include <sys/mman.h>

#include <concepts>
#include <cstddef>
#include <system_error>
#include <thread>
#include <utility>

namespace backtrack::detail {

/// A thread that runs `body`, or one that is not joinable if there is no room for it.
///
/// Under a limit on address space, stacks could take all of it, and the next allocation would fail.
/// So some is held back while the thread is made. It is never touched, and costs no real memory.
template <std::invocable Body>
std::thread try_to_start_thread(Body body) {
  constexpr std::size_t headroom = std::size_t{32} << 20;
  void* const held_back = ::mmap(nullptr, headroom, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (held_back == MAP_FAILED) return {};
  std::thread started;
  try {
    started = std::thread{std::move(body)};
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the caller does without
  }
  ::munmap(held_back, headroom);
  return started;
}

}  // namespace backtrack::detail
