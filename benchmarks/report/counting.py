"""Counts that are far beyond listing, against toulbar2 and against each other."""

import math
import re
import subprocess
import time
from pathlib import Path

from constraints import run
from measuring import announce
from results import duration, times

PUBLISHED = {
    "colourings 10": 508279521493590763140,
    "shuffled 10": 508279521493590763140,
    "keyed 10": 508279521493590763140,
    "dominoes 12": 53060477521960000,
    "derangements 20": 895014631192902121,
    "paths 12": 182413291514248049241470885236,
    "cycles 10": 467260456608,
    "spanning_trees 9": 8326627661691818545121844900397056,
    "tetrominoes 6": 178939,
    "tetrominoes 8": 19077209438,
    "tetrominoes_by_hand 8": 19077209438,
    "pentominoes 6": 9356,
    "distinct_queens 12": 1787,
    "matrices 8": 116963796250,
    **{f"{shape} {size}": 3 * 2 ** (size - 1) for shape in ("path", "tree") for size in (10_000, 100_000)},
}

# What is counted, by which arguments, and what it is held against.
ROWS = [
    ("3-colourings of the 10 × 10 grid", "colourings 10", "toulbar2", "toulbar2"),
    ("the same", "colourings 10", "five functions with a `key`", "keyed 10"),
    ("the same, declared in a shuffled order", "shuffled 10", "row by row", "colourings 10"),
    ("1,000 samples of them", "samples 10", "their `count`", "colourings 10"),
    ("domino tilings of 12 × 12", "dominoes 12", "", ""),
    ("derangements of 20", "derangements 20", "", ""),
    ("0/1 matrices of 8 × 8 with line sums 4", "matrices 8", "", ""),
    ("corner-to-corner paths of 12 × 12 vertices", "paths 12", "", ""),
    ("Hamiltonian cycles of 10 × 10", "cycles 10", "", ""),
    ("spanning trees of 9 × 9", "spanning_trees 9", "", ""),
    ("tetromino tilings of 6 × 6", "tetrominoes 6", "a recursion with a map", "tetrominoes_by_hand 6"),
    ("the same of 8 × 8", "tetrominoes 8", "a recursion with a map", "tetrominoes_by_hand 8"),
    ("pentominoes 6 × 10", "pentominoes 6", "dancing links by hand", "pentominoes_by_hand 6"),
    ("`count_by` their number, kings on 12 × 12", "kings_by_number 12", "their `count`", "kings 12"),
    ("`count_distinct`, kings on 10 × 10", "distinct_kings 10", "their `count`", "kings 10"),
    ("`count_distinct`, queens 12", "distinct_queens 12", "their `count`", "queens 12"),
    ("`possible_values` of 80 options under 300 rules", "possible_values 80", "", ""),
    ("`marginals` of an expert minesweeper position", "marginals 30", "its `count`", "minesweeper 30"),
    ("3-colourings of a path of 100,000", "path 100000", "a path of 10,000", "path 10000"),
    ("3-colourings of a tree of 100,000", "tree 100000", "a tree of 10,000", "tree 10000"),
]


def toulbar2(scratch: Path) -> float:
    edges = [(cell, cell - 1) for cell in range(100) if cell % 10] + [(cell, cell - 10) for cell in range(10, 100)]
    lines = [f"grid 100 3 {len(edges)} 1", "3 " * 100, *(f"2 {a} {b} 0 3\n0 0 1\n1 1 1\n2 2 1" for a, b in edges)]
    (scratch / "grid.wcsp").write_text("\n".join(lines) + "\n")
    start = time.perf_counter()
    printed = subprocess.check_output(
        ["toulbar2", "grid.wcsp", "-a", "-B=1", "-O=-3", "-hbfs:"], cwd=scratch, text=True
    )
    rounded = float(re.findall(r"Number of solutions.* (\d+)", printed)[0])  # it counts in floating point
    assert math.isclose(rounded, PUBLISHED["colourings 10"]), "toulbar2 has another answer"
    return time.perf_counter() - start


def counting(rounds: int, scratch: Path) -> str:
    def seconds(work: str) -> float:
        announce(f"Running {work}")
        if work == "toulbar2":
            return toulbar2(scratch)
        done = run(f"counting {work}")
        assert done.answer == PUBLISHED.get(work, done.answer) % 10**18, f"{work}: a wrong answer"
        return done.seconds

    works = sorted({work for row in ROWS for work in row[1::2] if work})
    runs = [{work: seconds(work) for work in works} for _ in range(rounds)]
    best = {work: min(each[work] for each in runs) for work in works}
    lines = ["| work | against | our time | speed |", "|---|---|---:|---:|"]
    for title, work, other, its_work in ROWS:
        speed = times(best[its_work] / best[work]) if other else ""
        lines.append(f"| {title} | {other} | {duration(best[work])} | {speed} |")
    return "\n".join(lines)
