"""chessboard: its answers and its reader."""

import math
import random

from support import DATA, ProgramTest, needs_data


def ways(rows: list[str], pieces: int, taken: frozenset[int] = frozenset()) -> int:
    if pieces == 0 or not rows:
        return int(pieces == 0)
    free = [c for c, cell in enumerate(rows[0]) if cell == "#" and c not in taken]
    return ways(rows[1:], pieces, taken) + sum(ways(rows[1:], pieces - 1, taken | {c}) for c in free)


def case(rows: list[str], pieces: int) -> str:
    return "\n".join([f"{len(rows)} {pieces}", *rows, ""])


class Chessboard(ProgramTest):
    def test_random_boards(self) -> None:
        dice = random.Random(1321)
        cases = []
        for _ in range(200):
            n = dice.randint(0, 6)
            rows = ["".join(dice.choices("##.", k=n)) for _ in range(n)]
            cases.append((rows, dice.randint(0, n + 1)))
        text = "".join(case(*each) for each in cases)
        expected = "".join(f"{ways(*each)}\n" for each in cases)
        for engine in ("automatic", "simd"):
            self.assertEqual(self.answer(f"chessboard --engine {engine}", text), expected)

    def test_large_boards(self) -> None:
        self.assertEqual(int(self.answer("chessboard", case(["#" * 16] * 16, 16))), math.factorial(16))
        band = ["".join("#" if abs(r - c) < 2 else "." for c in range(64)) for r in range(64)]
        # The permanent of a tridiagonal band is a Fibonacci number, here the 65th.
        self.assertEqual(self.answer("chessboard --node-limit 100000", case(band, 64)), "17167680177565\n")
        diagonal = ["." * r + "#" + "." * (63 - r) for r in range(64)]
        self.assertEqual(int(self.answer("chessboard", case(diagonal, 32))), math.comb(64, 32))

    def test_however_it_is_saved(self) -> None:
        text = "2 1\n#.\n.#\n2 2\n##\n##\n-1 -1\n"
        self.expect_same_however_saved("chessboard", text, "2\n2\n")
        for variant in (text.replace("#", "# "), text.replace(" ", ","), "My boards\n" + text, text + "junk"):
            self.assertEqual(self.answer("chessboard", variant), "2\n2\n")

    def test_faults_name_their_line_after_the_earlier_answers(self) -> None:
        for text, message in {
            "2 1\n#\n##\n": "line 4: .*short",
            "2 1\n##\n###\n": "line 5: .*long",
            "2 1\n##\n": "line 4: .*missing",
            "2 1\n##\n-1 -1\n": "line 5: .*missing",
            "2 1\n#x\n##\n": "line 4: .*'x'",
            "-2 1\n": "line 3: n must",
            "1 -1\n#\n": "line 3: k must",
            "65 1\n": "line 3: n must",
            "1 99999999999999999999\n": "line 3: k must",
            "#\n": "line 3: expected a case",
        }.items():
            self.expect_failure("chessboard", "1 1\n#\n" + text, 1, message, "1\n")
        self.expect_failure("chessboard", "only words\n", 1, "line 1")

    def test_a_board_can_be_drawn(self) -> None:
        self.assertEqual(self.answer("chessboard --first", "2 2\n.#\n##\n"), ".R\nR#\n\n")

    def test_samples_of_a_count_above_128_bits(self) -> None:
        band = ["".join("#" if abs(r - c) < 6 else "." for c in range(64)) for r in range(64)]
        boards = self.answer("chessboard --sample 50", case(band, 64)).split("\n\n")[:-1]
        self.assertEqual([board.replace("R", "#").split() for board in boards], [band] * 50)
        for board in boards:
            self.assertCountEqual([row.index("R") for row in board.split()], range(64))

    def test_the_model_keeps_its_promises(self) -> None:
        self.expect_sound("chessboard", case(["#.##.", "##.#.", ".####", "#..##", "###.."], 3))

    @needs_data
    def test_judge_files(self) -> None:
        files = list(DATA.glob("chessboard/*.in"))
        self.assertTrue(files)
        for file in files:
            self.assertEqual(self.answer(f"chessboard {file}").split(), file.with_suffix(".out").read_text().split())
