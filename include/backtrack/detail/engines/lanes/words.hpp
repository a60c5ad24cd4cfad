// A small value as a row of words, and back. Compilers vectorise a loop over such values only if
// they can match each word with one field.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>
#include <utility>

#include "backtrack/detail/engines/lanes/fields.hpp"
#include "backtrack/detail/support/integers.hpp"

namespace backtrack::detail {

/// The word that suits a state. Its alignment is our best guess at its widest field.
template <plain_bytes State>
using state_word =
    std::conditional_t<alignof(State) == 2, std::uint16_t,
                       std::conditional_t<alignof(State) >= 8, std::uint64_t, std::uint32_t>>;

/// Cuts the bytes of any value into words, one at a time: copied whole, a small value becomes one
/// integer, which matches no field.
template <plain_bytes T, unsigned_word Word>
struct word_form {
  static constexpr std::size_t size = (sizeof(T) + sizeof(Word) - 1) / sizeof(Word);
  static constexpr std::size_t narrowest = sizeof(Word);  ///< in bytes, of the fields that we know

  BACKTRACK_INLINE static Word word(const T& value, std::size_t w) {
    Word part = 0;
    std::memcpy(&part, reinterpret_cast<const char*>(std::addressof(value)) + w * sizeof(Word),
                bytes(w));
    return part;
  }

  template <std::invocable<std::size_t> WordAt>
  BACKTRACK_INLINE static T value(WordAt word_at) {
    storage made;
    BACKTRACK_UNROLL(32)
    for (std::size_t w = 0; w < size; ++w) {
      const Word part = word_at(w);
      std::memcpy(reinterpret_cast<char*>(&made) + w * sizeof(Word), &part, bytes(w));
    }
    return std::as_const(made.value);
  }

 private:
  /// Room for a value, which need have no default constructor.
  union storage {
    storage() {}  // NOLINT(modernize-use-equals-default): that would construct the value
    T value;
  };

  static constexpr std::size_t bytes(std::size_t w) {
    return w + 1 < size ? sizeof(Word) : sizeof(T) - w * sizeof(Word);
  }
};

/// Cuts a mask by shifts.
template <plain_bytes T, unsigned_word Word>
  requires unsigned_word<T>
struct word_form<T, Word> {
  static constexpr std::size_t size = (sizeof(T) + sizeof(Word) - 1) / sizeof(Word);
  static constexpr std::size_t narrowest = std::min(sizeof(T), sizeof(Word));

  BACKTRACK_INLINE static Word word(T value, std::size_t w) {
    return static_cast<Word>(value >> (w * 8 * sizeof(Word)));
  }

  template <std::invocable<std::size_t> WordAt>
  BACKTRACK_INLINE static T value(WordAt word_at) {
    T made = 0;
    BACKTRACK_UNROLL(8)
    for (std::size_t w = 0; w < size; ++w) {
      made |= static_cast<T>(static_cast<T>(word_at(w)) << (w * 8 * sizeof(Word)));
    }
    return made;
  }
};

/// Gives each field of a struct of integers a word of its own, whatever their sizes.
template <plain_bytes T, unsigned_word Word>
  requires struct_of_integers<T> && (fields_of<T>::most <= sizeof(Word))
struct word_form<T, Word> {
  static constexpr std::size_t size = field_count<T>;
  static constexpr std::size_t narrowest = fields_of<T>::least;

  BACKTRACK_INLINE static Word word(const T& value, std::size_t w) {
    return with_fields(value, [w](auto... field) {
      Word chosen = 0;
      std::size_t i = 0;
      ((chosen = i++ == w ? static_cast<Word>(field) : chosen), ...);
      return chosen;
    });
  }

  template <std::invocable<std::size_t> WordAt>
  BACKTRACK_INLINE static T value(WordAt word_at) {
    return [&]<std::size_t... W>(std::index_sequence<W...>) {
      BACKTRACK_BEGIN_IGNORING("-Wconversion")  // to a bit-field, which the word came from
      return T{any_integer<Word>{word_at(W)}...};
      BACKTRACK_END_IGNORING
    }(std::make_index_sequence<size>{});
  }
};

}  // namespace backtrack::detail
