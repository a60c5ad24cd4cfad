// queens_by_hand count|list N: the three-mask recursion as a whole program.
#include <array>
#include <bit>
#include <cstdio>
#include <string>

#include "by_hand/by_hand.hpp"

namespace {

struct lister {
  unsigned all;
  std::array<int, 32> column{};

  void list(std::size_t row, unsigned columns, unsigned rising, unsigned falling) {
    if (columns == all) {
      for (std::size_t i = 0; i < row; ++i) std::printf(i + 1 < row ? "%d " : "%d\n", column[i]);
      return;
    }
    for (unsigned free = all & ~(columns | rising | falling); free != 0; free &= free - 1) {
      const unsigned bit = free & -free;
      column[row] = std::countr_zero(bit) + 1;
      list(row + 1, columns | bit, (rising | bit) << 1, (falling | bit) >> 1);
    }
  }
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const int n = std::stoi(argv[2]);
  if (std::string{argv[1]} == "list") {
    lister{(1U << n) - 1}.list(0, 0, 0, 0);
  } else {
    std::puts(std::to_string(by_hand::queens(n)).c_str());
  }
}
