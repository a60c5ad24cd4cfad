// The group that some permutations generate, and its classes for Burnside's lemma.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <numeric>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/formulas/formula.hpp"
#include "backtrack/detail/search/passes.hpp"

namespace backtrack::cp::detail {

/// By point: its image. It is a string, since that has a hash.
using permutation = std::u32string;

/// By point: the lowest point of its cycle.
inline permutation cycles_of(const permutation& images) {
  permutation lowest(images.size(), ~char32_t{0});
  for (char32_t start = 0; start < images.size(); ++start) {
    for (char32_t at = start; lowest[at] > start; at = images[at]) lowest[at] = start;
  }
  return lowest;
}

/// Its members may throw `pass_driver::interrupted`.
class permutation_group {
 public:
  static constexpr std::size_t most_members = 100'000;

  /// Members that leave equally many sets of points as they are, among sets that the group
  /// permutes.
  struct members_alike {
    const permutation* one;
    std::size_t count;
  };

  permutation_group(std::size_t points, std::vector<permutation> generators,
                    std::size_t memory_limit, backtrack::detail::pass_driver& passes)
      : generators_{std::move(generators)}, passes_{passes} {
    permutation next(points, 0);
    std::iota(next.begin(), next.end(), 0);
    add(next, memory_limit);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      for (const permutation& each : generators_) {
        for (std::size_t at = 0; at < points; ++at) next[at] = each[members_[i][at]];
        poll(points);
        if (!numbers_.contains(next)) add(next, memory_limit);
      }
    }
  }

  std::size_t size() const { return members_.size(); }

  /// The conjugacy classes, of which those with the same cycles are merged. The identity is first.
  std::vector<members_alike> classes() {
    std::vector<members_alike> all;
    std::map<permutation, std::size_t> by_cycles;
    std::vector<bool> is_seen(size());
    for (std::size_t i = 0; i < size(); ++i) {
      if (is_seen[i]) continue;
      const std::size_t place =
          by_cycles.try_emplace(cycles_of(members_[i]), all.size()).first->second;
      if (place == all.size()) all.push_back({&members_[i], 0});
      all[place].count += mark_conjugates(i, is_seen);
    }
    return all;
  }

 private:
  void poll(std::size_t work) {
    for (std::size_t i = 0; i <= work / 256; ++i) passes_.poll();
  }

  /// It leaves as much memory again for the classes.
  void add(const permutation& member, std::size_t memory_limit) {
    if (size() == most_members) refuse("the symmetries generate more than 100,000 members");
    if (size() * (8 * member.size() + 256) > memory_limit)
      throw backtrack::detail::pass_driver::interrupted{outcome::memory_limit};
    const std::size_t number = size();
    numbers_.emplace(members_.emplace_back(member), number);
  }

  /// Returns how many there are.
  std::size_t mark_conjugates(std::size_t start, std::vector<bool>& is_seen) {
    is_seen[start] = true;
    std::vector found{start};
    permutation next = members_[start];
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (const permutation& by : generators_) {
        for (std::size_t at = 0; at < next.size(); ++at) next[by[at]] = by[members_[found[i]][at]];
        poll(next.size());
        const std::size_t number = numbers_.at(next);
        if (!is_seen[number]) found.push_back(number);
        is_seen[number] = true;
      }
    }
    return found.size();
  }

  std::vector<permutation> generators_;
  backtrack::detail::pass_driver& passes_;
  std::deque<permutation> members_;
  std::unordered_map<std::u32string_view, std::size_t> numbers_;
};

}  // namespace backtrack::cp::detail
