"""Runs all the benchmarks, and writes the tables and the chart of docs/performance.md."""

import argparse
import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from constraints import (
    generators_and_conflicts,
    global_constraints_against_gecode,
    learning,
    optima,
    puzzles_against_gecode,
    squares_against_gecode,
)
from contests import ROOT, Contests
from counting import counting
from minizinc import minizinc_solvers
from published import puzzles, tours
from results import chart, ranges, table


def version_of(compiler: str) -> str:
    return subprocess.check_output([compiler, "-dumpfullversion", "-dumpversion"], text=True).strip()


def main() -> None:
    parser = argparse.ArgumentParser("tools/benchmark", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each contender (default: 5)")
    parser.add_argument("--sudokus", type=Path, help="a file of puzzles, one a line, for the race with qqwing")
    parser.add_argument("--only", default="", help="measure only the tables whose titles match this pattern")
    parser.add_argument("--data", type=Path, help="a folder with the public inputs; see docs/performance.md")
    parser.add_argument("--solver", action="append", help="one of MiniZinc's, with its flags; give it once for each")
    arguments = parser.parse_args()
    if arguments.data:
        os.environ["BACKTRACK_DATA"] = str(arguments.data)

    cpu = Path("/proc/cpuinfo").read_text()
    widest = next((name for flag, name in (("avx512vl", "AVX-512"), ("avx2", "AVX2")) if flag in cpu), "no x86 vectors")
    facts = dict(re.findall(r"(?m)^(model name|cpu family|model)\s*: (.*)$", cpu))
    machine = f"{facts.get('model name', 'an unnamed CPU')} (family {facts.get('cpu family', '?')}, model {facts.get('model', '?')})"
    method = f"{machine}, {os.cpu_count()} cores, {widest}; "
    method += f"g++ {version_of('g++')}, clang {version_of('clang++-19')}; best of {arguments.rounds}"

    page = ROOT / "docs/performance.md"
    head, mark, old, tail = re.split(
        r"(<!-- written by tools/benchmark -->\n)(.*)(?=<!-- end -->)", page.read_text(), flags=re.S
    )
    [usual] = re.findall(r"(?m)^Measured on: (.*)\. A table that", old)
    found = re.findall(r"### (.*)\n\n((?:\|.*\n)+)(?:\nMeasured on: (.*)\.\n)?", old)
    tables = {title: rows for title, rows, _ in found}
    methods = {title: own or usual for title, _, own in found}
    with tempfile.TemporaryDirectory() as scratch:
        contests = Contests(arguments.rounds, Path(scratch))
        sections: dict[str, Callable[[], str]] = {
            "Whole programs": lambda: table(contests.whole_programs()),
            "Peers": lambda: table(contests.peers(arguments.sudokus)),
            "Mask arithmetic": lambda: ranges(contests.mask_arithmetic()),
            "Other masks": lambda: table(contests.other_masks()),
            "Other questions in the lanes": lambda: table(contests.other_questions()),
            "Other models": lambda: table(contests.other_models()),
            "Fewer nodes": lambda: table(contests.fewer_nodes()),
            "Other calls": lambda: table(contests.other_calls()),
            "Tours with time windows": lambda: tours(arguments.data / "time_windows"),
            "The 15-puzzle": lambda: puzzles(arguments.data / "fifteen"),
            "Constraint models": lambda: puzzles_against_gecode(arguments.rounds),
            "Global constraints": lambda: global_constraints_against_gecode(arguments.rounds),
            "Counting without listing": lambda: counting(arguments.rounds, Path(scratch)),
            "Latin squares and large sudokus": lambda: squares_against_gecode(arguments.data / "latin_square"),
            "Job shops": lambda: learning(arguments.data / "job_shop", Path(scratch)),
            "Optima at real sizes": optima,
            "Generators and conflicts": generators_and_conflicts,
            "MiniZinc": lambda: minizinc_solvers(arguments.data / "minizinc", arguments.solver or ["backtrack"]),
            "Two threads, two ranks": lambda: table(contests.two_workers()),
            "Overheads": lambda: table(contests.overheads()),
            "Compiling and linking at -O2": lambda: table(contests.compiling()),
            "Growth": contests.growth,
            "Memory, shards and the coordinator": contests.other_figures,
        }
        for title, measure in sections.items():
            if not re.search(arguments.only, title):
                continue
            if title.startswith(("Fewer", "Tours", "The 15", "Latin", "Job", "MiniZinc")) and not arguments.data:
                print(f"{title}: not measured, since it needs --data\n", flush=True)
                continue
            tables[title], methods[title] = f"{measure()}\n", method
            print(f"{title}\n\n{tables[title]}", flush=True)

    usual = statistics.mode(methods.values())
    text = f"\nMeasured on: {usual}. A table that differs says so.\n"
    for title in filter(tables.__contains__, sections):
        text += f"\n### {title}\n\n{tables[title]}"
        text += f"\nMeasured on: {methods[title]}.\n" if methods[title] != usual else ""
    page.write_text(head + mark + text + tail)
    drawn = ("Whole programs", "Mask arithmetic", "Other masks", "Other questions in the lanes", "Other models")
    rows = "".join(tables.get(title, "") for title in drawn)
    speeds = re.findall(r"(?m)^\| (.*?) \| .*recursion.*\| ([\d.]+)(?:×| to)", rows)
    (ROOT / "docs/performance.svg").write_text(
        chart({work: float(ratio) for work, ratio in speeds if not re.search("clang|mean", work)})
    )


if __name__ == "__main__":
    main()
