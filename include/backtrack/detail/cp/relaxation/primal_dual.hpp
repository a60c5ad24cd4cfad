// Solves a linear program roughly, by the primal-dual hybrid gradient method with Halpern's anchor
// and restarts. A step is two products with the matrix. Nothing here has to be exact.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "backtrack/detail/cp/kernel/network.hpp"
#include "backtrack/detail/cp/relaxation/linear_program.hpp"

namespace backtrack::cp::detail {

class primal_dual {
 public:
  /// It heeds the limits of `s`.
  primal_dual(const linear_program& given, const store& s)
      : program_{given},
        columns_(given.columns.size()),
        rows_(given.rows.size()),
        ahead_(columns_.size()),
        prices_(rows_.size()),
        last_prices_(rows_.size()) {
    for (int round = 0; round < 6; ++round, throw_if_halted(s)) rescale(/*by_sums=*/round == 5);
    std::vector<std::vector<entry>> by_column(columns_.size());
    double limits = 0;
    for (std::uint32_t i = 0; i < rows_.size(); ++i) {
      for (const auto& [j, coefficient] : given.rows[i].entries) {
        const auto scaled = static_cast<float>(static_cast<double>(coefficient) * rows_[i].scale *
                                               columns_[j].scale);
        row_entries_.push_back({j, scaled});
        by_column[j].push_back({i, scaled});
      }
      unknown& own = rows_[i];
      own.end = static_cast<std::uint32_t>(row_entries_.size());
      own.slope = static_cast<double>(given.rows[i].limit) * own.scale;
      own.low = given.rows[i].is_equation ? -infinity : 0;
      limits += own.slope * own.slope;
    }
    for (std::size_t j = 0; j < columns_.size(); ++j) {
      column_entries_.insert(column_entries_.end(), by_column[j].begin(), by_column[j].end());
      columns_[j].end = static_cast<std::uint32_t>(column_entries_.size());
    }
    double costs = 0;
    for (const auto& [j, coefficient] : given.cost.entries) {
      columns_[j].slope = static_cast<double>(coefficient) * columns_[j].scale;
      costs += columns_[j].slope * columns_[j].slope;
    }
    first_balance_ = balance_ = costs > 0 && limits > 0 ? std::sqrt(costs / limits) : 1;
  }

  /// Takes the columns' bounds from these domains, and goes on from where it is.
  void start(const store& s) {
    for (std::size_t j = 0; j < columns_.size(); ++j) {
      columns_[j].low = static_cast<double>(program_.columns[j].min(s)) / columns_[j].scale;
      columns_[j].high = static_cast<double>(program_.columns[j].max(s)) / columns_[j].scale;
    }
    bound_ = -infinity;
    steps_ = 0;
    restart();
  }

  /// Between primal and dual steps. A short solve from a warm start would only spoil it.
  void keep_balance() { keeps_balance_ = true; }

  /// Takes `batch` steps, and then looks at where it is.
  void improve() {
    for (int i = 0; i < batch; ++i) step();
    const double moved = std::sqrt(balance_ * distance(columns_, &unknown::now) +
                                   distance(rows_, &unknown::now) / balance_);
    measure();
    if (since_restart_ == batch) first_move_ = moved;
    if (since_restart_ > batch &&
        (moved <= 0.2 * first_move_ || (moved <= 0.8 * first_move_ && moved > last_move_) ||
         since_restart_ >= 0.36 * steps_)) {
      const double primal = distance(columns_, &unknown::anchor);
      const double dual = distance(rows_, &unknown::anchor);
      if (primal > 1e-18 && dual > 1e-18 && !keeps_balance_)
        balance_ = std::clamp(std::sqrt(balance_ * std::sqrt(dual / primal)), first_balance_ * 1e-4,
                              first_balance_ * 1e4);
      restart();
    }
    last_move_ = moved;
  }

  static constexpr int batch = 16;
  /// Of `improve`.
  std::uint64_t effort() const {
    return batch * (program_.entries * 2 / 3 + 2 * (columns_.size() + rows_.size()));
  }

  /// Since the `start`.
  int steps() const { return steps_; }
  /// The best that any multipliers have given since then, and those.
  double bound() const { return bound_; }
  const std::vector<double>& multipliers() const { return best_; }

  // Of the fractional solution.
  double value_of(std::size_t column) const {
    return columns_[column].next * columns_[column].scale;
  }
  double cost() const { return cost_; }
  /// By how much it breaks the rows: at most, and in all, weighted by their multipliers.
  double worst_excess() const { return worst_excess_; }
  double priced_excess() const { return priced_excess_; }

 private:
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  struct entry {
    std::uint32_t index;
    float coefficient;
  };

