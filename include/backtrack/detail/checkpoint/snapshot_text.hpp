// A snapshot as lines of text. docs/checkpoint-format.md describes them.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "backtrack/detail/search/snapshot.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

/// Builds lines of words.
class text_writer {
 public:
  text_writer& word(std::string_view letters) {
    if (!text_.empty() && text_.back() != '\n') text_ += ' ';
    text_ += letters;
    return *this;
  }
  text_writer& number(std::uint64_t value) { return word(std::to_string(value)); }
  text_writer& bound(std::size_t value) { return value == open_end ? word("none") : number(value); }
  text_writer& integer(packed_integer value) {
    std::string digits;  // the last first, nine at a time
    do {
      std::uint64_t rest = 0;
      for (auto part = value.words.rbegin(); part != value.words.rend(); ++part) {
        rest = rest << 32 | *part;
        *part = static_cast<std::uint32_t>(rest / billion);
        rest %= billion;
      }
      while (!value.words.empty() && value.words.back() == 0) value.words.pop_back();
      const std::string nine = std::to_string(value.words.empty() ? rest : billion + rest);
      digits.append(nine.rbegin(), nine.rend() - (value.words.empty() ? 0 : 1));
    } while (!value.words.empty());
    return word((value.negative ? "-" : "") + std::string(digits.rbegin(), digits.rend()));
  }
  text_writer& route(const path& indices) {
    word("at");
    for (const std::size_t index : indices) number(index);
    return *this;
  }
  text_writer& optional_route(const std::optional<path>& indices) {
    return indices ? route(*indices) : word("none");
  }
  void end_line() { text_ += '\n'; }

  const std::string& text() const { return text_; }

 private:
  static constexpr std::uint64_t billion = 1'000'000'000;

  std::string text_;
};

/// Takes text apart at white space. Throws checkpoint_error where it isn't as expected.
class text_reader {
 public:
  explicit text_reader(std::string_view text) : rest_{text} {}

  /// The next word, which is empty at the end of the text.
  std::string_view peek() {
    constexpr std::string_view blanks = " \t\r\n";
    rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks), rest_.size()));
    return rest_.substr(0, rest_.find_first_of(blanks));
  }
  std::string_view word() {
    const std::string_view next = peek();
    rest_.remove_prefix(next.size());
    return next;
  }
  bool accept(std::string_view wanted) { return peek() == wanted && !word().empty(); }
  text_reader& expect(std::string_view wanted) {
    if (!accept(wanted)) fail(wanted);
    return *this;
  }

  std::uint64_t number() {
    const std::string_view digits = word();
    const char* const end = digits.data() + digits.size();
    std::uint64_t value = 0;
    const auto [stop, error] = std::from_chars(digits.data(), end, value);
    if (error != std::errc{} || stop != end) fail("a number");
    return value;
  }
  std::size_t bound() { return accept("none") ? open_end : number(); }
  packed_integer integer() {
    const std::string_view digits = word();
    packed_integer value{digits.starts_with('-')};
    for (const char digit : digits.substr(value.negative ? 1 : 0)) {
      if (digit < '0' || digit > '9') fail("a total");
      auto carry = static_cast<std::uint64_t>(digit - '0');
      for (std::uint32_t& part : value.words) {
        carry += std::uint64_t{part} * 10;
        part = static_cast<std::uint32_t>(std::exchange(carry, carry >> 32));
      }
      if (carry != 0) value.words.push_back(static_cast<std::uint32_t>(carry));
    }
    return value;
  }
  path route() {
    expect("at");
    path indices;
    while (!peek().empty() && peek()[0] >= '0' && peek()[0] <= '9') indices.push_back(number());
    return indices;
  }
  std::optional<path> optional_route() {
    if (accept("none")) return std::nullopt;
    return route();
  }

  [[noreturn]] static void fail(std::string_view wanted) {
    throw checkpoint_error{std::string{"is malformed: expected "}.append(wanted)};
  }

 private:
  std::string_view rest_;
};

inline void write_piece(text_writer& out, const piece& work) {
  out.number(work.depth).bound(work.end).route(work.from).end_line();
}

inline piece read_piece(text_reader& in) {
  piece work;
  work.depth = in.number();
  work.end = in.bound();
  work.from = in.route();
  if (work.depth > work.from.size()) text_reader::fail("a piece that ends on its own path");
  return work;
}

inline void write_snapshot(text_writer& out, const snapshot& state) {
  out.word("nodes").number(state.nodes).end_line();
  out.word("solutions").number(state.found.solutions).end_line();
  out.word("microseconds")
      .number(static_cast<std::uint64_t>(state.elapsed.count() * 1e6))
      .end_line();
  out.word("total").integer(state.found.total).end_line();
  out.word("best").optional_route(state.found.best).end_line();
  out.word("left-out").optional_route(state.found.left_out).end_line();
  if (state.found.near_misses != near_miss_paths{}) {
    out.word("near-misses");
    for (const std::optional<path>& miss : state.found.near_misses) out.optional_route(miss);
    out.end_line();
  }
  for (const auto& [group, total] : state.found.groups)
    out.word("group").integer(group).integer(total).end_line();
  for (const piece& work : state.open) write_piece(out.word("piece"), work);
}

inline snapshot read_snapshot(text_reader& in) {
  snapshot state;
  state.nodes = in.expect("nodes").number();
  state.found.solutions = in.expect("solutions").number();
  state.elapsed = seconds{static_cast<double>(in.expect("microseconds").number()) / 1e6};
  state.found.total = in.expect("total").integer();
  state.found.best = in.expect("best").optional_route();
  state.found.left_out = in.expect("left-out").optional_route();
  if (in.accept("near-misses")) {
    for (std::optional<path>& miss : state.found.near_misses) miss = in.optional_route();
  }
  while (in.accept("group")) state.found.groups.push_back({in.integer(), in.integer()});
  while (in.accept("piece")) state.open.push_back(read_piece(in));
  return state;
}

}  // namespace backtrack::detail
