// A constraint model, its plain tree, and the questions on it.
#define BACKTRACK_INSTANCE template
#include <backtrack/cp/compiled_questions.hpp>
#include <backtrack/cp/model.ipp>
#include <backtrack/detail/cp/plain_tree/narration.ipp>
#include <backtrack/detail/cp/plain_tree/search_state.ipp>
