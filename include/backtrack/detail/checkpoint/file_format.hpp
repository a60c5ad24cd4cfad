// A checkpoint's text: a version, the search that it belongs to, a snapshot, and a checksum.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "backtrack/detail/checkpoint/fingerprint.hpp"
#include "backtrack/detail/checkpoint/snapshot_text.hpp"
#include "backtrack/detail/search/snapshot.hpp"
#include "backtrack/detail/support/hex.hpp"
#include "backtrack/detail/support/stable_hash.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

inline constexpr std::uint64_t checkpoint_version = 3;

/// The search that a file belongs to. Its texts are quoted words.
struct checkpoint_header {
  std::uint64_t version = checkpoint_version;
  std::string question{};
  std::string label{};
  std::string input{};           ///< from version 2 on
  std::string arguments{};       ///< from version 3 on
  std::size_t build = open_end;  ///< the same; `open_end` if it isn't known
  backtrack::shard shard{};
  std::size_t depth_limit = open_end;
  detail::fingerprint fingerprint{};  ///< with its nodes from version 3 on
};

struct stored_checkpoint {
  checkpoint_header header;
  snapshot state;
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

inline std::string format_checkpoint(const checkpoint_header& search, const snapshot& state) {
  text_writer out;
  out.word("backtrack checkpoint").number(checkpoint_version).end_line();
  out.word("question").word(search.question).end_line();
  out.word("label").word(search.label).end_line();
  out.word("input").word(search.input).end_line();
  out.word("arguments").word(search.arguments).end_line();
  out.word("build").bound(search.build).end_line();
  out.word("shard").number(search.shard.index).number(search.shard.of).end_line();
  out.word("depth-limit").bound(search.depth_limit).end_line();
  out.word("fingerprint").number(search.fingerprint.value);
  out.number(search.fingerprint.nodes).end_line();
  write_snapshot(out, state);
  const std::uint64_t sum = checksum(out.text());
  out.word("checksum").number(sum).end_line();
  return out.text();
}

/// Throws checkpoint_error, whose message continues "the checkpoint ...".
inline stored_checkpoint parse_checkpoint(std::string_view text) {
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

  checkpoint_header search{version};
  search.question = in.expect("question").word();
  search.label = in.expect("label").word();
  if (version >= 2) search.input = in.expect("input").word();
  if (version >= 3) {
    search.arguments = in.expect("arguments").word();
    search.build = in.expect("build").bound();
  }
  search.shard = {in.expect("shard").number(), in.number()};
  search.depth_limit = in.expect("depth-limit").bound();
  search.fingerprint = {in.expect("fingerprint").number(), version >= 3 ? in.number() : 0};
  stored_checkpoint stored{std::move(search), read_snapshot(in)};
  in.expect("checksum");
  return stored;
}

}  // namespace backtrack::detail
