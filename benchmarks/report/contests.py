"""What is set against what, and the goal for each."""

import os
import random
import re
import statistics
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from measuring import Program, Times, announce, as_processes, in_one_process, peak_mib
from results import Row

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/benchmark"

BASELINE = """#include <boost/multiprecision/cpp_int.hpp>
#include <iostream>
#include <range/v3/view/iota.hpp>
int main() {
  boost::multiprecision::cpp_int sum;
  for (const int i : ranges::views::iota(0, 10)) sum += i;
  std::cout << sum << '\\n';
}
"""


def ours(line: str) -> list[str]:
    program, *arguments = line.split()
    return [str(BUILD / "bin" / program), *arguments]


def on_ranks(ranks: int, line: str) -> list[str]:
    as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    return ["mpirun", *as_root, "--host", f"localhost:{ranks}", "--bind-to", "none", "-n", str(ranks), *ours(line)]


@dataclass
class Contests:
    rounds: int
    scratch: Path
    times: Times = field(default_factory=dict)

    def row(
        self, work: str, race: str, yardstick: str, goal: float | None, mine: str = "backtrack", against: str = ""
    ) -> Row:
        seconds = self.times[race][mine]
        return Row(work or race, against or yardstick, seconds, self.times[race][yardstick] / seconds, goal)

    def lane_rows(self, work: str, race: str, with_avx2: float, with_avx512: float) -> list[Row]:
        """A row for each instruction set that ran. AVX2 runs under its own name only beside AVX-512."""
        if "AVX2" not in self.times[race]:
            return [self.row(work, race, "recursion", with_avx2)]
        return [
            self.row(f"{work}, AVX-512", race, "recursion", with_avx512),
            self.row(f"{work}, AVX2", race, "recursion", with_avx2, "AVX2"),
        ]

    def duel(self, work: str, mine: Program, yardstick: str, theirs: Program, goal: float, rounds: int = 0) -> Row:
        self.times |= as_processes(work, {"backtrack": mine, yardstick: theirs}, rounds or self.rounds)
        return self.row(work, work, yardstick, goal)

    def file(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text)
        return self.scratch / name

    def race(self, *races: str) -> None:
        self.times |= in_one_process(BUILD / "bin/races", self.rounds, list(races))

    def other_masks(self) -> list[Row]:
        masks = [
            "rooks on a random board",
            "rooks on a striped board",
            "queens 14 in wide words",
            "walks 22",
            "knight paths 5x6",
        ]
        kinds = ["masks from a table"] * 2 + ["64-bit masks"] * 2 + ["`bit_indices`"]
        self.race(*masks)
        return [row for race, kind in zip(masks, kinds) for row in self.lane_rows(f"{race} ({kind})", race, 1.5, 1.5)]

    def other_models(self) -> list[Row]:
        models = (
            ("Costas arrays 11", "a costly test", 0.85),
            ("textbook queens 12", "a vector with `undo`", 0.85),
            ("Latin squares 6", "a large copied state", 0.85),
            ("knight tours 5x5", "a returned vector", 0.85),
            ("Golomb ruler 11", "branch and bound", 0.85),
            ("pentominoes 6x10", "dancing links", 0.9),
            ("dominoes 16x16", "`key`", 1.5),
            ("chessboard 20x20", "`key`", 1.5),
        )
        self.race(*(race for race, _, _ in models))
        others = [self.row(f"{race} ({kind})", race, "recursion", goal) for race, kind, goal in models]
        mean = statistics.geometric_mean
        summary = Row(
            "geometric mean of these", "recursion", mean(r.seconds for r in others), mean(r.ratio for r in others), 1
        )
        return [*others, summary]

    def mask_arithmetic(self) -> list[Row]:
        rows = []
        for compiler in ("g++", "clang++-19"):
            for level in ("-O2", "-O3"):
                program = self.scratch / f"masks-{compiler}{level}"
                folders = [f"-I{ROOT / folder}" for folder in ("include", "examples", "benchmarks")]
                libraries = [f"{BUILD}/benchmarks/libby_hand.a", "-lbenchmark_main", "-lbenchmark", "-pthread"]
                source = f"{ROOT}/benchmarks/races/mask_arithmetic.cpp"
                subprocess.check_call(
                    [
                        compiler,
                        "-std=c++20",
                        "-DNDEBUG",
                        "-ffp-contract=off",
                        level,
                        *folders,
                        source,
                        *libraries,
                        "-o",
                        str(program),
                    ]
                )
                found = in_one_process(program, self.rounds)
                self.times |= found
                label = f"{compiler.removesuffix('++-19')} {level}"
                rows += [row for race in sorted(found) for row in self.lane_rows(f"{race}, {label}", race, 5.5, 9)]
        return rows

    def whole_programs(self) -> list[Row]:
        count, listing = "`queens 16 --count --threads 1`", "`queens 14 --threads 1 > /dev/null`"
        return [
            self.duel(count, Program(ours("queens 16 --count --threads 1"), "14772512\n"), "three-mask recursion",
                      Program(ours("queens_by_hand count 16"), "14772512\n"), 16),
            self.duel(listing, Program(ours("queens 14 --threads 1"), discard_output=True), "recursion with `printf`",
                      Program(ours("queens_by_hand list 14"), discard_output=True), 3),
        ]  # fmt: skip

    def peers(self, sudokus: Path | None) -> list[Row]:
        rows = [
            self.duel("counting all solutions of queens 13", Program(ours("queens 13 --count --threads 1"), "73712\n"), "Gecode",
                      Program(ours("gecode_models queens 13"), "73712\n"), 100),
            self.duel("Golomb ruler with 11 marks", Program(ours("golomb 11"), "72\n"), "Gecode",
                      Program(ours("gecode_models golomb 11"), "72\n"), 5, rounds=2),
        ]  # fmt: skip
        if sudokus:
            puzzles = self.file("sudokus", "".join(re.findall(r"(?m)^[.\d]{81}\n", sudokus.read_text())))
            rows.append(self.duel(f"`sudoku --threads 1` on {sudokus.stem}", Program(ours("sudoku --threads 1"), stdin=puzzles),
                                  "qqwing", Program(["qqwing", "--solve", "--one-line"], stdin=puzzles), 10))  # fmt: skip
        return rows

    def two_workers(self) -> list[Row]:
        self.race("count", "lopsided", "Golomb ruler 11", "for_each", "first")
        rows = [
            self.row(work, race, "backtrack", goal, "two threads", "one thread")
            for work, race, goal in (
                ("`count`, queens 15", "count", 1.9),
                ("`count`, a lopsided tree", "lopsided", 1.85),
                ("`minimize`, Golomb ruler 11", "Golomb ruler 11", 1.8),
                ("ordered `for_each`, queens 15", "for_each", 1.7),
                ("`first`, queens 30", "first", 1.7),
            )
        ]
        one, two = (Program(ours(f"queens 16 --count --threads {n}"), "14772512\n") for n in (1, 2))
        rows.append(self.duel("`queens 16 --count`", two, "one thread", one, 1.85, 3 * self.rounds))
        one, two = (Program(on_ranks(n, "queens_mpi 17 --threads 1"), "95815104\n") for n in (1, 2))
        return [*rows, self.duel("`queens_mpi 17` on two ranks, with `mpirun`", two, "one rank", one, 1.8)]

    def overheads(self) -> list[Row]:
        self.race("picky rows", "textbook queens 12", "200 pentomino tilings", "queens 6")
        saved, line = self.scratch / "saved", "queens 17 --count --threads 1"
        saving = Program(ours(f"{line} --checkpoint {saved} --checkpoint-every 1"), "95815104\n", before=saved)
        return [
            self.row("`automatic`, where the lanes lose", "picky rows", "scalar", 0.9, against="`scalar`"),
            self.row("`simd`, on the same problem", "picky rows", "scalar", None, "simd", "`scalar`"),
            self.row("textbook queens 12 with `undo`", "textbook queens 12", "copying", None),
            self.row("200 pentomino tilings with `undo`", "200 pentomino tilings", "copying", None),
            self.row("counting queens 6", "queens 6", "recursion", 0.33),
            self.row("counting queens 6 with `all_cores`", "queens 6", "recursion", 0.33, "all cores"),
            self.duel("queens 17, saving every second", saving, "not saving", Program(ours(line), "95815104\n"), 0.97),
        ]

    def compiling(self) -> list[Row]:
        puzzle = self.file("puzzle.cpp", re.findall(r"```cpp\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[0])
        compiler = ["g++", "-std=c++20", "-O2", "-pthread", f"-I{ROOT}/include", "-o", f"{self.scratch}/program"]
        build = self.scratch / "build"
        configure = ["cmake", "-S", f"{ROOT}/tools/puzzle", "-B", f"{build}", "-GNinja", "-DCMAKE_CXX_FLAGS=-O2"]
        for step in ([*configure, f"-DSOURCE={puzzle}"], ["ninja", "-C", f"{build}"]):
            subprocess.run(step, check=True, stdout=subprocess.DEVNULL)
        rebuild = ["sh", "-c", f"touch {puzzle} && ninja -C {build} >/dev/null"]
        contenders = {
            "precompiled": Program(rebuild),
            "header-only": Program([*compiler, str(puzzle)]),
            "baseline": Program([*compiler, str(self.file("baseline.cpp", BASELINE))]),
        }
        self.times |= as_processes("compiling", contenders, 3)
        return [
            self.row(
                "the README's puzzle after an edit, with `backtrack::precompiled`",
                "compiling",
                "header-only",
                3,
                "precompiled",
            ),
            self.row(
                "the same, header-only", "compiling", "baseline", 0.63, "header-only", "`cpp_int.hpp` and `iota.hpp`"
            ),
        ]

    def fewer_nodes(self) -> list[Row]:
        self.times |= in_one_process(BUILD / "bin/fewer_nodes", self.rounds)
        rows = [
            self.row(
                "`count_by_depth`, independent sets of the 8x8 grid",
                "independent sets",
                "count",
                0.33,
                against="`count`",
            )
        ]
        for race, work, by_hand, alone, two in (
            ("n100w60", "`beam` proving the tour n100w60.001", "a plain beam", 1.5, 1.6),
            ("Korf", "`shortest` on Korf's puzzles 2, 5 and 13, with the Manhattan distance", "a plain IDA*", 0.9, 1.7),
        ):
            if race in self.times:
                rows.append(self.row(work, race, "recursion", alone, against=by_hand))
                rows.append(self.row("the same on two threads", race, "backtrack", two, "two threads", "one thread"))
        return rows

    def growth(self) -> str:
        dice = random.Random(1)
        board = "8 4\n" + "".join("".join(dice.choices("#.", k=8)) + "\n" for _ in range(8))
        solved = "".join(str((r * 3 + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))
        sudoku = "".join(digit if i % 3 == 0 else "." for i, digit in enumerate(solved)) + "\n"
        lines = ["| work | ten times the work takes | memory before | memory after |", "|---|---:|---:|---:|"]
        for work, command, text, size in (
            ("`chessboard`, 2,000 cases", "chessboard", board, 2000),
            ("`sudoku`, 10,000 puzzles", "sudoku", sudoku, 10_000),
            ("a chain 500,000 deep", "chain", "", 500_000),
        ):
            small, large = (
                ours(f"{command} {self.file(f'{command}{n}', text * n) if text else n}") for n in (size, 10 * size)
            )
            one = subprocess.check_output(small, text=True)
            pair = {"small": Program(small, one), "large": Program(large, one * 10 if text else one)}
            took = as_processes(work, pair, self.rounds)[work]
            lines.append(
                f"| {work} | {took['large'] / took['small']:.1f}× the time | {peak_mib(small):.0f} MiB | {peak_mib(large):.0f} MiB |"
            )
        return "\n".join(lines)

    def other_figures(self) -> str:
        announce("Running the other figures")
        shards = [
            subprocess.run(
                ours(f"queens 16 --count --stats --shard {i}/64"), capture_output=True, text=True, check=True
            )
            for i in range(64)
        ]
        assert sum(int(shard.stdout) for shard in shards) == 14772512
        nodes = [int(re.findall(r"nodes (\d+)", shard.stderr)[0]) for shard in shards]
        served = max(int(subprocess.check_output(on_ranks(2, "coordinator"))) for _ in range(3))
        return "\n".join([
            "| figure | measured | goal |",
            "|---|---:|---:|",
            f"| peak memory of `queens 16 --count` | {peak_mib(ours('queens 16 --count')):.0f} MiB | under 32 MiB |",
            f"| peak memory of listing queens 14 to a file | {peak_mib(ours('queens 14')):.0f} MiB | under 32 MiB |",
            f"| the largest of 64 shards of queens 16, in nodes | {max(nodes) / statistics.mean(nodes):.2f}× the mean | 1.3× |",
            f"| pieces that rank 0 serves in a second | {round(served, -3):,} | |",
        ])  # fmt: skip
