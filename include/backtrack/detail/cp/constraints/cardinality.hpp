// Each of some values occurs a number of times.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <tuple>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/constraint.hpp"

namespace backtrack::cp::detail {

/// For each value it counts the items that have it and those that may. All values together can't
/// occur more often than there are items to take them.
class cardinality_propagator final : public propagator {
 public:
  cardinality_propagator(store& s, views items, std::span<const integer> values,
                         const views& counts)
      : items_{std::move(items)},
        open_{s.add_full_set(items_.size())},
        fixed_{s.add_cells(values.size() + 1, 0)},
        tallies_{reserve<tally>(s, values.size() + 1)},
        has_one_value_{values.size() == 1 && magnitude(values[0]) < largest_moderate / 2 &&
                       are_moderate(s, items_)} {
    for (std::size_t i = 0; i < values.size(); ++i) demands_.push_back({values[i], counts[i]});
    std::ranges::sort(demands_, {}, [](const demand& each) {
      return std::tuple{each.value, each.count.id, each.count.negated, each.count.offset};
    });
    subscribe(s, items_, event::any);
    subscribe(s, counts, event::bounds);
    extra_effort = items_.size() * values.size();
  }

  bool propagate(store& s) const override {
    const std::span<tally> tallies = tallies_.in(s);
    count(s, tallies);
    const tally& listed = tallies.back();
    integer least = 0;  // of the sum of the counts
    integer most = 0;
    for (std::size_t i = 0; i < demands_.size(); ++i) {
      if (!prune(s, demands_[i], tallies[i])) return false;
      least += is_repeated(i) ? 0 : demands_[i].count.min(s);
      most += is_repeated(i) ? 0 : demands_[i].count.max(s);
    }
    if (least > listed.possible || most < listed.certain) return false;
    for (std::size_t i = 0; i < demands_.size() && least < most; ++i) {
      const view& own = demands_[i].count;
      if (!is_repeated(i) && !own.keep_between(s, own.max(s) - (most - listed.certain),
                                               own.min(s) + (listed.possible - least)))
        return false;
    }
    return true;
  }

  /// Too many items have a value, or too few can.
  bool explain(explanation& why) const override {
    for (const auto& [value, count] : demands_) {
      tally seen{};
      for (const view& x : items_) {
        if (!x.contains(why, value)) continue;
        ++seen.possible;
        seen.certain += x.is_fixed(why) ? 1 : 0;
      }
      const bool has_too_many = seen.certain > count.max(why);
      if (!has_too_many && seen.possible >= count.min(why)) continue;
      for (const view& x : items_) {
        if (!has_too_many && !x.contains(why, value)) why.because_not(x, value);
        if (has_too_many && x.is_fixed(why) && x.min(why) == value) why.because_bounds(x);
      }
      has_too_many ? why.because_at_most(count, seen.certain - 1)
                   : why.because_at_least(count, seen.possible + 1);
      return true;
    }
    return false;
  }

  std::size_t table_bytes() const override { return heap_bytes_of(demands_); }

 private:
  struct demand {
    integer value;
    view count;
  };

  /// How many items have a value, or some listed value; and how many have or may have it.
  struct tally {
    integer certain;
    integer possible;
  };

  bool is_repeated(std::size_t i) const {
    return i > 0 && demands_[i - 1].value == demands_[i].value;
  }

  /// The last tally is for all listed values together.
  void count(store& s, std::span<tally> tallies) const {
    if (has_one_value_) {
      std::ranges::fill(tallies, count_one_value(s));
      return;
    }
    for (std::size_t i = 0; i < tallies.size(); ++i)
      tallies[i].certain = tallies[i].possible = static_cast<integer>(s.cell(fixed_ + i));
    for (std::size_t first = 0; first < items_.size(); first += 64) {
      word open = s.cell(open_ + first / 64);
      for (word rest = open; rest != 0; rest &= rest - 1) {
        const view& x = items_[first + static_cast<std::size_t>(lowest_bit(rest))];
        open ^= x.is_fixed(s) ? rest & -rest : 0;
        add(s, x, tallies);
      }
      s.set_cell(open_ + first / 64, open);
    }
  }

  /// It has no branch that is hard to predict.
  tally count_one_value(store& s) const {
    const integer value = demands_[0].value;
    tally seen{static_cast<integer>(s.cell(fixed_)), static_cast<integer>(s.cell(fixed_))};
    for (std::size_t first = 0; first < items_.size(); first += 64) {
      word open = s.cell(open_ + first / 64);
      for (word rest = open; rest != 0; rest &= rest - 1) {
        const view& x = items_[first + static_cast<std::size_t>(lowest_bit(rest))];
        const word is_fixed = x.is_fixed(s) ? 1 : 0;
        const word has_it = x.values(s, value) & 1;
        open ^= rest & -rest & -is_fixed;
        seen.certain += static_cast<integer>(has_it & is_fixed);
        seen.possible += static_cast<integer>(has_it);
      }
      s.set_cell(open_ + first / 64, open);
    }
    s.set_cell(fixed_, static_cast<word>(seen.certain));
    return seen;
  }

