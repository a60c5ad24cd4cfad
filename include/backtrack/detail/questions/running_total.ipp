#pragma once

#include <iterator>

#include "backtrack/detail/questions/running_total.hpp"

namespace backtrack::detail {

BACKTRACK_COMPILED void add_to(big_count& total, int128 more) { total += more; }

BACKTRACK_COMPILED void add_to(big_count& total, const big_count& more) { total += more; }

BACKTRACK_COMPILED void add_to(big_count& total, const packed_integer& more) {
  if (more.words.empty()) return;
  big_count value;
  import_bits(value, more.words.begin(), more.words.end(), 32, false);
  total += more.negative ? -value : value;
}

BACKTRACK_COMPILED packed_integer pack_integer(const big_count& value) {
  packed_integer packed{value < 0};
  export_bits(value, std::back_inserter(packed.words), 32, false);
  return packed;
}

}  // namespace backtrack::detail
