// Which standard flags a program has. They follow from the questions that it can ask, but the
// command line is parsed before it asks any. So each member of `command` that is compiled into the
// program offers its flags before `main` starts.
#pragma once

#include <type_traits>

namespace backtrack::detail {

struct flag_group {
  enum : unsigned {
    always = 0,
    count = 1,
    limit = 2,
    first_and_sample = 4,
    listing = count | limit | first_and_sample,
    restarts = 8,  ///< --seed, with any question
    long_runs = 16,
    checks = 32,  ///< --estimate and --verify
    drawing = 64,
    improvements = 128,
    strategies = 256,
  };
};

inline unsigned offered_flags = 0;

template <unsigned Groups, class Asker>
  requires std::is_class_v<Asker>
inline const unsigned flags_of = offered_flags |= Groups;

/// For the body of a template. It takes effect only if that is instantiated, for any `Asker`.
template <unsigned Groups, class Asker>
  requires std::is_class_v<Asker>
void offer_flags() {
  static_cast<void>(&flags_of<Groups, Asker>);
}

}  // namespace backtrack::detail
