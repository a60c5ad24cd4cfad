// Reads Knuth's DLX format: a line of items, with a bar before the secondary ones, and then a line
// for each option. A line that starts with a bar is a comment.
#pragma once

#include <backtrack/cli/line_reader.hpp>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "instance.hpp"

namespace exact_cover {

class reader {
 public:
  static constexpr std::size_t most_items = 100'000;
  static constexpr std::size_t most_uses = 5'000'000;  ///< of items, in all options together

  reader(backtrack::cli::line_reader& lines, std::function<void(const std::string&)> warn)
      : lines_{lines}, warn_{std::move(warn)} {
    lines.treat_spaces_as(backtrack::cli::spaces::separators);
  }

  /// Throws input_error.
  instance read() {
    while (const std::optional<std::string_view> line = lines_.next()) {
      if (line->starts_with('|')) continue;
      items_.empty() ? read_items(*line) : read_option(*line);
    }
    if (items_.empty()) lines_.fail("the line of items is missing");
    return std::move(read_);
  }

 private:
  /// `2|name` or `1:3|name`, in Knuth's DLX3.
  static bool has_multiplicity(std::string_view word) {
    const std::size_t bar = word.find_first_not_of("0123456789:");
    return bar > 0 && bar < word.size() - 1 && word[bar] == '|';
  }

  void read_items(std::string_view line) {
    for (const std::string_view word : backtrack::cli::split(line)) {
      if (has_multiplicity(word)) {
        lines_.fail(backtrack::cli::quote(word) +
                    " gives an item a multiplicity, and multiplicities are not supported; if the "
                    "bar starts the secondary items, put spaces around it");
      }
    }
    const std::size_t bar = line.find('|');
    add_items(line.substr(0, bar));
    read_.primary_items = read_.items;
    if (bar != std::string_view::npos) add_items(line.substr(bar + 1));
    last_use_.resize(read_.items);
    items_line_ = lines_.line();
  }

  void add_items(std::string_view names) {
    for (const std::string_view name : backtrack::cli::split(names)) {
      if (name.find_first_of("|:") != std::string_view::npos) {
        lines_.fail("the line of items takes no colon and one bar at most, but has " +
                    backtrack::cli::quote(name));
      }
      if (items_.size() == most_items)
        lines_.fail("the limit is " + std::to_string(most_items) + " items");
      if (!items_.emplace(name, read_.items++).second)
        lines_.fail("the item " + backtrack::cli::quote(name) + " is repeated");
    }
  }

  void read_option(std::string_view line) {
    option added;
    bool has_primary = false;
    for (const std::string_view word : backtrack::cli::split(line)) {
      if (++uses_ > most_uses)
        lines_.fail("the limit is " + std::to_string(most_uses) + " items in all options together");
      has_primary |= added.uses.emplace_back(read_use(word)).item < read_.primary_items;
      added.text.append(added.text.empty() ? "" : " ").append(word);
    }
    if (has_primary) {
      read_.options.push_back(std::move(added));
    } else {
      warn_("line " + std::to_string(lines_.line()) +
            ": the option has no primary item, and is dropped");
    }
  }

  /// `item` or `item:colour`.
  use read_use(std::string_view word) {
    const std::size_t colon = word.find(':');
    const std::string name{word.substr(0, colon)};
    const auto fail = [&](const std::string& cause) {
      lines_.fail("the item " + backtrack::cli::quote(name) + " " + cause);
    };
    const auto known = items_.find(name);
    if (known == items_.end())
      fail("is unknown; the items are those on line " + std::to_string(items_line_));
    const index item = known->second;
    if (std::exchange(last_use_[item], lines_.line()) == lines_.line())
      fail("is repeated in this option");
    if (colon == std::string_view::npos) return {item, 0};
    if (item < read_.primary_items) fail("is primary, and can't have a colour");
    if (colon + 1 == word.size()) fail("has no colour after its colon");
    return {item, colours_.emplace(word.substr(colon + 1), colours_.size() + 1).first->second};
  }

  backtrack::cli::line_reader& lines_;
  std::function<void(const std::string&)> warn_;
  instance read_;
  std::unordered_map<std::string, index> items_;
  std::unordered_map<std::string, index> colours_;
  std::vector<std::size_t> last_use_;  ///< by item: the line
  std::size_t items_line_ = 0;
  std::size_t uses_ = 0;
};

}  // namespace exact_cover
