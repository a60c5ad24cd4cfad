// Starts threads where the system may have none to give.
#pragma once

#ifndef _WIN32
#include <sys/mman.h>
#endif

#include <cstddef>
#include <functional>
#include <memory>
#include <system_error>
#include <thread>
#include <utility>

namespace backtrack::detail {

/// A thread that runs `body`, or one that is not joinable if there is no room for it.
inline std::jthread try_to_start_thread(std::function<void()> body) {
#ifndef _WIN32
  // Under a limit on address space, stacks could take all of it, and the next allocation would
  // fail. So some is held back while the thread is made. It is never touched, and costs no real
  // memory.
  constexpr std::size_t headroom = std::size_t{32} << 20;
  void* const held_back = ::mmap(nullptr, headroom, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (held_back == MAP_FAILED) return {};
  const auto unmap = [](void* start) { ::munmap(start, headroom); };
  const std::unique_ptr<void, decltype(unmap)> until_the_end{held_back};
#endif
  try {
    return std::jthread{std::move(body)};
  } catch (const std::system_error&) {
    return {};
  }
}

}  // namespace backtrack::detail
