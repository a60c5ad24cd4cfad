// Outcomes, assignments and formulas on a stream.
#include <backtrack/constraints.hpp>
#include <sstream>

#include "support/helpers.hpp"
#include "support/random_formulas.hpp"

namespace own_operator {
inline std::ostream& operator<<(std::ostream& out, backtrack::outcome /*why*/) {
  return out << 'a';
}
inline std::ostream& operator<<(std::ostream& out, const backtrack::cp::assignment& /*values*/) {
  return out << 'b';
}
template <std::movable T>
std::ostream& operator<<(std::ostream& out, const backtrack::result<T>& /*whole*/) {
  return out << 'c';
}

inline std::string text() {
  std::ostringstream whole;
  std::ostream& out = whole;
  const auto found = backtrack::first(backtrack::cp::model{});
  out << found.why << found.value.value() << found;
  return whole.str();
}
}  // namespace own_operator

namespace testing {

BOOST_AUTO_TEST_SUITE(printing)

template <std::copyable T>
std::string text_of(const T& value) {
  std::ostringstream out;
  out << value;
  return out.str();
}

BOOST_AUTO_TEST_CASE(outcomes_and_assignments) {
  BOOST_TEST(text_of(outcome::complete) + text_of(outcome::time_limit) + text_of(outcome::gap) ==
             "completetime_limitgap");
  cp::model m;
  const auto x = m.variables(2, -3, 4);
  m.name(x[1], "first name");
  m.name(x[1], "cats");
  m.require(x[0] == 4);
  BOOST_TEST(text_of(m.root()) == "x0 = 4, cats = ?");
  BOOST_TEST(text_of(backtrack::first(m).value.value()) == "x0 = 4, cats = -3");
  BOOST_TEST(own_operator::text() == "abc");
}

BOOST_AUTO_TEST_CASE(formulas) {
  cp::model m;
  const cp::variable x = m.variable(1, 9);
  const cp::variable y = m.variable(1, 9);
  const cp::boolean b = m.boolean();
  m.name(y, "y");
  BOOST_TEST(text_of(b) == "x2");
  BOOST_TEST(text_of(2 * (x + y) - (x - 3) * y) == "2 * (x0 + y) - (x0 - 3) * y");
  BOOST_TEST(text_of(x - (y - 1)) == "x0 - (y - 1)");
  BOOST_TEST(text_of(-abs(x % (y * y))) == "-abs(x0 % (y * y))");
  BOOST_TEST(text_of((x != 1 || !b) && cp::all_different({x, y + (x > y)})) ==
             "(x0 != 1 || !x2) && all_different(x0, y + (x0 > y))");
  BOOST_TEST(text_of(cp::expression{}) == "0");
  cp::expression doubled = b;
  cp::expression chain;
  for (int i = 0; i < 50; ++i) doubled += doubled;
  for (int i = 0; i < 200'000; ++i) chain += x;
  BOOST_TEST((text_of(doubled).ends_with("...") && text_of(chain).starts_with("x0 + x0 + ")));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace testing
