// What the searches of a model have made of it. Its copies share that until they are changed.
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "backtrack/detail/cp/plain_tree/search_state.hpp"
#include "backtrack/detail/cp/searches/made_once.hpp"
#include "backtrack/detail/cp/solver/clause_model.hpp"
#include "backtrack/detail/platform/threads.hpp"
#include "backtrack/detail/search/overrides.hpp"

namespace backtrack::cp::detail {

/// Its members that take limits may throw `search_halted`.
class model_cache {
 public:
  /// The root of the plain tree without the clues.
  const search_state& base_of(const specification& written, shared_limits& limits) {
    return make(base_, limits, [&](const std::shared_ptr<compiled_model>& made) {
      compile_for_plain_tree(written, *made, limits);
      return search_state{made, {}, limits};
    });
  }

  search_state root_of(const specification& written, shared_limits& limits) {
    return search_state::root_of(written, base_of(written, limits), limits);
  }

  /// Without the clues. If it has to compile, it charges that to `memory`.
  const std::shared_ptr<const clause_model>& clauses_of(const specification& written,
                                                        const shared_limits& limits,
                                                        shared_limits& memory) {
    return make(clauses_, limits, [&](std::shared_ptr<compiled_model>& made) {
      return make_clause_model(written, false, made, limits, memory);
    });
  }

  /// The same for a search that a walker can do without. If that would take more than a small part
  /// of the memory that is left, it throws `search_halted`, and the call goes on.
  const std::shared_ptr<const clause_model>& spare_clauses_of(const specification& written,
                                                              shared_limits& limits) {
    shared_limits memory{{.memory_limit = limits.memory_left() / 8}};
    const std::shared_ptr<const clause_model>& model = clauses_of(written, limits, memory);
    if (!limits.claim_memory(memory.memory_limit() - memory.memory_left())) throw search_halted{};
    return model;
  }

  /// With the clues, and a switch for each requirement. It is not kept.
  std::shared_ptr<const clause_model> switched_clauses_of(const specification& written,
                                                          shared_limits& limits) {
    made_once<std::shared_ptr<const clause_model>> own;
    return make(own, limits, [&](std::shared_ptr<compiled_model>& made) {
      return make_clause_model(written, true, made, limits, limits);
    });
  }

  bool is_empty() { return !base_.is_made() && !clauses_.is_made(); }

  /// To free a large compiled model takes longer than a call that is stopped may. So another thread
  /// does that, and is joined here. What it frees must have no claim on the call's limits.
  void discard(std::shared_ptr<const void> rest, std::size_t bytes) {
    if (bytes < std::size_t{4} << 20) return;
    const std::lock_guard lock{mutex_};
    discarding_ = backtrack::detail::try_to_start_thread(
        [held = std::move(rest)]() mutable { held.reset(); });
  }

  backtrack::detail::overrides* overridden = nullptr;  ///< for the tests

 private:
  template <std::destructible T, std::invocable<std::shared_ptr<compiled_model>&> Compile>
  const T& make(made_once<T>& place, const shared_limits& limits, Compile compile) {
    return place.get(limits, [&]() -> T {
      auto made = std::make_shared<compiled_model>();
      try {
        return compile(made);
      } catch (const search_halted&) {
        const std::size_t bytes = made->bytes;
        if (limits.why() != outcome::memory_limit) discard(std::move(made), bytes);
        throw;
      }
    });
  }

  made_once<search_state> base_;
  made_once<std::shared_ptr<const clause_model>> clauses_;
  std::mutex mutex_;
  std::jthread discarding_;
};

}  // namespace backtrack::cp::detail
