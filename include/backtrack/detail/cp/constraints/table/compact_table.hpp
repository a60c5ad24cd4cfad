// The columns take the values of some row. It keeps the set of the rows that are still possible,
// and a value stays while that set meets the value's *support*: the set of the rows that have it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "backtrack/detail/cp/kernel/propagator.hpp"
#include "backtrack/detail/cp/kernel/sparse_bit_set.hpp"

namespace backtrack::cp::detail {

/// Sorted, and all different.
using table_rows = std::vector<std::vector<integer>>;

class compact_table final : public propagator {
 public:
  static bool suits(const store& s, const views& columns, const table_rows& rows) {
    for (std::size_t i = 0; i < columns.size() && rows.size() > most_values(rows); ++i) {
      if (values_in(rows, i).size() > most_values(rows)) return false;
    }
    return std::ranges::all_of(columns,
                               [&](const view& x) { return x.reach(s) <= largest_moderate; });
  }

  compact_table(store& s, const views& columns, const table_rows& rows)
      : rows_{rows.size()}, possible_{s, rows.size()}, has_run_{s.add_cells(1, 0)} {
    for (std::size_t i = 0; i < columns.size(); ++i) add_column(s, columns[i], rows, i);
    residues_ = s.add_cells(support_count_, 0);
    starts_ = reserve<integer>(s, support_count_);
    left_ = reserve<word>(s, possible_.words());
    subscribe(s, columns, event::any);
    is_idempotent = true;
    extra_effort = 2 * support_count_ + possible_.words() * columns.size();
  }

  bool propagate(store& s) const override {
    const bool is_first_run = s.cell(has_run_) == 0;
    s.set_cell(has_run_, 1);
    const column* changed = nullptr;
    int how_many_changed = 0;
    for (const column& each : columns_) {
      if (drop_rows(s, each)) {
        changed = &each;
        ++how_many_changed;
      }
      if (possible_.empty(s)) return false;
    }
    return std::ranges::all_of(columns_, [&](const column& each) {
      const bool is_supported =
          how_many_changed == (changed == &each ? 1 : 0) && !is_first_run && !s.is_wide(each.x.id);
      return is_supported || each.x.is_fixed(s) || drop_values(s, each, is_first_run);
    });
  }

  /// It takes the lost values that rule out a row that is still left, starting with those that are
  /// free.
  bool explain(explanation& why) const override {
    const std::span<word> left = left_.in(why.workspace());
    std::ranges::fill(left, ~word{0});
    if (rows_ % 64 != 0) left.back() = bits_up_to(static_cast<integer>(rows_ % 64) - 1);
    for (const column& each : columns_) {
      if (why.is_supposed(each.x)) rule_out(why, each, why, left);
    }
    for (const column& each : columns_) {
      if (!why.is_supposed(each.x)) rule_out(why, each, why.root, left);
    }
    for (const column& each : columns_) {
      if (!why.is_supposed(each.x)) rule_out(why, each, why, left);
    }
    return std::ranges::all_of(left, [](word rows) { return rows == 0; });
  }

  std::size_t table_bytes() const override { return heap_bytes_of(supports_); }

 private:
  /// 64 values, of which some occur in a column.
  struct window {
    integer from;
    std::size_t live;  ///< a cell: the values that may be in a possible row
    word all = 0;      ///< the values that are in any row
    std::array<std::uint32_t, 64> support{};
  };

  struct column {
    view x;
    std::vector<window> windows{};
  };

  /// In a column. With more, its supports would take over 32 MiB, and over 32 bytes a row.
  static std::size_t most_values(const table_rows& rows) {
    return std::max<std::size_t>(256, (std::size_t{1} << 28) / (rows.size() + 1));
  }

  /// The different values of a column, sorted. It stops once there are too many.
  static std::vector<integer> values_in(const table_rows& rows, std::size_t index) {
    std::vector<integer> values;
    const std::size_t most = most_values(rows);
    for (auto row = rows.begin(); row != rows.end() && values.size() <= most; ++row) {
      const integer value = (*row)[index];
      const auto place = std::ranges::lower_bound(values, value);
      if (place == values.end() || *place != value) values.insert(place, value);
    }
    return values;
  }

  void add_column(store& s, view x, const table_rows& rows, std::size_t index) {
    const std::vector<integer> values = values_in(rows, index);
    const std::size_t first_support = support_count_;
    std::vector<window>& windows = columns_.emplace_back(column{x}).windows;
    for (const integer value : values) {
      if (windows.empty() || value - windows.back().from >= 64)
        windows.push_back({value, s.add_cells(1, 0)});
      window& last = windows.back();
      const auto bit = static_cast<std::size_t>(value - last.from);
      s.set_cell(last.live, last.all |= word{1} << bit);
      last.support[bit] = static_cast<std::uint32_t>(support_count_++);
    }
    supports_.resize(support_count_ * possible_.words());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto place = std::ranges::lower_bound(values, rows[row][index]) - values.begin();
      const std::size_t support = first_support + static_cast<std::size_t>(place);
      supports_[support * possible_.words() + row / 64] |= word{1} << row % 64;
    }
  }

