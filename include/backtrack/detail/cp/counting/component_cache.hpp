// The counts of components, under their keys.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include "backtrack/detail/cp/counting/arithmetic_circuit.hpp"
#include "backtrack/detail/support/stable_hash.hpp"
#include "backtrack/detail/tables/cache_table.hpp"

namespace backtrack::cp::detail {

struct counted_component {
  big_count count;
  arithmetic_circuit::gate_id gate = arithmetic_circuit::zero;
  float uncached_nodes = 0;  ///< what it would have taken without the cache
  std::size_t key_bytes = 0;

  std::size_t heap_bytes() const { return key_bytes + heap_bytes_of_count(count); }
};

struct component_hash {
  std::uint64_t operator()(const std::string& key, std::size_t /*depth*/) const {
    std::uint64_t hash = 0;
    for (const char byte : key)
      hash = (hash + static_cast<unsigned char>(byte)) * 0x9e3779b97f4a7c15;
    return backtrack::detail::mix64(hash);
  }
};

using component_cache =
    backtrack::detail::cache_table<std::string, counted_component, component_hash>;

}  // namespace backtrack::cp::detail
