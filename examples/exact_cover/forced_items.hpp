// The items that have at most one option left, so that a large table needn't be searched for them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "instance.hpp"

namespace exact_cover {

/// A bit for each item with no option, and then one for each item with one option.
class forced_items {
 public:
  /// It ignores the items from `watched` on.
  explicit forced_items(index watched)
      : watched_{watched}, words_(watched / 32 + 1), words_in_use_(words_.size() / 64 + 1) {}

  bool watches(index item) const { return item < watched_; }

  /// For an item that has just come to have so many options, or has just ceased to.
  void toggle(index item, index options) {
    if (!watches(item) || options > 1) return;
    const std::size_t bit = std::size_t{options} * watched_ + item;
    const std::size_t word = bit / 64;
    const bool was_in_use = words_[word] != 0;
    words_[word] ^= std::uint64_t{1} << bit % 64;
    if (was_in_use != (words_[word] != 0))
      words_in_use_[word / 64] ^= std::uint64_t{1} << word % 64;
  }

  /// The first with no option, or else the first with one.
  std::optional<index> tightest() const {
    for (std::size_t i = 0; i < words_in_use_.size(); ++i) {
      if (words_in_use_[i] == 0) continue;
      const std::size_t word = 64 * i + lowest_of(words_in_use_[i]);
      return static_cast<index>((64 * word + lowest_of(words_[word])) % watched_);
    }
    return std::nullopt;
  }

  bool operator==(const forced_items&) const = default;

 private:
  static std::size_t lowest_of(std::uint64_t bits) {
    return static_cast<std::size_t>(std::countr_zero(bits));
  }

  index watched_;
  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> words_in_use_;  ///< a bit for each word that isn't 0
};

}  // namespace exact_cover
