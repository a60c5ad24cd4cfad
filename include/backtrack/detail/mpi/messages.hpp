// What ranks tell each other.
//
// Rank 0 sends orders: "take" a piece, "split" one off, note the "best" path or a "proof", or
// "halt". Every other rank sends only reports. A report holds all that its rank has found and has
// left, so the latest from each, with the pieces that are on their way, always add up to the whole
// search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "backtrack/detail/checkpoint/snapshot_text.hpp"
#include "backtrack/detail/parallel/question.hpp"
#include "backtrack/detail/questions/running_total.hpp"
#include "backtrack/detail/search/snapshot.hpp"
#include "backtrack/result.hpp"

namespace backtrack::detail {

/// What the searches beside the walkers have proved of the whole tree.
struct proof {
  static proof of(const question& asked) { return {asked.is_answered, asked.shared_bound()}; }

  static proof read(text_reader& in) {
    proof made{in.number() != 0};
    if (in.accept("bound")) made.bound = static_cast<std::int64_t>(in.number());
    return made;
  }

  void write(text_writer& out) const {
    out.number(is_answered ? 1 : 0);
    if (bound) out.word("bound").number(static_cast<std::uint64_t>(*bound));
  }

  void give_to(question& asked) const {
    asked.is_answered = asked.is_answered || is_answered;
    if (bound) asked.share_bound(*bound);
  }

  bool operator==(const proof&) const = default;

  bool is_answered = false;
  std::optional<std::int64_t> bound{};
};

struct report {
  snapshot state{};
  std::uint64_t pieces_taken = 0;    ///< in this pass
  std::optional<piece> exported{};   ///< no longer part of `state`
  outcome halt = outcome::complete;  ///< anything else makes this the last report of the pass
  proof proved{};
};

inline std::string encode(const report& news) {
  text_writer out;
  out.number(news.pieces_taken).number(static_cast<std::uint64_t>(news.halt));
  news.proved.write(out);
  if (news.exported) write_piece(out.word("exported"), *news.exported);
  write_snapshot(out, news.state);
  return out.text();
}

inline report decode(const std::string& text) {
  text_reader in{text};
  report news;
  news.pieces_taken = in.number();
  news.halt = static_cast<outcome>(in.number());
  news.proved = proof::read(in);
  if (in.accept("exported")) news.exported = read_piece(in);
  news.state = read_snapshot(in);
  return news;
}

/// What must be merged to get from `before` to `now`.
inline partial_result since(const partial_result& before, partial_result now) {
  now.solutions -= std::min(now.solutions, before.solutions);
  big_count total;
  add_to(total, now.total);
  add_to(total, packed_integer{!before.total.negative, before.total.words});
  now.total = pack_integer(total);
  if (now.best == before.best) now.best.reset();
  if (now.left_out == before.left_out) now.left_out.reset();
  return now;
}

}  // namespace backtrack::detail
