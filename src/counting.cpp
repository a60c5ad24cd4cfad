// Counting by components.
#include <backtrack/detail/cp/counting/counting_search.ipp>
