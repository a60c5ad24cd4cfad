// A model as a problem with a key, which can be counted by layers. Its state is a few words, in
// which each factor that has variables on both sides of the frontier has a *field*: its node in a
// decision diagram, or the state of its machine. A move is one of the *options* of the next
// *stage*.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "backtrack/detail/cp/counting/decision_diagram.hpp"

namespace backtrack::cp::detail {

/// Some bits of one word of the state.
struct bit_field {
  std::size_t word_index = 0;
  int shift = 0;
  word mask = 0;  ///< before the shift

  word in(const word* state) const { return state[word_index] >> shift & mask; }
};

/// A value for a variable, or for all the variables of a choice.
struct option {
  /// For one word: what it does with all fields of one bit.
  struct bit_changes {
    word tested = 0;
    word expected = 0;
    word cleared = 0;
    word flipped = 0;
  };

  struct lookup {
    bit_field field;
    std::vector<decision_diagram::node> next;
  };

  struct reading {
    const state_machine* machine;
    std::size_t first_byte;
    std::size_t place;
  };

  integer value = 0;  ///< of its one variable, where that matters
  std::vector<bit_changes> words;
  std::vector<lookup> lookups;
  std::vector<reading> readings;
};

struct stage {
  /// Many options often need the same value of one bit, so they are listed for each of its values.
  bit_field pivot;
  std::array<std::vector<const option*>, 2> options;
  bool is_last = false;
};

template <std::size_t Words>
struct frontier_problem {
  struct state {
    std::array<word, Words> words;

    friend bool operator==(const state& a, const state& b) {
      word differences = 0;
      for (std::size_t i = 0; i < Words; ++i) differences |= a.words[i] ^ b.words[i];
      return differences == 0;
    }

    friend std::size_t hash_value(const state& s) {
      word hash = 0;
      for (const word each : s.words) hash = std::rotl(hash * 0x9e3779b97f4a7c15, 29) ^ each;
      return static_cast<std::size_t>(hash);
    }
  };

  static state root() { return {}; }

  std::span<const option* const> candidates(const state& s) const {
    return next.options[next.pivot.in(s.words.data())];
  }

  static bool feasible(const state& s, const option* move) {
    word wrong = 0;
    for (std::size_t i = 0; i < Words; ++i)
      wrong |= (s.words[i] & move->words[i].tested) ^ move->words[i].expected;
    return wrong == 0;
  }

  static bool apply(state& s, const option* move) {
    for (std::size_t i = 0; i < Words; ++i)
      s.words[i] = (s.words[i] & ~move->words[i].cleared) ^ move->words[i].flipped;
    for (const auto& [field, table] : move->lookups) {
      const word before = field.in(s.words.data());
      if (table[before] == decision_diagram::dead) return false;
      s.words[field.word_index] ^= (before ^ table[before]) << field.shift;
    }
    for (const auto& [machine, first_byte, place] : move->readings) {
      auto* const bytes = reinterpret_cast<std::uint8_t*>(s.words.data());
      if (!machine->advance(bytes + first_byte, place, move->value)) return false;
    }
    return true;
  }

  bool is_solution(const state& /*s*/) const { return next.is_last; }
  static state key(const state& s) { return s; }

  const stage& next;  ///< it changes from layer to layer
};

}  // namespace backtrack::cp::detail
