"""Each mistake in a problem gives one plain sentence, as the first error, in under 30 lines."""

import itertools
import re
import unittest

from toolchain import COMPILERS, ROOT, diagnostics, on_all_cores, precompile

SOUND = {
    "root": "int root() const { return 0; }",
    "candidates": "auto candidates(int) const { return backtrack::bits(3U); }",
    "feasible": "bool feasible(int, unsigned) const { return true; }",
    "apply": "void apply(int& s, unsigned) const { ++s; }",
    "is_solution": "bool is_solution(int s) const { return s == 2; }",
    "cost": "int cost(int s) const { return s; }",
}

# The member, what stands in its place, and words that the message must have.
MISTAKES = [
    ("root", "", "`state root() const`"),
    ("candidates", "", "`range candidates(const state&) const`"),
    ("candidates", "int candidates(int) const;", "`range candidates(const state&) const`"),
    ("candidates", "auto candidates(int) const { return backtrack::bits(3); }", "must be unsigned"),
    ("feasible", "", "`bool feasible(const state&, move) const`"),
    ("feasible", "bool feasible(int, unsigned);", "`bool feasible(const state&, move) const`"),
    ("apply", "", "`void apply(state&, move) const`"),
    ("apply", "void apply(int, unsigned) const;", "`apply` must take its state by reference"),
    ("apply", "void apply(auto, unsigned) const {}", "`apply` must take its state by reference"),
    ("is_solution", "", "`bool is_solution(const state&) const`"),
    ("cost", "", "`value cost(const state&) const`"),
    ("undo", "void undo(int&, unsigned);", "`void undo(state&, move) const`"),
    ("undo", "static void undo(int&);", "`void undo(state&, move) const`"),
    ("undo", "void undo(int, unsigned) const;", "`undo` must take its state by reference"),
    ("key", "int key(int);", "`value key(const state&) const`"),
    ("key", "struct plain { bool operator==(const plain&) const; }; plain key(int) const;", "boost::hash"),
    ("lower_bound", "int lower_bound(int);", "`cost lower_bound(const state&) const`"),
    ("upper_bound", "int upper_bound() const;", "`cost upper_bound(const state&) const`"),
    ("lower_bound_from", "int lower_bound_from(int) const;", "`cost lower_bound_from(const state&, move) const`"),
    ("upper_bound_from", "void upper_bound_from(int, unsigned) const;", "`cost upper_bound_from("),
    ("extend_solutions", "bool extend_solutions = true;", "`static constexpr bool extend_solutions`"),
]

# A call, the members that it gets beside the sound ones, and words that the message must have.
BOUND = "int lower_bound(int) const;"
RESTART = "void restart(std::uint64_t);"
MISTAKES_IN_CALLS = [
    ("minimize(puzzle{}, backtrack::beam{})", "", "beam needs the member `guide`"),
    ("maximize(puzzle{}, backtrack::best_first{})", BOUND, "`upper_bound` to maximize"),
    ("minimize(puzzle{}, backtrack::beam{})", BOUND + "int guide(int);", "`value guide(const state&) const`"),
    ("minimize(puzzle{}, backtrack::beam{})", BOUND + "int dominance_key(int) const;", "`bool dominates("),
    ("minimize(puzzle{}, backtrack::beam{})", BOUND + "bool dominates(int, int) const;", "`value dominance_key("),
    ("shortest(puzzle{})", "int fewest_moves(int);", "`number fewest_moves(const state&) const`"),
    ("shortest(puzzle{})", "int reversible_goal() const;", "in a problem with a `key`"),
    ("trace_search(puzzle{}, [](std::ostream&, int) {})", "int move_label(int, unsigned) const;", "`move_label` must"),
    ("trace_search(puzzle{}, [](std::ostream&, int) {})", "char* why_rejected(int, unsigned);", "`why_rejected` must"),
    ("count(puzzle{}); std::cout << backtrack::count(puzzle{})", "", "write `std::cout << count(p).value`"),
    ("first(puzzle{}); if (backtrack::first(puzzle{})) return 1", "", "write `if (first(p).value)`"),
    ("count_by(puzzle{}, [](int) {})", "", "`value group(const state&)`"),
    ("weighted_count(puzzle{}, [](int, unsigned) { return 1; })", "", "`T weight(move)`"),
    ("weighted_count(puzzle{}, [](unsigned) { return std::vector{1}; })", "", "T(0), T(1), + and *"),
    ("first(puzzle{}, backtrack::restarts{})", "", "`void restart(std::uint64_t seed)`"),
    ("first(puzzle{}, backtrack::restarts{})", RESTART + "std::mutex lock;", "a problem that can be copied"),
    ("minimize(puzzle{}, backtrack::restarts{})", RESTART + "void must_be_below();", "`must_be_below` must be"),
]

MISTAKES_IN_OWN_CONSTRAINTS = [
    ("cp::holds([](int, int) { return true; }, 1)", "the function given to `holds`"),
    ("cp::holds([](int) { return true; }, std::vector{1})", "take a std::span<const std::int64_t>"),
    ("cp::propagator([](backtrack::cp::domains&) {}, {1})", "the function given to `propagator`"),
]

