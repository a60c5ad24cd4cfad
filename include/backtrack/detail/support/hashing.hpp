// boost::hash, and a test for the types that it takes.
#pragma once

#include "backtrack/detail/platform/compiler.hpp"

// Boost 1.74 derives its hash from std::unary_function, of which clang warns at every use.
BACKTRACK_BEGIN_IGNORING("-Wdeprecated-declarations")
#include <boost/container_hash/hash.hpp>
BACKTRACK_END_IGNORING

namespace backtrack::detail {
namespace hashing {

using boost::hash_value;

template <class T>
concept has_hash_value = requires(const T& value) { hash_value(value); };

}  // namespace hashing

/// boost::hash accepts any type and fails later. Its general form, which calls `hash_value`, is
/// told from a user's specialisation by its `argument_type`.
template <class T>
concept hashable =
    hashing::has_hash_value<T> || !requires { typename boost::hash<T>::argument_type; };

}  // namespace backtrack::detail
