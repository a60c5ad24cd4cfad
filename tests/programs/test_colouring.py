"""colouring: its answers and its reader."""

import itertools
import random

from support import DATA, ProgramTest, needs_data, run

Edges = list[tuple[int, int]]


def dimacs(vertices: int, edges: Edges) -> str:
    return f"c a graph\np edge {vertices} {len(edges)}\n" + "".join(f"e {a} {b}\n" for a, b in edges)


def random_edges(dice: random.Random, vertices: int) -> Edges:
    return [pair for pair in itertools.combinations(range(1, vertices + 1), 2) if dice.random() < 0.5]


def can_colour(vertices: int, edges: Edges, colours: int, given: tuple[int, ...] = ()) -> bool:
    barred = {given[a - 1] for a, b in edges if b == len(given) + 1}
    return len(given) == vertices or any(
        can_colour(vertices, edges, colours, (*given, colour)) for colour in set(range(colours)) - barred
    )


class Colouring(ProgramTest):
    def colours_in(self, output: str, vertices: int, edges: Edges) -> int:
        """Checks the colouring, and returns its number of colours."""
        count, *rows = output.splitlines()
        colour = {int(row.split()[0]): int(row.split()[1]) for row in rows}
        self.assertEqual(list(colour), list(range(1, vertices + 1)))
        self.assertEqual(set(colour.values()), set(range(1, int(count) + 1)))
        self.assertFalse([(a, b) for a, b in edges if a != b and colour[a] == colour[b]])
        return int(count)

    def test_random_graphs(self) -> None:
        dice = random.Random(5)
        for vertices in [0, 1, 2] + [11] * 25:
            edges = random_edges(dice, vertices)
            fewest = next(k for k in itertools.count() if can_colour(vertices, edges, k))
            self.assertEqual(
                self.colours_in(self.answer("colouring", dimacs(vertices, edges)), vertices, edges), fewest
            )

    def test_cut_short(self) -> None:
        edges = random_edges(random.Random(1), 120)
        for limit in ("--node-limit 0", "--node-limit 5000", "--time-limit 0"):
            done = run(f"colouring {limit}", dimacs(120, edges))
            self.assertEqual(done.returncode, 3)
            self.assertIn("not proved", done.stderr)
            self.colours_in(done.stdout, 120, edges)

    def test_however_it_is_written(self) -> None:
        text = dimacs(4, [(1, 2), (2, 3), (1, 3), (2, 1)])
        expected = self.answer("colouring", text)
        self.expect_same_however_saved("colouring", text, expected)
        for variant in (text.replace("edge", "edges"), text.replace("edge", "col"), text.upper(), "A title\n" + text):
            self.assertEqual(self.answer("colouring", variant), expected)
        looped = run("colouring", text + "e 4 4\n")
        self.assertEqual((looped.returncode, looped.stdout), (0, expected))
        self.assertRegex(looped.stderr, "line 7: .*self-loop")
        weighted = run("colouring", text + "n 1 5\nn 2 7\n")
        self.assertEqual(weighted.stdout, expected)
        self.assertRegex(weighted.stderr, r"^[^\n]*line 7: the weights of vertices are ignored\n$")
        self.assertIn("cut short", run("colouring", "p edge 4 3\ne 1 2\n").stderr)

    def test_faults(self) -> None:
        for text, message in {
            "": "header",
            "e 1 2\n": "line 1",
            "# a path\n1 2\n2 3\n": "line 2: .*edge list",
            "from,to\n1,2\n2,3\n": "line 2: .*edge list",
            "p edge 2 1\ne 1 3\n": "line 2: a vertex",
            "p edge 2 1\ne 0 1\n": "line 2: a vertex",
            "p edge 2 1\ne 1\n": "line 2",
            "p edge 2 1\n1 2\n": "line 2",
            "p edge 2 1\np edge 2 1\n": "line 2",
            "p cnf 2 1\n": "line 1",
            "p edge 10001 0\n": "line 1: .*10000",
        }.items():
            self.expect_failure("colouring", text, 1, message)

    def test_the_model_keeps_its_promises(self) -> None:
        self.expect_sound("colouring", dimacs(14, random_edges(random.Random(2), 14)))

    def test_components_are_searched_one_by_one(self) -> None:
        """Each Groetzsch graph needs 4 colours, and has no triangle to show it."""
        ring = [(i, (i + 1) % 5) for i in range(5)]
        one = [*ring, *((a + 5, b) for a, b in ring), *((a, b + 5) for a, b in ring), *((i + 5, 10) for i in range(5))]
        edges = [(a + 11 * copy + 1, b + 11 * copy + 1) for copy in range(40) for a, b in one]
        self.assertEqual(
            self.colours_in(self.answer("colouring --node-limit 20000", dimacs(445, edges)), 445, edges), 4
        )

    def test_the_threads_do_not_change_the_answer(self) -> None:
        for seed in range(4):
            text = dimacs(55, random_edges(random.Random(seed), 55))
            expected = self.answer("colouring --threads 1", text)
            self.assertEqual(self.answer("colouring --threads 4", text), expected)
            one_tree = self.answer(f"colouring --checkpoint {self.folder}/{seed}", text)
            self.assertEqual(one_tree.split()[0], expected.split()[0])

    def test_a_clique_that_hides_behind_a_dense_part(self) -> None:
        """The dense part has 12 groups of 5 vertices, and so very many cliques of 12."""
        edges = [(a, b) for a in range(60) for b in range(a) if a // 5 != b // 5]
        edges += [(a, b) for a in range(60, 74) for b in range(60, a)] + [(0, 60)]
        text = f"p edge 74 {len(edges)}\n" + "".join(f"e {a + 1} {b + 1}\n" for a, b in edges)
        self.assertEqual(self.answer("colouring --node-limit 1000", text).split()[0], "14")

    @needs_data
    def test_published_graphs(self) -> None:
        for folder in (DATA / "colouring", DATA / "colouring_hard"):
            for row in (folder / "answers.tsv").read_text().splitlines()[1:]:
                name, *_, fewest = row.split()
                text = (folder / name).read_text()
                vertices = next(line for line in text.splitlines() if line.startswith("p")).split()[2]
                edges = [(int(e.split()[1]), int(e.split()[2])) for e in text.splitlines() if e.startswith("e")]
                self.assertEqual(self.colours_in(self.answer("colouring", text), int(vertices), edges), int(fewest))
