// What the scheduler needs to know of a question's cache.
#pragma once

namespace backtrack::detail {

class shared_cache {
 public:
  virtual ~shared_cache() = default;

  /// Called before other threads start. Until then it needs no locks.
  virtual void use_locks() = 0;

  /// Frees its memory to make room for a stack. Says whether it had any.
  virtual bool release() = 0;
};

}  // namespace backtrack::detail
