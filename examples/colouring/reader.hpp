// Reads a graph in the DIMACS format: comments `c`, one line `p edge VERTICES EDGES`, and a line
// `e A B` for each edge.
#pragma once

#include <backtrack/cli/line_reader.hpp>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graph.hpp"

namespace colouring {

class reader {
 public:
  static constexpr std::size_t most_edges = 10'000'000;

  reader(backtrack::cli::line_reader& lines, std::function<void(const std::string&)> warn)
      : lines_{lines}, warn_{std::move(warn)} {}

  /// Throws input_error.
  graph read() {
    while (const std::optional<std::string_view> line = lines_.next()) {
      const std::vector<std::string_view> words = backtrack::cli::split(*line, " \t,;");
      if (words.empty()) continue;
      const std::string kind = backtrack::cli::lower_case(words[0]);
      if (kind == "p") {
        read_header(words);
      } else if (kind == "e") {
        read_edge(words);
      } else if (graph_ && !is_remark(kind)) {  // before the header, it is a title
        lines_.fail("expected an edge, `e A B`, not " + backtrack::cli::quote(*line));
      }
    }
    if (!graph_) lines_.fail("the header, `p edge VERTICES EDGES`, is missing");
    // Some files count both directions of an edge in the header, and list one.
    if (edges_listed_ < edges_promised_ && 2 * edges_listed_ != edges_promised_) {
      warn_("the header says " + std::to_string(edges_promised_) + " edges, but the file has " +
            std::to_string(edges_listed_) + "; is it cut short?");
    }
    return std::move(*graph_);
  }

 private:
  /// A comment, or the weight of a vertex.
  static bool is_remark(std::string_view kind) {
    return kind == "n" || std::string_view{"c#%"}.find(kind.front()) != std::string_view::npos;
  }

  void read_header(const std::vector<std::string_view>& words) {
    if (graph_) lines_.fail("this is a second header; a file holds one graph");
    const std::string format = words.size() == 4 ? backtrack::cli::lower_case(words[1]) : "";
    if (format != "edge" && format != "edges" && format != "col")
      lines_.fail("the header must be `p edge VERTICES EDGES`");
    const auto vertices =
        lines_.number<std::size_t>(words[2], "the number of vertices", 0, most_vertices);
    edges_promised_ = lines_.number<std::size_t>(words[3], "the number of edges", 0, most_edges);
    graph_.emplace(vertices);
  }

  void read_edge(const std::vector<std::string_view>& words) {
    if (!graph_) lines_.fail("an edge comes before the header, `p edge VERTICES EDGES`");
    if (words.size() != 3) lines_.fail("an edge must be `e A B`, with two vertices");
    if (++edges_listed_ > most_edges)
      lines_.fail("the limit is " + std::to_string(most_edges) + " edges");
    const auto a = lines_.number<vertex>(words[1], "a vertex", 1, graph_->size());
    const auto b = lines_.number<vertex>(words[2], "a vertex", 1, graph_->size());
    if (a == b) {
      warn_("line " + std::to_string(lines_.line()) + ": the self-loop on vertex " +
            std::to_string(a) + " is ignored");
    } else {
      graph_->connect(a - 1, b - 1);
    }
  }

  backtrack::cli::line_reader& lines_;
  std::function<void(const std::string&)> warn_;
  std::optional<graph> graph_;
  std::size_t edges_promised_ = 0;
  std::size_t edges_listed_ = 0;
};

}  // namespace colouring
