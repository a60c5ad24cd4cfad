// What a checkpoint needs beyond <filesystem>: a lock, and writes that reach the disk. On failure
// each function leaves the cause in `errno`. Windows needs no <windows.h>, and so none of its
// macros.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace backtrack::detail {

struct file_closer {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

using open_file = std::unique_ptr<std::FILE, file_closer>;

#ifdef _WIN32

inline open_file create_file(const std::filesystem::path& name, std::size_t /*bytes*/) {
  return open_file{::_wfopen(name.c_str(), L"wbN")};
}

inline bool sync_file(std::FILE* file) { return ::_commit(::_fileno(file)) == 0; }
inline bool sync_folder(const std::filesystem::path& /*folder*/) { return true; }

/// Null with EBUSY if another process has it. The file goes when it is closed.
inline open_file lock_file(const std::filesystem::path& name) {
  open_file lock{::_wfsopen(name.c_str(), L"abDN", _SH_DENYRW)};
  if (const int cause = errno; !lock) errno = ::_waccess(name.c_str(), 2) == 0 ? EBUSY : cause;
  return lock;
}

inline void remove_lock_file(const std::filesystem::path& /*name*/) {}

#else

/// For `bytes` to be written. Going past `ulimit -f` would raise a signal, so that is checked here.
inline open_file create_file(const std::filesystem::path& name, std::size_t bytes) {
  if (rlimit most{}; ::getrlimit(RLIMIT_FSIZE, &most) == 0 && bytes > most.rlim_cur) {
    errno = EFBIG;
    return nullptr;
  }
  return open_file{std::fopen(name.c_str(), "wxe")};
}

inline bool sync_file(std::FILE* file) {
#ifdef F_FULLFSYNC  // on macOS, fsync stops at the drive's cache
  if (::fcntl(::fileno(file), F_FULLFSYNC) == 0) return true;
#endif
  return ::fsync(::fileno(file)) == 0;
}

/// EINVAL comes from file systems that have no such thing.
inline bool sync_folder(const std::filesystem::path& folder) {
  const open_file opened{std::fopen(folder.c_str(), "re")};
  return opened && (sync_file(opened.get()) || errno == EINVAL);
}

/// Null with EBUSY if another process has it. Where the file system has no locks, it succeeds.
inline open_file lock_file(const std::filesystem::path& name) {
  while (open_file lock{std::fopen(name.c_str(), "a+e")}) {
    if (::flock(::fileno(lock.get()), LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) return lock;
      lock.reset();
      errno = EBUSY;
      break;
    }
    struct stat held{};
    struct stat named{};
    if (::fstat(::fileno(lock.get()), &held) != 0) break;
    // A run that was just ending may have removed the file that we locked.
    if (::stat(name.c_str(), &named) == 0 && named.st_ino == held.st_ino) return lock;
  }
  return nullptr;
}

/// To be called while the lock is held.
inline void remove_lock_file(const std::filesystem::path& name) { ::unlink(name.c_str()); }

#endif

}  // namespace backtrack::detail
