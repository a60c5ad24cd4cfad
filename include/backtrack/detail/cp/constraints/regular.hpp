// An automaton accepts the values of the items.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/constraint.hpp"
#include "backtrack/detail/cp/constraints/regular/numbered_automaton.hpp"

namespace backtrack::cp::detail {

/// Pesant's layered graph. Each item has a *layer*: the set of the transitions that it can make on
/// some accepted word. What one layer loses spreads forwards, and then backwards.
class regular_propagator final : public propagator {
  using transition = numbered_automaton::transition;

  /// Whether an item has the value of a transition.
  auto test_for(const domain_source auto& known, const view& x) const {
    const bool is_quick = is_narrow_ && x.min(known) >= from_ && x.max(known) < from_ + 64;
    return [&known, &x, is_quick, from = from_,
            bits = is_quick ? x.values(known, from_) : 0](integer value) {
      return is_quick ? (bits >> (value - from) & 1) != 0 : x.contains(known, value);
    };
  }

 public:
  /// There are items, and transitions.
  regular_propagator(store& s, views items, const numbered_automaton& machine)
      : items_{std::move(items)},
        machine_{machine},
        from_{clamped(machine.values.min)},
        is_narrow_{machine.values.max - machine.values.min < 64},
        words_{(machine.transitions.size() + 63) / 64},
        has_run_{s.add_cells(1, 0)},
        known_values_{s.add_cells(items_.size(), 0)},
        layers_{s.add_cells(0, 0)},
        is_changed_{reserve<bool>(s, items_.size())},
        states_{reserve<word>(s, (machine.states() + 63) / 64)},
        values_{reserve<integer>(s, is_narrow_ ? 0 : machine.transitions.size())} {
    for (std::size_t i = 0; i < items_.size(); ++i) s.add_full_set(machine.transitions.size());
    subscribe(s, items_, event::any);
    is_idempotent = true;
    extra_effort = items_.size() * (4 + machine.transitions.size() / 4);
  }

  bool propagate(store& s) const override {
    const bool is_first_run = s.cell(has_run_) == 0;
    if (is_first_run && !start(s)) return false;
    const std::span<bool> is_changed = is_changed_.in(s);
    for (std::size_t i = 0; i < items_.size(); ++i) {
      is_changed[i] = drop_by_value(s, i) || is_first_run;
      if (i > 0 && is_changed[i - 1])
        is_changed[i] =
            drop_by_state<&transition::to, &transition::from>(s, i - 1, i) || is_changed[i];
      if (is_first_run && s.is_halted()) return false;
    }
    for (std::size_t i = items_.size(); i-- > 0;) {
      if (!is_changed[i]) continue;
      if (!drop_values(s, i)) return false;
      if (i > 0 && drop_by_state<&transition::from, &transition::to>(s, i, i - 1))
        is_changed[i - 1] = true;
    }
    return true;
  }

  /// Going backwards, it takes a lost value only where that would lead from a state that can be
  /// reached to one that can go on to accept.
  bool explain(explanation& why) const override {
    const std::size_t states = machine_.states();
    if (!why.workspace().has_room_for((items_.size() + 3) * states)) return false;
    std::vector<std::uint8_t> reached((items_.size() + 1) * states);
    reached[machine_.start] = 1;
    for (std::size_t i = 0; i < items_.size(); ++i) {
      const auto has = test_for(why, items_[i]);
      std::uint8_t* const here = &reached[i * states];
      for (const auto& [from, to, value] : machine_.transitions)
        here[states + to] |= has(value) ? here[from] : std::uint8_t{0};
    }
    std::vector<std::uint8_t> accepts{machine_.accepts.begin(), machine_.accepts.end()};
    for (std::size_t state = 0; state < states; ++state) {
      if ((accepts[state] & reached[items_.size() * states + state]) != 0) return false;
    }
    std::vector<std::uint8_t> before(states);
    std::vector<integer> needed;
    for (std::size_t i = items_.size(); i-- > 0; accepts.swap(before)) {
      const view& x = items_[i];
      const auto had = test_for(why.root, x);
      const auto is_needed = [&](integer value) {
        return std::ranges::find(needed, value) != needed.end();
      };
      needed.clear();
      for (const auto& [from, to, value] : machine_.transitions) {
        if ((accepts[to] & reached[i * states + from]) != 0 && had(value) && !is_needed(value))
          needed.push_back(value);
      }
      const bool takes_all = x.is_fixed(why) && (needed.size() > 1 || why.is_supposed(x));
      if (takes_all) why.because_bounds(x);
      for (std::size_t j = 0; j < needed.size() && !takes_all; ++j) why.because_not(x, needed[j]);
      std::ranges::fill(before, 0);
      for (const integer least = x.min(why); const auto& [from, to, value] : machine_.transitions) {
        if (accepts[to] != 0 && (takes_all ? value == least : had(value) && !is_needed(value)))
          before[from] = 1;
      }
    }
    return true;
  }

