// Boost.Test from its headers, for a toolchain that has no build of it.
#define BOOST_TEST_MODULE platform
#include <boost/test/included/unit_test.hpp>
