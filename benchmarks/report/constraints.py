"""Constraint models against Gecode, with the nodes of each."""

import itertools
import math
import re
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from contests import ours
from measuring import announce
from results import duration, times

PUZZLES = {
    "queens": "counting queens 12",
    "magic": "counting magic squares 4",
    "latin": "counting Latin squares 6, first row fixed",
    "intervals": "counting all-interval series 11",
    "costas": "counting Costas arrays 10",
    "crossword": "counting word squares 5, from tables of 500 rows",
}
GLOBAL_CONSTRAINTS = {
    "nonogram": "counting the solutions of a nonogram 11, with `regular`",
    "design": "counting block designs (7, 3, 4), with `cardinality` and `lex_less`",
    "schedule": "counting schedules of 9 tasks, with `cumulative`",
}
OPTIMA = {
    "knapsack": "a knapsack of 1,000 items",
    "cover": "covering 200 elements with 1,000 sets",
    "assignment": "assigning 100 people to jobs",
    "deliveries": "6 vans for 60 customers",
    "shop": "a flexible job shop of 240 tasks",
    "roster": "a roster of 30 people for 28 days",
}
SECONDS_FOR_A_SQUARE = 8  # as in gecode_constraints.cpp


@dataclass(order=True)
class Run:
    seconds: float
    nodes: int
    answer: int

    def cells(self) -> str:
        return f"{duration(self.seconds)} | {self.nodes:,}" if math.isfinite(self.seconds) else "unsolved | "


def run(line: str) -> Run:
    answer, nodes, seconds = subprocess.check_output(ours(line), text=True).split()
    return Run(float(seconds), int(nodes), int(answer))


def race(puzzle: str, mine: str, rounds: int) -> tuple[Run, Run]:
    """Gecode runs at each pair of propagation levels, and then races with its best."""
    announce(f"Running {mine}")
    has_arithmetic = puzzle in PUZZLES or puzzle == "golomb"
    levels = ["".join(pair) for pair in itertools.product("vbd", "bd" if has_arithmetic else "b")]
    level = min(levels, key=lambda each: run(f"gecode_constraints {puzzle} {each}"))
    pairs = [(run(f"constraints {mine}"), run(f"gecode_constraints {puzzle} {level}")) for _ in range(rounds)]
    assert all(we.answer == they.answer for we, they in pairs), f"{puzzle}: the answers differ"
    best = min(we for we, _ in pairs)
    if puzzle in PUZZLES | GLOBAL_CONSTRAINTS:
        best.nodes = run(f"constraints {puzzle}_moves").nodes
    return best, min(they for _, they in pairs)


def row(work: str, we: Run, they: Run) -> str:
    speed = times(they.seconds / we.seconds) if math.isfinite(we.seconds + they.seconds) else ""
    return f"| {work} | {we.cells()} | {they.cells()} | {speed} |"


HEADER = ["| work | our time | our nodes | Gecode's time | its nodes | speed |", "|---|---:|---:|---:|---:|---:|"]


def counting_rows(puzzles: dict[str, str], rounds: int) -> list[str]:
    counts = {work: race(puzzle, puzzle, rounds) for puzzle, work in puzzles.items()}
    mean = statistics.geometric_mean(they.seconds / we.seconds for we, they in counts.values())
    rows = [row(work, *runs) for work, runs in counts.items()]
    return [*HEADER, *rows, f"| geometric mean of these | | | | | {times(mean)} |"]


def puzzles_against_gecode(rounds: int) -> str:
    return "\n".join([
        *counting_rows(PUZZLES, rounds),
        row("Golomb ruler 10, proved", *race("golomb", "golomb", rounds)),
    ])  # fmt: skip


def global_constraints_against_gecode(rounds: int) -> str:
    return "\n".join([
        *counting_rows(GLOBAL_CONSTRAINTS, rounds),
        *(row(f"a knight's tour of {n} × {n}", *race(f"knights{n}", f"knights{n}", rounds)) for n in (30, 50)),
        row("8,100 tests of a sudoku's uniqueness, on copies of a model", *race("generator", "generator", rounds)),
    ])  # fmt: skip


