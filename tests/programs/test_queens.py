"""queens: its formats, its models and their counts."""

import itertools

from support import QUEENS, UNIQUE_QUEENS, ProgramTest

Board = tuple[int, ...]


def boards(n: int) -> list[Board]:
    return [
        board
        for board in itertools.permutations(range(1, n + 1))
        if len({c + r for r, c in enumerate(board)}) == len({c - r for r, c in enumerate(board)}) == n
    ]


def images(board: Board) -> list[Board]:
    found = []
    for _ in range(4):
        board = tuple(len(board) - board.index(c) for c in range(1, len(board) + 1))
        found += [board, board[::-1]]
    return found


def lines(listed: list[Board]) -> str:
    return "".join(" ".join(map(str, board)) + "\n" for board in listed)


class Queens(ProgramTest):
    def test_formats(self) -> None:
        for flags, expected in {
            "4": "2 4 1 3\n3 1 4 2\n",
            "4 --format wide": "    2    4    1    3\n    3    1    4    2\n",
            "4 --format digits": "2413\n3142\n2\n",
            "4 --format board": ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n\n",
            "3": "",
            "3 --format wide": "no solute!\n",
            "3 --format digits": "0\n",
            "0": "\n",
            "10 --first --format wide": "    1    3    6    8   10    5    9    2    4    7\n",
        }.items():
            self.assertEqual(self.answer(f"queens {flags}"), expected)
        self.expect_failure("queens 10 --format digits", "", 2, "ambiguous")

    def test_lists_are_in_lexicographic_order(self) -> None:
        for n in (1, 5, 6, 8):
            every = boards(n)
            for model in ("textbook", "masks"):
                self.assertEqual(self.answer(f"queens {n} --model {model}"), lines(every))
            leaders = [board for board in every if board == min(images(board))]
            for model in ("textbook", "masks", "symmetric"):
                self.assertEqual(self.answer(f"queens {n} --unique --model {model}"), lines(leaders))

    def test_counts(self) -> None:
        for n, unique in enumerate(UNIQUE_QUEENS):
            self.assertEqual(self.answer(f"queens {n} --count --unique"), f"{unique}\n")
            for model in ("masks", "symmetric"):
                for engine in ("scalar", "simd"):
                    flags = f"--count --model {model} --engine {engine}"
                    self.assertEqual(self.answer(f"queens {n} {flags}"), f"{QUEENS[n]}\n")
        self.assertEqual(self.answer("queens 9 --count --model textbook"), "352\n")
        self.assertEqual(self.answer("queens 14 --count"), f"{QUEENS[14]}\n")
        self.assertEqual(self.answer("queens 8 --count --limit 5"), "5\n")

    def test_a_board_above_sixteen(self) -> None:
        board = [int(word) for word in self.answer("queens 25 --first").split()]
        self.assertEqual(sorted(board), list(range(1, 26)))
        self.assertEqual(len({c + r for r, c in enumerate(board)}), 25)
        self.assertEqual(len({c - r for r, c in enumerate(board)}), 25)
        self.expect_failure("queens 32 --count --node-limit 1000", "", 3, "node limit")

    def test_n_from_standard_input(self) -> None:
        self.expect_same_however_saved("queens --count", "8\n", "92\n")
        for text in ("", "33\n", "-1\n", "eight\n", "8 9\n"):
            self.expect_failure("queens", text, 1, "line 1")
        self.expect_failure("queens", "4\n5\n", 1, "line 2")

    def test_models_keep_their_promises(self) -> None:
        for flags in ("--model textbook", "--model masks", "--count", "--unique"):
            self.expect_sound(f"queens 7 {flags}")
