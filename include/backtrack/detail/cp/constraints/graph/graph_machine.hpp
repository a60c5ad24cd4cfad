// Frontier-based search on a graph. Each item of the constraint touches some vertices. A vertex is
// on the frontier from the first item that touches it to the last, and meanwhile has a byte of the
// state, its *slot*. Byte 0 is a flag.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <numeric>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/kernel/residual.hpp"

namespace backtrack::cp::detail {

using vertex_id = std::uint32_t;
using vertex_lists = std::vector<std::vector<vertex_id>>;

inline bool is_zero(const domain_source auto& known, const view& x) {
  return x.is_fixed(known) && x.min(known) == 0;
}

/// The order in which a machine reads the items. One that is fixed comes with the nearest that is
/// open, and one that touches nothing is left out.
struct reading_order {
  reading_order(std::span<const variable_id> variables, const views& given,
                const vertex_lists& touched, std::size_t vertices)
      : places{variables.size()}, place_of(given.size(), places) {
    std::vector<std::pair<variable_id, std::size_t>> by_id;
    for (const variable_id id : variables) by_id.emplace_back(id, by_id.size());
    std::ranges::sort(by_id);
    vertex_lists touching(vertices);
    for (vertex_id i = 0; i < given.size(); ++i) {
      for (const vertex_id each : touched[i]) touching[each].push_back(i);
      const auto own = std::ranges::lower_bound(by_id, std::pair{given[i].id, std::size_t{0}});
      if (own == by_id.end() || own->first != given[i].id || touched[i].empty()) continue;
      place_of[i] = own->second;
      items.push_back(i);
    }
    sort();
    for (std::size_t next = 0; next < items.size(); ++next) {
      for (const vertex_id vertex : touched[items[next]]) {
        for (const vertex_id other : std::exchange(touching[vertex], {}))
          add_fixed(other, place_of[items[next]]);
      }
    }
    for (vertex_id i = 0; i < given.size(); ++i) {
      if (!touched[i].empty()) add_fixed(i, 0);
    }
    sort();
  }

  std::size_t places;
  std::vector<std::size_t> place_of;  ///< by item
  std::vector<vertex_id> items;

 private:
  void add_fixed(vertex_id item, std::size_t place) {
    if (place_of[item] < places) return;
    place_of[item] = place;
    items.push_back(item);
  }

  /// Items with the same place stay in their order.
  void sort() {
    std::multimap<std::size_t, vertex_id> by_place;
    for (const vertex_id item : std::exchange(items, {})) by_place.emplace(place_of[item], item);
    for (const auto& [place, item] : by_place) items.push_back(item);
  }
};

class graph_machine : public state_machine {
 public:
  /// A slot's number, with a little added, has to fit a byte.
  static constexpr std::size_t most_slots = 250;

  graph_machine(const store& root, const views& items, const reading_order& order,
                const vertex_lists& touched, std::size_t vertices)
      : first_steps_(order.places + 1) {
    std::vector<std::size_t> uses(vertices);
    for (const vertex_id i : order.items) {
      ++first_steps_[order.place_of[i] + 1];
      for (const vertex_id each : touched[i]) ++uses[each];
    }
    std::partial_sum(first_steps_.begin(), first_steps_.end(), first_steps_.begin());
    touches_.reserve(std::reduce(uses.begin(), uses.end()));
    std::vector<std::size_t> slots(vertices);
    std::set<std::size_t> free;
    state_bytes = 1;
    for (const vertex_id i : order.items) {
      const std::size_t first = touches_.size();
      for (const vertex_id each : touched[i]) {
        if (slots[each] == 0)
          slots[each] = free.empty() ? state_bytes++ : free.extract(free.begin()).value();
        touches_.push_back({each, static_cast<std::uint8_t>(slots[each]),
                            static_cast<std::uint8_t>(std::min<std::size_t>(--uses[each], 2))});
      }
      for (const vertex_id each : touched[i]) {
        if (uses[each] == 0) free.insert(slots[each]);
      }
      const view& x = items[i];
      steps_.push_back({x.is_fixed(root) ? view{.offset = x.min(root)} : x,
                        std::span{touches_}.subspan(first), i == order.items.back()});
    }
    own_bytes = heap_bytes_of(steps_) + heap_bytes_of(touches_) + heap_bytes_of(first_steps_);
  }

 protected:
  struct touch {
    vertex_id vertex;
    std::uint8_t slot;
    std::uint8_t later;  ///< how many more items touch it, up to 2
  };

  struct step {
    view item;
    std::span<const touch> touches;
    bool is_last;
  };

  /// Gives `take` each step of a place, with the value of its item.
  template <std::predicate<const step&, integer> Take>
  BACKTRACK_INLINE bool read(std::size_t place, integer value, Take take) const {
    for (std::size_t i = first_steps_[place]; i < first_steps_[place + 1]; ++i) {
      if (!take(steps_[i], steps_[i].item.of(steps_[i].item.id == 0 ? 0 : value))) return false;
    }
    return true;
  }

 private:
  std::vector<std::size_t> first_steps_;  ///< by place
  std::vector<step> steps_;
  std::vector<touch> touches_;
};

/// Null if the frontier is too wide.
template <std::derived_from<graph_machine> Machine, std::copyable... Arguments>
machine_ptr make_graph_machine(const store& root, const Arguments&... more) {
  auto made = std::make_unique<const Machine>(root, more...);
  if (made->state_bytes > graph_machine::most_slots) return nullptr;
  return made;
}

/// The state of its machine, which it keeps up as the variables are decided.
class machine_residual : public residual {
 public:
  using residual::residual;

  std::size_t arrange(const store& root, std::span<const variable_id> order) final {
    machine_ = make_machine(root, order);
    if (!machine_) return 0;
    states_.resize(order.size() * machine_->state_bytes);
    return machine_->own_bytes + states_.size();
  }

  void decide(std::size_t place, integer value) final {
    if (!machine_ || place > alive_) return;
    std::uint8_t* const next = state_at(place + 1);
    std::copy_n(state_at(place), machine_->state_bytes, next);
    alive_ = place + (machine_->advance(next, place, value) ? 1 : 0);
  }

  bool write(frontier& here) final {
    if (!machine_) return residual::write(here);
    if (here.decided > alive_) return false;
    here.key.append(reinterpret_cast<const char*>(state_at(here.decided)), machine_->state_bytes);
    return true;
  }

 private:
  std::uint8_t* state_at(std::size_t place) { return &states_[place * machine_->state_bytes]; }

  machine_ptr machine_;
  std::vector<std::uint8_t> states_;  ///< by the number of decided variables
  std::size_t alive_ = 0;             ///< how many of those the machine has accepted
};

}  // namespace backtrack::cp::detail
