// `split`, `lower_case` and `to_number`, without the rest of cli.hpp.
#pragma once

#include "backtrack/detail/input/text.hpp"
