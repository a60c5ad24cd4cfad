// `line_reader`, with its errors and the tools for text, without the rest of cli.hpp.
#pragma once

#include "backtrack/detail/input/line_reader.hpp"
