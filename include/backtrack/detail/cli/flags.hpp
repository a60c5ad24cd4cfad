// A command line, from words to values.
#pragma once

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/text.hpp"

namespace backtrack::detail {

/// Flags that call a function with their value. Program Options splits the words and writes the
/// help; numbers are read here, because it takes -1 for an unsigned and nan for a time.
class flag_table {
 public:
  using action = std::function<void(const std::string&)>;

  /// `value_name` is empty for a flag that takes no value. `help` is shown in `group`. It replaces
  /// any flag of the same name.
  void add(const std::string& group, const std::string& name, const std::string& value_name,
           const std::string& help, action act) {
    std::erase_if(flags_, [&](const flag& other) { return other.name == name; });
    flags_.push_back({group, name, value_name, help, std::move(act)});
  }

  /// Makes a flag an error, and takes it out of the help.
  void omit(const std::string& name) {
    const auto found = std::ranges::find(flags_, name, &flag::name);
    if (found == flags_.end()) return;
    found->group.clear();
    found->act = [name](const std::string&) {
      throw cli::usage_error{"this program takes no --" + name};
    };
  }

  /// Returns the words that are no flags. Throws cli::usage_error.
  std::vector<std::string> parse(int argc, const char* const* argv) const {
    namespace po = boost::program_options;
    std::vector<po::option> found;
    try {
      const po::options_description known = describe(nullptr);
      // Without short flags, a negative number is an argument, and is told to be out of range.
      const int style = po::command_line_style::allow_long |
                        po::command_line_style::long_allow_adjacent |
                        po::command_line_style::long_allow_next;
      found = po::command_line_parser{argc, argv}.options(known).style(style).run().options;
    } catch (const po::error& error) {
      throw cli::usage_error{error.what()};
    }
    std::vector<std::string> arguments;
    std::vector<std::string> seen;
    for (const po::option& each : found) {
      const std::string value = each.value.empty() ? "" : each.value.front();
      const std::string name = each.string_key.empty() && value == "-h" ? "help" : each.string_key;
      if (name.empty()) {
        arguments.push_back(value);
        continue;
      }
      if (std::ranges::count(seen, name) > 0)
        throw cli::usage_error{"--" + name + " is given twice"};
      seen.push_back(name);
      std::ranges::find(flags_, name, &flag::name)->act(value);
    }
    return arguments;
  }

  /// `first_group` comes first, and the others as they were added.
  void write_help(std::ostream& out, const std::string& first_group) const {
    std::vector<std::string> groups{first_group};
    for (const flag& each : flags_) {
      if (!each.group.empty() && std::ranges::count(groups, each.group) == 0)
        groups.push_back(each.group);
    }
    for (const std::string& group : groups) {
      const auto described = describe(&group);
      if (!described.options().empty()) described.print(out << '\n', 30);
    }
  }

 private:
  struct flag {
    std::string group;  ///< empty for one that is omitted
    std::string name;
    std::string value_name;
    std::string help;
    action act;
  };

  boost::program_options::options_description describe(const std::string* group) const {
    namespace po = boost::program_options;
    po::options_description described{group != nullptr ? *group : "", 100};
    for (const flag& each : flags_) {
      if (group != nullptr && each.group != *group) continue;
      if (each.value_name.empty()) {
        described.add_options()(each.name.c_str(), each.help.c_str());
      } else {
        described.add_options()(each.name.c_str(),
                                po::value<std::string>()->value_name(each.value_name),
                                each.help.c_str());
      }
    }
    return described;
  }

  std::vector<flag> flags_;
};

template <std::integral Number>
Number whole_number(const std::string& what, const std::string& word, Number least,
                    Number most = std::numeric_limits<Number>::max()) {
  if (const std::optional<Number> value = cli::to_number(word, least, most)) return *value;
  throw cli::usage_error{not_a_whole_number(what, word, least, most)};
}

inline std::string alternatives(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : "|").append(word);
  return text;
}

/// The place of `word`, in any letter case, among `words`.
inline std::size_t one_of(const std::string& what, const std::string& word,
                          const std::vector<std::string>& words) {
  const auto found = std::ranges::find(words, cli::lower_case(word), cli::lower_case);
  if (found == words.end())
    throw cli::usage_error{what + " must be " + alternatives(words) + ", not " + cli::quote(word)};
  return static_cast<std::size_t>(found - words.begin());
}

}  // namespace backtrack::detail
