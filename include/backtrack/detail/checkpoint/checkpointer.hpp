// Loads and saves the checkpoint of one search.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "backtrack/detail/checkpoint/durable_file.hpp"
#include "backtrack/detail/checkpoint/file_format.hpp"
#include "backtrack/detail/checkpoint/fingerprint.hpp"
#include "backtrack/detail/parallel/question.hpp"

namespace backtrack::detail {

/// It does nothing if the search has no checkpoint.
class checkpointer {
 public:
  explicit checkpointer(question& asked) : question_{asked}, wanted_{asked.settings.checkpoint} {}

  /// Locks the file, and merges what it has found into the question. Gives nothing if there is no
  /// file yet, or if the search is halted before the file has been checked.
  std::optional<snapshot> load() {
    if (wanted_.file.empty()) return std::nullopt;
    std::optional<std::string> text;
    naming_the_file([&] { text = file_.emplace(wanted_.file).read(); });
    const std::optional<fingerprint_hash> problem = fingerprint(question_);
    if (!problem) {
      stop_saving();
      return std::nullopt;
    }
    identity_ = {
        question_.traits.name,          wanted_.label, wanted_.input, question_.settings.shard,
        question_.limits.depth_limit(), *problem};
    std::optional<snapshot> saved;
    if (text)
      naming_the_file([&] {
        question_.mergeable->merge(saved.emplace(parse_checkpoint(*text, identity_)).found);
      });
    if (saved && saved->open.empty()) stop_saving();
    return saved;
  }

  void stop_saving() { file_.reset(); }

  /// `now` is the time since this run started.
  bool is_due(seconds now) const { return file_ && now - last_save_ >= wanted_.every; }

  void save(const snapshot& state, seconds now) {
    last_save_ = now;
    if (file_) naming_the_file([&] { file_->replace(format_checkpoint(identity_, state)); });
  }

 private:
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
  identity identity_{};
  seconds last_save_{};
};

}  // namespace backtrack::detail
