"""sudoku: its answers and its reader."""

import random
from collections.abc import Iterator

from support import DATA, ProgramTest, needs_data

FULL = "".join(str((r * 3 + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))
PUZZLE = "".join("." if i % 4 == 0 else digit for i, digit in enumerate(FULL))
ROWS = [PUZZLE[i : i + 9] for i in range(0, 81, 9)]
PEERS = [
    [
        j
        for j in range(81)
        if j != i and (i // 9 == j // 9 or i % 9 == j % 9 or (i // 27, i % 9 // 3) == (j // 27, j % 9 // 3))
    ]
    for i in range(81)
]


def completions(grid: str) -> Iterator[str]:
    cell = grid.find(".")
    if cell < 0:
        yield grid
        return
    for digit in set("123456789") - {grid[j] for j in PEERS[cell]}:
        yield from completions(grid[:cell] + digit + grid[cell + 1 :])


def text_of(rows: list[str]) -> str:
    return "\n".join(rows) + "\n"


class Sudoku(ProgramTest):
    def test_random_puzzles(self) -> None:
        dice = random.Random(9)
        puzzles = ["".join("." if dice.random() < 0.56 else digit for digit in FULL) for _ in range(40)]
        expected = [set(completions(puzzle)) for puzzle in puzzles]
        self.assertEqual(self.answer("sudoku --count", text_of(puzzles)).split(), [str(len(e)) for e in expected])
        for found, solutions in zip(self.answer("sudoku", text_of(puzzles)).split(), expected, strict=True):
            self.assertIn(found, solutions)

    def test_no_solution_and_many(self) -> None:
        clashes = ["1" + "." * (gap - 1) + "1" + "." * (80 - gap) for gap in (1, 8, 10, 72)]
        clashes += ["2" + FULL[1:], "12345678." + "." * 8 + "9" + "." * 63]
        self.assertEqual(self.answer("sudoku", text_of(clashes)), "no solution\n" * 6)
        self.assertEqual(self.answer("sudoku --count --limit 2", text_of(["." * 81, PUZZLE, clashes[0]])), "2\n1\n0\n")

    def test_layouts(self) -> None:
        drawn = self.answer("sudoku --format grid", PUZZLE)
        self.assertTrue(drawn.startswith("1 2 3 | 4 5 6 | 7 8 9\n"))
        for text in (PUZZLE + "\n", text_of(ROWS), drawn):
            self.expect_same_however_saved("sudoku", text, FULL + "\n")
        for text in (
            *(PUZZLE.replace(".", blank) for blank in "0xX_"),
            f'id,puzzle,solution\n17,"{PUZZLE}",{FULL}\n',
            f"# a comment 123\n{PUZZLE}:1 easy\n",
            ",".join(PUZZLE),
            text_of(["Grid 01", *(";".join(row) for row in ROWS)]),
            drawn.replace("|", "\u2502").replace("-", "\u2500").replace("+", "\u253c"),
        ):
            self.assertEqual(self.answer("sudoku", text), FULL + "\n", text)
        self.assertEqual(self.answer("sudoku", text_of(ROWS * 3 + [PUZZLE] + ROWS)), (FULL + "\n") * 5)

    def test_other_blanks(self) -> None:
        def spell(blank: str, between: str, cells: str) -> str:
            return between.join(blank if cell == "." else cell for cell in cells)

        for empty in (None, 0, 4, 8):  # a row with no clue looks like a rule
            rows = ["." * 9 if r == empty else row for r, row in enumerate(ROWS)]
            expected = self.answer("sudoku", "".join(rows))
            for blank, between in (
                ("-1", " "),
                ("-1", ","),
                ("", ","),
                ("", ";"),
                ("", "\t"),
                ("-", ""),
                ("-", " "),
                ("*", ""),
            ):
                grid = text_of([spell(blank, between, row) for row in rows])
                self.assertEqual(self.answer("sudoku", grid), expected, grid)
                self.assertEqual(self.answer("sudoku", f"{grid}\n{grid}"), expected * 2, grid)
                self.assertEqual(self.answer("sudoku", spell(blank, between, "".join(rows))), expected)
        sparse = "." * 50 + PUZZLE[50:]
        self.assertEqual(self.answer("sudoku", f"{sparse.replace('.', '-')},{FULL}"), self.answer("sudoku", sparse))
        for blank in ".-":
            ruled = ["-" * 9, *ROWS[:3], "-" * 9, *ROWS[3:6], "-" * 9, *ROWS[6:], "-" * 9]
            self.assertEqual(self.answer("sudoku", text_of(ruled).replace(".", blank)), FULL + "\n")
        fields = [spell("", ",", row) for row in ROWS]
        self.assertEqual(self.answer("sudoku", text_of([row + "," for row in fields])), FULL + "\n")
        self.expect_failure("sudoku", text_of([*fields, "," * 8, *fields]), 1, "line 10: .*rule or a row")

    def test_labels_are_never_taken_for_clues(self) -> None:
        sheet = [f"{r + 1},{','.join(row).replace('.', '')}" for r, row in enumerate(ROWS)]
        for rows in (sheet, [",1,2,3,4,5,6,7,8,9", *sheet]):
            self.expect_failure("sudoku", text_of(rows), 1, "labels")

    def test_a_saved_game_has_one_puzzle(self) -> None:
        game = text_of(["[Puzzle]", *ROWS, "[State]", "9" * 9, *ROWS[1:], "[PencilMarks]", "12,3,,,"])
        self.assertEqual(self.answer("sudoku", game * 2), (FULL + "\n") * 2)
        self.assertEqual(self.answer("sudoku", text_of(["[Easy]", *ROWS, "[Hard]", *ROWS])), (FULL + "\n") * 2)

    def test_another_size_is_named(self) -> None:
        for row, size in (
            ("1.3A.67.9.BC.E.0", 16),
            (" ".join(map(str, range(25))), 25),
            ("1..4.6", 6),
            ("." * 256, 16),
        ):
            self.expect_failure("sudoku", text_of([row] * 4), 1, f"line 1: .* a {size} by {size} sudoku")

    def test_a_wrong_puzzle_is_never_skipped_or_joined(self) -> None:
        for rows, line in (
            ([PUZZLE[:-1], PUZZLE], 2),
            ([PUZZLE + "1"], 2),
            ([f"{PUZZLE[:-1]},{FULL}"], 2),
            ([PUZZLE[:40] + "?" + PUZZLE[41:]], 2),
            (ROWS[:4] + [ROWS[4][:-1]] + ROWS[5:], 6),
            (["o" + ROWS[0][1:]] + ROWS[1:], 2),
            (ROWS[:8], 2),
            (ROWS[:8] + [""] + ROWS, 2),
            (ROWS[:8] + ["Grid 02"] + ROWS, 2),
            (ROWS[:8] + [PUZZLE], 2),
            (ROWS + ROWS[:1], 2),
        ):
            self.expect_failure("sudoku", text_of([PUZZLE, *rows]), 1, f"line {line}:", FULL + "\n")
        self.expect_failure("sudoku", text_of([*ROWS, "12345"]), 1, "line 10:", FULL + "\n")
        self.expect_failure("sudoku", "only words\n", 1, "no puzzle")

    def test_the_model_keeps_its_promises(self) -> None:
        self.expect_sound("sudoku", "." * 81)

    @needs_data
    def test_published_sets(self) -> None:
        solutions = list(DATA.glob("sudoku/solutions/*"))
        self.assertGreater(len(solutions), 1)
        for solved in solutions:
            self.assertEqual(self.answer(f"sudoku {DATA}/sudoku/{solved.name}"), solved.read_text())
        table = DATA / "sudoku/kaggle_first200.csv"
        self.assertEqual(self.answer(f"sudoku {table}").split(), [row[82:] for row in table.read_text().split()[1:]])
        counted = DATA / "sudoku/tdoku_test_puzzles.txt"
        counts = [row.split(":")[1] for row in counted.read_text().split()]
        self.assertEqual(self.answer(f"sudoku --count {counted}").split(), counts)
        for name in ("sspuzzle1.ss", "sdkpuzzle1.sdk"):
            self.assertEqual(self.answer(f"sudoku --count {DATA}/sudoku/{name}"), "1\n")
