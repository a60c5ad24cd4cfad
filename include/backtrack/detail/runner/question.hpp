// All that the runner knows of a question and of the workers that answer it.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/engines/piece.hpp"
#include "backtrack/detail/engines/scout.hpp"
#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/model/overrides.hpp"
#include "backtrack/detail/runner/record.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

/// One thread's walker and visitor. Members marked "locked" run under the runner's lock, and only
/// they may touch the question. It shares no cache line with another thread.
class alignas(64) worker {
 public:
  virtual ~worker() = default;

  // These are the walker's.
  virtual void begin(const piece& work) = 0;
  virtual void clear() = 0;
  virtual void locate(position& here) const = 0;
  virtual void narrow(std::size_t depth, std::size_t end) = 0;

  /// Locked. Learns what the others have found, before a stride that starts at `from`.
  virtual void prepare(const path& /*from*/) {}

  virtual stride advance(ration given) = 0;

  /// Locked. Hands the question what was found in the stride that started at `from`.
  virtual void publish(const path& from) = 0;
};

/// What a question needs and allows.
struct traits {
  const char* name = "";
  bool follows_order = false;  ///< its answer depends on the search order
  bool resumable = false;      ///< it takes a checkpoint
  bool has_lanes = false;      ///< it takes engine::simd
};

/// The answer that the workers build. All members but `deliver` and `make_scout` are called locked.
class question {
 public:
  /// Throws std::invalid_argument for options that make no sense, or that `kind` can't honour.
  question(const options& settings, const traits& kind, overrides* given)
      : shared_{settings},
        settings_{settings},
        kind_{kind},
        overrides_{given != nullptr ? *given : no_overrides_} {
    if (const char* const fault = objection()) refuse(fault);
  }
  virtual ~question() = default;

  controls& shared() { return shared_; }
  const options& settings() const { return settings_; }
  overrides& overridden() const { return overrides_; }
  const char* name() const { return kind_.name; }
  bool keeps_order() const { return kind_.follows_order && settings_.ordered; }

  /// A worker for another thread.
  virtual std::unique_ptr<worker> hire() = 0;

  /// With `as_walked` it leaves out what the question prunes, and is null if that can't be told.
  virtual std::unique_ptr<scout> make_scout(bool as_walked) = 0;

  /// Adds whatever else, apart from the tree, a checkpoint must have in common with this search.
  virtual void identify(fingerprint_hash&) const {}

  /// Called before other threads start.
  virtual void share_among(std::size_t /*threads*/) {}

  /// Whether work that starts at `from` can still change the answer. Nothing later can if not.
  virtual bool wants(const path& /*from*/) const { return true; }

  /// Whether a worker may produce more for `deliver`. One is at the front if no work precedes it.
  virtual bool has_room(bool /*at_front*/) const { return true; }

  /// Sets aside what is ready for the user, given where the first open piece starts, if any. Says
  /// whether there is something; `deliver` then passes it on, on the calling thread.
  virtual bool collect(const path* /*front*/) { return false; }
  virtual void deliver() {}

  /// Frees tables to make room for a stack. Says whether there were any.
  virtual bool shed() { return false; }

  /// Whether the depth limit has hidden a node that could change the answer.
  virtual bool hidden_by_depth() const { return shared_.left_out(); }

  virtual findings save() const = 0;

  /// `save().best`, without the cost of the rest.
  virtual std::optional<path> best_path() const { return std::nullopt; }

  /// Merges in what was found in another part of the tree.
  virtual void absorb(const findings&) {}

 private:
  const char* objection() const {
    if (settings_.threads < 0) return "takes no negative number of threads";
    if (settings_.time_limit && std::isnan(settings_.time_limit->count())) {
      return "takes no time_limit that is not a number";
    }
    if (settings_.shard.index >= settings_.shard.of) return "needs shard.index below shard.of";
    if (settings_.engine == engine::simd && !kind_.has_lanes) {
      return "can't use engine::simd, which is for count and sum on a trivially copyable state of "
             "at most 64 bytes, with bits or bit_indices as candidates";
    }
    if (settings_.checkpoint.file.empty()) return nullptr;
    if (!kind_.resumable) {
      return "can't take a checkpoint; count, sum, first, minimize and maximize can";
    }
    return settings_.checkpoint.every >= seconds{0} ? nullptr
                                                    : "needs checkpoint.every of 0 or more";
  }

  [[noreturn, gnu::cold]] void refuse(const char* fault) const {
    std::string message = "backtrack: ";
    throw std::invalid_argument{message.append(kind_.name).append(" ").append(fault)};
  }

  controls shared_;
  const options& settings_;
  traits kind_;
  overrides no_overrides_;
  overrides& overrides_;
};

}  // namespace backtrack::detail