  /// The value of a column, or the multiplier of a row; scaled.
  struct unknown {
    double now = 0;
    double next = 0;    ///< where a plain step from there leads
    double anchor = 0;  ///< at the last restart
    double slope = 0;   ///< its cost, or its limit
    double low = 0;
    double high = infinity;
    double scale = 1;
    std::uint32_t end = 0;  ///< of its entries
  };

  /// Ruiz's equilibration; and by sums, Pock and Chambolle's, after which the norm is at most 1.
  void rescale(bool by_sums) {
    std::vector<double> of_columns(columns_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      double own = 0;
      for (const auto& [j, coefficient] : program_.rows[i].entries) {
        const double size =
            std::abs(static_cast<double>(coefficient)) * rows_[i].scale * columns_[j].scale;
        for (double* each : {&own, &of_columns[j]})
          *each = by_sums ? *each + size : std::max(*each, size);
      }
      rows_[i].scale /= std::sqrt(own);
    }
    for (std::size_t j = 0; j < columns_.size(); ++j)
      columns_[j].scale /= of_columns[j] > 0 ? std::sqrt(of_columns[j]) : 1;
  }

  BACKTRACK_INLINE static double product(const entry*& next, const entry* end,
                                         const std::vector<double>& with) {
    double total = 0;
    for (; next != end; ++next) total += static_cast<double>(next->coefficient) * with[next->index];
    return total;
  }

  static double distance(const std::vector<unknown>& all, double unknown::* from) {
    double total = 0;
    for (const unknown& each : all) total += (each.next - each.*from) * (each.next - each.*from);
    return total;
  }

  void restart() {
    for (unknown& each : columns_)
      each.now = each.anchor = std::clamp(each.next, each.low, each.high);
    for (std::size_t i = 0; i < rows_.size(); ++i)
      prices_[i] = rows_[i].now = rows_[i].anchor = rows_[i].next;
    since_restart_ = 0;
  }

  void step() {
    ++steps_;
    const double pull = 1.0 / (++since_restart_ + 1);
    const entry* next = column_entries_.data();
    for (std::size_t j = 0; j < columns_.size(); ++j) {
      unknown& x = columns_[j];
      const double slope = x.slope + product(next, column_entries_.data() + x.end, prices_);
      x.next = std::min(std::max(x.now - 0.99 / balance_ * slope, x.low), x.high);
      ahead_[j] = 2 * x.next - x.now;
      x.now = ahead_[j] + pull * (x.anchor - ahead_[j]);
    }
    next = row_entries_.data();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      unknown& y = rows_[i];
      const double excess = product(next, row_entries_.data() + y.end, ahead_) - y.slope;
      y.next = std::max(y.now + 0.99 * balance_ * excess, y.low);
      const double reflected = 2 * y.next - y.now;
      prices_[i] = y.now = reflected + pull * (y.anchor - reflected);
    }
  }

  void measure() {
    double bound = cost_ = -static_cast<double>(program_.cost.limit);
    worst_excess_ = priced_excess_ = 0;
    for (std::size_t j = 0; j < columns_.size(); ++j)
      cost_ += columns_[j].slope * (ahead_[j] = columns_[j].next);
    const entry* next = row_entries_.data();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const unknown& y = rows_[i];
      const double excess = product(next, row_entries_.data() + y.end, ahead_) - y.slope;
      worst_excess_ = std::max(worst_excess_, y.low < 0 ? std::abs(excess) : excess);
      priced_excess_ += std::abs(y.next * excess);
      bound -= y.slope * (last_prices_[i] = y.next);
    }
    next = column_entries_.data();
    for (const unknown& x : columns_) {
      const double slope = x.slope + product(next, column_entries_.data() + x.end, last_prices_);
      bound += slope * (slope > 0 ? x.low : x.high);
    }
    if (bound <= bound_ && !best_.empty()) return;
    bound_ = bound;
    best_.resize(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) best_[i] = rows_[i].next * rows_[i].scale;
  }

  const linear_program& program_;
  std::vector<unknown> columns_;
  std::vector<unknown> rows_;
  std::vector<entry> column_entries_;
  std::vector<entry> row_entries_;
  // What the products read, side by side.
  std::vector<double> ahead_;
  std::vector<double> prices_;
  std::vector<double> last_prices_;

  double balance_ = 1;
  double first_balance_ = 1;
  bool keeps_balance_ = false;
  int steps_ = 0;
  int since_restart_ = 0;
  double first_move_ = 0;  ///< the length of a step soon after the last restart
  double last_move_ = 0;

  std::vector<double> best_;
  double bound_ = -infinity;
  double cost_ = 0;
  double worst_excess_ = 0;
  double priced_excess_ = 0;
};

}  // namespace backtrack::cp::detail
