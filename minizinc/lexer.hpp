// The tokens of a FlatZinc file.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>
#include "syntax.hpp"

namespace flatzinc {

class lexer {
 public:
  enum class token { name, number, real, text, symbol, end };

  explicit lexer(std::string_view text) : rest_{text} {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);  // a byte-order mark
    advance();
  }

  token next() const { return next_; }
  std::size_t line() const { return line_; }

  /// Whether this word or symbol is next. If so it is taken.
  bool take(std::string_view wanted) {
    if (spelling_ != wanted) return false;
    advance();
    return true;
  }

  void expect(std::string_view wanted) {
    if (!take(wanted)) fail("`" + std::string{wanted} + "`");
  }

  /// Takes a token of this kind, and returns its spelling.
  std::string_view expect(token wanted, const char* description) {
    if (next_ != wanted) fail(description);
    const std::string_view taken = spelling_;
    advance();
    return taken;
  }

  std::int64_t expect_number() {
    const std::int64_t value = number_;
    expect(token::number, "a whole number");
    return value;
  }

  [[noreturn]] void fail(const std::string& expected) const {
    std::string found = "`" + std::string{spelling_.substr(0, 40)} + "`";
    std::ranges::replace_if(found, [](char c) { return c < ' ' || c > '~'; }, '?');
    throw input_error{line_, "expected " + expected + ", but found " +
                                 (next_ == token::end ? "the end of the file" : found)};
  }

 private:
  static bool is_digit(char c) { return c >= '0' && c <= '9'; }
  static bool is_in_name(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  char at(std::size_t i) const { return i < rest_.size() ? rest_[i] : '\0'; }

  void advance() {
    skip_spaces();
    std::size_t length = rest_.empty() ? 0 : 1;
    next_ = rest_.empty() ? token::end : token::symbol;
    if (is_digit(at(0)) || (at(0) == '-' && is_digit(at(1)))) {
      length = scan_number();
    } else if (const std::size_t sign = at(0) == '-' ? 1 : 0;
               rest_.substr(sign).starts_with("infinity") && !is_in_name(at(sign + 8))) {
      next_ = token::number;
      number_ = sign == 1 ? -INT64_MAX : INT64_MAX;
      length = sign + 8;
    } else if (is_in_name(at(0))) {
      next_ = token::name;
      while (is_in_name(at(length))) ++length;
    } else if (at(0) == '"') {
      length = scan_text();
    } else if ((at(0) == ':' || at(0) == '.') && at(1) == at(0)) {
      length = 2;
    }
    spelling_ = rest_.substr(0, length);
    rest_.remove_prefix(length);
  }

  void skip_spaces() {
    for (bool in_comment = false; !rest_.empty(); rest_.remove_prefix(1)) {
      const char c = rest_[0];
      if (c == '\n' || (c == '\r' && at(1) != '\n')) {
        ++line_;
        in_comment = false;
      } else if (c == '%') {
        in_comment = true;
      } else if (!in_comment && c != ' ' && c != '\t' && c != '\r' && c != '\f') {
        return;
      }
    }
  }

  std::size_t scan_number() {
    const std::size_t sign = at(0) == '-' ? 1 : 0;
    const int base = at(sign) != '0' ? 10 : at(sign + 1) == 'x' ? 16 : at(sign + 1) == 'o' ? 8 : 10;
    std::uint64_t size = 0;
    const auto [end, error] = std::from_chars(rest_.data() + sign + (base == 10 ? 0 : 2),
                                              rest_.data() + rest_.size(), size, base);
    auto length = static_cast<std::size_t>(end - rest_.data());
    if (base == 10 && ((at(length) == '.' && is_digit(at(length + 1))) || at(length) == 'e' ||
                       at(length) == 'E')) {
      next_ = token::real;
      const auto goes_on = [this](char c, std::size_t i) {
        return is_digit(c) || c == 'e' || c == 'E' ||
               (std::string_view{".+-"}.find(c) != std::string_view::npos && is_digit(at(i + 1)));
      };
      while (goes_on(at(length), length)) ++length;
      return length;
    }
    if (error != std::errc{} || size > INT64_MAX)
      throw input_error{line_, "this number is not a whole number of 64 bits"};
    next_ = token::number;
    number_ = static_cast<std::int64_t>(size) * (sign == 1 ? -1 : 1);
    return length;
  }

  std::size_t scan_text() {
    next_ = token::text;
    for (std::size_t i = 1; i < rest_.size() && at(i) != '\n'; i += at(i) == '\\' ? 2U : 1U) {
      if (at(i) == '"') return i + 1;
    }
    throw input_error{line_, "a string has no end"};
  }

  std::string_view rest_;
  std::size_t line_ = 1;
  token next_ = token::end;
  std::string_view spelling_;
  std::int64_t number_ = 0;
};

}  // namespace flatzinc
