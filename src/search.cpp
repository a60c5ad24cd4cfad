// The part of the search that backtrack::precompiled builds once.
#include <backtrack/detail/driver/run_search.ipp>
#include <backtrack/detail/layers/layered_count.ipp>
#include <backtrack/detail/layers/wide_totals.ipp>
#include <backtrack/detail/questions/random_ranks.hpp>
#include <backtrack/detail/questions/running_total.ipp>

template class backtrack::detail::random_ranks<backtrack::big_count>;

#ifdef BACKTRACK_USES_COMPILED
std::ostream& boost::multiprecision::operator<<(std::ostream& out,
                                                const backtrack::big_count& value) {
  return operator<< <>(out, value);
}
#endif
