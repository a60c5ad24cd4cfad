// Collects findings, and keeps of each kind the one with the shortest path.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backtrack/finding.hpp"

namespace backtrack::detail {

/// A path as a C++ initialiser, ready for `replay`.
inline std::string spell(const path& route) {
  std::string text = "{";
  for (const std::size_t index : route)
    text.append(text.size() > 1 ? ", " : "").append(std::to_string(index));
  return text += '}';
}

class finding_set {
 public:
  /// Whether a finding about `member`, at `depth`, would be kept.
  bool wants(std::string_view member, std::size_t depth) const {
    const std::size_t i = place_of(member);
    return i == members_.size() || depth < findings_[i].path.size();
  }

  /// The message is the member's name followed by `complaint`.
  void report(std::string_view member, const std::string& complaint, const path& where) {
    if (!wants(member, where.size())) return;
    const std::size_t i = place_of(member);
    if (i == members_.size()) {
      members_.push_back(member);
      findings_.emplace_back();
    }
    findings_[i] = {std::string{member}.append(" ").append(complaint), where};
  }

  bool empty() const { return findings_.empty(); }
  std::vector<finding> take() { return std::move(findings_); }

 private:
  std::size_t place_of(std::string_view member) const {
    std::size_t i = 0;
    while (i < members_.size() && members_[i] != member) ++i;
    return i;
  }

  std::vector<std::string_view> members_;
  std::vector<finding> findings_;
};

}  // namespace backtrack::detail