  std::size_t table_bytes() const override { return items_.size() * words_ * sizeof(word); }

 private:
  template <std::invocable<const transition&> Use>
  BACKTRACK_INLINE void for_each_in(const store& s, std::size_t layer, Use use) const {
    for (std::size_t i = 0; i < words_; ++i) {
      const transition* const first = machine_.transitions.data() + 64 * i;
      for (word rest = s.cell(layers_ + layer * words_ + i); rest != 0; rest &= rest - 1)
        use(first[lowest_bit(rest)]);
    }
  }

  /// Returns whether the layer has lost any.
  template <std::predicate<const transition&> Test>
  BACKTRACK_INLINE bool keep_if(store& s, std::size_t layer, Test test) const {
    bool has_lost = false;
    for (std::size_t i = 0; i < words_; ++i) {
      const transition* const first = machine_.transitions.data() + 64 * i;
      const std::size_t cell = layers_ + layer * words_ + i;
      word kept = 0;
      for (word rest = s.cell(cell); rest != 0; rest &= rest - 1)
        kept |= rest & -rest & -word{test(first[lowest_bit(rest)])};
      has_lost = has_lost || kept != s.cell(cell);
      s.set_cell(cell, kept);
    }
    return has_lost;
  }

  bool start(store& s) const {
    s.set_cell(has_run_, 1);
    keep_if(s, 0, [&](const transition& t) { return t.from == machine_.start; });
    keep_if(s, items_.size() - 1, [&](const transition& t) { return machine_.accepts[t.to]; });
    for (std::size_t i = 0; i < items_.size(); ++i) {
      if (!items_[i].keep_within(s, machine_.values)) return false;
      s.set_cell(known_values_ + i, ~word{0} ^ (is_narrow_ ? items_[i].values(s, from_) : 0));
    }
    return true;
  }

  /// Returns whether the item has to be looked at again.
  BACKTRACK_INLINE bool drop_by_value(store& s, std::size_t i) const {
    const view& x = items_[i];
    if (!is_narrow_)
      return keep_if(s, i, [&](const transition& t) { return x.contains(s, t.value); }) ||
             s.is_wide(x.id);
    const word values = x.values(s, from_);
    if (values == s.cell(known_values_ + i)) return false;
    keep_if(s, i, [&](const transition& t) { return (values >> (t.value - from_) & 1) != 0; });
    return true;
  }

  /// Keeps in a layer those whose end `Own` is the end `Other` of one in the layer next to it.
  template <std::uint32_t transition::* Other, std::uint32_t transition::* Own>
  BACKTRACK_INLINE bool drop_by_state(store& s, std::size_t neighbour, std::size_t layer) const {
    if (states_.size == 1) {
      word states = 0;
      for_each_in(s, neighbour, [&](const transition& t) { states |= word{1} << t.*Other; });
      return keep_if(s, layer, [&](const transition& t) { return (states >> t.*Own & 1) != 0; });
    }
    const std::span<word> states = states_.in(s);
    std::ranges::fill(states, 0);
    for_each_in(s, neighbour,
                [&](const transition& t) { states[t.*Other / 64] |= word{1} << t.*Other % 64; });
    return keep_if(s, layer, [&](const transition& t) {
      return (states[t.*Own / 64] >> t.*Own % 64 & 1) != 0;
    });
  }

