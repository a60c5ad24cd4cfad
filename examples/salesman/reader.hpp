// Reads the number of cities, a row of travel times for each, and then a window for each.
#pragma once

#include <backtrack/cli/line_reader.hpp>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "instance.hpp"
#include "times.hpp"

namespace salesman {

class reader {
 public:
  explicit reader(backtrack::cli::line_reader& lines) : lines_{lines} {
    lines.treat_spaces_as(backtrack::cli::spaces::separators);
  }

  /// Throws input_error.
  instance read() {
    const auto n = lines_.number<std::size_t>(row("the number of cities", 1)[0],
                                              "the number of cities", 1, most_cities);
    has_started_ = true;
    instance given{matrix{n}, {}};
    for (city from = 0; from < n; ++from) {
      for (city to = 0; const std::string_view word :
                        row("the travel times from city " + std::to_string(from), n)) {
        given.travel(from, to) = from == to ? 0 : time(word);
        ++to;
      }
      has_matrix_ = true;
    }
    for (city c = 0; c < n; ++c) {
      const std::vector<std::string_view> words = row("the window of city " + std::to_string(c), 2);
      const auto [opens, closes] =
          given.windows.emplace_back(window{time(words[0]), time(words[1])});
      if (closes < opens) lines_.fail("this window closes before it opens");
    }
    if (!next_words().empty()) lines_.fail("there is more after the last window");
    return given;
  }

 private:
  static constexpr const char* coordinates =
      ". Files of coordinates, as in the Solomon or TSPLIB format, are not read; give the travel "
      "times";

  /// Of the next line that is no comment, and no title before the first number.
  std::vector<std::string_view> next_words() {
    while (const std::optional<std::string_view> line = lines_.next()) {
      const std::string_view text = line->substr(0, line->find('#'));
      const bool is_title = !has_started_ && line->find_first_of("0123456789+-.") != 0;
      if (auto words = backtrack::cli::split(text, " \t,;"); !words.empty() && !is_title)
        return words;
    }
    return {};
  }

  std::vector<std::string_view> row(const std::string& what, std::size_t numbers) {
    std::vector<std::string_view> words = next_words();
    if (words.empty()) lines_.fail("the input ends before " + what);
    if (words.size() != numbers) {
      lines_.fail("expected " + what + ", which is " + std::to_string(numbers) +
                  (numbers == 1 ? " number" : " numbers") + ", but the line has " +
                  std::to_string(words.size()) +
                  (has_matrix_ || words.size() < 2 || words.size() > 7 ? "" : coordinates));
    }
    return words;
  }

  ticks time(std::string_view word) const {
    const std::optional<ticks> value = parse_time(word);
    if (!value) {
      lines_.fail("a time must be a number from 0 to 999999999, not " +
                  backtrack::cli::quote(word));
    }
    return *value;
  }

  backtrack::cli::line_reader& lines_;
  bool has_started_ = false;
  bool has_matrix_ = false;  ///< a row of it
};

}  // namespace salesman
