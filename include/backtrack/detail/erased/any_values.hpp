// States, moves, keys and costs of any type, and a range of such moves.
#pragma once

#include <any>
#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace backtrack::detail {

struct any_state {
  std::any value;
};

struct any_move {
  std::any value;
};

/// One without `equal` equals none, not even itself.
struct any_key {
  std::any value{};
  std::size_t hash = 0;
  bool (*equal)(const std::any&, const std::any&) = nullptr;

  bool operator==(const any_key& other) const {
    return equal != nullptr && other.equal != nullptr && equal(value, other.value);
  }
  friend std::size_t hash_value(const any_key& key) { return key.hash; }
};

/// A cost or a bound. A bound compares with those of its own type, and with costs.
struct any_cost {
  struct operations {
    bool is_cost;
    bool (*less_than_same)(const std::any&, const std::any&);
    bool (*less_than_cost)(const std::any&, const std::any& cost);
    bool (*cost_is_less)(const std::any& cost, const std::any&);
    std::string (*label)(const std::any&, double unit);
  };

  std::any value;
  const operations* type;

  bool operator<(const any_cost& other) const {
    if (type->is_cost) return other.type->cost_is_less(value, other.value);
    return (other.type->is_cost ? type->less_than_cost : type->less_than_same)(value, other.value);
  }
};

/// The candidates of one node, which can be gone through once.
class any_candidates {
 public:
  class source {
   public:
    virtual ~source() = default;
    virtual std::optional<any_move> next() = 0;
  };

  struct iterator {
    source* moves;
    std::optional<any_move> current;

    const any_move& operator*() const { return *current; }
    void operator++() { current = moves->next(); }
    bool operator==(std::default_sentinel_t /*end*/) const { return !current; }
  };

  explicit any_candidates(std::unique_ptr<source> moves) : moves_{std::move(moves)} {}

  iterator begin() const { return {moves_.get(), moves_->next()}; }
  static std::default_sentinel_t end() { return {}; }

 private:
  std::unique_ptr<source> moves_;
};

}  // namespace backtrack::detail
