"""fzn-backtrack, alone and under MiniZinc. Gecode says what the solutions are."""

import itertools
import os
import random
import re
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from support import BIN, ProgramTest, as_people_save, run, start

DECLARATIONS = """
var -3..3: x :: output_var; var {-2, 0, 1, 3}: y :: output_var; var -4..9: z :: output_var;
var bool: a :: output_var; var bool: b :: output_var; var bool: c :: output_var;
"""

# Each is also tried reified, by a variable that is output and by one that is not.
COMPARISONS = """
int_eq(x,y) int_ne(x,y) int_le(x,y) int_lt(x,1) int_lin_eq([2,-3,1],[x,y,z],1) int_lin_le([2,-3],[x,y],-1)
int_lin_ne([1,1,-1],[x,y,z],0) set_in(z,{-4,1,2,8}) set_in(x,0..2) bool_eq(a,b) bool_le(a,b) bool_lt(a,b)
bool_clause([a],[b])
""".split()
FUNCTIONS = """
int_plus(x,y,z) int_times(x,y,z) int_times(x,x,z) int_div(z,y,x) int_mod(z,y,x) int_abs(x,z) int_min(x,y,z)
int_max(x,y,z) array_int_minimum(z,[x,y,2]) array_int_maximum(z,[x,y]) array_int_element(x,[7,-1],z)
array_var_int_element(x,[y,3,x],z) array_bool_element(x,[true,false],a) array_var_bool_element(y,[a,true,b],c)
bool2int(a,x) bool_not(a,b) bool_xor(a,b,c) bool_and(a,b,c) bool_or(a,b,c) array_bool_and([a,b],c)
array_bool_or([a,b],c) array_bool_or([a,b],false) array_bool_xor([a,b,c]) bool_lin_eq([2,3],[a,b],z)
bool_lin_le([2,-3],[a,b],0)
""".split()

# The arrays start at odd places. Each names the constraint of ours that it must become.
MODEL = "array[3..6] of var 2..6: x; array[-1..2] of var 0..1: d; array[0..3] of var bool: b; var 0..3: k;"
GLOBALS = [
    ("all_different", "all_different(x)", "x"),
    ("circuit", "circuit(x)", "x"),
    ("subcircuit", "subcircuit(x)", "x"),
    ("inverse", "inverse(x, array1d(2..5, [k + 3, 6 - k, 4 + d[0], 4 + d[1]]))", "x, k, d[0], d[1]"),
    ("regular", "regular([v - 1 | v in x], 2, 3, [|1, 2, 0 | 2, 0, 1|], 1, {2})", "x"),
    ("table", "table([x[3], x[4], k], [|2, 3, 1 | 6, 6, 0 | 7, 2, 2 | 4, 5, 3|])", "x[3], x[4], k"),
    ("table", "table(array1d(b), [|true, false, true, true | false, false, true, false|])", "b"),
    ("cumulative", "cumulative(array1d(x), [2, 1, d[0], 3], [1, 2, 2, d[1]], k)", "x, d[0], d[1], k"),
    ("no_overlap", "disjunctive_strict(array1d(x), [1, 2, d[0], 1])", "x, d[0]"),
    ("no_overlap", "disjunctive(array1d(x), [1, 2, 1, 1])", "x"),
    ("no_overlap_2d", "diffn([x[3], x[4], x[5]], [k, d[0], 1], [2, 1, 3], [2, d[1], 1])", "x, d[0], d[1], k"),
    ("cardinality", "global_cardinality(x, [2, 5], [k, d[0]])", "x, k, d[0]"),
    ("cardinality", "global_cardinality_closed(x, [2, 5, 4], [k, d[0], 1])", "x, k, d[0]"),
    ("cardinality", "global_cardinality(x, [2, 5], [1, 0], [2, 1])", "x"),
    ("lex_less", "lex_less([x[3], x[4]], [x[5], x[6], k])", "x, k"),
    ("lex_less_equal", "lex_lesseq([b[0], b[1]], [b[2], b[3]])", "b"),
    ("connected", "connected([0, 1, 2, 0], [1, 2, 3, 2], b, [d[i] = 1 | i in -1..2])", "b, d"),
    (
        "single_path",
        "path(4, 4, [1, 2, 3, 1], [2, 3, 1, 2], k, x[3] - 1, array1d(b), [v = 1 | v in d])",
        "b, d, k, x[3]",
    ),
    ("single_path", "path([0, 1, 2, 3], [1, 2, 2, 1], 0, k, b, [v = 1 | v in d])", "b, d, k"),
    ("spanning_tree", "tree(4, 4, [1, 2, 3, 4], [2, 3, 1, 3], k, array1d(b), [v = 1 | v in d])", "b, d, k"),
    ("spanning_tree", "tree([0, 1, 2, 3], [1, 2, 0, 3], k, b, [v = 1 | v in d])", "b, d, k"),
    ("spanning_tree", "weighted_spanning_tree(3, 4, [1, 2, 3, 1], [2, 3, 1, 2], [0, 1, 2, 3], array1d(b), k)", "b, k"),
]
NESTED = ("circuit", "subcircuit", "regular", "table", "connected", "single_path", "spanning_tree")

