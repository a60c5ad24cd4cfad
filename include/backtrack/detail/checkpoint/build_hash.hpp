// Tells one build of the running program from another.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <vector>

#include "backtrack/detail/platform/executable.hpp"
#include "backtrack/detail/support/stable_hash.hpp"

namespace backtrack::detail {

/// Returns whether it could read all of it.
inline bool add_file(stable_hash& hash, const std::filesystem::path& name) {
  std::ifstream file{name, std::ios::binary};
  for (std::vector<std::uint64_t> words; file;) {
    words.assign(4096, 0);
    file.read(reinterpret_cast<char*>(words.data()), std::ssize(words) * 8);
    for (const std::uint64_t word : words) hash.add(word);
  }
  return file.eof();
}

/// Of the program, and of the shared library that has the address `code`, if one does. Nothing if
/// they can't be told.
inline std::optional<std::uint64_t> build_hash(const void* code) {
  stable_hash hash;
  for (const loaded_object& each : objects_with(code)) {
    hash.add_text(each.build_id);
    if (each.build_id.empty() && !add_file(hash, each.file)) return std::nullopt;
  }
  return hash.value();
}

}  // namespace backtrack::detail
