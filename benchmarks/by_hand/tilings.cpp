#include <bit>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "by_hand/by_hand.hpp"

namespace by_hand {
namespace {

struct tiler {
  std::uint64_t count(std::uint64_t empty) {
    if (empty == 0) return 1;
    if (const auto found = known.find(empty); found != known.end()) return found->second;
    std::uint64_t total = 0;
    for (const std::uint64_t piece : starting_at.begin()[std::countr_zero(empty)]) {
      if ((piece & empty) == piece) total += count(empty ^ piece);
    }
    return known[empty] = total;
  }

  std::vector<std::vector<std::uint64_t>> starting_at{64};
  std::unordered_map<std::uint64_t, std::uint64_t> known;
};

}  // namespace

std::uint64_t tilings(const exact_cover::instance& given) {
  tiler search;
  for (const exact_cover::option& each : given.options) {
    std::uint64_t piece = 0;
    for (const exact_cover::use& use : each.uses) piece |= std::uint64_t{1} << use.item;
    search.starting_at.begin()[std::countr_zero(piece)].push_back(piece);
  }
  return search.count(~std::uint64_t{0} >> (64 - given.items));
}

}  // namespace by_hand
