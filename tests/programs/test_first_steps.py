"""The programs that read standard input. The first steps print what the full ones do."""

import random

from support import ProgramTest


class FirstSteps(ProgramTest):
    def test_queens(self) -> None:
        for n in range(9):
            self.assertEqual(self.answer("first_queens", f"{n}\r\n"), self.answer("queens", f"{n}\n"))
        for text in ("", "33", "-1", "eight", "8 9"):
            self.expect_failure("first_queens", text, 1, "one number")

    def test_grid_paths(self) -> None:
        for n, paths in ((1, 1), (2, 2), (3, 12), (5, 8512), (9, 3266598486981642)):  # OEIS A007764
            self.assertEqual(self.answer("grid_paths", f"{n}\r\n"), f"{paths}\n")
        for text in ("", "0", "27", "nine", "8 9"):
            self.expect_failure("grid_paths", text, 1, "one number")

    def test_chessboard(self) -> None:
        dice = random.Random(1321)
        text = ""
        for _ in range(60):
            n = dice.randint(0, 7)
            text += f"{n} {dice.randint(0, n + 1)}\n" + "".join(
                "".join(dice.choices("##.", k=n)) + "\n" for _ in range(n)
            )
        expected = self.answer("chessboard", text)
        self.assertEqual(len(expected.split()), 60)
        for variant in (text, text.replace("\n", "\r\n\r\n"), text + "-1 -1\n1 1\n#\n"):
            self.assertEqual(self.answer("first_chessboard", variant), expected)
        for wrong in ("2 1\n##\n", "2 1\n##\n#\n", "1 1\nx\n", "65 1\n", "2\n", "title\n"):
            self.expect_failure("first_chessboard", wrong, 1, "must")
