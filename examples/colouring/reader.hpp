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
      : lines_{lines}, warn_{std::move(warn)} {
    lines.treat_spaces_as(backtrack::cli::spaces::separators);
  }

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
      } else if (!graph_) {  // a title, unless no header follows
        if (first_numbers_ == 0 && is_only_numbers(*line)) first_numbers_ = lines_.line();
      } else if (kind == "n") {
        if (!std::exchange(has_weights_, true)) warn("the weights of vertices are ignored");
      } else if (!is_comment(kind)) {
        lines_.fail("expected an edge, `e A B`, not " + backtrack::cli::quote(*line));
      }
    }
    if (!graph_ && first_numbers_ != 0) {
      throw backtrack::cli::input_error{
          first_numbers_,
          "this is a plain edge list; the DIMACS format needs the "
          "header `p edge VERTICES EDGES`, and `e A B` for each edge"};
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
  static bool is_comment(std::string_view kind) { return kind.find_first_of("c#%") == 0; }
  static bool is_only_numbers(std::string_view line) {
    return line.find_first_not_of("0123456789.- \t,;") == std::string_view::npos &&
           line.find_first_of("0123456789") == 0;
  }

  void warn(const std::string& text) const {
    warn_("line " + std::to_string(lines_.line()) + ": " + text);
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
      warn("the self-loop on vertex " + std::to_string(a) + " is ignored");
    } else {
      graph_->connect(a - 1, b - 1);
    }
  }

  backtrack::cli::line_reader& lines_;
  std::function<void(const std::string&)> warn_;
  std::optional<graph> graph_;
  std::size_t edges_promised_ = 0;
  std::size_t edges_listed_ = 0;
  std::size_t first_numbers_ = 0;  ///< the first line that has nothing else
  bool has_weights_ = false;
};

}  // namespace colouring
