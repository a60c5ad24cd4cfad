// Loads and saves the checkpoint of one search.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "backtrack/detail/checkpoint/build_hash.hpp"
#include "backtrack/detail/checkpoint/durable_file.hpp"
#include "backtrack/detail/checkpoint/old_formats.hpp"

namespace backtrack::detail {

/// It does nothing if the search has no checkpoint.
class checkpointer {
 public:
  explicit checkpointer(question& asked) : question_{asked}, wanted_{asked.settings.checkpoint} {}

  /// Locks the file, and merges what it has found into the question. Gives nothing if the search
  /// is to start afresh. It may throw `search_halted`.
  std::optional<snapshot> load() {
    if (wanted_.file.empty()) return std::nullopt;
    std::optional<snapshot> saved;
    naming_the_file([&] {
      const std::optional<std::string> text = file_.emplace(wanted_.file).read();
      describe_search();
      if (text) saved = open(parse_checkpoint(*text));
      if (header_.fingerprint.nodes == 0) header_.fingerprint = take_fingerprint(question_);
      if (saved) question_.mergeable->merge(saved->found);
    });
    if (saved && saved->open.empty()) stop_saving();
    return saved;
  }

  void stop_saving() { file_.reset(); }

  /// `now` is the time since this run started.
  bool is_due(seconds now) const { return file_ && now - last_save_ >= wanted_.every; }

  void save(const snapshot& state, seconds now) {
    last_save_ = now;
    if (file_) naming_the_file([&] { file_->replace(format_checkpoint(header_, state)); });
  }

 private:
  void describe_search() {
    const void* const code = question_.identify_problem().code;
    checks_build_ = code != nullptr && !wanted_.any_build;
    header_ = {.question = question_.traits.name,
               .label = quoted_word(wanted_.label),
               .input = quoted_word(wanted_.from_command_line.input),
               .arguments = quoted_word(wanted_.from_command_line.arguments),
               .build = build_hash(code).value_or(open_end),
               .shard = question_.settings.shard,
               .depth_limit = question_.limits.depth_limit()};
  }

  /// Throws unless the file is of this search.
  std::optional<snapshot> open(stored_checkpoint stored) {
    const auto require = [](bool holds, const std::string& cause) {
      if (!holds) throw checkpoint_error{cause};
    };
    const checkpoint_header& file = stored.header;
    const bool is_old = file.version < 3;
    require(file.question == header_.question, "is from another question: " + file.question);
    require(is_old ? has_old_label(file, header_.label) : file.label == header_.label,
            "has another label, so another input: " + file.label);
    require(file.input == header_.input || file.version == 1 ||
                (is_old && wanted_.from_command_line.input.empty()),
            "is from another input");
    require(is_old || file.arguments == header_.arguments,
            "is from a run with other arguments or flags: " + file.arguments);
    require(file.shard.index == header_.shard.index && file.shard.of == header_.shard.of,
            "is from another shard");
    require(file.depth_limit == header_.depth_limit, "has another depth limit");
    require(is_old || !checks_build_ || (file.build == header_.build && file.build != open_end),
            "is from another build of the program. If the search has not changed, accept it with "
            "checkpoint::any_build, or --any-build");
    if (!is_old) header_.fingerprint = repeat_fingerprint(question_, file.fingerprint.nodes);
    require(is_old ? has_old_fingerprint(question_, file)
                   : file.fingerprint.value == header_.fingerprint.value,
            "is from another problem, `ordered` or `better_than`: its fingerprint differs");
    if (file.version == 1 && file.shard.of > 1 && question_.traits.overcounted_in_format_1)
      return std::nullopt;
    return std::move(stored.state);
  }

  void naming_the_file(const std::function<void()>& action) const {
    try {
      action();
    } catch (const checkpoint_error& cause) {
      throw checkpoint_error{"the checkpoint " + wanted_.file.string() + " " + cause.what()};
    }
  }

  question& question_;
  const checkpoint& wanted_;
  std::optional<durable_file> file_;
  checkpoint_header header_;
  bool checks_build_ = false;
  seconds last_save_{};
};

}  // namespace backtrack::detail
