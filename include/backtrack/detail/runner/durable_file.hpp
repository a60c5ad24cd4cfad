// A file that one run owns, and that a crash at any moment leaves either old or new.
#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "backtrack/options.hpp"

namespace backtrack::detail {

/// An open file descriptor, or a failure to open one.
class descriptor {
 public:
  descriptor(const std::string& name, int flags)
      : number_{::open(name.c_str(), flags | O_CLOEXEC | O_NONBLOCK, 0666)} {}
  descriptor(const descriptor&) = delete;
  descriptor& operator=(const descriptor&) = delete;
  ~descriptor() {
    if (is_open()) ::close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

/// Throws checkpoint_error, whose message continues "the checkpoint ...".
class durable_file {
 public:
  /// Locks `name.lock`. The file itself is replaced by every save, so it can't carry the lock.
  explicit durable_file(const std::filesystem::path& name)
      : name_{real_path(name)}, lock_name_{name_ + ".lock"} {
    struct stat held{};
    struct stat named{};
    do {  // a run that was just ending may have removed the file that we locked
      if (!lock_.emplace(lock_name_, O_RDWR | O_CREAT).is_open()) {
        lock_error_ = errno;  // a finished search needs only to read
        return;
      }
      if (::flock(lock_->number(), LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK) throw checkpoint_error{"is in use by another run"};
        return;  // the file system has no locks
      }
      check(::fstat(lock_->number(), &held) == 0, "can't be locked");
    } while (::stat(lock_name_.c_str(), &named) != 0 || named.st_ino != held.st_ino);
  }
  durable_file(const durable_file&) = delete;
  durable_file& operator=(const durable_file&) = delete;
  ~durable_file() {
    if (lock_->is_open()) ::unlink(lock_name_.c_str());
  }

  /// The contents, or nothing if there is no such file.
  std::optional<std::string> read() const {
    const descriptor file{name_, O_RDONLY};
    if (!file.is_open() && errno == ENOENT) return std::nullopt;
    struct stat status{};
    check(file.is_open() && ::fstat(file.number(), &status) == 0, "can't be read");
    if (!S_ISREG(status.st_mode)) throw checkpoint_error{"is not a plain file"};
    if (status.st_size > largest) throw checkpoint_error{"is over 1 GiB, and is not a checkpoint"};
    std::string text(static_cast<std::size_t>(status.st_size), '\0');
    for (std::size_t got = 0; got < text.size();) {
      const ssize_t more = ::read(file.number(), &text[got], text.size() - got);
      check(more > 0, "can't be read");
      got += static_cast<std::size_t>(more);
    }
    return text;
  }

  /// Writes a new file, syncs it, renames it over the old one, and syncs the folder.
  void replace(std::string_view text) const {
    if (text.size() > largest) throw checkpoint_error{"can't be written: it would be over 1 GiB"};
    errno = lock_error_;
    check(lock_->is_open(), "can't be written");
    const std::string draft = name_ + ".new";
    if (!write(draft, text) || std::rename(draft.c_str(), name_.c_str()) != 0) {
      const int cause = errno;
      ::unlink(draft.c_str());
      errno = cause;
      check(false, "can't be written");
    }
    const descriptor folder{name_.substr(0, name_.rfind('/') + 1), O_RDONLY};
    // EINVAL comes from file systems that have no such thing as syncing a folder.
    check(folder.is_open() && (::fsync(folder.number()) == 0 || errno == EINVAL),
          "can't be synced");
  }

 private:
  static constexpr off_t largest = off_t{1} << 30;

  /// Through all links, also to a file that doesn't exist yet. Links then share the lock, and
  /// survive a save.
  static std::string real_path(std::filesystem::path name) {
    namespace fs = std::filesystem;
    std::error_code error;
    for (int links = 0; links < 40 && fs::is_symlink(name, error); ++links)
      name = name.parent_path() / fs::read_symlink(name, error);
    name = fs::weakly_canonical(fs::absolute(name), error);
    errno = error.value();
    check(!error, "can't be reached");
    return name;
  }

  /// Makes `draft` with the mode of the file that it will replace.
  bool write(const std::string& draft, std::string_view text) const {
    if (rlimit most{}; ::getrlimit(RLIMIT_FSIZE, &most) == 0 && text.size() > most.rlim_cur) {
      errno = EFBIG;  // trying would raise SIGXFSZ
      return false;
    }
    ::unlink(draft.c_str());  // a crash may have left one
    const descriptor file{draft, O_WRONLY | O_CREAT | O_EXCL};
    if (struct stat old{}; file.is_open() && ::stat(name_.c_str(), &old) == 0)
      ::fchmod(file.number(), old.st_mode & 07777);  // some file systems have no modes
    while (file.is_open() && !text.empty()) {
      const ssize_t written = ::write(file.number(), text.data(), text.size());
      if (written < 0) return false;
      text.remove_prefix(static_cast<std::size_t>(written));
    }
    return file.is_open() && ::fsync(file.number()) == 0;
  }

  static void check(bool succeeded, const char* what) {
    if (succeeded) return;
    const std::string cause = std::generic_category().message(errno);
    throw checkpoint_error{std::string{what}.append(": ").append(cause)};
  }

  std::string name_;
  std::string lock_name_;
  std::optional<descriptor> lock_;
  int lock_error_ = 0;
};

}  // namespace backtrack::detail