  BACKTRACK_INLINE void add(store& s, const view& x, std::span<tally> tallies) const {
    const bool is_fixed = x.is_fixed(s);
    const auto note = [&](std::size_t i, bool is_certain) {
      ++tallies[i].possible;
      tallies[i].certain += is_certain ? 1 : 0;
      if (is_fixed) s.set_cell(fixed_ + i, s.cell(fixed_ + i) + 1);
    };
    word values = 0;
    auto i = static_cast<std::size_t>(
        std::ranges::lower_bound(demands_, x.min(s), {}, &demand::value) - demands_.begin());
    for (const integer last = x.max(s); i < demands_.size() && demands_[i].value <= last; ++i) {
      if (demands_[i].value != last && !x.contains(s, demands_[i].value)) continue;
      note(i, is_fixed);
      values += is_repeated(i) ? 0U : 1U;
    }
    if (values > 0) note(demands_.size(), is_fixed || (values > 1 && values == s.size(x.id)));
  }

  /// If items have changed since they were counted, it runs again and may fail then.
  bool prune(store& s, const demand& wanted, const tally& seen) const {
    if (!wanted.count.keep_between(s, seen.certain, seen.possible)) return false;
    if (seen.certain == seen.possible) return true;
    const bool needs_all = wanted.count.min(s) == seen.possible;
    if (!needs_all && wanted.count.max(s) > seen.certain) return true;
    return std::ranges::all_of(items_, [&](const view& x) {
      if (x.is_fixed(s) || !x.contains(s, wanted.value)) return true;
      return needs_all ? x.fix(s, wanted.value) : x.remove(s, wanted.value);
    });
  }

  views items_;
  std::vector<demand> demands_;  ///< by value
  std::size_t open_;             ///< cells with a bit for each item that hasn't been seen fixed
  std::size_t fixed_;            ///< cells: the tallies of the others
  scratch_array<tally> tallies_;
  bool has_one_value_;  ///< and all numbers are moderate
};

/// How often each value has occurred, or has yet to.
class cardinality_residual final : public residual {
 public:
  cardinality_residual(views operands, std::span<const integer> values)
      : residual{std::move(operands)}, values_{values} {}

  bool write(frontier& here) override {
    const std::size_t length = items_.size() - values_.size();
    decided_.clear();
    for (const view& x : std::span{items_}.first(length)) {
      if (here.is_decided(x)) decided_.push_back(here.value_of(x));
    }
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const view& count = items_[length + i];
      const integer seen = std::ranges::count(decided_, values_[i]);
      if (here.is_decided(count) && here.value_of(count) < seen) return false;
      here.add(here.is_decided(count) ? here.value_of(count) - seen : seen);
    }
    return true;
  }

  std::vector<link> links(const store& /*root*/) const override {
    return {
        {items_, std::ssize(values_) * information_in(1 + items_.size() / (values_.size() + 1))}};
  }

 private:
  std::span<const integer> values_;
  std::vector<integer> decided_;
};

/// The operands are the items, and then a count for each value.
class cardinality final : public constraint {
 public:
  explicit cardinality(std::vector<integer> values)
      : constraint{"cardinality"}, values_{std::move(values)} {}

  bool holds(std::span<integer> x) const override {
    const std::span<integer> items = x.first(x.size() - values_.size());
    std::ranges::sort(items);
    return std::ranges::equal(values_, x.last(values_.size()), [&](integer value, integer count) {
      return std::ssize(std::ranges::equal_range(items, value)) == count;
    });
  }

  propagator_ptr make_propagator(store& s, views x) const override {
    const views counts{x.end() - std::ssize(values_), x.end()};
    x.resize(x.size() - counts.size());
    return std::make_unique<cardinality_propagator>(s, std::move(x), values_, counts);
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<cardinality_residual>(std::move(items), values_);
  }

  bool encode(encoder& to, const views& x, view /*result*/) const override {
    const auto counts = x.end() - std::ssize(values_);
    for (auto item = x.begin(); item != counts; ++item) to.needs_holes(*item);
    to.notes().occurrence_counts.push_back({{x.begin(), counts}, values_, {counts, x.end()}});
    return false;
  }

  std::uint64_t hash_of_data() const override { return hash_of(values_); }

 private:
  std::vector<integer> values_;
};

}  // namespace backtrack::cp::detail
