// The part of the search that backtrack::precompiled builds once.
#include <backtrack/detail/driver/run_search.ipp>
#include <backtrack/detail/questions/running_total.ipp>

std::ostream& boost::multiprecision::operator<<(std::ostream& out,
                                                const backtrack::big_count& value) {
  return operator<< <>(out, value);
}