  /// Drops the rows whose value has gone from the column. Returns whether any value has.
  bool drop_rows(store& s, const column& c) const {
    word gone = 0;
    word kept = 0;
    for (const window& w : c.windows) {
      const word live = s.cell(w.live);
      const word values = c.x.values(s, w.from);
      if ((live & ~values) == 0 && c.windows.size() == 1) return false;
      gone += count_bits(live & ~values);
      kept += count_bits(live & values);
    }
    if (gone == 0) return false;

    // It goes through the supports of the values that have gone or the others, whichever are fewer.
    const word flip = gone < kept ? ~word{0} : 0;
    const std::span<integer> starts = starts_.in(s).first(std::min(gone, kept));
    for (std::size_t count = 0; const window& w : c.windows) {
      const word values = c.x.values(s, w.from);
      for (word rest = s.cell(w.live) & (values ^ flip); rest != 0; rest &= rest - 1)
        starts[count++] = static_cast<integer>(support_at(w, rest) * possible_.words());
      s.set_cell(w.live, s.cell(w.live) & values);
    }
    possible_.intersect(s, [&, all = supports_.data()](std::size_t index) {
      word rows = 0;
      for (const integer start : starts) rows |= (all + start)[index];
      return rows ^ flip;
    });
    return true;
  }

  /// The values of `w` that are in a possible row. Few words are quicker to go through in full than
  /// to branch on.
  word supported_values(store& s, const window& w) const {
    const word live = s.cell(w.live);
    word found = 0;
    if (const std::span<const word> used = possible_.used_words(s); used.size() <= 4) {
      for (const word index : used) {
        const word rows = possible_.word_at(s, index);
        for (word rest = live & ~found; rest != 0; rest &= rest - 1) {
          const word shared = rows & supports_[support_at(w, rest) * possible_.words() + index];
          found |= rest & -rest & -word{shared != 0};
        }
      }
      return found;
    }
    word* const residues = s.hints(residues_);
    for (word rest = live; rest != 0; rest &= rest - 1) {
      const std::size_t support = support_at(w, rest);
      if (possible_.meets(s, &supports_[support * possible_.words()], residues[support]))
        found |= rest & -rest;
    }
    return found;
  }

  /// Drops the values that are in no possible row.
  bool drop_values(store& s, const column& c, bool is_first_run) const {
    for (const window& w : c.windows) s.set_cell(w.live, supported_values(s, w));
    if (c.windows.size() == 1 && !is_first_run)
      return c.x.remove_values(s, c.windows[0].from, ~s.cell(c.windows[0].live));
    hull range;
    for (const window& w : c.windows) {
      const word live = s.cell(w.live);
      if (live != 0) range.include(w.from + lowest_bit(live)).include(w.from + highest_bit(live));
    }
    if (!c.x.keep_within(s, range)) return false;
    if (s.is_interval(c.x.id)) return true;
    integer from = c.x.min(s);  // the values before it have been dealt with
    for (const window& w : c.windows) {
      for (; from < std::min(w.from, c.x.max(s)); from += 64) {
        const word before_window = bits_up_to(std::min<integer>(w.from - from - 1, 63));
        if (!c.x.remove_values(s, from, before_window)) return false;
      }
      if (!c.x.remove_values(s, w.from, ~s.cell(w.live))) return false;
      from = std::max(w.from + 64, c.x.min(s));
    }
    return true;
  }

  /// Drops from `left` the rows whose value the column has lost, and blames what that needs.
  void rule_out(explanation& why, const column& c, const domain_source auto& known,
                std::span<word> left) const {
    for (std::size_t i = 0; i < c.windows.size() && c.x.is_fixed(known); ++i) {
      const word own = c.windows[i].all & c.x.values(known, c.windows[i].from);
      if (own == 0) continue;
      if (keep_rows(left, support_at(c.windows[i], own), 0)) why.because_bounds(c.x);
      return;
    }
    for (const window& w : c.windows) {
      for (word lost = w.all & ~c.x.values(known, w.from); lost != 0; lost &= lost - 1) {
        if (keep_rows(left, support_at(w, lost), ~word{0}))
          why.because_not(c.x, w.from + lowest_bit(lost));
      }
    }
  }

  /// Those of a support, or with all bits in `flip` the others. Returns whether any has gone.
  bool keep_rows(std::span<word> left, std::size_t support, word flip) const {
    word dropped = 0;
    for (const word* rows = supports_.data() + support * left.size(); word & each : left) {
      dropped |= each & ~(*rows ^ flip);
      each &= *rows++ ^ flip;
    }
    return dropped != 0;
  }

  static std::size_t support_at(const window& w, word lowest_of) {
    return w.support[static_cast<std::size_t>(lowest_bit(lowest_of))];
  }

  std::size_t rows_;
  sparse_bit_set possible_;
  std::size_t has_run_;  ///< a cell
  std::vector<column> columns_;
  std::vector<word> supports_;  ///< one after another
  std::size_t support_count_ = 0;
  scratch_array<integer> starts_;
  scratch_array<word> left_;
  std::size_t residues_ = 0;  ///< hints, by support
};

}  // namespace backtrack::cp::detail
