// The four ways to print a board.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <ostream>
#include <string>

#include "placement.hpp"

namespace queens {

enum class format { plain, wide, digits, board };

inline format format_named(const std::string& name) {
  if (name == "wide") return format::wide;
  if (name == "digits") return format::digits;
  return name == "board" ? format::board : format::plain;
}

/// Rows of `Q` and `.`, and an empty line.
inline void draw(std::ostream& out, const placement& queens, int n) {
  const auto width = static_cast<std::size_t>(n);
  for (std::size_t row = 0; row < width; ++row) {
    std::string line(width, '.');
    if (row < queens.columns().size()) line[queens.columns()[row]] = 'Q';
    out << line << '\n';
  }
  out << '\n';
}

/// The columns from 1, on one line. Millions of lines are printed, so each is a single write.
inline void write_columns(std::ostream& out, const placement& queens, format style) {
  std::array<char, 5 * largest_board + 1> line;
  char* end = line.data();
  for (const int column : queens.columns()) {
    const int number = column + 1;
    if (style == format::plain && end != line.data()) *end++ = ' ';
    if (style == format::wide) end = std::fill_n(end, number < 10 ? 4 : 3, ' ');
    *end = static_cast<char>('0' + number / 10);
    end += number < 10 ? 0 : 1;
    *end++ = static_cast<char>('0' + number % 10);
  }
  *end++ = '\n';
  out.write(line.data(), end - line.data());
}

inline void write(std::ostream& out, const placement& queens, int n, format style) {
  style == format::board ? draw(out, queens, n) : write_columns(out, queens, style);
}

}  // namespace queens
