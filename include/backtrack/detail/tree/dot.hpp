// A search tree in Graphviz's language.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>

#include "backtrack/search_trace.hpp"

namespace backtrack::detail {

/// A quoted string in which Graphviz finds no escape and no entity. Lines are flush left.
inline void write_dot_string(std::ostream& out, std::string_view text) {
  out << '"';
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (i % 2048 == 2047 && (letter & 0xc0) != 0x80) out << "\" + \"";  // its scanner has a limit
    switch (letter) {
      case '"': out << "\\\""; break;
      case '\\': out << "\\\\"; break;
      case '&': out << "&amp;"; break;
      case '\n': out << "\\l"; break;
      default: out << (static_cast<unsigned char>(letter) < ' ' ? ' ' : letter);
    }
  }
  out << (text.find('\n') == std::string_view::npos ? "\"" : "\\l\"");
}

/// A note goes under the label, in lines of about 24 letters.
inline std::string with_note(std::string label, const std::string& whole_note) {
  std::string_view note = whole_note;
  while (!note.empty()) {
    const std::size_t end = std::min(note.find(' ', 20), note.size());
    label.append(label.empty() ? "" : "\n").append(note.substr(0, end));
    note.remove_prefix(std::min(end + 1, note.size()));
  }
  return label;
}

inline void write_dot_graph(std::ostream& out, const search_trace& tree, std::string_view title) {
  using enum search_trace::kind;
  constexpr std::array<std::string_view, 9> looks{
      R"(class="branch")",
      R"(class="solution" fillcolor="#c9f0d4" color="#15803d" penwidth=2)",
      R"(class="dead-end" fillcolor="#fde0dc" color="#c2410c")",
      R"(class="rejected" shape=point width=0.08 color="#9ca3af" fillcolor="#9ca3af")",
      R"(class="failed" shape=point width=0.08 color="#c2410c" fillcolor="#c2410c")",
      R"(class="improvement" fillcolor="#c9f0d4" color="#15803d" penwidth=2 peripheries=2)",
      R"(class="pruned" fillcolor="#fef3c7" color="#b45309")",
      R"(class="pruned-rest" shape=point width=0.12 color="#b45309" fillcolor="#b45309")",
      R"(class="cached" fillcolor="#cffafe" color="#0e7490")"};
  out << "digraph search {\n  labelloc=t\n  fontname=\"sans-serif\"\n  nodesep=0.12\n  "
         "ranksep=0.3\n  ordering=out\n  label=";
  write_dot_string(out,
                   std::string{title} + (tree.description.empty() ? "" : "\n") + tree.description);
  out << "\n  node [shape=box style=filled fillcolor=white fontname=monospace fontsize=10]\n"
         "  edge [arrowhead=none fontname=monospace fontsize=9 color=\"#6b7280\"]\n";
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    const search_trace::node& each = tree.nodes[i];
    const bool is_point = each.kind == rejected || each.kind == failed || each.kind == pruned_rest;
    const std::string name = std::to_string(i);  // whatever the locale of `out`
    out << "  n" << name << " [" << looks.at(static_cast<std::size_t>(each.kind)) << " label=";
    write_dot_string(out, with_note(each.state, is_point ? "" : each.note));
    out << "]\n";
    if (i > 0) {
      out << "  n" << std::to_string(each.parent) << " -> n" << name << " [label=";
      write_dot_string(out, with_note(each.move, is_point ? each.note : ""));
      out << (is_point ? " style=dotted]\n" : "]\n");
    }
  }
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    if (!tree.nodes[i].cut_off || tree.nodes[i].kind == search_trace::kind::dead_end) continue;
    const std::string name = std::to_string(i);
    out << "  more" << name << " [label=\"cut off\" shape=plain style=\"\"]\n  n" << name
        << " -> more" << name << " [style=dashed]\n";
  }
  out << "}\n";
}

}  // namespace backtrack::detail
