// What ranks tell each other.
//
// Rank 0 sends orders: "take" a piece, "share" one, note the "best" path, or "halt". Every other
// rank sends only reports. A report holds all that its rank has found and has left, so the latest
// from each, with the pieces that are on their way, always add up to the whole search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/runner/record.hpp"
#include "backtrack/detail/runner/record_text.hpp"
#include "backtrack/result.hpp"

namespace backtrack::detail {

struct report {
  record state{};
  std::uint64_t pieces_taken = 0;    ///< in this round
  std::optional<piece> gift{};       ///< no longer part of `state`
  outcome halt = outcome::complete;  ///< anything else makes this the last report of the round
};

inline std::string encode(const report& news) {
  text_writer out;
  out.number(news.pieces_taken).number(static_cast<std::uint64_t>(news.halt));
  if (news.gift) write_piece(out.word("gift"), *news.gift);
  write_record(out, news.state);
  return out.text();
}

inline report decode(const std::string& text) {
  text_reader in{text};
  report news;
  news.pieces_taken = in.number();
  news.halt = static_cast<outcome>(in.number());
  if (in.accept("gift")) news.gift = read_piece(in);
  news.state = read_record(in);
  return news;
}

/// What must be absorbed to get from `before` to `now`.
inline findings since(const findings& before, findings now) {
  now.solutions -= std::min(now.solutions, before.solutions);
  if (before.total != "0") now.total = (big_count{now.total} - big_count{before.total}).str();
  if (now.best == before.best) now.best.reset();
  if (now.left_out == before.left_out) now.left_out.reset();
  return now;
}

}  // namespace backtrack::detail
