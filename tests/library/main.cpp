#define BOOST_TEST_MODULE backtrack
#include <boost/test/unit_test.hpp>
