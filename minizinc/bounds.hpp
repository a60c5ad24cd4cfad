// Bounds for the variables that are declared as `var int`. Where the constraints give none, a range
// has to be assumed, and then a search of it proves nothing.
#pragma once

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>
#include "syntax.hpp"

namespace flatzinc {

class bounds {
 public:
  /// With `to_beat`, they hold only for solutions whose objective is better than that.
  explicit bounds(const file& whole, std::optional<std::int64_t> to_beat = {}) : file_{whole} {
    for (const variable& each : whole.variables) {
      const bool is_bounded = each.domain && !each.domain->empty();
      is_contradictory_ = is_contradictory_ || (each.domain && !is_bounded);
      known_.push_back(is_bounded ? interval{each.domain->front().first, each.domain->back().last}
                                  : interval{});
    }
    std::vector<const call*> useful;
    for (const call& each : whole.constraints) {
      if (!has_unbounded(each)) continue;
      useful.push_back(&each);
      leave_room_for(each);
    }
    if (to_beat)
      narrow(whole.objective, whole.wanted == goal::minimize ? interval{-infinity, *to_beat - 1}
                                                             : interval{*to_beat + 1, infinity});
    for (int round = 0; round < 30 && std::exchange(has_changed_, false); ++round) {
      for (const call* each : useful) infer(*each);
      std::ranges::reverse(useful);
    }
  }

  /// The range to search for a variable.
  range range_of(std::size_t variable) const {
    const auto& [low, high] = known_[variable];
    const number first = low >= -largest ? low : std::min<number>(high, 0) - assumed_;
    const number last = high <= largest ? high : std::max<number>(low, 0) + assumed_;
    const auto clamped = [](const number& value) {
      return static_cast<std::int64_t>(std::clamp<number>(value, -largest, largest));
    };
    return {clamped(first), std::max(clamped(first), clamped(last))};
  }

  /// Whether all solutions lie within the ranges of `searched`.
  bool are_within(const bounds& searched) const {
    const auto is_empty = [](const interval& each) { return each.low > each.high; };
    if (is_contradictory_ || std::ranges::any_of(known_, is_empty)) return true;
    for (std::size_t i = 0; i < known_.size(); ++i) {
      const range own = searched.range_of(i);
      if (known_[i].low < own.first || known_[i].high > own.last) return false;
    }
    return true;
  }

 private:
  using number = boost::multiprecision::int256_t;

  static constexpr std::int64_t largest = std::int64_t{1} << 60;
  static inline const number infinity = number{1} << 64;  ///< and all beyond it

  struct interval {
    number low = -infinity;
    number high = infinity;

    number magnitude() const { return std::max<number>(-low, high); }
  };

  interval of(const term& t) const {
    if (t.what == term::kind::variable) return known_[t.index()];
    return t.what == term::kind::number ? interval{t.value, t.value} : interval{};
  }

  bool has_unbounded(const call& constraint) const {
    return std::ranges::any_of(constraint.arguments, [&](const term& argument) {
      return std::ranges::any_of(file_.items_of(argument), [&](const term& each) {
        return each.what == term::kind::variable && !file_.variables[each.index()].domain;
      });
    });
  }

  /// An assumed range must not let a sum overflow.
  void leave_room_for(const call& constraint) {
    if (!constraint.name.starts_with("int_lin") || constraint.arguments.empty()) return;
    number weights = 1;
    for (const term& each : file_.items_of(constraint.arguments[0]))
      weights += abs(number{each.value});
    assumed_ = std::clamp<number>(2 * largest / weights, 1, assumed_);
  }

  void narrow(const term& t, const interval& to) {
    const number low = std::min<number>(to.low, infinity - 1);
    const number high = std::max<number>(to.high, 1 - infinity);
    const interval now = of(t);
    if (t.what == term::kind::number && (low > now.low || high < now.high))
      is_contradictory_ = true;
    if (t.what != term::kind::variable || (low <= now.low && high >= now.high)) return;
    known_[t.index()] = {std::max(now.low, low), std::min(now.high, high)};
    has_changed_ = true;
  }

  interval hull_of(std::span<const term> items) const {
    interval all{infinity, -infinity};
    for (const term& each : items)
      all = {std::min(all.low, of(each).low), std::max(all.high, of(each).high)};
    return all;
  }

