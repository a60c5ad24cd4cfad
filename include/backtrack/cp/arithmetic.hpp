// Expressions from expressions. They compute as C++ does on 64 bits.
#pragma once

#include "backtrack/cp/expression.hpp"

namespace backtrack::cp {
BACKTRACK_CP_COMPILED expression sum(const list& items);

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

/// How many of the items equal `value`.
BACKTRACK_CP_COMPILED expression occurrences(const list& items, const expression& value);

}  // namespace backtrack::cp
