"""Every program resumes the unfinished searches in tests/data, which each release wrote in its format."""

import shutil

from support import ROOT, ProgramTest, run

BOARD = "7 5\n" + "".join("".join("#" if (r * r + c) % 4 else "." for c in range(7)) + "\n" for r in range(7))
SUDOKU = "".join("." if i % 7 > 1 else str((i // 9 * 3 + i // 27 + i) % 9 + 1) for i in range(81)) + "\n"
# The complement of a ring of 17 with its short chords needs more colours than its largest clique has.
EDGES = [(a, b) for a in range(1, 18) for b in range(a + 3, 18) if b - a < 15]
GRAPH = f"p edge 17 {len(EDGES)}\n" + "".join(f"e {a} {b}\n" for a, b in EDGES)
# Langford pairs.
COVER = " ".join([*(f"d{d}" for d in range(1, 9)), *map(str, range(16))]) + "\n"
COVER += "".join(f"d{d} {i} {i + d + 1}\n" for d in range(1, 9) for i in range(15 - d))
SQUARE = "1 . . . .\n. . 3 . .\n. . . . .\n. 5 . . .\n. . . . 2\n"
BOXES = "1 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 2 0\n"
ROADS = [" ".join(str((a * 7 + b * b * 3) % 11 + 0.5) for b in range(9)) for a in range(9)]
TOUR = "\n".join(["9", *ROADS, "0 200", *(f"{c} {60 + 4 * c}" for c in range(8)), ""])

# The name of the files, the command, and its input.
SEARCHES = [
    ("queens", "queens 13 --count", ""),
    ("queens-first", "queens 12 --first", ""),
    ("queens-masks-shard", "queens 10 --count --model masks --shard 1/3", ""),
    ("queens-textbook", "queens 8 --count --model textbook", ""),
    ("queens-unique", "queens 9 --count --unique", ""),
    ("chessboard", "chessboard", BOARD),
    ("chessboard-first", "chessboard --first", BOARD),
    ("sudoku", "sudoku", SUDOKU),
    ("sudoku-count", "sudoku --count", SUDOKU),
    ("colouring", "colouring", GRAPH),
    ("exact_cover-count", "exact_cover --count", COVER),
    ("exact_cover-count", "exact_cover --count --model links", COVER),
    ("exact_cover-first", "exact_cover --first", COVER),
    ("latin_square", "latin_square", SQUARE),
    ("latin_square-count", "latin_square --count", SQUARE),
    ("latin_square-boxes", "latin_square --count --boxes", BOXES),
    ("cryptarithm-count", "cryptarithm AB+CD=EFG+1 --count", ""),
    ("cryptarithm-first", "cryptarithm Donald + Gerald = Robert --first", ""),
    ("salesman", "salesman --strategy depth-first", TOUR),
]


class StoredCheckpoints(ProgramTest):
    def test_they_resume_to_the_answer_of_a_fresh_run(self) -> None:
        for name, line, text in SEARCHES:
            # Only with a checkpoint do `colouring` and `latin_square` keep to one tree.
            expected = self.answer(f"{line} --checkpoint {self.folder}/{name}", text)
            (self.folder / name).unlink()
            if name != "latin_square":  # whose restarts may find any solution
                self.assertEqual(expected.splitlines()[0], self.answer(line, text).splitlines()[0])
            files = list(ROOT.glob(f"tests/data/{name}-v?.checkpoint"))
            self.assertTrue(files, name)
            for file in files:
                with self.subTest(file=file.name):
                    saved = shutil.copy(file, self.folder)
                    looked = run(f"{line} --checkpoint {saved} --node-limit 0 --stats", text)
                    self.assertEqual(looked.returncode, 3, looked.stderr)
                    # A shard of format 1 may have counted too much in the lanes, and starts afresh.
                    is_kept = file.name != "queens-masks-shard-v1.checkpoint"
                    self.assertRegex(looked.stderr, "nodes [1-9]" if is_kept else "nodes 0")
                    self.assertEqual(self.answer(f"{line} --checkpoint {saved}", text), expected)
