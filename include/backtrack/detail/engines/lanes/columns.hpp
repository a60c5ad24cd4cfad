// Many small values stored word by word, so that a loop over them can use vector instructions.
#pragma once

#include <cstddef>

#include "backtrack/detail/engines/lanes/words.hpp"
#include "backtrack/detail/platform/packers.hpp"

namespace backtrack::detail {

constexpr bool has_bit(unsigned words, std::size_t w) { return w < 8 && (words >> w & 1) != 0; }

/// Column `w` holds word `w` of each of `Size` values.
template <plain_bytes T, unsigned_word Word, std::ptrdiff_t Size>
struct columns {
  using form = word_form<T, Word>;

  BACKTRACK_INLINE T get(std::ptrdiff_t i) const {
    return form::value([&](std::size_t w) { return at[w][i]; });
  }

  /// The words that have a bit in `uniform` are those of `sample`.
  BACKTRACK_INLINE T get(std::ptrdiff_t i, unsigned uniform, const T& sample) const {
    return form::value(
        [&](std::size_t w) { return has_bit(uniform, w) ? form::word(sample, w) : at[w][i]; });
  }

  BACKTRACK_INLINE void set(std::ptrdiff_t i, const T& value) {
    BACKTRACK_UNROLL(32)
    for (std::size_t w = 0; w < form::size; ++w) at[w][i] = form::word(value, w);
  }

  alignas(64) Word at[form::size][static_cast<std::size_t>(Size)];
};

/// Copies those values of the vector at `first` that have a bit in `keep` to `to`, from `size` on.
/// It leaves out the words that have a bit in `skipped`.
template <packer Packer, plain_bytes T, unsigned_word Word, std::ptrdiff_t FromSize,
          std::ptrdiff_t ToSize>
BACKTRACK_INLINE void pack(const columns<T, Word, FromSize>& from, std::ptrdiff_t first,
                           unsigned keep, columns<T, Word, ToSize>& to, std::ptrdiff_t size,
                           unsigned skipped = 0) {
  BACKTRACK_UNROLL(32)
  for (std::size_t w = 0; w < word_form<T, Word>::size; ++w) {
    if (!has_bit(skipped, w)) Packer::pack(&from.at[w][first], keep, &to.at[w][size]);
  }
}

}  // namespace backtrack::detail
