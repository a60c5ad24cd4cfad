// Propagates the bounds of a file's variables, which may be infinite. The solver can't, as each of
// its variables needs finite ones.
#pragma once

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "inequalities.hpp"

namespace flatzinc {

using number = boost::multiprecision::int256_t;
inline const number infinity = number{1} << 64;  ///< and all beyond it

struct interval {
  number low = -infinity;
  number high = infinity;

  number magnitude() const { return std::max<number>(-low, high); }
  bool lacks_zero() const { return low > 0 || high < 0; }
  interval joined(const interval& other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
};

inline term variable_at(std::size_t i) {
  return {term::kind::variable, static_cast<std::int64_t>(i)};
}

class intervals {
 public:
  /// It throws `input_error`.
  explicit intervals(const file& whole) : file_{whole}, uses_(whole.variables.size()) {
    for (const variable& each : whole.variables) {
      interval& own = known_.emplace_back();
      if (!each.domain) continue;
      is_contradictory = is_contradictory || each.domain->empty();
      if (each.domain->empty()) continue;
      if (each.domain->front().first > -INT64_MAX) own.low = each.domain->front().first;
      if (each.domain->back().last < INT64_MAX) own.high = each.domain->back().last;
    }
    for (const call& each : whole.constraints) {
      for (const term& argument : each.arguments) {
        for (const term& item : whole.items_of(argument)) {
          if (item.what == term::kind::variable) uses_[item.index()].push_back(&each);
        }
      }
    }
  }

  interval of(const term& t) const {
    if (t.what == term::kind::variable) return known_[t.index()];
    return t.what == term::kind::number ? interval{t.value, t.value} : interval{};
  }

  /// The constraints on a variable, each as often as it has it.
  std::span<const call* const> uses_of(std::size_t variable) const { return uses_[variable]; }

  void wake(std::size_t variable) { changed_.push_back(variable); }

  void narrow(const term& t, const interval& to) {
    const interval now = of(t);
    const interval next{std::clamp<number>(to.low, now.low, infinity - 1),
                        std::clamp<number>(to.high, 1 - infinity, now.high)};
    is_contradictory = is_contradictory || next.low > next.high;
    if (is_contradictory || t.what != term::kind::variable ||
        (next.low == now.low && next.high == now.high))
      return;
    trail_.emplace_back(t.index(), std::exchange(known_[t.index()], next));
    wake(t.index());
  }

  /// Bounds may creep for ever, so it stops after about that many terms.
  void propagate(std::size_t most_work) {
    for (const std::size_t end = work + most_work;
         !changed_.empty() && work < end && !is_contradictory; changed_.pop_front()) {
      for (const call* each : uses_[changed_.front()]) infer(flagged_call{*each});
    }
    changed_.clear();
    if (!is_supposing_) trail_.clear();
  }

