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

inline std::optional<stable_hash> hash_of_file(const std::filesystem::path& name,
                                               stable_hash hash = {}) {
  std::ifstream file{name, std::ios::binary};
  for (std::vector<std::uint64_t> words; file;) {
    words.assign(4096, 0);
    file.read(reinterpret_cast<char*>(words.data()), std::ssize(words) * 8);
    for (const std::uint64_t word : words) hash.add(word);
  }
  return file.eof() ? std::optional{hash} : std::nullopt;
}

/// Of the program, and of the shared library that has the address `code`, if one does. Nothing if
/// they can't be read.
inline std::optional<std::uint64_t> build_hash(const void* code) {
  static const std::optional<stable_hash> program = hash_of_file(program_file());
  const std::filesystem::path library = shared_library_with(code);
  const auto both = program && !library.empty() ? hash_of_file(library, *program) : program;
  return both ? std::optional{both->value()} : std::nullopt;
}

}  // namespace backtrack::detail
