// An exact-cover problem as it is read: items, and options that each use some of them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace exact_cover {

using index = std::uint32_t;

/// One item of an option. Options may share a secondary item if they give it the same colour.
struct use {
  index item;
  index colour;  ///< 0 for none
};

struct option {
  std::vector<use> uses;
  std::string text;
};

/// Items count from 0, the primary ones first. A solution uses each primary item exactly once.
struct instance {
  index primary_items = 0;
  index items = 0;
  std::vector<option> options;
};

}  // namespace exact_cover