  /// Leaves the item only the values of its layer.
  bool drop_values(store& s, std::size_t i) const {
    if (is_narrow_) {
      word values = 0;
      for_each_in(s, i, [&](const transition& t) { values |= word{1} << (t.value - from_); });
      s.set_cell(known_values_ + i, values);
      return items_[i].remove_values(s, from_, ~values);
    }
    const std::span<integer> values = values_.in(s);
    std::size_t count = 0;
    for_each_in(s, i, [&](const transition& t) { values[count++] = t.value; });
    std::ranges::sort(values.first(count));
    return items_[i].keep_only(s, values.first(count));
  }

  views items_;
  const numbered_automaton& machine_;
  integer from_;              ///< the lowest value of a transition
  bool is_narrow_;            ///< the others are less than 64 above it
  std::size_t words_;         ///< in a layer
  std::size_t has_run_;       ///< a cell
  std::size_t known_values_;  ///< cells, if it is narrow: those of each layer
  std::size_t layers_;        ///< cells
  scratch_array<bool> is_changed_;
  scratch_array<word> states_;
  scratch_array<integer> values_;
};

/// The state after the decided prefix; and for each later run of decided items, where it leads from
/// each state.
class regular_residual final : public residual {
 public:
  regular_residual(views items, const numbered_automaton& machine)
      : residual{std::move(items)}, machine_{machine} {}

  bool write(frontier& here) override {
    const auto is_decided = [&](const view& x) { return here.is_decided(x); };
    for (auto first = items_.begin(); first != items_.end();) {
      const auto end = std::find_if_not(first, items_.end(), is_decided);
      const std::span<const view> run{first, end};
      const auto open =
          std::ranges::count_if(run, [&](const view& x) { return !x.is_fixed(here.root); });
      if (first == items_.begin()) {
        const std::uint32_t state = after(here, run, machine_.start);
        if (state == numbered_automaton::dead) return false;
        here.add(state);
      } else if (open <= 2) {
        for (const view& x : run) here.add_if_decided(x);
      } else {
        write_map(here, run, end == items_.end());
      }
      first = std::find_if(end, items_.end(), is_decided);
    }
    return true;
  }

  std::vector<link> links(const store& root) const override {
    views open = items_;
    std::erase_if(open, [&](const view& x) { return x.is_fixed(root); });
    std::vector<link> all;
    for (std::size_t i = 1; i < open.size(); ++i)
      all.push_back({{open[i - 1], open[i]}, information_in(machine_.states() + 1)});
    return all;
  }

 private:
  std::uint32_t after(const frontier& here, std::span<const view> run, std::uint32_t state) const {
    for (auto x = run.begin(); x != run.end() && state != numbered_automaton::dead; ++x)
      state = machine_.after(state, here.value_of(*x));
    return state;
  }

  void write_map(frontier& here, std::span<const view> run, bool is_last) const {
    for (std::uint32_t from = 0; from < machine_.states(); ++from) {
      const std::uint32_t to = after(here, run, from);
      const bool rejects = to == numbered_automaton::dead || (is_last && !machine_.accepts[to]);
      here.add(rejects ? -1 : is_last ? 0 : integer{to});
    }
  }

  const numbered_automaton& machine_;
};

class regular final : public constraint {
 public:
  explicit regular(numbered_automaton machine)
      : constraint{"regular"}, machine_{std::move(machine)} {}

  bool holds(std::span<integer> values) const override { return machine_.accepts_word(values); }

  propagator_ptr make_propagator(store& s, views items) const override {
    if (items.empty() || machine_.transitions.empty())
      return constraint::make_propagator(s, std::move(items));
    return std::make_unique<regular_propagator>(s, std::move(items), machine_);
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<regular_residual>(std::move(items), machine_);
  }

  bool encode(encoder& to, const views& x, view /*result*/) const override {
    for (const view& item : x) to.needs_holes(item);
    return false;
  }

  std::uint64_t hash_of_data() const override {
    std::vector<integer> all{machine_.start, std::ssize(machine_.transitions)};
    for (const auto& [from, to, value] : machine_.transitions)
      all.insert(all.end(), {from, to, value});
    all.insert(all.end(), machine_.accepts.begin(), machine_.accepts.end());
    return hash_of(all);
  }

 private:
  numbered_automaton machine_;
};

}  // namespace backtrack::cp::detail
