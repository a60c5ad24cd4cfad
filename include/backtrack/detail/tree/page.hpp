// A search tree as one web page. Its parts are raw string literals, each in a file of its own.
#pragma once

#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>

#include "backtrack/detail/support/hex.hpp"
#include "backtrack/search_trace.hpp"

namespace backtrack::detail {

inline constexpr std::string_view page_markup =
#include "backtrack/detail/tree/page.html.inc"
    ;
inline constexpr std::string_view page_style =
#include "backtrack/detail/tree/page.css.inc"
    ;
inline constexpr std::string_view page_script =
// clang-format off: each part uses those before it
#include "backtrack/detail/tree/model.js.inc"
#include "backtrack/detail/tree/view.js.inc"
#include "backtrack/detail/tree/drawing.js.inc"
#include "backtrack/detail/tree/text.js.inc"
#include "backtrack/detail/tree/page.js.inc"
    // clang-format on
    ;

/// A JSON string with no `<`, so that nothing in it can end the element that holds it.
inline void write_json_string(std::ostream& out, std::string_view text) {
  out << '"';
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (letter == '\n') {
      out << "\\n";
    } else if (byte < ' ' || letter == '"' || letter == '\\' || letter == '<') {
      out << "\\u00" << hex(byte);
    } else {
      out << letter;
    }
  }
  out << '"';
}

inline void write_tree_data(std::ostream& out, const search_trace& tree, std::string_view title) {
  out << "{\"title\":";
  write_json_string(out, title);
  out << ",\"description\":";
  write_json_string(out, tree.description);
  out << ",\"solutions\":";
  write_json_string(out, tree.solutions);
  out << ",\"nodes\":[";
  for (const search_trace::node& each : tree.nodes) {
    out << (&each == tree.nodes.data() ? "\n[" : ",\n[") << std::to_string(each.parent) << ','
        << std::to_string(each.index) << ',' << static_cast<int>(each.kind) << ','
        << (each.cut_off ? "1," : "0,");
    write_json_string(out, each.move);
    out << ',';
    write_json_string(out, each.state);
    out << ',';
    write_json_string(out, each.note);
    out << ',';
    write_json_string(out, each.values_left);
    out << ']';
  }
  out << "]}";
}

inline void write_page(std::ostream& out, const search_trace& tree, std::string_view title) {
  constexpr std::size_t style = page_markup.find("@STYLE@");
  constexpr std::size_t data = page_markup.find("@DATA@");
  constexpr std::size_t script = page_markup.find("@SCRIPT@");
  const auto markup = [](std::size_t after, std::size_t end) {
    const std::size_t start = page_markup.find('@', after + 1) + 1;
    return page_markup.substr(start, end - start);
  };
  out << page_markup.substr(0, style) << page_style << markup(style, data);
  write_tree_data(out, tree, title);
  out << markup(data, script) << page_script << markup(script, page_markup.size());
}

}  // namespace backtrack::detail
