// `usage_error`, `input_error` and `quote`, without the rest of cli.hpp.
#pragma once

#include "backtrack/detail/input/errors.hpp"
