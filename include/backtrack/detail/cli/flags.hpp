// A command line, from words to values.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <ostream>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backtrack/detail/input/errors.hpp"
#include "backtrack/detail/input/text.hpp"

namespace backtrack::detail {

/// Flags that call a function with their value. Boost.ProgramOptions is not used, since it must be
/// built for each compiler and standard library.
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

  /// Returns the words that are no flags, such as a negative number. Throws cli::usage_error.
  std::vector<std::string> parse(int argc, const char* const* argv) const {
    std::vector<std::string> arguments;
    std::set<std::string> seen;
    bool flags_ended = false;
    for (int i = 1; i < argc; ++i) {
      const std::string word = std::string_view{argv[i]} == "-h" ? "--help" : argv[i];
      if (flags_ended || !word.starts_with("--")) {
        arguments.emplace_back(argv[i]);
      } else if (word == "--") {
        flags_ended = true;
      } else {
        const std::string name = word.substr(0, word.find('='));
        const auto found = std::ranges::find(flags_, name.substr(2), &flag::name);
        if (found == flags_.end())
          throw cli::usage_error{"unrecognised option " + cli::quote(word)};
        if (!seen.insert(name).second) throw cli::usage_error{name + " is given twice"};
        const bool joined = name != word;
        const bool takes_value = !found->value_name.empty();
        if (joined && !takes_value) throw cli::usage_error{name + " takes no value"};
        if (takes_value && !joined && ++i == argc) throw cli::usage_error{name + " needs a value"};
        found->act(joined ? word.substr(name.size() + 1) : takes_value ? argv[i] : "");
      }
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
      if (std::ranges::count(flags_, group, &flag::group) > 0) out << '\n' << group << ":\n";
      for (const flag& each : flags_) {
        if (each.group == group) describe(out, each);
      }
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

  /// The help starts in column 30, and wraps before column 100.
  static void describe(std::ostream& out, const flag& each) {
    std::string line = "  --" + each.name + (each.value_name.empty() ? "" : " ") + each.value_name;
    bool is_full = line.size() >= 30;
    for (const std::string_view word : cli::split(each.help)) {
      if (is_full || (line.size() > 30 && line.size() + word.size() >= 99))
        out << std::exchange(line, {}) << '\n';
      is_full = false;
      line.resize(std::max<std::size_t>(line.size() + 1, 30), ' ');
      line += word;
    }
    out << line << '\n';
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
