// Expressions from expressions. They compute as C++ does on 64 bits.
#pragma once

#include "backtrack/cp/expression.hpp"

namespace backtrack::cp {
BACKTRACK_CP_COMPILED expression sum(const list& items);

/// The sum of each item times its weight.
BACKTRACK_CP_COMPILED expression weighted_sum(const number_list& weights, const list& items);

/// For an objective: it orders solutions as the list does in dictionary order.
BACKTRACK_CP_COMPILED expression lexicographic(const list& items);

BACKTRACK_CP_COMPILED expression operator+(const expression& a, const expression& b);
BACKTRACK_CP_COMPILED expression operator*(const expression& a, const expression& b);
BACKTRACK_CP_COMPILED expression operator-(const expression& a);
BACKTRACK_CP_COMPILED expression operator-(const expression& a, const expression& b);
BACKTRACK_CP_COMPILED expression& operator+=(expression& a, const expression& b);
BACKTRACK_CP_COMPILED expression& operator-=(expression& a, const expression& b);

/// Rounds towards zero. Where `b` is 0, the nearest condition around it is false.
BACKTRACK_CP_COMPILED expression operator/(const expression& a, const expression& b);

/// Has the sign of `a`. Where `b` is 0, the nearest condition around it is false.
BACKTRACK_CP_COMPILED expression operator%(const expression& a, const expression& b);

BACKTRACK_CP_COMPILED expression abs(const expression& a);

BACKTRACK_CP_COMPILED expression min(const list& items);
BACKTRACK_CP_COMPILED expression max(const list& items);
BACKTRACK_CP_COMPILED expression min(const expression& a, const expression& b);
BACKTRACK_CP_COMPILED expression max(const expression& a, const expression& b);

/// `items[index]`, counted from 0. Where there is none, the nearest condition around it is false.
BACKTRACK_CP_COMPILED expression element(const list& items, const expression& index);

/// `rows[i][j]`, where each index has to be in its own range.
BACKTRACK_CP_COMPILED expression element(const grid& rows, const expression& i,
                                         const expression& j);

/// How many of the items equal `value`.
BACKTRACK_CP_COMPILED expression occurrences(const list& items, const expression& value);

}  // namespace backtrack::cp