  void infer(const call& constraint) {
    const terms& a = constraint.arguments;
    const auto is = [&](std::string_view name, std::size_t arity) {
      return constraint.name == name && a.size() == arity;
    };
    const auto within = [](const number& size) { return interval{-size, size}; };
    if (is("int_lin_le", 3) || is("int_lin_eq", 3) || is("bool_lin_eq", 3)) {
      weighted_terms sum{{-1, a[2]}};
      const std::span<const term> items = file_.items_of(a[1]);
      for (std::size_t i = 0; const term& weight : file_.items_of(a[0])) {
        if (i < items.size()) sum.emplace_back(weight.value, items[i++]);
      }
      infer_from_sum(sum, constraint.name.ends_with("eq"));
    } else if (is("int_le", 2) || is("int_lt", 2) || is("int_eq", 2) || is("bool2int", 2)) {
      infer_from_sum({{1, a[0]}, {-1, a[1]}, {is("int_lt", 2) ? 1 : 0, {.value = 1}}},
                     !constraint.name.starts_with("int_l"));
    } else if (is("int_plus", 3)) {
      infer_from_sum({{1, a[0]}, {1, a[1]}, {-1, a[2]}}, true);
    } else if (is("int_times", 3)) {
      narrow(a[2], within(of(a[0]).magnitude() * of(a[1]).magnitude()));
      for (const std::size_t i : {0U, 1U}) {
        const auto lacks_zero = [&](const term& t) { return of(t).low > 0 || of(t).high < 0; };
        const bool is_square = a[0].what == a[1].what && a[0].value == a[1].value;
        if (is_square || lacks_zero(a[2]) || lacks_zero(a[1 - i]))
          narrow(a[i], within(of(a[2]).magnitude()));
      }
    } else if (is("int_div", 3) || is("int_mod", 3)) {
      narrow(a[2], within(of(a[0]).magnitude()));
      if (is("int_mod", 3)) narrow(a[2], within(of(a[1]).magnitude()));
    } else if (is("int_abs", 2)) {
      narrow(a[1], {0, of(a[0]).magnitude()});
      narrow(a[0], within(of(a[1]).magnitude()));
    } else if (is("int_min", 3) || is("int_max", 3)) {
      infer_from_extreme(a[2], std::span{a}.first(2), is("int_max", 3));
    } else if (is("array_int_minimum", 2) || is("array_int_maximum", 2)) {
      infer_from_extreme(a[0], file_.items_of(a[1]), is("array_int_maximum", 2));
    } else if (constraint.name.ends_with("_element") && a.size() == 3) {
      narrow(a[0], {1, file_.items_of(a[1]).size()});
      narrow(a[2], hull_of(file_.items_of(a[1])));
    } else if (is("int_pow", 3) && of(a[0]).magnitude() < infinity && of(a[1]).high < 64) {
      number size = 1;
      for (int i = 0; i < of(a[1]).high && size < infinity; ++i)
        size *= std::max<number>(of(a[0]).magnitude(), 1);
      narrow(a[2], within(size));
    } else if (is("set_in", 2) && a[1].what == term::kind::set &&
               !file_.sets[a[1].index()].empty()) {
      narrow(a[0], {file_.sets[a[1].index()].front().first, file_.sets[a[1].index()].back().last});
    }
  }

  void infer_from_extreme(const term& result, std::span<const term> items, bool is_maximum) {
    narrow(result, hull_of(items));
    for (const term& each : items)
      narrow(each, is_maximum ? interval{-infinity, of(result).high}
                              : interval{of(result).low, infinity});
  }

  using weighted_terms = std::vector<std::pair<number, term>>;

  /// The sum is at most 0, or equal to it.
  void infer_from_sum(const weighted_terms& sum, bool is_equation) {
    for (int sign = 1; sign >= (is_equation ? -1 : 1); sign -= 2) {
      const auto end_of = [&](const number& weight, const term& t) {
        return sign * weight > 0 ? of(t).low : of(t).high;
      };
      number least = 0;  // of the terms that have a bound
      int unbounded = 0;
      std::vector<number> ends;
      for (const auto& [weight, t] : sum) {
        const number& end = ends.emplace_back(weight == 0 ? number{0} : end_of(weight, t));
        unbounded += abs(end) >= infinity ? 1 : 0;
        least += abs(end) >= infinity ? number{0} : sign * weight * end;
      }
      for (std::size_t i = 0; i < sum.size(); ++i) {
        const number weight = sign * sum[i].first;
        const bool is_open = abs(ends[i]) >= infinity;
        if (weight == 0 || unbounded > (is_open ? 1 : 0)) continue;
        const number room = (is_open ? number{0} : weight * ends[i]) - least;
        const number steps =
            room >= 0 ? room / abs(weight) : -((abs(weight) - 1 - room) / abs(weight));
        narrow(sum[i].second, weight > 0 ? interval{-infinity, steps} : interval{-steps, infinity});
      }
    }
  }

  const file& file_;
  std::vector<interval> known_;
  number assumed_ = INT32_MAX;
  bool has_changed_ = true;
  bool is_contradictory_ = false;
};

}  // namespace flatzinc
