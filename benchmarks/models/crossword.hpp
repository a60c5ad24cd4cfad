// A square grid in which every row and column is a word, from a made-up dictionary.
#pragma once

#include <cstddef>
#include <random>
#include <vector>

namespace models::crossword {

inline constexpr std::size_t side = 5;
inline constexpr int letters = 12;

inline std::vector<std::vector<int>> words() {
  std::mt19937 random{1};
  std::vector<std::vector<int>> all(500, std::vector<int>(side));
  for (std::vector<int>& word : all) {
    for (int& letter : word) letter = static_cast<int>(random() % letters);
  }
  return all;
}

}  // namespace models::crossword
