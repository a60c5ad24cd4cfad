// What a propagator works with to say why it has removed a value, or has failed. Both come to the
// same: the search supposes that the value is taken after all, and asks why the constraint then
// can't hold.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>
#include "backtrack/detail/cp/kernel/fact.hpp"
#include "backtrack/detail/cp/kernel/view.hpp"

namespace backtrack::cp::detail {

/// The domains at an earlier time.
class past_domains {
 public:
  past_domains(const store& now, const history& log, std::uint32_t time)
      : store_{now}, history_{log}, time_{time} {}

  BACKTRACK_INLINE const domain& operator[](variable_id id) const {
    const domain& now = store_[id];
    if (now.saved_at < time_) return now;
    return history_
        .changes[history_.earliest(now.saved_at,
                                   [this](std::uint32_t time) { return time >= time_; })]
        .before;
  }

  word values(variable_id id, integer from) const {
    const domain& d = (*this)[id];
    word all = store_.values_in(d, from);
    if (d.is_small() || store_.is_wide(id)) return all;
    for (std::uint32_t time = store_[id].saved_at; time >= time_;
         time = history_.changes[time].before.saved_at) {
      const holes& made = history_.all_holes[history_.changes[time].hole];
      if (made.bits != 0) all |= shifted(made.bits, made.from - from);
    }
    return all;
  }

  BACKTRACK_INLINE bool contains(variable_id id, integer value) const {
    const domain& d = (*this)[id];
    return !fact{relation::not_equal, id, value}.follows_from(d) &&
           (d.is_small() || !store_.is_hole(id, value) || (values(id, value) & 1) != 0);
  }

 private:
  const store& store_;
  const history& history_;
  std::uint32_t time_;
};

/// The domains before the first guess.
class root_domains {
 public:
  root_domains(const store& now, const history& log) : store_{now}, log_{log} {}

  const domain& operator[](variable_id id) const { return log_.root[id]; }
  word values(variable_id id, integer from) const {
    const domain& d = log_.root[id];
    return d.is_small() || store_.is_wide(id)
               ? store_.values_in(d, from)
               : past_domains{store_, log_, log_.root_time}.values(id, from);
  }
  bool contains(variable_id id, integer value) const {
    const domain& d = log_.root[id];
    return !fact{relation::not_equal, id, value}.follows_from(d) &&
           (d.is_small() || !store_.is_hole(id, value) || (values(id, value) & 1) != 0);
  }

 private:
  const store& store_;
  const history& log_;
};

/// The domains at an earlier time, with perhaps one more fact *supposed*. The members `because_...`
/// take what is true of those, and note the facts that it needs besides the supposed one.
class explanation {
 public:
  explanation(const store& now, const history& log, std::uint32_t time,
              std::optional<fact> supposed, std::vector<fact>& facts)
      : root{now, log},
        store_{now},
        past_{now, log, time},
        supposed_{supposed.value_or(fact{relation::equal, 0, 0})},
        facts_{facts} {
    narrow();
  }

  const root_domains root;

  BACKTRACK_INLINE const domain& operator[](variable_id id) const {
    return id == supposed_.id ? narrowed_ : past_[id];
  }

  BACKTRACK_INLINE bool contains(variable_id id, integer value) const {
    return (id != supposed_.id || supposed_.allows(value)) && past_.contains(id, value);
  }

  word values(variable_id id, integer from) const {
    if (id != supposed_.id) return past_.values(id, from);
    return narrowed_.is_small() ? store_.values_in(narrowed_, from)
                                : past_.values(id, from) & allowed(from);
  }

  bool is_interval(variable_id id) const { return !(*this)[id].is_small() && store_.is_wide(id); }

  /// Whether the supposed fact is about it. What follows from that fact costs nothing.
  bool is_supposed(const view& x) const { return x.id == supposed_.id && x.id != 0; }

  /// For the scratch arrays. An explanation that allocates much asks it first if it `has_room_for`
  /// that, and otherwise gives no reason.
  const store& workspace() const { return store_; }

