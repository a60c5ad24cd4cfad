"""sliding: its answers and its reader."""

import itertools
import random

from support import DATA, ProgramTest, needs_data

Layout = tuple[int, ...]


def slide(tiles: Layout, way: str) -> Layout | None:
    side = 3 if len(tiles) == 9 else 4
    row, column = divmod(tiles.index(0), side)
    row, column = row + (way == "D") - (way == "U"), column + (way == "R") - (way == "L")
    if not (0 <= row < side and 0 <= column < side):
        return None
    moved = tiles[row * side + column]
    return tuple(0 if tile == moved else tile or moved for tile in tiles)


def distances(goal: Layout, depth: int) -> dict[Layout, int]:
    found = {goal: 0}
    level = [goal]
    for moves in range(1, depth + 1):
        nearby = (slide(tiles, way) for tiles, way in itertools.product(level, "ULRD"))
        level = list(dict.fromkeys(tiles for tiles in nearby if tiles and tiles not in found))
        found |= dict.fromkeys(level, moves)
    return found


def lines_of(puzzles: list[Layout]) -> str:
    return "".join(" ".join(map(str, tiles)) + "\n" for tiles in puzzles)


class Sliding(ProgramTest):
    def expect_moves(self, flags: str, puzzles: list[Layout], lengths: list[int], goal: Layout) -> None:
        for tiles, length, line in zip(
            puzzles, lengths, self.answer(f"sliding {flags}", lines_of(puzzles)).splitlines(), strict=True
        ):
            number, _, ways = line.partition(" ")
            for way in ways:
                tiles = slide(tiles, way) or ()
            self.assertEqual((int(number), len(ways), tiles), (length, length, goal))

    def test_against_breadth_first_search(self) -> None:
        dice = random.Random(15)
        for cells, depth in ((9, 19), (16, 12)):
            for flags, goal in (("", tuple(range(cells))), ("--blank-last", (*range(1, cells), 0))):
                known = distances(goal, depth)
                puzzles = [goal, *dice.sample(list(known), 40)]
                self.expect_moves(flags, puzzles, [known[tiles] for tiles in puzzles], goal)
                swapped = [tuple({1: 2, 2: 1}.get(tile, tile) for tile in tiles) for tiles in puzzles]
                self.assertEqual(self.answer(f"sliding {flags}", lines_of(swapped)), "unsolvable\n" * 41)

    def test_any_goal(self) -> None:
        dice = random.Random(8)
        for cells in (9, 9, 9, 16, 16):
            goal = tuple(dice.sample(range(cells), cells))
            known = distances(goal, 10)
            puzzles = dice.sample(list(known), 10)
            self.expect_moves(f"--goal {','.join(map(str, goal))}", puzzles, [known[each] for each in puzzles], goal)
        for text in ("283164705 123804765", "4 283164705 -> 123804765", "2,8,3,1,6,4,7,0,5;1,2,3,8,0,4,7,6,5"):
            self.assertEqual(self.answer("sliding --blank-last", text), "5 UULDR\n", text)
        self.assertEqual(self.answer("sliding --goal spiral", "1 2 3 4 12 13 14 5 11 15 0 6 10 9 8 7"), "1 L\n")
        self.expect_failure("sliding", "283164705", 0, "goal 0 1 2 3 4 5 6 7 8; --goal spiral solves", "unsolvable\n")
        self.expect_failure("sliding", "283164705 123804766", 1, "line 1: the tile 6 is there twice")
        self.expect_failure("sliding --goal 1,2,3", "283164705", 2, "--goal needs")

    def test_however_it_is_written(self) -> None:
        grid = "1 4 2\n3 0 5\n6 7 8\n"
        self.expect_same_however_saved("sliding", grid, "2 UL\n")
        boxed = "+---+\n|1|4|2|\n|3|_|5|\n|6|7|8|\n+---+\n"
        for text in ("142305678", "142\n3.5\n678", "[1, 4, 2, 3, 0, 5, 6, 7, 8]", f"Puzzle 1\n# easy\n{grid}", boxed):
            self.assertEqual(self.answer("sliding", text), "2 UL\n", text)

    def test_labels_numbers_and_sizes(self) -> None:
        for text in ("Level 2: 1 4 2 3 0 5 6 7 8", "easy 142305678", "7  1 4 2 3 0 5 6 7 8", "3\n142\n395\n678"):
            self.assertEqual(self.answer("sliding", f"012345678\n{text}\n012345678"), "0\n2 UL\n0\n", text)
        other_goal = lines_of([(*range(1, 15), 0, 15)])
        self.expect_failure("sliding", other_goal, 0, "--blank-last solves", "unsolvable\n")

    def test_faults_name_their_line_after_the_earlier_answers(self) -> None:
        for text, message in {
            "1 2 3 4 5\n": "line 2: has 5 cells",
            "1 2 3\n4 5\n": "line 3: has 2 cells",
            "1 2 3\n4 5 6\n": "line 2: .*not square",
            "0 1 2\n3 4 5\n6 7 8\n9 10 11\n": "line 2: .*not square",
            "1 2 3 4 5 6 7 8 9 10 11 0\n": "line 2: .*only square",
            "a very hard one: 1 2 3 4 5 6 7 8\n": "line 2: ",
            "#REF!,4,2,3,0,5,6,7,8\n": "line 2: ",
            "1 2 3\n4 5 6\n7 8 10\n": "line 4: a tile must",
            "1 2 3\n4 5 6\n7 8 1\n": "line 4: the tile 1 is there twice",
            "one 2 3 4 5 6 7 8 0\n": "line 2: a tile must",
        }.items():
            self.expect_failure("sliding", "012345678\n" + text, 1, message, "0\n")

    def test_a_limit_and_a_picture(self) -> None:
        self.expect_failure("sliding --node-limit 3", "876543210", 3, "not known yet")
        self.answer(f"sliding --tree {self.folder}/tree.dot --tree-nodes 20", "142305678")
        self.assertIn(r"1 4 2\l3 0 5\l6 7 8", (self.folder / "tree.dot").read_text())

    @needs_data
    def test_the_easiest_of_korfs_hundred(self) -> None:
        puzzles = [tuple(map(int, row.split())) for row in (DATA / "fifteen/korf100.txt").read_text().splitlines()]
        rows = [
            [int(word) for word in row.split()] for row in (DATA / "fifteen/answers.tsv").read_text().splitlines()[1:]
        ]
        easiest = sorted(rows, key=lambda row: row[2])[:20]
        self.expect_moves("", [puzzles[row[0] - 1] for row in easiest], [row[1] for row in easiest], tuple(range(16)))
