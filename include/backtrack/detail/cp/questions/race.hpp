// The calling thread's worker, where another search takes turns with its walker.
#pragma once

#include <cstddef>

#include "backtrack/detail/driver/run_search.hpp"

namespace backtrack::detail {

/// Its pieces are the walker's. Without a walker it always has the whole tree left.
class race : public worker {
 protected:
  void begin(const piece& work) override {
    if (walker_ != nullptr) walker_->begin(work);
  }
  void clear() override {
    if (walker_ != nullptr) walker_->clear();
  }
  void locate(position& here) const override {
    walker_ != nullptr ? walker_->locate(here) : worker::locate(here);
  }
  void narrow(std::size_t depth, std::size_t end) override { walker_->narrow(depth, end); }

  worker* walker_ = nullptr;
};

}  // namespace backtrack::detail
