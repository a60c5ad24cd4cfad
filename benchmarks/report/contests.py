"""What is set against what."""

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

    def row(self, work: str, race: str, yardstick: str, mine: str = "backtrack", against: str = "") -> Row:
        seconds = self.times[race][mine]
        return Row(work or race, against or yardstick, seconds, self.times[race][yardstick] / seconds)

    def lane_rows(self, work: str, race: str) -> list[Row]:
        """A row for each instruction set that ran. AVX2 runs under its own name only beside AVX-512."""
        if "AVX2" not in self.times[race]:
            return [self.row(work, race, "recursion")]
        return [self.row(f"{work}, AVX-512", race, "recursion"), self.row(f"{work}, AVX2", race, "recursion", "AVX2")]

    def duel(self, work: str, mine: Program, yardstick: str, theirs: Program, rounds: int = 0) -> Row:
        self.times |= as_processes(work, {"backtrack": mine, yardstick: theirs}, rounds or self.rounds)
        return self.row(work, work, yardstick)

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
        return [row for race, kind in zip(masks, kinds) for row in self.lane_rows(f"{race} ({kind})", race)]

    def other_questions(self) -> list[Row]:
        self.race("toroidal queens 16", "cheapest queens 15", "queens 15 by price", "early answers")
        return [
            self.row("`first`, toroidal queens 16, which has no solution", "toroidal queens 16", "recursion"),
            self.row("`minimize` with a bound, queens 15 with prices", "cheapest queens 15", "recursion"),
            self.row("`count_by` price, the same", "queens 15 by price", "recursion"),
            self.row("`first`, queens 8 to 19, which end early", "early answers", "scalar", against="the walker alone"),
        ]

    def other_models(self) -> list[Row]:
        plain = {
            "Costas arrays 11": "a costly test",
            "textbook queens 12": "a vector with `undo`",
            "Latin squares 6": "a large copied state",
            "knight tours 5x5": "a returned vector",
            "polyominoes 15": "mostly leaves",
            "sticks": "one solution, with strong pruning",
            "Golomb ruler 11": "branch and bound",
            "pentominoes 6x10": "dancing links",
        }
        keyed = ("dominoes 16x16", "chessboard 20x20", "grid paths 12x12")
        self.race(*plain, *keyed)
        rows = [self.row(f"{race} ({kind})", race, "recursion") for race, kind in plain.items()]
        mean = statistics.geometric_mean
        return [
            *rows,
            Row("geometric mean of these", "recursion", mean(r.seconds for r in rows), mean(r.ratio for r in rows)),
            self.row("pentominoes 6x10 (masks)", "pentominoes 6x10", "recursion", "masks", "dancing links by hand"),
            *(self.row(f"{race} (`key`)", race, "recursion") for race in keyed),
            self.row("grid paths 12x12 in 4 MiB", "grid paths 12x12", "recursion", "little memory"),
            self.row("that chessboard on two threads", "chessboard 20x20", "backtrack", "two threads", "one thread"),
        ]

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
                label = f"mask arithmetic, {compiler.removesuffix('++-19')}"
                rows += [row for race in found for row in self.lane_rows(label, race)]
        return rows

    def whole_programs(self) -> list[Row]:
        count, listing = ("`queens 16 --count --threads 1`", "`queens 14 --threads 1 > /dev/null`")
        return [
            self.duel(count, Program(ours("queens 16 --count --threads 1"), "14772512\n"), "three-mask recursion",
                      Program(ours("queens_by_hand count 16"), "14772512\n")),
            self.duel(listing, Program(ours("queens 14 --threads 1"), discard_output=True), "recursion with `printf`",
                      Program(ours("queens_by_hand list 14"), discard_output=True)),
        ]  # fmt: skip

    def peers(self, sudokus: Path | None) -> list[Row]:
        rows = [
            self.duel("counting all solutions of queens 13", Program(ours("queens 13 --count --threads 1"), "73712\n"), "Gecode",
                      Program(ours("gecode_models queens 13"), "73712\n")),
            self.duel("Golomb ruler with 11 marks", Program(ours("golomb 11"), "72\n"), "Gecode",
                      Program(ours("gecode_models golomb 11"), "72\n"), rounds=2),
        ]  # fmt: skip
        if sudokus:
            puzzles = self.file("sudokus", "".join(re.findall(r"(?m)^[.\d]{81}\n", sudokus.read_text())))
            rows.append(self.duel(f"`sudoku --threads 1` on {sudokus.stem}", Program(ours("sudoku --threads 1"), stdin=puzzles),
                                  "qqwing", Program(["qqwing", "--solve", "--one-line"], stdin=puzzles)))  # fmt: skip
        return rows

    def two_workers(self) -> list[Row]:
        races = {
            "count": "`count`, queens 15",
            "lopsided": "`count`, a lopsided tree",
            "Golomb ruler 11": "`minimize`, Golomb ruler 11",
            "for_each": "ordered `for_each`, queens 15",
            "first": "`first`, queens 30",
        }
        self.race(*races)
        rows = [self.row(work, race, "backtrack", "two threads", "one thread") for race, work in races.items()]

        work, answer = "`queens 16 --count`", "14772512\n"
        one, two = (ours(f"queens 16 --count --threads {n}") for n in (1, 2))
        both = Program(["sh", "-c", '"$@" & "$@"; wait', "sh", *one], 2 * answer)
        field = {"one thread": Program(one, answer), "backtrack": Program(two, answer), "both": both}
        self.times |= as_processes(work, field, 3 * self.rounds)
        self.times[work]["both"] /= 2
        ranks = [Program(on_ranks(n, "queens_mpi 17 --threads 1"), "95815104\n") for n in (1, 2)]
        return [
            *rows,
            self.row(work, work, "one thread"),
            self.row("the machine's limit: two such processes at once, for each", work, "one thread", "both"),
            self.duel("`queens_mpi 17` on two ranks, with `mpirun`", ranks[1], "one rank", ranks[0]),
        ]

    def overheads(self) -> list[Row]:
        self.race("picky rows", "textbook queens 12", "200 pentomino tilings", "queens 6")
        saved, line = self.scratch / "saved", "queens 17 --count --threads 1"
        saving = Program(ours(f"{line} --checkpoint {saved} --checkpoint-every 1"), "95815104\n", before=saved)
        return [
            self.row("`automatic`, where the lanes lose", "picky rows", "scalar", against="`scalar`"),
            self.row("`simd`, on the same problem", "picky rows", "scalar", "simd", "`scalar`"),
            self.row("textbook queens 12 with `undo`", "textbook queens 12", "copying"),
            self.row("200 pentomino tilings with `undo`", "200 pentomino tilings", "copying"),
            self.row("counting queens 6", "queens 6", "recursion"),
            self.row("counting queens 6 with `all_cores`", "queens 6", "recursion", "all cores"),
            self.duel("queens 17, saving every second", saving, "not saving", Program(ours(line), "95815104\n")),
        ]

    def compiling(self) -> list[Row]:
        compiler = ["g++", "-std=c++20", "-O2", "-pthread", f"-I{ROOT}/include", "-o", f"{self.scratch}/program"]
        rows = []
        for race, page in (("the tutorial's queens", "docs/tutorial.md"), ("the README's model", "README.md")):
            source = self.file("puzzle.cpp", re.findall(r"```cpp\n(.*?)```", (ROOT / page).read_text(), re.S)[1])
            rebuild = ["sh", "-c", f"touch {source} && {ROOT}/tools/run {source} >/dev/null"]
            subprocess.run(rebuild, check=True)
            contenders = {
                "precompiled": Program(rebuild),
                "header-only": Program([*compiler, str(source)]),
                "baseline": Program([*compiler, str(self.file("baseline.cpp", BASELINE))]),
            }
            self.times |= as_processes(race, contenders, 3)
            rows += [
                self.row(f"{race} after an edit, with `tools/run`", race, "header-only", "precompiled"),
                self.row("the same, header-only", race, "baseline", "header-only", "`cpp_int.hpp` and `iota.hpp`"),
            ]
        return rows

    def fewer_nodes(self) -> list[Row]:
        self.times |= in_one_process(BUILD / "bin/fewer_nodes", self.rounds)
        rows = [
            self.row(
                "`count_by_depth`, independent sets of the 8x8 grid", "independent sets", "count", against="`count`"
            )
        ]
        for race, work, by_hand in (
            ("n100w60", "`beam` proving the tour n100w60.001", "a plain beam"),
            (
                "Korf",
                "`shortest` on Korf's puzzles 2, 5 and 13, with the Manhattan distance from tables",
                "a plain IDA*",
            ),
        ):
            rows.append(self.row(work, race, "recursion", against=by_hand))
            rows.append(self.row("the same on two threads", race, "backtrack", "two threads", "one thread"))
        work = "the same on one thread, with arithmetic that suits the lanes"
        rows.append(self.row(work, "Korf", "recursion", "lanes", "that IDA*, with its tables"))
        return rows

    def other_calls(self) -> list[Row]:
        self.times |= in_one_process(BUILD / "bin/move_puzzles", self.rounds)
        puzzles = {
            "Klotski": "Klotski",
            "Sokoban": "a Sokoban level",
            "word ladder": "a word ladder",
            "maze": "a maze of 300 × 300",
        }
        by_hand = "breadth first over `std::unordered_set`"
        return [
            *(
                self.row(f"`shortest` with a `key`, {work}", race, "recursion", against=by_hand)
                for race, work in puzzles.items()
            ),
            self.row(
                "with `reversible_goal`, a cube of 2 × 2 × 2", "cube", "recursion", against="the same from both ends"
            ),
            self.row("`weighted_count`, 3-colourings of 11 × 11", "weights", "count", against="`count`"),
            self.row("`resumable`, in calls of 2 ms", "frames", "one go", against="`first`"),
        ]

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
            "| figure | measured |",
            "|---|---:|",
            f"| peak memory of `queens 16 --count` | {peak_mib(ours('queens 16 --count')):.0f} MiB |",
            f"| peak memory of listing queens 14 to a file | {peak_mib(ours('queens 14')):.0f} MiB |",
            f"| the largest of 64 shards of queens 16, in nodes | {max(nodes) / statistics.mean(nodes):.2f}× the mean |",
            f"| pieces that rank 0 serves in a second | {round(served, -3):,} |",
        ])  # fmt: skip
