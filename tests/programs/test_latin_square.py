"""latin_square: its answers and its reader."""

import math
import random

from support import DATA, ProgramTest, needs_data, run

SMALL = "1 . 3\n. . .\n. 1 .\n"
SMALL_SOLVED = "1 2 3\n2 3 1\n3 1 2\n"


def empty(order: int) -> str:
    return (" ".join("." * order) + "\n") * order


class LatinSquare(ProgramTest):
    def expect_completion(self, flags: str, text: str) -> str:
        output = self.answer(f"latin_square {flags}", text)
        rows = [[int(word) for word in line.split(" ")] for line in output.splitlines()]
        order, side = len(rows), math.isqrt(len(rows))
        groups = rows + [list(column) for column in zip(*rows)]
        if "--boxes" in flags:
            corners = [(r, c) for r in range(0, order, side) for c in range(0, order, side)]
            groups += [[cell for row in rows[r : r + side] for cell in row[c : c + side]] for r, c in corners]
        for group in groups:
            self.assertEqual(sorted(group), list(range(1, order + 1)))
        for given, found in zip(text.split(), output.split(), strict=True):
            self.assertIn(given, (".", "0", "-1", found))
        return output

    def test_counts(self) -> None:
        """OEIS A002860 and A107739."""
        for order, squares in enumerate((1, 2, 12, 576), 1):
            self.assertEqual(self.answer("latin_square --count", empty(order)), f"{squares}\n")
        self.assertEqual(self.answer("latin_square --count --boxes", empty(4)), "288\n")
        shards = [self.answer(f"latin_square --count --shard {i}/3", empty(4)) for i in range(3)]
        self.assertEqual(sum(map(int, shards)), 576)

    def test_random_holes(self) -> None:
        dice = random.Random(3)
        for order in (2, 9, 20, 64):
            share = 0.5 if order < 64 else 0.1
            cells = [
                ["." if dice.random() < share else str((r + c) % order + 1) for c in range(order)] for r in range(order)
            ]
            self.expect_completion("", "".join(" ".join(row) + "\n" for row in cells))
        self.expect_completion("--boxes", empty(16))

    def test_the_seed_fixes_the_answer_of_one_thread(self) -> None:
        first, again, other = (self.expect_completion(f"--threads 1 --seed {seed}", empty(8)) for seed in (1, 1, 2))
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_no_solution(self) -> None:
        for text in ("1 1\n. .\n", "1 .\n. 2\n"):
            self.assertEqual(self.answer("latin_square", text), "no solution\n")

    def test_a_checkpoint_takes_the_plain_search(self) -> None:
        flags = f"--checkpoint {self.folder}/saved"
        self.assertEqual(run(f"latin_square {flags} --node-limit 5", empty(6)).returncode, 3)
        self.expect_completion(flags, empty(6))
        self.expect_sound("latin_square", SMALL)

    def test_however_it_is_written(self) -> None:
        self.expect_same_however_saved("latin_square", SMALL, SMALL_SOLVED)
        blanks = (SMALL.replace(".", "0"), SMALL.replace(".", "-1"))
        for variant in (*blanks, SMALL.replace(" ", ","), SMALL.replace(" ", ""), "3\n" + SMALL, "A title\n" + SMALL):
            self.assertEqual(self.answer("latin_square", variant), SMALL_SOLVED, variant)

    def test_empty_fields_are_kept(self) -> None:
        for between in ",;\t":
            text = ",1,,\n,,,\n3,,1,\n,3,,\n".replace(",", between)
            self.assertEqual(
                self.answer("latin_square --limit 99", text),
                self.answer("latin_square --limit 99", ". 1 . .\n. . . .\n3 . 1 .\n. 3 . .\n"),
            )
        self.assertEqual(self.answer("latin_square", "1.0,,3.0\n,,\n,1.0,\n"), SMALL_SOLVED)
        self.expect_failure("latin_square", "1,NaN,3\n,,\n,1,\n", 1, "line 1: .*not 'NaN'")
        self.assertEqual(self.answer("latin_square --count", ",,\n" * 3), "12\n")
        self.assertEqual(self.answer("latin_square", SMALL.replace(" ", ",").replace("\n", ",\n")), SMALL_SOLVED)

    def test_it_answers_in_the_symbols_of_the_file(self) -> None:
        for symbols in ("012", "ABC", "abc"):
            table = str.maketrans("123", symbols)
            for text in (SMALL, SMALL.replace(" ", ""), SMALL.replace(".", "_"), "Title\n3\n" + SMALL):
                text = text.translate(table).replace(f"Title\n{symbols[2]}", "Title\n3")
                self.assertEqual(self.answer("latin_square", text), SMALL_SOLVED.translate(table), text)
        self.assertEqual(self.answer("latin_square", "C A T\n. C .\n. . .\n"), "C A T\nT C A\nA T C\n")
        for symbols in ("0123456789ABCDEF", "123456789ABCDEFG", "abcdefghijklmnop"):
            rows = [symbols[i:] + symbols[:i] for i in range(16)]
            solved = "".join(" ".join(row) + "\n" for row in rows)
            holes = [row[:i] + "." + row[i + 1 :] for i, row in enumerate(rows)]
            for text in ("".join(holes), "\n".join(holes), "16\n" + "\n".join(map(" ".join, holes))):
                self.assertEqual(self.answer("latin_square", text), solved, text)

    def test_sizes_above_the_square(self) -> None:
        for text in ("1\n", "1\n1\n", "1\n.\n", "order 1\n-1\n"):
            self.assertEqual(self.answer("latin_square", text), "1\n")
        for header in ("2\n", "2 2\n", "A,B\n"):
            self.assertEqual(self.answer("latin_square", header + "2 .\n. .\n"), "2 1\n1 2\n")
        self.assertEqual(self.answer("latin_square --boxes --count", "2\n1\n" + empty(4)), "288\n")

    def test_faults(self) -> None:
        for text, message in {
            "": "no square",
            "1 2\n2\n": "line 2: has 1 cells",
            "1 2 3\n2 3 1\n": "2 rows of 3",
            "1 2\n2 1\n1 2\n": "line 1: .*not square",
            "1 2\n3 1\n": "line 2: .*from 1 to 2",
            "1 2\nz 1\n": "line 2: .*from 1 to 2",
            "1 2\n2 1\n1 2\n2 1\n": "line 3: .*second square",
            "5\n" + SMALL: "line 1: .*size",
            "0 0 1\n. . .\n. . .\n": "line 1: 0 may be",
            ",1,2,3\n1,,,\n2,3,,\n3,,,\n": "line 1: .*labels",
            empty(65): "line 1: .*limit is 64",
        }.items():
            self.expect_failure("latin_square", text, 1, message)
        self.expect_failure("latin_square --boxes", SMALL, 2, "not 3")

    @needs_data
    def test_published_squares(self) -> None:
        for name in ("qwh.order18.holes120", "qwh.order30.holes316", "sudoku16x16_45_0", "sudoku25x25_55_0"):
            flags = "--threads 1" + " --boxes" * name.startswith("sudoku")
            self.expect_completion(flags, (DATA / f"latin_square/{name}.txt").read_text())
