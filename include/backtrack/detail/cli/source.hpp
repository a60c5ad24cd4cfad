// Where a program's input comes from.
#pragma once

#include <cerrno>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/line_reader.hpp"
#include "backtrack/detail/platform/process.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

/// Standard input, unless a file is opened.
class input_source {
 public:
  /// `-` stands for standard input.
  void open(const std::string& name) {
    if (name == "-") return;
    name_ = name;
    file_.open(name, std::ios::binary);
    if (!file_) throw std::system_error{errno, std::generic_category(), "can't read " + name};
  }

  /// Empty for standard input.
  const std::string& name() const { return name_; }

  std::string description() const { return name_.empty() ? "the input" : name_; }

  cli::line_reader& lines() {
    if (!lines_) lines_.emplace(file_.is_open() ? file_ : std::cin);
    return *lines_;
  }

  /// Keeps all later lines, such as one that ends the input, out of the digests.
  void end_problem() {
    if (lines_) digests_ = digests{lines_->digest_.value(), lines_->exact_digest()};
  }

  /// Makes `saving` refuse a file from other lines than those so far, if the program reads any. The
  /// label has the digest that files of format version 1 were written with.
  void identify(checkpoint& saving) const {
    if (!lines_) return;
    const digests read =
        digests_.value_or(digests{lines_->digest_.value(), lines_->exact_digest()});
    saving.label += " input=" + std::to_string(read.without_spaces);
    saving.from_command_line.input = std::to_string(read.exact);
  }

 private:
  struct digests {
    std::uint64_t without_spaces;
    std::uint64_t exact;
  };

  std::string name_;
  std::ifstream file_;
  std::optional<cli::line_reader> lines_;
  std::optional<digests> digests_;
};

/// The number that is all of standard input. Messages call it `name`.
inline int read_number(const std::string& name, int least, int most) {
  cli::line_reader lines{std::cin};
  const std::optional<std::string_view> word = lines.next();
  if (!word) lines.fail("expected " + name + ", here or as an argument");
  const int value = lines.number(*word, name, least, most);
  // Someone at a terminal has said all, but a file must hold nothing that we would ignore.
  if (!is_terminal(standard_stream::input) && std::cin.rdbuf()->in_avail() > 0 && lines.next())
    lines.fail("expected only one number, " + name);
  return value;
}

}  // namespace backtrack::detail