  /// The bounds of `watched` if `t` lies within `values`, or nothing if it can't.
  std::optional<interval> supposing(const term& t, const interval& values, const term& watched) {
    if (is_contradictory) return std::nullopt;
    is_supposing_ = true;
    const std::size_t start = trail_.size();
    narrow(t, values);
    propagate(20'000);
    const interval found = of(watched);
    for (; trail_.size() > start; trail_.pop_back())
      known_[trail_.back().first] = trail_.back().second;
    is_supposing_ = false;
    return std::exchange(is_contradictory, false) ? std::nullopt : std::optional{found};
  }

  bool is_contradictory = false;
  std::size_t work = 0;

 private:
  interval hull_of(std::span<const term> items) const {
    interval all{infinity, -infinity};
    for (const term& each : items) all = all.joined(of(each));
    return all;
  }

  void infer(const flagged_call& said) {
    for (const term& each : said.given) work += file_.items_of(each).size();
    const bool holds = of(said.flag).low > 0;
    if (const std::optional<inequality> linear = as_inequality(file_, said)) {
      infer_from(*linear, said);
    } else if (said.name == "set_in") {
      const bool has_values =
          said.given[1].what == term::kind::set && !file_.sets[said.given[1].index()].empty();
      if (!has_values) return;
      const integer_set& values = file_.sets[said.given[1].index()];
      const interval hull{values.front().first > -INT64_MAX ? values.front().first : -infinity,
                          values.back().last < INT64_MAX ? values.back().last : infinity};
      if (holds) narrow(said.given[0], hull);
      if (of(said.given[0]).low > hull.high || of(said.given[0]).high < hull.low)
        narrow(said.flag, {0, 0});
    } else if (holds && said.name.starts_with("backtrack_")) {
      infer_from_global(said.name.substr(10), said.given);
    } else if (holds) {
      infer_from_function(said.name, said.given);
    }
  }

  void infer_from_function(std::string_view name, std::span<const term> a) {
    const auto within = [](const number& size) { return interval{-size, size}; };
    if (name == "int_times") {
      const bool is_natural = of(a[0]).low >= 0 && of(a[1]).low >= 0;
      const number most = of(a[0]).magnitude() * of(a[1]).magnitude();
      narrow(a[2], {is_natural ? of(a[0]).low * of(a[1]).low : -most, most});
      const bool is_square = a[0].what == a[1].what && a[0].value == a[1].value;
      for (const std::size_t i : {0U, 1U}) {
        if (is_square || of(a[2]).lacks_zero() || of(a[1 - i]).lacks_zero())
          narrow(a[i], within(of(a[2]).magnitude()));
      }
    } else if (name == "int_div") {
      narrow(a[2], within(of(a[0]).magnitude()));
      narrow(a[0], within((of(a[2]).magnitude() + 1) * of(a[1]).magnitude()));
      if (of(a[2]).lacks_zero()) narrow(a[1], within(of(a[0]).magnitude()));
    } else if (name == "int_mod") {
      narrow(a[2], within(std::min(of(a[0]).magnitude(), of(a[1]).magnitude())));
    } else if (name == "int_abs") {
      narrow(a[1], {0, of(a[0]).magnitude()});
      narrow(a[0], within(of(a[1]).magnitude()));
    } else if (name == "int_min" || name == "int_max") {
      infer_from_extreme(a[2], a.first(2), name == "int_max");
    } else if (name == "array_int_minimum" || name == "array_int_maximum") {
      infer_from_extreme(a[0], file_.items_of(a[1]), name == "array_int_maximum");
    } else if (name.find("_element") < name.size()) {
      narrow(a[0], {1, file_.items_of(a[1]).size()});
      narrow(a[2], hull_of(file_.items_of(a[1])));
    } else if (name.starts_with("int_pow")) {
      number size = 1;
      for (int i = 0; i < std::min<number>(of(a[1]).high, 65) && size < infinity; ++i)
        size *= std::max<number>(of(a[0]).magnitude(), 1);
      narrow(a[2], within(size));
    }
  }

  /// Our library has given the items of the others their domains.
  void infer_from_global(std::string_view name, std::span<const term> a) {
    const auto narrow_all = [&](std::size_t first, std::size_t end, const interval& to) {
      for (const term& list : a.subspan(first, end - first)) {
        for (const term& each : file_.items_of(list)) narrow(each, to);
      }
    };
    const interval natural{0, infinity};
    if (name == "no_overlap") narrow_all(1, 2, natural);
    if (name == "no_overlap_2d") narrow_all(2, 4, natural);
    if (name == "cumulative") narrow_all(1, 4, natural);
    if (name == "cardinality") narrow_all(2, 3, {0, file_.items_of(a[0]).size()});
    for (std::size_t side = 0; side < 2 && name == "inverse"; ++side) {
      const number first = a[3 - side].value;
      narrow_all(side, side + 1, {first, first + file_.items_of(a[side]).size() - 1});
    }
    if (name.starts_with("lex_less") && !file_.items_of(a[0]).empty() &&
        !file_.items_of(a[1]).empty())
      limit_sum({{1, file_.items_of(a[0])[0]}, {-1, file_.items_of(a[1])[0]}}, 1, 0);
  }

  void infer_from_extreme(const term& result, std::span<const term> items, bool is_maximum) {
    narrow(result, hull_of(items));
    for (const term& each : items)
      narrow(each, is_maximum ? interval{-infinity, of(result).high}
                              : interval{of(result).low, infinity});
  }

  using weighted_terms = decltype(inequality::terms);

  /// Of a term times a sign: its least value, or nothing if that is infinite.
  std::optional<number> least_of(const std::pair<std::int64_t, term>& each, int sign) const {
    const number weight = number{each.first} * sign;
    const number end = weight > 0 ? of(each.second).low : of(each.second).high;
    return weight != 0 && abs(end) >= infinity ? std::nullopt : std::optional<number>{weight * end};
  }

  /// Whether the sum times a sign is sure to be more than `most`.
  bool exceeds(const weighted_terms& sum, int sign, int most) const {
    number least = 0;
    for (const auto& each : sum) {
      const std::optional<number> own = least_of(each, sign);
      if (!own) return false;
      least += *own;
    }
    return least > most;
  }

  void infer_from(const inequality& linear, const flagged_call& said) {
    const bool is_equation = linear.how != inequality::relation::at_most;
    const weighted_terms& sum = linear.terms;
    // The flag's values where the sum is 0 or at most 0, and where it isn't.
    const int if_so = linear.how == inequality::relation::not_equal ? 0 : 1;
    const auto binds = [&](int value) { return value == 1 || said.how == usage::form::reified; };
    const auto has = [&](int value) {
      return binds(value) && of(said.flag).low == value && of(said.flag).high == value;
    };
    if (has(if_so)) limit_sum(sum, 1, 0);
    if (has(if_so) && is_equation) limit_sum(sum, -1, 0);
    if (has(1 - if_so) && !is_equation) limit_sum(sum, -1, -1);
    if (binds(if_so) && (exceeds(sum, 1, 0) || (is_equation && exceeds(sum, -1, 0))))
      narrow(said.flag, {1 - if_so, 1 - if_so});
    if (binds(1 - if_so) && exceeds(sum, -1, -1) && (!is_equation || exceeds(sum, 1, -1)))
      narrow(said.flag, {if_so, if_so});
  }

  /// The sum times a sign is at most `most`.
  void limit_sum(const weighted_terms& sum, int sign, int most) {
    std::vector<std::optional<number>> ends;
    number room = most;
    for (const auto& each : sum) room -= ends.emplace_back(least_of(each, sign)).value_or(0);
    const auto unbounded = std::ranges::count_if(ends, [](const auto& each) { return !each; });
    for (std::size_t i = 0; i < sum.size(); ++i) {
      const number weight = number{sum[i].first} * sign;
      if (weight == 0 || unbounded > (ends[i] ? 0 : 1)) continue;
      const number own = room + ends[i].value_or(0);
      const number steps = own >= 0 ? own / abs(weight) : -((abs(weight) - 1 - own) / abs(weight));
      narrow(sum[i].second, weight > 0 ? interval{-infinity, steps} : interval{-steps, infinity});
    }
  }

  const file& file_;
  std::vector<std::vector<const call*>> uses_;  ///< by variable
  std::vector<interval> known_;
  std::deque<std::size_t> changed_;
  std::vector<std::pair<std::size_t, interval>> trail_;
  bool is_supposing_ = false;
};

}  // namespace flatzinc
