#pragma once

#include <algorithm>
#include <cerrno>
#include <exception>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "backtrack/cli/program.hpp"
#include "backtrack/detail/cli/reports.hpp"
#include "backtrack/detail/progress/random_probes.hpp"
#include "backtrack/detail/search/passes.hpp"
#include "backtrack/detail/tree/dot.hpp"
#include "backtrack/detail/tree/labels.hpp"
#include "backtrack/detail/tree/page.hpp"

namespace backtrack::cli {

program::program(std::string name, std::string summary)
    : name_{std::move(name)}, summary_{std::move(summary)} {
  std::ios::sync_with_stdio(false);
  detail::add_standard_flags(flags_, wanted_);
}

program::~program() { detail::interrupts::pass_on(); }

void program::flag(const std::string& name, bool& value, const std::string& help) {
  flags_.add(own_flags, name, "", help, [=, this, &value](const std::string&) {
    value = true;
    given_[name] = "";
  });
}

void program::choice(const std::string& name, std::string& value,
                     const std::vector<std::string>& words, const std::string& help) {
  flags_.add(own_flags, name, "NAME", detail::alternatives(words) + ": " + help,
             [=, this, &value, usual = value](const std::string& word) {
               value = words[detail::one_of("--" + name, word, words)];
               if (value != usual) given_[name] = value;
             });
}

void program::number(const std::string& name, int& value, int least, int most,
                     const std::string& help) {
  flags_.add(own_flags, name, "N", help, [=, this, &value, usual = value](const std::string& word) {
    value = detail::whole_number("--" + name, word, least, most);
    if (value != usual) given_[name] = std::to_string(value);
  });
}

void program::offer_seed() {
  detail::add_seed_flag(flags_, wanted_, "for restarts and all else that is random (default: 0)");
  wanted_.seeds_restarts = true;
}

void program::omit_flags(const std::vector<std::string>& names) {
  for (const std::string& name : names) flags_.omit(name);
}

void program::number_argument(const std::string& name, int& value, int least, int most) {
  argument_name_ = name;
  take_argument_ = [=, this, &value](const std::optional<std::string>& word) {
    value = word ? detail::whole_number(name, *word, least, most)
                 : detail::read_number(name, least, most);
    label(name + "=" + (given_[name] = std::to_string(value)));
  };
}

void program::text_argument(const std::string& name, std::string& value) {
  argument_name_ = name;
  argument_required_ = joins_arguments_ = true;
  take_argument_ = [=, this, &value](const std::optional<std::string>& text) {
    given_[name] = value = text.value();
  };
}

void program::file_argument() {
  argument_name_ = "FILE";
  take_argument_ = [this](const std::optional<std::string>& word) {
    if (word) input_.open(*word);
  };
}

int program::run(int argc, const char* const* argv, const std::function<void()>& body) {
  const auto fail = [this](int status, const std::string& message) {
    tell(message);
    return status;
  };
  try {
    if (prepare(argc, argv)) body();
    console_.flush();
    return status_;
  } catch (const cut_short&) {
    return std::cout.flush() ? 3 : fail(1, "can't write to standard output");
  } catch (const usage_error& error) {
    return fail(2, error.what() + ("\nTry '" + name_ + " --help'."));
  } catch (const std::invalid_argument& error) {
    return fail(2, error.what());
  } catch (const input_error& error) {
    return fail(1, (input_.name().empty() ? "" : input_.name() + ": ") + error.what());
  } catch (const std::ios::failure& error) {
    return fail(1, "can't read " + input_.description() + ": " + error.code().message());
  } catch (const std::exception& error) {
    return fail(1, error.what());
  }
}

options program::settings() {
  options made = detail::pass_driver{wanted_.settings, start_}.next();
  made.stop = interrupts_.token();
  if (!made.checkpoint.file.empty()) {
    interrupts_.protect();
    made.checkpoint.label = name_ + label_;
    for (const auto& [name, value] : given_) {
      if (!ignored_.contains(name))
        made.checkpoint.from_command_line.arguments.append(name).append("=").append(value).append(
            ";");
    }
    input_.identify(made.checkpoint);
  }
  if (wanted_.progress.value_or(console_.err_is_terminal())) {
    made.on_progress = [this](const progress& now) {
      if (wanted_.progress || detail::clock::now() - start_ >= detail::seconds{1})
        console_.show(detail::progress_line(now, cost_unit_));
    };
  }
  return made;
}

void program::print_count(const result<big_count>& counted) {
  conclude(counted.why, counted.stats, "the count so far is " + counted.value.str());
  out() << counted.value << '\n';
  console_.answered();
}

void program::conclude(outcome why, const statistics& stats, const std::string& so_far) {
  if (wanted_.stats) {
    detail::write_statistics(console_.err(), stats);
    console_.err() << std::exchange(members_, {}).describe();
  }
  if (why == outcome::complete || why == outcome::solution_limit || why == outcome::gap) return;
  tell(std::string{"cut short by "} + detail::cause_of(why) + "; " + so_far);
  if (const std::string file = wanted_.settings.checkpoint.file.string(); !file.empty())
    tell("to resume, run the same command again, with --checkpoint " + file);
  throw cut_short{};
}

void program::conclude_optimum(outcome why, const statistics& stats, bool printed,
                               std::optional<double> best, std::optional<double> bound) {
  const std::string costs = detail::describe_costs(best, bound, cost_unit_);
  const std::string so_far =
      printed ? "this is the best so far, and is not proved optimal" : "no solution is known yet";
  conclude(why, stats, costs.empty() ? so_far : so_far + ": " + costs);
  if (why == outcome::gap) tell("this is within the gap: " + costs);
}

void program::add_strategy_flags(const std::vector<std::string>& names) {
  flags_.add("How to run", "strategy", "NAME",
             detail::alternatives(names) + " (default: " + names.at(0) + ")",
             [this, names](const std::string& word) {
               wanted_.strategy = detail::one_of("--strategy", word, names);
             });
  flags_.add("How to run", "gap", "SHARE",
             "stop once the best is within this share of the bound, as in 0.01",
             [this](const std::string& word) {
               wanted_.gap = to_number(word, 0.0, 1e12);
               if (!wanted_.gap)
                 throw usage_error{"--gap must be a number such as 0.01, not " + quote(word)};
             });
}

void program::print_improvement(std::optional<double> cost) {
  console_.err() << detail::roughly(detail::seconds{detail::clock::now() - start_}) + ": " +
                        (cost ? detail::describe_costs(cost, {}, cost_unit_)
                              : "a better solution") +
                        '\n';
}

void program::refuse_other_questions(const std::string& does) const {
  if (wanted_.count || wanted_.first || wanted_.sample || is_limited())
    throw usage_error{"this program " + does +
                      ", and takes no --count, --first, --limit or --sample"};
}

void program::print_path(const path& where) {
  if (wanted_.settings.shard.of > 1) console_.err() << "path " << detail::spell(where) << '\n';
}

void program::print_findings(const std::vector<finding>& findings) {
  detail::write_findings(out(), findings);
  if (!findings.empty()) status_ = 1;
}

void program::write_tree(const search_trace& tree) {
  std::ofstream file{wanted_.tree, std::ios::binary};
  const std::string input = input_.name().substr(input_.name().find_last_of("/\\") + 1);
  const std::string title = name_ + label_ + (input.empty() ? "" : " " + input);
  (wanted_.wants_a_page() ? detail::write_page : detail::write_dot_graph)(file, tree, title);
  file.close();
  if (!file) throw std::system_error{errno, std::generic_category(), "can't write " + wanted_.tree};
  const bool partial = std::ranges::any_of(tree.nodes, &search_trace::node::cut_off);
  console_.err() << "wrote "
                 << (partial                 ? "the top "
                     : tree.nodes.size() > 1 ? "all "
                                             : "")
                 << detail::plural(std::to_string(tree.nodes.size()), "node") << " to "
                 << wanted_.tree << '\n';
}

void program::print_estimate(detail::tree_cursor& cursor,
                             const std::function<double()>& weight_here, bool prunes,
                             const std::function<result<bool>(const options&)>& search) {
  size_estimate size;
  for (std::size_t probes = 10; probes <= 10'000; probes *= 10) {  // until they take a while
    const auto start = detail::clock::now();
    size = detail::probe_tree(cursor, probes, wanted_.seed.value_or(0), weight_here);
    if (detail::clock::now() - start > detail::seconds{0.1}) break;
  }
  options trial = settings();
  trial.time_limit = detail::seconds{0.25};
  trial.node_limit.reset();
  trial.on_progress = nullptr;
  const result<bool> tried = search(trial);
  const bool timed_out = tried.why == outcome::time_limit;
  if (!timed_out) conclude(tried.why, tried.stats, "there is no estimate");
  detail::write_estimate(out(), size, tried.stats, !timed_out, prunes);
}

bool program::prepare(int argc, const char* const* argv) {
  std::vector<std::string> arguments = flags_.parse(argc, argv);
  if (wanted_.help) {
    out() << "Usage: " << name_;
    if (take_argument_)
      out() << ' ' << (argument_required_ ? argument_name_ : '[' + argument_name_ + ']');
    out() << " [flags]\n" << summary_ << '\n';
    flags_.write_help(out(), own_flags);
    out() << "\nExit status: 0 answered, 1 bad input or failed reading or writing, 2 bad usage, "
             "3 cut short.\n";
    return false;
  }
  if (wanted_.version) {
    out() << name_ << " (Backtrack) " << version << '\n';
    return false;
  }
  for (; joins_arguments_ && arguments.size() > 1; arguments.pop_back())
    arguments.end()[-2].append(" ").append(arguments.back());
  if (arguments.size() > (take_argument_ ? 1U : 0U))
    throw usage_error{"unexpected argument " + quote(arguments.back())};
  if (argument_required_ && arguments.empty()) throw usage_error{argument_name_ + " is missing"};
  wanted_.check();
  if (take_argument_)
    take_argument_(arguments.empty() ? std::nullopt : std::optional{arguments.front()});
  return true;
}

void program::tell(const std::string& message) { console_.err() << name_ + ": " + message + '\n'; }

}  // namespace backtrack::cli