# Models, and how many solutions each has.
COUNTED = [
    ("array[1..4] of var 1..4: d; constraint product(d) = 12 \\/ sum(d) = 4;", 12 + 12 + 1),
    ("array[1..3] of var 0..2: d; var bool: b; constraint b -> product(d) > 3 \\/ product(d) = 0;", 27 + 4 + 19),
    ("var 0..3000000000: x; var 0..3000000000: y; constraint x * y >= 6 /\\ x + y = 6;", 3),
    ("var 2..3: x; var 30..33: y; constraint pow(x, y) mod 4 = 1;", 2),
    ("var int: z; var 1..3: x; constraint z = x \\/ z = 10 * x;", 6),
    ("var int: z; var 1..3: x; constraint if x = 1 then z = 7 elseif x = 2 then z in 1..2 else z = -x endif;", 4),
    ('include "globals.mzn"; array[1..2] of var int: d; constraint disjunctive_strict([0, 1], d) /\\ sum(d) = 3;', 2),
    ("var -3..3: x; var bool: b; constraint b <-> x in 1..infinity; constraint b;", 3),
    ("array[1..3] of var bool: x; var bool: b; constraint b <-> iffall(x); constraint b \\/ x[1];", 6),
    ('include "maximum.mzn"; array[1..2] of var 1..2: x; var 1..2: m; var bool: b; constraint b -> maximum(m, x);', 12),
    ('include "minimum.mzn"; array[1..2] of var 1..2: x; var 1..2: m; constraint not minimum(m, x);', 4),
    ('include "table.mzn"; array[1..7] of var 1..2: x; constraint not table(x, [|1, 1, 1, 2, 2, 2, 1|]);', 127),
    ('include "table.mzn"; var 0..9000000000: x; var 1..2: y; constraint table([x, y], [|8000000000, 1 | 3, 2|]);', 2),
    ('include "regular.mzn"; var 0..1: x; constraint not regular([x], 1, 1, [|1|], 1, {1});', 1),
    ("array[1..2] of var opt bool: x;", 9),
    (
        "annotation a(array[int] of float: w, array[int] of string: s); array[1..2] of float: w = [0.5, 1.5];"
        'array[1..2] of string: s = ["a", "b"]; var 1..3: x; solve :: a(w, s) satisfy;',
        3,
    ),
]


def model_with(constraint: str, shown: str) -> str:
    """The variables that it doesn't have are fixed."""
    items = [each.strip() for each in shown.split(",")]
    unused = [
        f"{name}[{i}] = {value}"
        for name, places, value in (("d", range(-1, 3), 0), ("b", range(4), 0), ("x", range(3, 7), 2))
        for i in places
        if name not in items and f"{name}[{i}]" not in items
    ] + ["k = 0"] * ("k" not in items)
    return f'include "globals.mzn"; {MODEL}' + "".join(f"constraint {each};" for each in [constraint, *unused])


def solutions(text: str) -> list[str]:
    """In any order, as are the lines of each."""
    *found, status = text.split("----------\n")
    return [*sorted("".join(sorted(each.splitlines())) for each in found), status]


def pigeons(count: int, goal: str) -> str:
    lines = [f"var 1..{count}: p{i};" for i in range(count)] + [f"var 1..{count}: most :: output_var;"]
    lines += [f"constraint int_ne(p{i}, p{j});" for i in range(count) for j in range(i)]
    return "\n".join([*lines, *(f"constraint int_le(p{i}, most);" for i in range(count)), f"solve {goal};"])


