// A new empty folder, removed at the end of a test.
#pragma once

#include <backtrack/options.hpp>
#include <filesystem>
#include <random>
#include <string>
#include <system_error>

namespace testing {

class scratch_folder {
 public:
  scratch_folder() {
    do {
      path_ = std::filesystem::temp_directory_path() /
              ("backtrack-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(path_));
  }
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  ~scratch_folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  /// A checkpoint in this folder, with a label.
  backtrack::checkpoint saving(const std::string& name = "saved") const {
    return {.file = path_ / name, .label = "test"};
  }

 private:
  std::filesystem::path path_;
};

}  // namespace testing
