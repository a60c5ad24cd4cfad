// A checkpoint's text: a version, the search that it belongs to, a snapshot, and a checksum.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "backtrack/detail/checkpoint/snapshot_text.hpp"
#include "backtrack/detail/search/snapshot.hpp"
#include "backtrack/detail/support/fingerprint_hash.hpp"
#include "backtrack/detail/support/hex.hpp"
#include "backtrack/detail/support/stable_hash.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

inline constexpr std::uint64_t checkpoint_version = 2;

/// What a search must have in common with a checkpoint to go on from it.
struct identity {
  std::string_view question;
  std::string_view label;
  std::string_view input;
  backtrack::shard shard;
  std::size_t depth_limit;
  fingerprint_hash fingerprint;
};

/// Any text as one word: in quotes, with `%XX` for each byte that isn't plainly visible.
inline std::string quoted_word(std::string_view text) {
  std::string word = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte > ' ' && byte < 127 && letter != '%' && letter != '"') {
      word += letter;
    } else {
      word.append("%").append(hex(byte));
    }
  }
  return word += '"';
}

/// Covers the words and not the space between them, so a file survives a change of line ends.
inline std::uint64_t checksum(std::string_view text) {
  stable_hash sum;
  for (text_reader in{text}; !in.peek().empty(); sum.add(' ')) sum.add_text(in.word());
  return sum.value();
}

inline std::string format_checkpoint(const identity& search, const snapshot& state) {
  text_writer out;
  out.word("backtrack checkpoint").number(checkpoint_version).end_line();
  out.word("question").word(search.question).end_line();
  out.word("label").word(quoted_word(search.label)).end_line();
  out.word("input").word(quoted_word(search.input)).end_line();
  out.word("shard").number(search.shard.index).number(search.shard.of).end_line();
  out.word("depth-limit").bound(search.depth_limit).end_line();
  out.word("fingerprint").number(search.fingerprint.value(checkpoint_version)).end_line();
  write_snapshot(out, state);
  const std::uint64_t sum = checksum(out.text());
  out.word("checksum").number(sum).end_line();
  return out.text();
}

/// Throws checkpoint_error, whose message continues "the checkpoint ...".
inline snapshot parse_checkpoint(std::string_view text, const identity& search) {
  const auto require = [](bool holds, const char* cause, std::string_view detail = {}) {
    if (!holds) throw checkpoint_error{std::string{cause}.append(detail)};
  };
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  text_reader in{text};
  require(in.accept("backtrack") && in.accept("checkpoint") && !in.peek().empty(),
          "is truncated, or is not a checkpoint");
  const std::uint64_t version = in.number();
  require(version <= checkpoint_version, "is from a newer version, in format ",
          std::to_string(version));

  const std::size_t last_line = text.rfind("checksum");
  require(last_line != std::string_view::npos, "is truncated: it has no checksum");
  text_reader tail{text.substr(last_line)};
  require(tail.accept("checksum") &&
              tail.accept(std::to_string(checksum(text.substr(0, last_line)))) &&
              tail.peek().empty(),
          "is altered or truncated: its checksum is wrong");

  const std::string_view asked = in.expect("question").word();
  require(asked == search.question, "is from another question: ", asked);
  const std::string_view label = in.expect("label").word();
  require(label == quoted_word(search.label), "has another label, so another input: ", label);
  require(version == 1 || in.expect("input").word() == quoted_word(search.input),
          "is from another input");
  require(in.expect("shard").number() == search.shard.index && in.number() == search.shard.of,
          "is from another shard");
  require(in.expect("depth-limit").bound() == search.depth_limit, "has another depth limit");
  require(in.expect("fingerprint").number() == search.fingerprint.value(version),
          "is from another problem, `ordered` or `better_than`: its fingerprint differs");
  snapshot state = read_snapshot(in);
  in.expect("checksum");
  return state;
}

}  // namespace backtrack::detail