class FlatZinc(ProgramTest):
    def write(self, text: str, name: str = "model.fzn") -> str:
        (self.folder / name).write_bytes(text.encode())
        return str(self.folder / name)

    def solve(self, text: str, flags: str = "") -> str:
        return self.answer(f"fzn-backtrack {flags} {self.write(text)}")

    def test_each_builtin(self) -> None:
        cases = [f"constraint {each};" for each in COMPARISONS + FUNCTIONS]
        for each in COMPARISONS:
            reified = each.replace("(", "_reif(", 1)[:-1]
            cases += [f"constraint {reified},c);", f"constraint {reified},false);"]
            cases += [
                f"var bool: r; var 0..1: n; constraint int_le(n,z); constraint bool2int(r,n); constraint {reified},r);"
            ]
        for case in cases:
            file = self.write(f"{DECLARATIONS}{case} solve satisfy;")
            expected = subprocess.check_output(["fzn-gecode", "-a", file], text=True)
            self.assertEqual(solutions(self.answer(f"fzn-backtrack -a {file}")), solutions(expected), case)
            self.assertIn(solutions(self.answer(f"fzn-backtrack {file}"))[0], solutions(expected), case)

    def test_powers_and_products_near_overflow(self) -> None:
        text = self.solve(
            "var -2..3: x :: output_var; var -1..3: y :: output_var; var -9..30: z :: output_var; constraint int_pow(x,y,z); solve satisfy;",
            "-a",
        )
        found = {tuple(map(int, re.findall(r"-?\d+", each))) for each in solutions(text)[:-1]}
        self.assertEqual(found, {(x, y, int(x**y)) for x in range(-2, 4) for y in range(-1, 4) if (x, y) != (0, -1)})
        huge = "var 1..1000000000000: x :: output_var; var 1..1000000000000: y; constraint int_times(x,y,35); solve satisfy;"
        self.assertEqual(
            solutions(
                self.solve(
                    "var 1..35: t;" + huge.replace("solve", "constraint int_le(x,t); constraint int_le(y,t); solve"),
                    "-a",
                )
            )[:-1],
            [f"x = {x};" for x in (1, 35, 5, 7)],
        )

    def test_each_global(self) -> None:
        environment = {**os.environ, "MZN_SOLVER_PATH": str(BIN.parent / "share/minizinc/solvers")}

        def check(number: int) -> None:
            ours, constraint, shown = GLOBALS[number]

            def minizinc(said: str, *flags: str) -> str:
                file = self.write(model_with(said, shown), f"{number}.mzn")
                return subprocess.check_output(
                    ["minizinc", *flags, file], env=environment, text=True, stderr=subprocess.DEVNULL
                )

            def listed(said: str) -> list[str]:
                return solutions(minizinc(said, "--solver", "backtrack", "-a", "--non-unique"))

            expected = solutions(minizinc(constraint, "--solver", "gecode", "-G", "std", "-a"))
            self.assertGreater(len(expected), 1, constraint)
            self.assertEqual(listed(constraint), expected, constraint)
            compiled = minizinc(constraint, "--solver", "backtrack", "-c", "--output-fzn-to-stdout", "--no-output-ozn")
            self.assertIn(f"constraint backtrack_{ours}(", compiled)
            if ours in NESTED:
                self.assertEqual({*listed(f"not {constraint}")[:-1]}, {*listed("true")} - {*expected}, constraint)

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(check, range(len(GLOBALS))))

    def minizinc(self, model: str, *flags: str) -> str:
        solver = BIN.parent / "share/minizinc/solvers/backtrack.msc"
        return subprocess.check_output(["minizinc", "--solver", solver, *flags, self.write(model, "m.mzn")], text=True)

    def test_a_reified_regular_takes_values_outside_its_alphabet(self) -> None:
        found = self.minizinc(
            """include "regular.mzn"; array[1..2] of var 0..3: x; var bool: b;
            constraint b <-> regular(x, 2, 2, [|1, 2 | 0, 2|], 1, {2}); output ["\\(x) \\(b)"];""",
            "-a",
        )
        words = [[i, j] for i in range(4) for j in range(4)]
        expected = [f"{word} {str(word in ([1, 2], [2, 2])).lower()}" for word in words]
        self.assertEqual(solutions(found), [*expected, "==========\n"])

    def test_each_count_is_proved(self) -> None:
        for model, expected in COUNTED:
            self.assertIn(f"count={expected}\n", self.minizinc(model, "--count"), model)
            found = solutions(self.minizinc(model, "-a"))
            self.assertEqual((len(found) - 1, found[-1]), (expected, "==========\n"), model)

    def test_values_from_inside_a_domain(self) -> None:
        def first(rule: str, flags: str = "") -> str:
            search = f"int_search([x], input_order, indomain_{rule}, complete)"
            return self.solve(f"var {{1, 2, 3, 50, 90, 200}}: x :: output_var; solve :: {search} satisfy;", flags)[
                4:-13
            ]

        self.assertEqual((first("median"), first("middle")), ("3", "90"))
        self.assertGreater(len({first("random", f"-r {seed}") for seed in range(12)}), 3)
        self.assertEqual(first("random", f"-f -f -r 1 -r {2**64 - 5}"), first("random", "-r -5"))

    def test_a_missing_proof_is_explained(self) -> None:
        model = "var int: a; var int: b; array [1..2] of var int: legs :: output_array([1..2]) = [a, b];"
        model += "constraint int_lin_eq([1,1],[a,b],20); constraint int_lin_eq([2,4],[a,b],56); solve satisfy;"
        shown = "legs = array1d(1..2, [12, 8]);\n----------\n"
        self.expect_failure(f"fzn-backtrack -a {self.write(model)}", "", 0, "no proof, since item 1 of `legs`", shown)
        self.assertEqual(run(f"fzn-backtrack {self.write(model)}").stderr, "")

    def test_derived_bounds_lose_no_solution(self) -> None:
        """Against the same file with the helpers between -40 and 40."""
        dice = random.Random(38)
        proved = 0
        for _ in range(int(os.environ.get("BACKTRACK_LONGER", "1")) * 150):

            def pick(words: str) -> str:
                return dice.choice(words.split())

            parts = [
                f"int_{pick('eq eq eq le ne')}_{pick('reif reif imp')}({pick('u v w')},{pick('x y 5 w')},{flag})"
                for flag in "pqr"
            ]
            parts += [f"int_{pick('times plus max')}({pick('u v')},{pick('x y')},w)"]
            parts += [f"array_bool_{pick('and and or')}([{pick('p p,q p,q,r q,r')}],s)"]
            parts += [f"bool_clause([{pick('s s,a s,r p,a s,q,a')}],[{pick('a a,p _ _ _').strip('_')}])"]
            text = "var 1..2: x :: output_var; var -1..2: y :: output_var; var bool: a :: output_var;"
            text += "var int: u; var int: v; var int: w;" + "".join(f"var bool: {each};" for each in "pqrs")
            text += "".join(f"constraint {each};" for each in parts) + "solve satisfy;"
            found = solutions(self.solve(text, "-a -t 100"))
            if found[-1] in ("==========\n", "=====UNSATISFIABLE=====\n"):
                proved += 1
                self.assertEqual(found, solutions(self.solve(text.replace("int:", "-40..40:"), "-a")), text)
        self.assertGreater(proved, 15)

    def test_optional_tasks(self) -> None:
        lengths = [2, 0, 3]

        def are_apart(tasks: list[tuple[int, int]]) -> bool:
            return all(s + d <= t or t + e <= s for (s, d), (t, e) in itertools.combinations(tasks, 2))

        schedules = [
            [(start, length) for start, length in zip(starts, lengths) if start is not None]
            for starts in itertools.product([None, *range(4)], repeat=3)
        ]
        strict = sum(map(are_apart, schedules))
        lax = sum(are_apart([task for task in tasks if task[1] > 0]) for tasks in schedules)
        for constraint, ours, expected in [
            (f"disjunctive_strict(s, {lengths})", "optional_no_overlap", strict),
            (f"disjunctive(s, {lengths})", "optional_no_overlap", lax),
            (f"cumulative(s, {lengths}, [2, 2, 2], 3)", "cumulative", lax),
        ]:
            model = f'include "globals.mzn"; array[1..3] of var opt 0..3: s; constraint {constraint};'
            self.assertIn(f"count={expected}\n", self.minizinc(model, "--count"), constraint)
            self.assertIn(f"constraint backtrack_{ours}(", self.minizinc(model, "-c", "--output-fzn-to-stdout"))

    def test_a_warm_start_is_the_first_solution(self) -> None:
        model = """array[1..3] of var 1..9: x; var bool: b; constraint sum(x) = 17; output ["\\(x) \\(b)"];
            solve :: warm_start_array([warm_start(x, [8, 2, 7]), warm_start([b], [true])]) satisfy;"""
        self.assertEqual(self.minizinc(model), "[8, 2, 7] true\n----------\n")

    def test_a_domain_equation_passes_on_holes(self) -> None:
        def nodes(annotation: str) -> int:
            text = self.solve(
                "var 0..40: x :: output_var; var 0..40: y :: output_var; var {1, 82, 159}: z :: output_var;"
                f"constraint int_lin_eq([2, 2, -1], [x, y, z], 0) {annotation}; solve satisfy;",
                "-a -s",
            )
            self.assertEqual(text.count("z = 82;"), 40)
            return int(re.findall(r"nodes=(\d+)", text)[-1])

        self.assertLessEqual(nodes(":: domain"), min(nodes(""), 2 * 40))

    def test_an_absent_boolean_counts_once(self) -> None:
        for constraint, expected in [
            ("true", 81),
            ("absent(x[1]) /\\ absent(x[2]) /\\ occurs(x[3])", 6),
            ("x[1] = not x[2]", None),
            ("x[1] = x[2] /\\ (k = 1 -> deopt(x[3]))", 24),
        ]:
            model = f"array[1..3] of var opt bool: x; var opt 0..1: k; constraint {constraint};"
            listed = len(solutions(self.minizinc(model, "-a"))) - 1
            self.assertIn(f"count={listed}\n", self.minizinc(model, "--count"), constraint)
            self.assertIn(expected, (listed, None), constraint)

    def test_the_audit_takes_a_file(self) -> None:
        report = self.answer(f"audit_flatzinc {self.write(pigeons(7, 'minimize most'))} 10 1000000")
        self.assertRegex(report, r"clauses [1-9]\d+, explanations [1-9]\d+, undecided 0, with a known solution")

    def test_sets_with_an_installed_solver_that_has_moved(self) -> None:
        file = self.write(
            "var set of 1..4: s; constraint card(s) = 3 /\\ 2 in s; solve maximize sum(i in s)(i);", "sets.mzn"
        )
        subprocess.check_output(["cmake", "--install", BIN.parent, "--prefix", self.folder / "installed"])
        solver = (self.folder / "installed").rename(self.folder / "moved") / "share/minizinc/solvers/backtrack.msc"
        self.assertEqual(
            subprocess.check_output(["minizinc", "--solver", solver, file], text=True),
            "s = 2..4;\n----------\n==========\n",
        )

    def test_flags_and_annotations(self) -> None:
        text = """var 1..3: x; var 1..3: y; var bool: b; var 1..9: hidden;
            array [1..2] of var int: both :: output_array([0..0, 5..6]) = [x, y]; constraint int_ne(x, y);
            solve :: seq_search([bool_search([b], input_order, indomain_min, complete),
                                 int_search(both, first_fail, indomain_max, complete)]) :: other(1.5, "a;b") satisfy;"""
        self.assertEqual(self.solve(text), "both = array2d(0..0, 5..6, [3, 2]);\n----------\n")
        self.assertEqual(
            [len(solutions(self.solve(text, flags))) - 1 for flags in ("-a", "-n 4", "-a -n 2", "-a -p 2 -f -r 7")],
            [6, 4, 2, 6],
        )
        self.assertEqual(solutions(self.solve(text, "-n 4"))[-1], "")
        rising = "var 1..3: x :: output_var; solve :: int_search([x], input_order, indomain_min, complete) maximize x;"
        self.assertEqual(self.solve(rising), "x = 3;\n----------\n==========\n")
        for flag in ("-i", "-a"):
            self.assertRegex(self.solve(rising, flag), r"(?s)^x = 1;.*x = 3;\n-+\n=+\n$")
        self.assertRegex(self.solve(rising, "-s"), r"(?s)%%%mzn-stat: nodes=\d+\n.*objective=3\n.*%%%mzn-stat-end\n")
        self.expect_failure("fzn-backtrack -p -1 model.fzn", "", 2, "-p needs at least 0")

    def test_counting(self) -> None:
        def count(text: str, flags: str = "") -> str:
            return self.solve(text, f"--count {flags}").replace("%%%mzn-stat-end\n", "")

        bits = "".join(
            f"var 0..1: x{i} :: output_var; var 0..5: h{i}; constraint int_le(x{i}, h{i});" for i in range(70)
        )
        self.assertEqual(count(bits + "solve maximize h0;"), f"%%%mzn-stat: count={2**70}\n==========\n")
        self.assertEqual(count("var 1..0: x; solve satisfy;"), "%%%mzn-stat: count=0\n=====UNSATISFIABLE=====\n")
        self.assertRegex(
            count("var int: x :: output_var; solve satisfy;"), r"^%%%mzn-stat: countAtLeast=\d+\n=+UNKNOWN"
        )

    def test_a_checkpoint(self) -> None:
        saved = f"--checkpoint {self.folder}/saved"
        for _ in range(2):
            self.assertEqual(self.solve(pigeons(30, "minimize most"), f"{saved} -t 1000"), "most = 30;\n----------\n")
        self.assertRegex((self.folder / "saved").read_text(), r"(?s)best at .*piece")
        self.expect_failure(f"fzn-backtrack {saved} {self.write(pigeons(5, 'minimize most'))}", "", 1, "another input")
        self.expect_failure(f"fzn-backtrack -a {saved} {self.write(pigeons(5, 'satisfy'))}", "", 1, "not for listing")
        for name, goal, flags, expected in [
            ("best", "minimize most", "-i", "most = 5;\n----------\n==========\n"),
            ("one", "satisfy", "", "most = 5;\n----------\n"),
            ("count", "satisfy", "--count", "%%%mzn-stat: count=1\n%%%mzn-stat-end\n==========\n"),
        ]:
            for _ in range(2):
                self.assertEqual(self.solve(pigeons(5, goal), f"{flags} --checkpoint {self.folder}/{name}"), expected)
        self.minizinc("var 1..3: x; solve maximize x;", "--checkpoint", str(self.folder / "through"))
        self.assertIn("question maximize", (self.folder / "through").read_text())

    def test_a_limit_or_a_signal_gives_the_best_so_far(self) -> None:
        hard = pigeons(30, "minimize most")
        self.assertEqual(self.solve(hard, "-t 300"), "most = 30;\n----------\n")
        self.assertEqual(self.solve(hard.replace("1..30: most", "1..29: most"), "-t 100"), "=====UNKNOWN=====\n")
        with start(f"fzn-backtrack {self.write(hard)}") as process:
            time.sleep(1)
            process.send_signal(signal.SIGTERM)
            self.assertEqual((process.communicate()[0], process.returncode), ("most = 30;\n----------\n", 0))

    def test_a_limit_or_a_signal_holds_before_the_search(self) -> None:
        os.mkfifo(self.folder / "never_written")
        self.assertEqual(self.answer(f"fzn-backtrack -t 50 {self.folder}/never_written"), "=====UNKNOWN=====\n")
        with start(f"fzn-backtrack {self.folder}/never_written") as process, open(self.folder / "never_written", "w"):
            process.send_signal(signal.SIGINT)
            self.assertEqual((process.communicate()[0], process.returncode), ("=====UNKNOWN=====\n", 0))

    def test_a_limit_or_a_signal_holds_while_nobody_reads(self) -> None:
        file = self.write("var 1..1000000000000: x :: output_var; solve satisfy;")
        with start(f"fzn-backtrack -a -t 1000 {file}") as limited, start(f"fzn-backtrack -a {file}") as signalled:
            time.sleep(1)
            signalled.send_signal(signal.SIGTERM)
            self.assertEqual((limited.wait(60), signalled.wait(60)), (3, 3))

    def test_an_assumed_range_proves_nothing(self) -> None:
        def status(constraints: str, goal: str) -> str:
            parts = "".join(f"constraint {each};" for each in constraints.split())
            return solutions(self.solve(f"var int: x :: output_var; var int: y; {parts} solve {goal};"))[-1].strip()

        self.assertEqual(status("int_lin_eq([1,-10000000000],[x,y],0) int_ne(y,0)", "satisfy"), "=====UNKNOWN=====")
        beyond = "var int: x :: output_var; var 1..9: y; constraint int_ne(x,0); constraint int_mod(x,5000000000,0);"
        self.assertRegex(self.solve(f"{beyond} solve satisfy;"), r"^x = -?\d+000000000;")
        self.assertEqual(status("int_le(x,y)", "maximize x"), "")
        self.assertEqual(self.solve("var int: x; var 1..0: y; solve satisfy;"), "=====UNSATISFIABLE=====\n")
        self.assertEqual(status("int_le(5,y) int_lt(y,x)", "minimize x"), "==========")
        self.assertEqual(status("int_le(5,y) int_lt(y,x) int_le(x,4)", "satisfy"), "=====UNSATISFIABLE=====")
        self.assertEqual(status("int_le(10000000000,y) int_le(y,x) int_le(x,20000000000)", "maximize x"), "==========")

    def test_an_empty_array_may_have_sets(self) -> None:
        text = "array [1..0] of var set of int: none :: output_array([1..0]) = []; solve satisfy;"
        self.assertEqual(self.solve(text), "none = array1d(1..0, []);\n----------\n")

    def test_a_definition_that_needs_itself(self) -> None:
        text = """var bool: a :: output_var; var bool: p; var bool: q;
            constraint bool_and(a, q, p); constraint bool_not(p, q); solve satisfy;"""
        self.assertEqual(self.solve(text, "-a"), "a = false;\n----------\n==========\n")

    def test_files_as_people_save_them(self) -> None:
        text = "% a title\nvar 0x10..0o21: x :: output_var;\nconstraint int_lt(16, x);\nsolve satisfy;\n"
        for variant in as_people_save(text):
            if "\u00a0" not in variant:
                self.assertEqual(self.solve(variant), "x = 17;\n----------\n")

    def test_broken_files(self) -> None:
        for line, cause in [
            ("var 0.0..1.0: f;", "floats are not supported"),
            ("constraint float_le(x, x);", "floats are not supported"),
            ("var set of 1..3: s;", "nosets.mzn"),
            ("constraint int_le(x, y);", "`y` has not been declared"),
            ("constraint int_le(x);", "wrong number of arguments"),
            ("constraint int_le(x, [x]);", "expected a number"),
            ("constraint all_equal([x]);", "`all_equal` is not supported"),
            ("var 1..3: x;", "declared twice"),
            ("var 1..99999999999999999999: y;", "64 bits"),
            ("array [1..2] of int: a = [1];", "declared size"),
            ("VAR 1..3: y;", "but found `VAR`"),
        ]:
            self.expect_failure(
                f"fzn-backtrack {self.write(f'var 1..3: x;{os.linesep}{line} solve satisfy;')}",
                "",
                1,
                f"line 2: .*{cause}",
            )
        self.expect_failure(f"fzn-backtrack {self.folder}", "", 1, "can't be read")
        with open(self.folder / "large.fzn", "wb") as large:
            large.truncate(2**30 + 1)
        self.expect_failure(f"fzn-backtrack {large.name}", "", 1, "larger than 1 GiB")

    def test_nesting_takes_no_call_stack(self) -> None:
        deep = "seq_search([" * 300_000 + "])" * 300_000
        self.assertEqual(self.solve(f"var 2..2: x :: output_var; solve :: {deep} satisfy;"), "x = 2;\n----------\n")

    def test_mutated_files(self) -> None:
        dice = random.Random(21)
        calls = [
            *COMPARISONS,
            *FUNCTIONS,
            "backtrack_regular([x,y],2,[1,2,0,1],1,1..2)",
            "backtrack_table([x,y],[1,1,2,3])",
        ]
        calls += ["backtrack_connected([a,b],[0],[1])", "backtrack_circuit([x,y],0)", "int_pow(x,y,z)"]
        statuses = set()
        for _ in range(int(os.environ.get("BACKTRACK_LONGER", "1")) * 300):
            text = f"{DECLARATIONS} var int: u; constraint {dice.choice(calls)}; solve :: int_search([x],a,b,c) minimize z;"
            words = re.findall(r"-?\w+|::|\.\.|\S", text)
            for _ in range(dice.randint(1, 3)):
                place = dice.randrange(len(words) - 45 if dice.random() < 0.8 else 0, len(words))
                other = dice.choice(
                    [*words, "u", "u", "[]", "{}", '"', "9223372036854775807", "-9223372036854775807", "\0"]
                )
                is_value = re.fullmatch(r"[a-z]|-?\d+", words[place])
                words[place : place + 1] = [other] if is_value else dice.choice([[], [other], [other, words[place]]])
            done = run(f"fzn-backtrack -t 200 {self.write(' '.join(words))}")
            self.assertTrue(
                done.returncode == 0 or (done.returncode == 1 and "line 1: " in done.stderr), " ".join(words)
            )
            statuses.add(done.returncode)
        self.assertEqual(statuses, {0, 1})
