// What every propagator has in common. docs/pruning.md says what each one prunes, and that may
// not change: the shape of the tree, and so every checkpoint, depends on it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "backtrack/detail/cp/kernel/explanation.hpp"

namespace backtrack::cp::detail {

/// When a propagator runs.
enum class priority {
  cheap,
  costly,   ///< once no cheap one waits
  optional  ///< the same, but in the plain tree only at the root
};

inline constexpr std::uint32_t no_requirement = ~std::uint32_t{0};

struct subscription {
  variable_id id;
  event wakes_on;
};

/// An array for use within one run of a propagator. All propagators share the memory.
template <class T>
  requires std::is_trivially_copyable_v<T>
struct scratch_array {
  std::size_t offset = 0;
  std::size_t size = 0;

  /// Its items are default-initialised.
  std::span<T> in(const store& s) const {
    T* const first = reinterpret_cast<T*>(s.scratch() + offset);
    std::uninitialized_default_construct_n(first, size);
    return {first, size};
  }
};

/// Removes values that no solution of its constraint has. It must fail if all its variables are
/// fixed and break the constraint, and if it defines a variable, fix that once the others are.
/// Threads share it, so all that changes is in the store.
class propagator {
 public:
  virtual ~propagator() = default;

  /// Returns false if the constraint can't hold.
  virtual bool propagate(store& s) const = 0;

  /// Says why the constraint can't hold in these domains, or returns false if it sees no reason.
  /// The search then takes all that its variables have lost.
  virtual bool explain(explanation& /*why*/) const { return false; }

  /// An inequality by which it moves that bound, if there is one. It gives what that rests on.
  virtual std::optional<inequality> inequality_for(explanation& /*why*/, variable_id /*id*/,
                                                   bool /*raises_min*/) const {
    return std::nullopt;
  }

  /// Of its own data, beyond some bytes for each subscription.
  virtual std::size_t table_bytes() const { return 0; }

  /// For one that is required. On one variable, an idempotent one does all that it can at the root.
  void run_once_if_unary(const store& s) {
    runs_once = subscriptions.size() == 1 && is_idempotent && !s.is_wide(subscriptions[0].id);
  }

  std::span<const subscription> wakers() const {
    return std::span{subscriptions}.first(runs_once ? 0 : subscriptions.size());
  }

  /// Ends the building of it.
  void seal() {
    std::ranges::sort(subscriptions, {}, &subscription::id);
    if (std::ranges::adjacent_find(subscriptions, {}, &subscription::id) != subscriptions.end())
      is_idempotent = false;
  }

  std::vector<subscription> subscriptions;
  std::size_t extra_effort =
      0;  ///< of a run, in looks at a domain beyond one for each subscription
  std::uint32_t requirement = no_requirement;  ///< the first that needs it, for pictures
  bool runs_once = false;
  bool is_monotone = true;  ///< what it would remove, it also removes from smaller domains
  priority rank = priority::cheap;
  bool is_idempotent = false;  ///< its own changes needn't wake it, unless it has a variable twice

 protected:
  void subscribe(const store& s, const view& x, event wakes_on) {
    if (!x.is_fixed(s)) subscriptions.push_back({x.id, wakes_on});
  }
  void subscribe(const store& s, const views& all, event wakes_on) {
    for (const view& x : all) subscribe(s, x, wakes_on);
  }

  /// For one that removes single values once other variables are fixed. An interval may not let a
  /// value go until its bounds have moved.
  void subscribe_to_fixing(const store& s, const views& all) {
    for (const view& x : all) subscribe(s, x, s.is_wide(x.id) ? event::bounds : event::fixed);
  }

  template <class T>
    requires std::is_trivially_copyable_v<T>
  scratch_array<T> reserve(store& s, std::size_t size) {
    const std::size_t offset = scratch_bytes_;
    scratch_bytes_ += (size * sizeof(T) + 15) / 16 * 16;
    s.reserve_scratch(scratch_bytes_);
    return {offset, size};
  }

 private:
  std::size_t scratch_bytes_ = 0;
};

using propagator_ptr = std::unique_ptr<propagator>;
using propagators = std::vector<propagator_ptr>;

inline void add_pointers(std::vector<const propagator*>& all,
                         std::span<const propagator_ptr> owned) {
  for (const propagator_ptr& each : owned) all.push_back(each.get());
}

/// A propagator that can also tell whether its constraint holds.
class testable : public propagator {
 public:
  /// Nothing if that is not known yet. It is known once all its variables are fixed.
  virtual std::optional<bool> truth(store& s) const = 0;
};

/// The only variable among some that isn't fixed; 0 if all are, and nothing if several are not.
inline std::optional<variable_id> last_open(const domain_source auto& s,
                                            std::span<const view> all) {
  variable_id open = 0;
  for (const view& x : all) {
    if (x.is_fixed(s) || x.id == open) continue;
    if (open != 0) return std::nullopt;
    open = x.id;
  }
  return open;
}

}  // namespace backtrack::cp::detail
