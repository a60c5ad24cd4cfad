// Something that the first search makes, and that later ones share.
#pragma once

#include <chrono>
#include <concepts>
#include <memory>
#include <mutex>
#include <thread>
#include "backtrack/detail/cp/kernel/store.hpp"

namespace backtrack::cp::detail {

template <std::destructible T>
class made_once {
 public:
  /// Another search may be making it, under limits of its own. It may throw `search_halted`.
  template <std::invocable Make>
  const T& get(const shared_limits& limits, Make make) {
    std::unique_lock lock{mutex_, std::defer_lock};
    while (!lock.try_lock()) {
      if (limits.halted_for_good()) throw search_halted{};
      std::this_thread::sleep_for(std::chrono::microseconds{100});
    }
    if (!made_) made_ = std::make_unique<const T>(make());
    return *made_;
  }

  bool is_made() {
    const std::lock_guard lock{mutex_};
    return made_ != nullptr;
  }

 private:
  std::mutex mutex_;
  std::unique_ptr<const T> made_;
};

}  // namespace backtrack::cp::detail
