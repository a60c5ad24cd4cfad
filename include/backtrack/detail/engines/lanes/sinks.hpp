// Where the lanes put the solutions that they find. They find them in an order of their own.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "backtrack/bits.hpp"
#include "backtrack/detail/engines/lanes/columns.hpp"

namespace backtrack::detail {

/// For a caller that wants the number of solutions, and not the solutions themselves.
struct only_count {};

/// An *order key* is the middle of an interval whose length is a power of two, so its lowest bit is
/// half that length. Where the search forks, the earlier branch takes the lower half. An odd order
/// key can't be halved, and both branches keep it.
template <plain_bytes State>
using order_key_t =
    std::conditional_t<sizeof(state_word<State>) == 8, std::uint64_t, std::uint32_t>;

/// Puts solutions back into search order, by their order keys.
template <plain_bytes State>
class sorter {
  using order_key = order_key_t<State>;

 public:
  /// The lanes should give up once they have found more.
  static constexpr std::size_t room = 1024;

  void clear() { size_ = 0; }

  /// A solution must be added before those below it.
  void add(const State& solution, order_key key) {
    if (size_ == room) return;
    states_.set(static_cast<std::ptrdiff_t>(size_), solution);
    keys_[size_] = key;
    order_[size_] = entry{key ^ lowest_bit(key)} << 32 | size_;
    ++size_;
  }

  /// Returns false if two solutions hold the same odd order key, so that their order is unknown.
  bool sort() {
    entry* const end = order_ + size_;
    std::sort(order_, end);
    return end == std::adjacent_find(order_, end, [this](entry one, entry next) {
             const order_key key = keys_[arrival(one)];
             return key % 2 == 1 && key == keys_[arrival(next)];
           });
  }

  std::size_t size() const { return size_; }
  State operator[](std::size_t i) const { return states_.get(arrival(order_[i])); }

 private:
  /// The start of an order key's interval, and in the low 32 bits the number of its arrival.
  using entry = std::conditional_t<sizeof(order_key) == 8, uint128, std::uint64_t>;

  static std::uint32_t arrival(entry one) { return static_cast<std::uint32_t>(one); }

  std::size_t size_ = 0;
  entry order_[room];
  order_key keys_[room];
  columns<State, state_word<State>, room> states_;
};

template <class Sink, class State>
concept keeps_order_keys = std::same_as<Sink, sorter<State>>;

template <class Sink, class State>
concept solution_sink =
    std::derived_from<Sink, only_count> || keeps_order_keys<Sink, State> ||
    std::invocable<Sink&, const State&> || requires(const Sink& probe, const State& solution) {
      { probe.is_of_interest(solution) } -> std::same_as<bool>;
    };

}  // namespace backtrack::detail
