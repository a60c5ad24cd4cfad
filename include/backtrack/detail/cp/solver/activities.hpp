// How often each atom has lately taken part in a conflict, with the busiest at hand in a heap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/solver/literals.hpp"

namespace backtrack::cp::detail {

class activities {
 public:
  bool empty() const { return heap_.empty(); }
  atom busiest() const { return heap_.front(); }

  void bump(atom a) {
    if (a >= scores_.size()) {
      scores_.resize(a + 1);
      places_.resize(a + 1, absent);
    }
    scores_[a] += step_;
    if (places_[a] != absent) rise(a, places_[a]);
  }

  /// Later conflicts count for more.
  void decay(double factor) {
    step_ /= factor;
    if (step_ < 1e100) return;
    for (double& each : scores_) each *= 1e-100;
    step_ *= 1e-100;
  }

  /// For an atom that is open again. One that has been in no conflict stays out.
  BACKTRACK_INLINE void offer(atom a) {
    if (a >= scores_.size() || places_[a] != absent || scores_[a] == 0) return;
    heap_.push_back(a);
    rise(a, static_cast<std::uint32_t>(heap_.size() - 1));
  }

  void pop() { remove(heap_.front()); }

  void clear() {
    scores_.clear();
    places_.clear();
    heap_.clear();
  }

  /// For an atom whose number will be used again.
  void forget(atom a) {
    if (a >= scores_.size()) return;
    if (places_[a] != absent) remove(a);
    scores_[a] = 0;
  }

 private:
  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  void put(atom a, std::uint32_t place) {
    heap_[place] = a;
    places_[a] = place;
  }

  void rise(atom a, std::uint32_t place) {
    for (; place > 0 && scores_[heap_[(place - 1) / 2]] < scores_[a]; place = (place - 1) / 2)
      put(heap_[(place - 1) / 2], place);
    put(a, place);
  }

  /// The gap sinks to a leaf, where the last atom fills it.
  void remove(atom a) {
    std::uint32_t gap = std::exchange(places_[a], absent);
    const atom last = heap_.back();
    heap_.pop_back();
    if (last == a) return;
    for (std::uint32_t child = 2 * gap + 1; child < heap_.size(); child = 2 * gap + 1) {
      child +=
          child + 1 < heap_.size() && scores_[heap_[child + 1]] > scores_[heap_[child]] ? 1U : 0U;
      put(heap_[child], std::exchange(gap, child));
    }
    rise(last, gap);
  }

  std::vector<double> scores_;
  std::vector<std::uint32_t> places_;
  std::vector<atom> heap_;
  double step_ = 1;
};

}  // namespace backtrack::cp::detail
