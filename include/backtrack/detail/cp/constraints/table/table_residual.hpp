// The rows of a table as a reduced decision diagram, in the order in which counting decides the
// variables. The residual is the node that their values lead to.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/table/compact_table.hpp"
#include "backtrack/detail/cp/kernel/network.hpp"
#include "backtrack/detail/cp/kernel/residual.hpp"

namespace backtrack::cp::detail {

class table_residual final : public residual {
 public:
  table_residual(views columns, const table_rows& rows)
      : residual{std::move(columns), /*checks_forward=*/true}, rows_{rows} {}

  bool write(frontier& here) override {
    here.add(static_cast<integer>(path_[here.decided]));
    return path_[here.decided] != dead;
  }

  std::vector<link> links(const store& /*root*/) const override {
    return {{items_, information_in(rows_.size() + 1)}};
  }

  bool determines(variable_id id) const override {
    const auto column = std::ranges::find(items_, id, &view::id) - items_.begin();
    table_rows others = rows_;
    for (std::vector<integer>& row : others) row.erase(row.begin() + column);
    std::ranges::sort(others);
    return std::ranges::count(items_, id, &view::id) == 1 &&
           std::ranges::adjacent_find(others) == others.end();
  }

  /// It builds the diagram from the bottom up. Rows with a common prefix share a node.
  std::size_t arrange(const store& root, std::span<const variable_id> order) override {
    for (const variable_id id : order)
      is_column_.push_back(std::ranges::count(items_, id, &view::id) > 0);
    std::vector<std::pair<tuple, std::size_t>> level;  // prefixes, with their nodes
    for (const std::vector<integer>& row : rows_) {
      if (std::optional<tuple> values = values_for(root, order, row))
        level.emplace_back(std::move(*values), accepting);
    }
    std::ranges::sort(level);
    std::size_t bytes = 0;
    for (std::size_t length = order.size(); length > 0; --length) {
      throw_if_halted(root);
      std::map<edge_list, std::size_t> numbers;
      std::vector<std::pair<tuple, std::size_t>> above;
      for (auto next = level.begin(); next != level.end();) {
        tuple prefix{next->first.begin(), next->first.end() - 1};
        edge_list edges;
        for (; next != level.end() && std::equal(prefix.begin(), prefix.end(), next->first.begin());
             ++next)
          edges.emplace_back(next->first.back(), next->second);
        const auto [known, is_new] = numbers.try_emplace(edges, nodes_.size());
        if (is_new) bytes += 48 + heap_bytes_of(nodes_.emplace_back(std::move(edges)));
        above.emplace_back(std::move(prefix), known->second);
      }
      level = std::move(above);
    }
    path_.assign(order.size() + 1, level.empty() ? dead : level[0].second);
    return bytes;
  }

  void decide(std::size_t place, integer value) override {
    const edge_list& edges = nodes_[path_[place]];
    const integer label = is_column_[place] ? value : 0;
    const auto taken = std::ranges::lower_bound(edges, std::pair{label, dead});
    path_[place + 1] = taken != edges.end() && taken->first == label ? taken->second : dead;
  }

 private:
  using tuple = std::vector<integer>;
  using edge_list = std::vector<std::pair<integer, std::size_t>>;  ///< values and nodes

  static constexpr std::size_t dead = 0;
  static constexpr std::size_t accepting = 1;

  /// The values that a row gives the variables, if it is possible.
  std::optional<tuple> values_for(const store& root, std::span<const variable_id> order,
                                  const std::vector<integer>& row) const {
    tuple values(order.size());
    std::vector<bool> is_known(order.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
      const view& x = items_[column];
      if (!x.contains(root, row[column])) return std::nullopt;
      if (x.is_fixed(root)) continue;
      const auto place = static_cast<std::size_t>(std::ranges::find(order, x.id) - order.begin());
      if (is_known[place] && values[place] != x.inverse(row[column])) return std::nullopt;
      values[place] = x.inverse(row[column]);
      is_known[place] = true;
    }
    return values;
  }

  const table_rows& rows_;
  std::vector<bool> is_column_;  ///< by place in the order
  std::vector<edge_list> nodes_{{}, {}};
  std::vector<std::size_t> path_;  ///< by the number of decided variables
};

}  // namespace backtrack::cp::detail
