// A file that one run owns, and that a crash at any moment leaves either old or new.
#pragma once

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "backtrack/detail/platform/files.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

/// Throws checkpoint_error, whose message continues "the checkpoint ...".
class durable_file {
  using file_name = std::filesystem::path;

 public:
  /// Locks `name.lock`. The file itself is replaced by every save, so it can't carry the lock. If
  /// the lock can't be made, it can still be read, which is all that a finished search needs.
  explicit durable_file(const file_name& name) : name_{real_name(name)} {
    lock_ = lock_file(with_ending(".lock"));
    if (!lock_) lock_error_ = last_error();
    if (lock_error_ == std::errc::device_or_resource_busy)
      throw checkpoint_error{"is in use by another run"};
  }
  durable_file(const durable_file&) = delete;
  durable_file& operator=(const durable_file&) = delete;
  ~durable_file() {
    if (lock_) remove_lock_file(with_ending(".lock"));
  }

  /// The contents, or nothing if there is no such file.
  std::optional<std::string> read() {
    std::optional<std::string> text = contents();
    if (text) last_seen_ = hash_of(*text);
    return text;
  }

  /// Writes a draft, syncs it, renames it over the old file, and syncs the folder. Where the lock
  /// keeps nobody out, each run still has a draft of its own, and stops once it sees another's
  /// save.
  void replace(std::string_view text) {
    if (text.size() > largest) throw checkpoint_error{"can't be written: it would be over 1 GiB"};
    check(lock_error_, "can't be written");
    if (const std::optional<std::string> now = contents(); now && hash_of(*now) != last_seen_)
      throw checkpoint_error{"has been changed by another run"};
    if (!std::exchange(has_saved_, true)) remove_old_drafts();
    std::error_code ignored;
    std::error_code error = write(draft_, text);
    if (!error) std::filesystem::rename(draft_, name_, error);
    if (error) std::filesystem::remove(draft_, ignored);
    check(error, "can't be written");
    last_seen_ = hash_of(text);
    if (!sync_folder(name_.parent_path())) check(last_error(), "can't be synced");
  }

 private:
  static constexpr std::uintmax_t largest = std::uintmax_t{1} << 30;

  std::optional<std::string> contents() const {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(name_, error);
    if (status.type() == std::filesystem::file_type::not_found) return std::nullopt;
    check(error, "can't be read");
    if (!is_regular_file(status)) throw checkpoint_error{"is not a plain file"};
    const std::uintmax_t size = std::filesystem::file_size(name_, error);
    check(error, "can't be read");
    if (size > largest) throw checkpoint_error{"is over 1 GiB, and is not a checkpoint"};
    std::string text(size, '\0');
    if (!std::ifstream{name_, std::ios::binary}.read(text.data(), std::ssize(text)))
      check(last_error(), "can't be read");
    return text;
  }

  static std::size_t hash_of(std::string_view text) { return std::hash<std::string_view>{}(text); }

  /// A crash may have left one: the name, `.new-` and a number.
  void remove_old_drafts() const {
    const auto start = with_ending(".new-").native();
    std::error_code ignored;
    for (const file_name& other :
         std::filesystem::directory_iterator{name_.parent_path(), ignored}) {
      if (other.native().starts_with(start) &&
          other.native().find_first_not_of(file_name{"0123456789"}.native(), start.size()) ==
              std::string::npos)
        std::filesystem::remove(other, ignored);
    }
  }

  /// Through all links, also to a file that doesn't exist yet. Links then have one lock, and
  /// survive a save.
  static file_name real_name(file_name name) {
    std::error_code error;
    for (int links = 0; links < 40 && std::filesystem::is_symlink(name, error); ++links)
      name = name.parent_path() / std::filesystem::read_symlink(name, error);
    name = std::filesystem::weakly_canonical(std::filesystem::absolute(name), error);
    check(error, "can't be reached");
    return name;
  }

  file_name with_ending(const std::string& ending) const { return file_name{name_} += ending; }

  /// Gives `draft` the mode of the file that it will replace, if there is one.
  std::error_code write(const file_name& draft, std::string_view text) const {
    const open_file file = create_file(draft, text.size());
    if (!file) return last_error();
    std::error_code no_mode;
    const std::filesystem::perms mode = std::filesystem::status(name_, no_mode).permissions();
    if (!no_mode) std::filesystem::permissions(draft, mode, no_mode);
    const bool written = std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
                         std::fflush(file.get()) == 0 && sync_file(file.get());
    return written ? std::error_code{} : last_error();
  }

  static std::error_code last_error() { return {errno, std::generic_category()}; }

  static void check(std::error_code error, const std::string& what) {
    if (error) throw checkpoint_error{what + ": " + error.message()};
  }

  file_name name_;
  file_name draft_ = with_ending(
      ".new-" + std::to_string(std::chrono::system_clock::now().time_since_epoch().count()));
  std::optional<std::size_t> last_seen_;  ///< a hash of what this run has last read or written
  bool has_saved_ = false;
  open_file lock_;
  std::error_code lock_error_;
};

}  // namespace backtrack::detail