# A statement about the variable `x`, and words that the compiler must show.
MISTAKES_IN_CONSTRAINTS = [
    ("if (x == 1) return 1;", "give it to `require`"),
    ("m.require(1 <= x <= 9);", "write `a <= b && b <= c`"),
    ("m.require(x == 2.5);", "only whole numbers"),
    ("m.variable(0, 2.5);", "only whole numbers"),
    ("m.variable_among({1, 2.5});", "only whole numbers"),
    ("m.require(x);", "make `x` with `m.boolean()`"),
    ("m.require((x == 1) | (x == 2));", "conditions join with `||`"),
    ("m.require(m.variables(2, 0, 1) <= m.variables(2, 0, 1));", "write `cp::lex_less_equal(a, b)`"),
    ("m.require(m.booleans(2) > m.booleans(2));", "write `cp::lex_less(b, a)`"),
    ("m.require(m.variables(2, 0, 1) == m.variables(2, 0, 1));", "compare each item"),
]

OTHER_DOORS = [
    "backtrack::count(puzzle{}).value.str();",
    "for (int s : backtrack::solutions(puzzle{})) return s;",
    "backtrack::for_each(puzzle{}, [](int) {});",
    "backtrack::resumable search{puzzle{}}; search.next();",
    "backtrack::weighted_count(puzzle{}, [](auto) { return 0.5; });",
    "backtrack::verify(puzzle{}).clear();",
    "backtrack::first(backtrack::make_problem(0, [](int) { return backtrack::bits(3U); },"
    " [](int, unsigned) { return true; }, [](auto, unsigned) {}, [](int) { return true; }));",
]


def program(member: str, replacement: str, use: str = "return *backtrack::minimize(puzzle{}).value;") -> str:
    lines = ["struct puzzle {", *{**SOUND, member: replacement}.values(), "};", f"int main() {{ {use} }}"]
    return "\n".join(lines)


class CompileErrors(unittest.TestCase):
    library: dict[str, list[str]]

    @classmethod
    def setUpClass(cls) -> None:
        cls.library = precompile(
            "#include <backtrack/backtrack.hpp>\n#include <backtrack/trace.hpp>\n#include <iostream>"
        )

    def expect_silence(self, source: str) -> None:
        self.assertEqual(on_all_cores(lambda name: diagnostics(name, source, *self.library[name]), COMPILERS), ["", ""])

    def expect(self, cases: list[tuple[str, str]], library: dict[str, list[str]] | None = None) -> None:
        flags = library or self.library
        tasks = list(itertools.product(COMPILERS, cases))
        outputs = on_all_cores(lambda task: diagnostics(task[0], task[1][0], *flags[task[0]]), tasks)
        for (compiler, (_, words)), output in zip(tasks, outputs):
            with self.subTest(compiler=compiler, words=words):
                first_error = next((line for line in output.splitlines() if "error" in line), "")
                self.assertIn("backtrack: ", first_error, output)
                self.assertIn(words, first_error)
                about_the_mistake = [line for line in output.splitlines() if not re.match("In file| +from ", line)]
                self.assertLess(len(about_the_mistake), 30, output)

    def test_each_mistake(self) -> None:
        self.expect([(program(member, wrong), words) for member, wrong, words in MISTAKES])

    def test_each_mistake_in_a_member_that_only_some_calls_use(self) -> None:
        self.expect([(program("more", more, f"backtrack::{call};"), words) for call, more, words in MISTAKES_IN_CALLS])
        ignored = "int guide(int); int fewest_moves(); void dominates();"
        source = program("more", ignored, "backtrack::verify(puzzle{}); backtrack::minimize(puzzle{}, {});")
        self.expect_silence(source)

    def test_each_mistake_in_a_constraint(self) -> None:
        library = precompile("#include <backtrack/constraints.hpp>")

        def check(task: tuple[str, tuple[str, str]]) -> None:
            compiler, (statement, words) = task
            source = f"int main() {{ backtrack::cp::model m; auto x = m.variable(0, 9); {statement} }}"
            self.assertIn(words, diagnostics(compiler, source, *library[compiler]))

        on_all_cores(check, itertools.product(COMPILERS, MISTAKES_IN_CONSTRAINTS))
        own = [(f"int main() {{ backtrack::{call}; }}", words) for call, words in MISTAKES_IN_OWN_CONSTRAINTS]
        self.expect(own, library)

    def test_a_build_without_cxx20(self) -> None:
        public = [file for folder in ("", "cp", "cli") for file in (ROOT / "include/backtrack" / folder).glob("*.hpp")]
        # A header that doesn't lead to the check first would have errors before it.
        for file in (each for each in public if each.stem not in ("version", "size_estimate")):
            while file.name != "language.hpp":
                file = ROOT / "include" / re.findall(r'#include "(.*)"', file.read_text())[0]
        for compiler in COMPILERS:
            said = diagnostics(compiler, "#include <backtrack/backtrack.hpp>", "-std=c++17")
            self.assertEqual(said.count("error: "), 1, said)
            self.assertIn("compile with -std=c++20", said)

    def test_each_way_in(self) -> None:
        self.expect([(program("apply", "", use), "apply(state&, move)") for use in OTHER_DOORS])

    def test_the_concept_is_simply_false(self) -> None:
        source = "struct empty {};\nstatic_assert(!backtrack::problem<empty> && !backtrack::problem<int>);"
        self.expect_silence(source)

    def test_a_member_that_is_switched_off_is_absent(self) -> None:
        source = program("undo", "void undo(int, unsigned) const requires On; static int key(int) requires On;")
        source = source.replace("struct puzzle", "template <bool On> struct puzzle").replace(
            "puzzle{}", "puzzle<false>{}"
        )
        self.expect_silence(source)