def learning(job_shops: Path, scratch: Path) -> str:
    def speed(one: Run, other: Run) -> str:
        return times(one.seconds / other.seconds)

    lines = ["| work | with `no_overlap` | with a checkpoint too | with disjunctions | a second thread's gain |"]
    lines.append("|---|---:|---:|---:|---:|")
    for names in (["la01", "la02", "la03", "la04", "la05"], ["la16", "la17", "la18", "la19", "la20"], ["ft10"]):
        ways = ("no_overlap 1", "disjunctions 1", "no_overlap 2", "no_overlap 1 {}")
        runs = [
            [run(f"learning job_shop {job_shops / name} {way.format(scratch / name)}") for way in ways]
            for name in names
        ]
        assert all(each.answer == own[0].answer != 0 for own in runs for each in own), "a job shop is not proved"
        plain, pairs, shared, saved = (Run(sum(own[i].seconds for own in runs), 0, 0) for i in range(4))
        work = f"proving the job shop{'s ' + names[0] + ' to' if len(names) > 1 else ''} {names[-1]}"
        durations = " | ".join(duration(each.seconds) for each in (plain, saved, pairs))
        lines.append(f"| {work} | {durations} | {speed(plain, shared)} |")
    return "\n".join(lines)


def generators_and_conflicts() -> str:
    tests, proof, reason = (run(f"learning {work}") for work in ("slitherlinks", "roster first", "roster conflict"))
    hinted = run("learning slitherlinks hinted")
    unique, listed = (run(f"learning listing {how}") for how in ("unique", "ordered"))
    assert unique.answer == listed.answer, "the listing differs from the test for uniqueness"
    return "\n".join([
        "| work | figure |",
        "|---|---:|",
        f"| tests for uniqueness while making slitherlinks of 15 × 15 | {tests.answer / tests.seconds:.0f} a second |",
        f"| the same, with the loop as the hint | {hinted.answer / hinted.seconds:.0f} a second |",
        f"| listing the first two solutions of one with few digits, in order | {listed.seconds / unique.seconds:.1f} times the test's time |",
        f"| proving that a roster of 327 requirements has no solution | {duration(proof.seconds)} |",
        f"| its `conflict`, of {reason.answer} requirements | {duration(reason.seconds)} |",
    ])  # fmt: skip


def optima() -> str:
    lines = [
        "| `minimize` | cost after 1 s | after 10 s | bound | proved in | a second thread's gain |",
        "|---|---:|---:|---:|---:|---:|",
    ]
    for name, work in OPTIMA.items():
        early, late = (run(f"learning optimum {name} {limit}") for limit in (1, 10))
        bound = late.nodes
        proof = duration(late.seconds) if late.answer == bound else ""
        _, alone, helped = subprocess.check_output(ours(f"learning sooner {name} 10"), text=True).split()
        gain = int(alone) / int(helped)
        lines.append(f"| {work} | {early.answer:,} | {late.answer:,} | {bound:,} | {proof} | {gain:.2f}× |")
    return "\n".join(lines)


def complete_square(file: Path, box: int, seed: int) -> tuple[Run, Run]:
    """Both are timed as whole processes."""
    flags = f"--seed {seed} --threads 1 --stats --time-limit {SECONDS_FOR_A_SQUARE}" + (" --boxes" if box else "")
    start = time.perf_counter()
    done = subprocess.run(ours(f"latin_square {file} {flags}"), capture_output=True, text=True)
    middle = time.perf_counter()
    they = run(f"gecode_constraints latin_square {file} {box} {seed}")
    they.seconds = time.perf_counter() - middle if they.answer else math.inf
    assert done.returncode in (0, 3) and "no solution" not in done.stdout, f"{file.name}: a wrong answer"
    nodes = int(re.findall(r"nodes (\d+)", done.stderr)[0])
    return Run(middle - start if done.returncode == 0 else math.inf, nodes, 1), they


def squares_against_gecode(folder: Path) -> str:
    lines = list(HEADER)
    for file in sorted(folder.glob("*.txt")):
        announce(f"Running {file.stem}")
        box = math.isqrt(int(re.findall(r"\d+", file.stem)[0])) if file.stem.startswith("sudoku") else 0
        runs = [complete_square(file, box, seed) for seed in range(3)]
        if any(math.isfinite(each.seconds) for pair in runs for each in pair):
            runs += [complete_square(file, box, seed) for seed in range(3, 9)]
        lines.append(row(file.stem, *(sorted(side)[len(runs) // 2] for side in zip(*runs))))
    return "\n".join(lines)
