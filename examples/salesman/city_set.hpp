// A set of up to 256 cities, which is also the range of its members, lowest first.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "instance.hpp"

namespace salesman {

class city_set {
  static constexpr std::size_t size = most_cities / 64;

 public:
  struct iterator {
    const city_set* set;
    std::size_t word;
    std::uint64_t rest;

    city operator*() const { return 64 * word + static_cast<city>(std::countr_zero(rest)); }
    void operator++() {
      rest &= rest - 1;
      while (rest == 0 && ++word < size) rest = set->words_[word];
    }
    bool operator!=(std::nullptr_t) const { return rest != 0; }
  };

  iterator begin() const {
    iterator first{this, 0, words_[0]};
    if (first.rest == 0) ++first;
    return first;
  }
  static std::nullptr_t end() { return nullptr; }

  void insert(city c) { words_[c / 64] |= std::uint64_t{1} << c % 64; }
  void erase(city c) { words_[c / 64] &= ~(std::uint64_t{1} << c % 64); }
  bool empty() const { return (words_[0] | words_[1] | words_[2] | words_[3]) == 0; }

  friend city_set operator&(city_set a, const city_set& b) {
    for (std::size_t i = 0; i < size; ++i) a.words_[i] &= b.words_[i];
    return a;
  }

  friend bool operator==(const city_set& a, const city_set& b) {
    std::uint64_t differences = 0;
    for (std::size_t i = 0; i < size; ++i) differences |= a.words_[i] ^ b.words_[i];
    return differences == 0;
  }

  /// For boost::hash.
  friend std::size_t hash_value(const city_set& set) {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : set.words_)
      hash = std::rotl(hash * 0x9e3779b97f4a7c15, 29) + word;
    return hash;
  }

 private:
  std::array<std::uint64_t, size> words_{};
};

}  // namespace salesman