  BACKTRACK_INLINE void because(const fact& reason) {
    if (reason.follows_from(root[reason.id])) return;
    if (reason.id == supposed_.id) return add_about_supposed(reason);
    facts_.push_back(reason);
  }

  BACKTRACK_INLINE void because_at_least(const view& x, int128 least) {
    if (least > x.min(root)) because(!x.at_most(least - 1));
  }
  BACKTRACK_INLINE void because_at_most(const view& x, int128 most) { because_at_least(-x, -most); }

  void because_not(const view& x, integer value) {
    if (value >= x.min(root) && value <= x.max(root))
      because({relation::not_equal, x.id, x.negated ? x.offset - value : value - x.offset});
  }

  void because_bounds(const view& x) {
    const domain& d = (*this)[x.id];
    if (d.is_fixed()) return because({relation::equal, x.id, d.min});
    because_at_least(x, x.min(*this));
    because_at_most(x, x.max(*this));
  }

  /// All that it has lost.
  void because_domain(const view& x) {
    because_bounds(x);
    const domain d = (*this)[x.id];
    if (d.is_fixed() || is_interval(x.id)) return;
    for (integer from = d.min;; from += 64) {
      const word within = bits_up_to(std::min<integer>(d.max - from, 63));
      for (word lost = root.values(x.id, from) & ~values(x.id, from) & within; lost != 0;
           lost &= lost - 1)
        because({relation::not_equal, x.id, from + lowest_bit(lost)});
      if (d.max - from < 64) return;
    }
  }

  /// `low` is at least `gap` below `high`, as their bounds show.
  void because_apart(const view& low, const view& high, integer gap = 1) {
    const bool keeps_high = is_supposed(high) || (!is_supposed(low) && high.is_fixed(root));
    const int128 border = keeps_high ? int128{high.min(*this)} - gap : low.max(*this);
    because_at_most(low, border);
    because_at_least(high, border + gap);
  }

 private:
  /// The values that the supposed fact leaves.
  word allowed(integer from) const {
    using enum relation;
    const integer place = clamped(int128{supposed_.value} - from);
    const word own = shifted(1, place);
    if (supposed_.what == equal || supposed_.what == not_equal)
      return supposed_.what == equal ? own : ~own;
    const word up_to = place < 0 ? 0 : bits_up_to(std::min<integer>(place, 63));
    return supposed_.what == at_most ? up_to : ~up_to;
  }

  void narrow() {
    using enum relation;
    const auto [what, id, value] = supposed_;
    domain& d = narrowed_ = past_[id];
    if (d.is_small()) {
      const word bits = d.bits & allowed(d.min);
      d = {d.min + lowest_bit(bits), d.min + highest_bit(bits), bits >> lowest_bit(bits), id};
      return;
    }
    if (what == equal || what == at_most) d.max = value;
    if (what == equal || what == above) d.min = value + (what == above ? 1 : 0);
    while (!contains(id, d.min)) ++d.min;
    while (!contains(id, d.max)) --d.max;
    d.bits = int128{d.max} - d.min < 64 ? past_.values(id, d.min) & allowed(d.min) : 0;
  }

  /// A bound may also rest on values that had gone before.
  void add_about_supposed(const fact& reason) {
    using enum relation;
    if (supposed_.implies(reason)) return;
    if (reason.holds(past_)) return facts_.push_back(reason);
    const auto [what, id, value] = reason;
    if (what == equal) {
      because({above, id, value - 1});
      return because({at_most, id, value});
    }
    const integer step = what == above ? 1 : -1;
    integer next = supposed_.value + (what == above ? 1 : 0);
    if (supposed_.what == not_equal) {
      because({what, id, supposed_.value - (what == above ? 1 : 0)});
      next = supposed_.value + step;
    }
    for (; !reason.allows(next); next += step) because({not_equal, id, next});
  }

  const store& store_;
  past_domains past_;
  fact supposed_;
  domain narrowed_;
  std::vector<fact>& facts_;
};

/// The sum of the terms and the constant is at most 0.
struct inequality {
  struct term {
    int128 coefficient;
    variable_id id;
  };

  std::vector<term> terms;
  int128 constant = 0;
};

}  // namespace backtrack::cp::detail
