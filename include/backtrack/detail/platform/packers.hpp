// The one step of the lanes that compilers can't vectorise: moving the chosen lanes together.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace backtrack::detail {

/// A packer is for vectors of `bytes`, and handles `width<Word>` lanes at once. `nonzero` gives a
/// bit for each lane that isn't 0; `pack` writes the lanes with a bit in `keep` side by side, and
/// may clobber a full width.
template <class Packer>
concept packer =
    requires(std::uint32_t* lanes) { Packer::pack(lanes, Packer::nonzero(lanes), lanes); };

struct portable_packer {
  static constexpr std::size_t bytes = 1;

  template <std::unsigned_integral Word>
  static constexpr std::ptrdiff_t width = 1;

  template <std::unsigned_integral Word>
  static unsigned nonzero(const Word* lanes) {
    return *lanes != 0 ? 1 : 0;
  }

  template <std::unsigned_integral Word>
  static void pack(const Word* from, unsigned /*keep*/, Word* to) {
    *to = *from;
  }

  static std::ptrdiff_t count(unsigned keep) { return keep; }
};

/// For each choice among `Lanes` lanes, the shuffle that packs them. A lane is `Parts` elements.
template <std::unsigned_integral Element, std::size_t Lanes, std::size_t Parts>
alignas(32) inline constexpr auto packing_orders = [] {
  std::array<std::array<Element, Lanes * Parts>, std::size_t{1} << Lanes> orders{};
  for (std::size_t keep = 0; keep < orders.size(); ++keep) {
    Element* next = orders[keep].data();
    for (std::size_t part = 0; part < Lanes * Parts; ++part) {
      if ((keep >> part / Parts & 1) != 0) *next++ = static_cast<Element>(part);
    }
  }
  return orders;
}();

}  // namespace backtrack::detail
