// A command line, from words to values, by Boost.ProgramOptions.
#pragma once

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/variables_map.hpp>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>
#include "backtrack/detail/cli/standard_flags.hpp"

namespace backtrack::detail {

namespace po = boost::program_options;

class flag_parser {
 public:
  /// Returns the value in its usual spelling, or nothing if it is the default.
  using reader = std::function<std::optional<std::string>(const std::string&)>;

  po::options_description own{"This puzzle", line_length};
  std::vector<std::string> omitted;

  /// What the program's own flags were given.
  std::map<std::string, std::string> given;

  /// `value` is what the help calls it, or null for a flag that takes none.
  void add_own(const std::string& name, const char* value, const std::string& help, reader read) {
    add(own, name, value, help);
    readers_[name] = std::move(read);
  }

  /// Returns the words that are no flags. Throws cli::usage_error.
  std::vector<std::string> parse(int argc, const char* const* argv, unsigned offered,
                                 request& wanted) {
    po::options_description all = describe(offered, wanted);
    for (const standard_flag& each : standard_flags) {
      if (all.find_nothrow(each.name, false) == nullptr) add(all, each.name, each.value, "");
    }
    std::vector<std::string> arguments;
    try {
      const po::parsed_options parsed =
          po::command_line_parser{std::max(argc, 1), argv}
              .options(all)
              .style(po::command_line_style::default_style ^ po::command_line_style::allow_guessing)
              .extra_style_parser(take_negative_number)
              .run();
      po::variables_map values;
      po::store(parsed, values);
      for (const po::option& each : parsed.options) {
        each.string_key.empty() ? arguments.push_back(each.value.at(0))
                                : read(each, offered, wanted);
      }
      if (!wanted.help && !wanted.version) po::notify(values);
    } catch (const po::error& error) {
      throw cli::usage_error{error.what()};
    }
    return arguments;
  }

  /// The flags that the help lists.
  po::options_description describe(unsigned offered, const request& wanted) const {
    std::vector<po::options_description> sections{own};
    for (const standard_flag& each : standard_flags) {
      const std::string name = each.name;
      if (each.heading != nullptr) sections.emplace_back(each.heading, line_length);
      if (is_offered(each, offered) && own.find_nothrow(name, false) == nullptr)
        add(sections.back(),
            name == "help" && own.find_nothrow("-h", false) == nullptr ? "help,h" : name,
            each.value, each.help + (name == "strategy" ? alternatives(wanted.strategies) : ""));
    }
    po::options_description all{line_length};
    for (const po::options_description& section : sections) {
      if (!section.options().empty()) all.add(section);
    }
    return all;
  }

 private:
  static constexpr unsigned line_length = 100;

  static void add(po::options_description& to, const std::string& name, const char* value,
                  const std::string& help) {
    value == nullptr
        ? to.add_options()(name.c_str(), help.c_str())
        : to.add_options()(name.c_str(), po::value<std::string>()->value_name(value), help.c_str());
  }

  /// Which would pass for a short flag.
  static std::vector<po::option> take_negative_number(std::vector<std::string>& words) {
    if (!words[0].starts_with('-') || words[0].find_first_of("0123456789") != 1) return {};
    std::vector<po::option> taken{{"", {words[0]}}};
    words.erase(words.begin());
    return taken;
  }

  bool is_offered(const standard_flag& flag, unsigned offered) const {
    return (flag.groups == flag_group::always || (flag.groups & offered) != 0) &&
           std::ranges::count(omitted, flag.name) == 0;
  }

  void read(const po::option& found, unsigned offered, request& wanted) {
    const std::string& name = found.string_key;
    std::string word;
    for (const std::string& part : found.value) word.append(word.empty() ? "" : " ").append(part);
    if (const auto own_reader = readers_.find(name); own_reader != readers_.end()) {
      if (const std::optional<std::string> value = own_reader->second(word)) given[name] = *value;
    } else if (own.find_nothrow(name, false) != nullptr) {
      std::string& all = given[name];
      all.append(all.empty() ? "" : ",").append(word);
    } else {
      const standard_flag& flag = *std::ranges::find(standard_flags, name, &standard_flag::name);
      if (!is_offered(flag, offered)) throw cli::usage_error{"this program takes no --" + name};
      flag.read(wanted, word);
    }
  }

  std::map<std::string, reader> readers_;
};

}  // namespace backtrack::detail
