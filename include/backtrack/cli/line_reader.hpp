// Reads text as people save it, a line at a time, and knows where it is.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/text.hpp"
#include "backtrack/detail/support/stable_hash.hpp"

namespace backtrack::detail {
class input_source;
}  // namespace backtrack::detail

namespace backtrack::cli {

/// What the spaces and tabs within a line mean in a format. It decides which inputs are the same.
enum class spaces { text, separators, nothing };

/// Lines may end in LF, CRLF or CR. It drops blank lines, byte-order marks at the start of a line
/// and spaces around it, and makes a no-break space a plain one.
class line_reader {
 public:
  /// A longer line, in bytes, is an input_error.
  static constexpr std::size_t longest_line = std::size_t{4} << 20;

  explicit line_reader(std::istream& in) : in_{in} {}

  /// The next line that isn't blank, valid until the next call; or nothing at the end.
  std::optional<std::string_view> next() {
    while (read_line()) {
      std::string_view text = line_;
      if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
      if (const std::string_view bare = trimmed(text, " \t\f\v\x1a"); !bare.empty())
        add_to_digests(bare);
      text = trimmed(text, keeps_tabs_ ? " \f\v\x1a" : " \t\f\v\x1a");
      if (!text.empty()) return text;
    }
    return std::nullopt;
  }

  /// The number of the last line read, from 1.
  std::size_t line() const { return number_; }

  /// Throws an input_error for the last line read.
  [[noreturn]] void fail(const std::string& cause) const {
    throw input_error{number_ > 0 ? number_ : 1, cause};
  }

  /// `word` as a number from `least` to `most`. Otherwise it fails, and calls the number `what`.
  template <std::integral Number>
  Number number(std::string_view word, const std::string& what, Number least, Number most) const {
    const std::optional<Number> value = to_number(word, least, most);
    if (!value) fail(detail::not_a_whole_number(what, word, least, most));
    return *value;
  }

  /// For the lines from now on. Until it is called, they are `spaces::text`.
  void treat_spaces_as(spaces meaning) { spaces_ = meaning; }

  /// From now on, tabs at the ends of a line stay, for a format in which they mark empty fields.
  void keep_outer_tabs() { keeps_tabs_ = true; }

  /// A hash of the lines so far, with as much of their spacing as has a meaning.
  std::uint64_t exact_digest() const { return exact_digest_.value(); }

 private:
  friend detail::input_source;

  /// Ctrl-Z is among the `blanks`, since old editors end a file with it.
  static std::string_view trimmed(std::string_view text, std::string_view blanks) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
  }

  void add_to_digests(std::string_view text) {
    bool after_space = false;
    for (const char letter : text) {
      const auto byte = static_cast<unsigned char>(letter);
      const bool is_space = letter == ' ' || letter == '\t';
      if (!is_space) digest_.add(byte);
      if (!is_space || spaces_ == spaces::text) {
        exact_digest_.add(byte);
      } else if (spaces_ == spaces::separators && !after_space) {
        exact_digest_.add(' ');
      }
      after_space = is_space;
    }
    digest_.add('\n');
    exact_digest_.add('\n');
  }

  bool read_line() {
    constexpr int end = std::istream::traits_type::eof();
    std::streambuf& bytes = *in_.rdbuf();
    // Whoever is typing should see the answers so far.
    if (in_.tie() != nullptr && bytes.in_avail() <= 0) in_.tie()->flush();
    int byte = ended_ ? end : bytes.sbumpc();
    if (after_return_ && byte == '\n') byte = bytes.sbumpc();
    ended_ = byte == end;
    if (ended_) return false;
    ++number_;
    for (line_.clear(); byte != end && byte != '\n' && byte != '\r'; byte = bytes.sbumpc()) {
      if (byte == 0) fail("has a zero byte; the input must be UTF-8 or ASCII text");
      if (line_.size() == longest_line) fail("is longer than the limit of 4 MiB");
      if (byte == 0xA0 && line_.ends_with('\xC2')) {
        line_.back() = ' ';
      } else {
        line_ += static_cast<char>(byte);
      }
    }
    after_return_ = byte == '\r';
    ended_ = byte == end;
    return true;
  }

  std::istream& in_;
  std::string line_;
  std::size_t number_ = 0;
  bool after_return_ = false;
  bool ended_ = false;
  bool keeps_tabs_ = false;
  spaces spaces_ = spaces::text;
  detail::stable_hash digest_;  ///< without any spaces, which labels of stored checkpoints have
  detail::stable_hash exact_digest_;
};

}  // namespace backtrack::cli
