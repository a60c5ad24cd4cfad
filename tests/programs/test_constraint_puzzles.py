"""The one-file constraint examples, each checked against its own rules."""

import functools
import itertools
import re

from support import ROOT, UNIQUE_QUEENS, ProgramTest


def source_of(name: str) -> str:
    return (ROOT / f"examples/constraints/{name}.cpp").read_text()


def completions(grid: str) -> int:
    def allowed(i: int) -> set[str]:
        box = [grid[i // 27 * 27 + i % 9 // 3 * 3 + j // 3 * 9 + j % 3] for j in range(9)]
        return set("123456789") - {*grid[i // 9 * 9 :][:9], *grid[i % 9 :: 9], *box}

    open_cells = [(allowed(i), i) for i in range(81) if grid[i] == "."]
    if not open_cells:
        return 1
    digits, i = min(open_cells, key=lambda cell: len(cell[0]))
    return sum(completions(grid[:i] + digit + grid[i + 1 :]) for digit in digits)


class ConstraintPuzzles(ProgramTest):
    def test_nonogram(self) -> None:
        rows = self.answer("nonogram").split()
        lines = rows + ["".join(column) for column in zip(*rows)]
        clues = re.findall(r"{([\d, ]+)}", source_of("nonogram").split("int main")[1])
        self.assertEqual([", ".join(str(len(run)) for run in re.findall("#+", line)) for line in lines], clues)

    def test_slitherlink(self) -> None:
        rows = self.answer("slitherlink").split()
        digits = re.findall(r'"([\d.]{7})"', source_of("slitherlink"))
        self.assertEqual(len(rows), len(digits))
        inside = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "#"}
        for r, c in itertools.product(range(7), repeat=2):
            around = ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
            self.assertIn(digits[r][c], f".{sum(((r, c) in inside) != (cell in inside) for cell in around)}")

    def test_knights_tour(self) -> None:
        steps = [int(word) for word in self.answer("knights_tour").split()]
        squares = [divmod(steps.index(step), 8) for step in [*range(1, 65), 1]]
        self.assertEqual({abs((a - c) * (b - d)) for (a, b), (c, d) in itertools.pairwise(squares)}, {2})

    def test_job_shop(self) -> None:
        tasks = [(int(a), int(b)) for a, b in re.findall(r"{(\d), (\d)}", source_of("job_shop"))]

        @functools.cache
        def best(done: tuple[int, ...], jobs: tuple[int, ...], machines: tuple[int, ...]) -> int:
            ends = []
            for job in (job for job in range(4) if done[job] < 3):
                machine, duration = tasks[3 * job + done[job]]
                end = max(jobs[job], machines[machine]) + duration
                after = tuple(count + (i == job) for i, count in enumerate(done))
                ends.append(
                    best(
                        after,
                        (*jobs[:job], end, *jobs[job + 1 :]),
                        (*machines[:machine], end, *machines[machine + 1 :]),
                    )
                )
            return min(ends, default=max(jobs))

        self.assertEqual(self.answer("job_shop").split("\n")[0], f"done at {best((0, 0, 0, 0), (0,) * 4, (0,) * 3)}")

    def test_minesweeper(self) -> None:
        board = re.findall(r'"([\d.]{30})"', source_of("minesweeper"))
        chances = [
            [int(word) if word != "-" else 0 for word in row.split()]
            for row in self.answer("minesweeper").splitlines()[1:]
        ]
        self.assertAlmostEqual(sum(sum(row) for row in chances) / 100, 99, delta=2.4)  # each is rounded
        for r, c in itertools.product(range(16), range(30)):
            around = sum(sum(row[max(c - 1, 0) : c + 2]) for row in chances[max(r - 1, 0) : r + 2])
            if board[r][c] != ".":
                self.assertAlmostEqual(around, 100 * int(board[r][c]), delta=4)

    def test_distinct_queens(self) -> None:
        self.assertEqual(self.answer("distinct_queens"), f"{UNIQUE_QUEENS[12]}\n")

    def test_forced_cells(self) -> None:
        draft = "".join(re.findall(r'"([\d.]{4})"', source_of("forced_cells")))
        rows = list(itertools.permutations("1234"))
        squares = [""]
        for _ in range(4):
            longer = (top + "".join(row) for top in squares for row in rows)
            squares = [each for each in longer if all(len(set(each[i::4])) * 4 == len(each) for i in range(4))]

        def values(cell: int, clues: list[int]) -> set[str]:
            return {each[cell] for each in squares if all(each[i] == draft[i] for i in clues)}

        def cells_in(text: str) -> list[int]:
            return [4 * int(row) + int(column) - 5 for row, column in re.findall(r"r(\d)c(\d)", text)]

        given = [i for i in range(16) if draft[i] != "."]
        lines = self.answer("forced_cells").splitlines()
        forced = [i for i in range(16) if i not in given and len(values(i, given)) == 1]
        self.assertTrue(0 < len(forced) < 12)
        self.assertEqual([cells_in(line)[0] for line in lines], forced)
        for line in lines:
            cell, *clues = cells_in(line)
            self.assertEqual(values(cell, clues), {line[8]})

    def test_sudoku_generator(self) -> None:
        grid = "".join(self.answer("sudoku_generator").split())
        self.assertEqual(completions(grid), 1)
        self.assertLess(81 - grid.count("."), 30)
