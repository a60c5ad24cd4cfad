// The value of a flag, from its word. Boost would take -1 for a large unsigned number, and nan for
// a time.
#pragma once

#include <algorithm>
#include <concepts>
#include <limits>
#include <optional>
#include <string>
#include <vector>
#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/text.hpp"
#include "backtrack/detail/support/clock.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

template <std::integral Number>
Number whole_number(const std::string& what, const std::string& word, Number least,
                    Number most = std::numeric_limits<Number>::max()) {
  if (const std::optional<Number> value = cli::to_number(word, least, most)) return *value;
  throw cli::usage_error{not_a_whole_number(what, word, least, most)};
}

inline std::string alternatives(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : "|").append(word);
  return text;
}

/// The place of `word`, in any letter case, among `words`.
inline std::size_t one_of(const std::string& what, const std::string& word,
                          const std::vector<std::string>& words) {
  const auto found = std::ranges::find(words, cli::lower_case(word), cli::lower_case);
  if (found == words.end())
    throw cli::usage_error{what + " must be " + alternatives(words) + ", not " + cli::quote(word)};
  return static_cast<std::size_t>(found - words.begin());
}

/// The message says that it must be `what`.
inline double real_number(const std::string& flag, const std::string& word, const char* what) {
  if (const std::optional<double> value = cli::to_number(word, 0.0, 1e12)) return *value;
  throw cli::usage_error{flag + " must be " + what + ", not " + cli::quote(word)};
}

inline seconds duration_of(const std::string& flag, const std::string& word) {
  return seconds{real_number(flag, word, "a number of seconds")};
}

inline shard shard_of(const std::string& word) {
  const std::size_t slash = word.find('/');
  if (slash == std::string::npos)
    throw cli::usage_error{"--shard must be I/N, not " + cli::quote(word)};
  const auto parts =
      whole_number<std::size_t>("N in --shard I/N", word.substr(slash + 1), 1, 1'000'000);
  return {whole_number<std::size_t>("I in --shard I/N", word.substr(0, slash), 0, parts - 1),
          parts};
}

inline std::string file_name(const std::string& flag, const std::string& word) {
  if (word.empty() || word.starts_with("--"))
    throw cli::usage_error{flag + " needs the name of a file"};
  return word;
}

}  // namespace backtrack::detail
