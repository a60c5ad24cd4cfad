// The integer in which totals are given.
#pragma once

#include "backtrack/detail/support/compilation.hpp"
#include "backtrack/detail/support/hashing.hpp"  // first, or the next header includes it with its warning

#include <boost/multiprecision/cpp_int.hpp>

namespace backtrack {

/// An integer of any size. It has no expression templates, so `auto` can't dangle.
using big_count = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                boost::multiprecision::et_off>;

}  // namespace backtrack

#ifdef BACKTRACK_USES_COMPILED
namespace boost::multiprecision {

/// Calls Boost's template, which would be half of the time that a small puzzle takes to compile.
std::ostream& operator<<(std::ostream& out, const backtrack::big_count& value);

}  // namespace boost::multiprecision
#endif
