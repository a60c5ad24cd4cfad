"""The example programs on public sets of problems, whose answers are known."""

import subprocess
import time
from pathlib import Path

from contests import ours
from measuring import announce, peak_mib


def rows_of(answers: Path) -> list[list[str]]:
    return [line.split("\t") for line in answers.read_text().splitlines()[1:]]


def tours(folder: Path) -> str:
    known = rows_of(folder / "answers.tsv")
    lines = [
        f"| `salesman` on {len(known)} files, 10 s each on one thread | tours found | best known matched | proved |",
        "|---|---:|---:|---:|",
    ]
    for strategy in ("beam", "best-first", "depth-first"):
        announce(f"Running salesman with {strategy}")
        found = matched = proved = 0
        for name, best, _ in known:
            done = subprocess.run(
                ours(f"salesman {folder / name} --strategy {strategy} --threads 1 --time-limit 10"),
                capture_output=True,
                text=True,
            )
            is_best = bool(done.stdout) and abs(float(done.stdout.split()[0]) - float(best)) < 0.01
            assert is_best or done.returncode == 3, f"{name}: {strategy} gives a wrong answer"
            found, matched, proved = found + bool(done.stdout), matched + is_best, proved + (done.returncode == 0)
        lines.append(f"| `--strategy {strategy}` | {found} | {matched} | {proved} |")
    return "\n".join(lines)


def puzzles(folder: Path) -> str:
    announce("Running sliding")
    command = ours(f"sliding {folder}/korf100.txt")
    start = time.perf_counter()
    lengths = [line.split()[0] for line in subprocess.check_output(command, text=True).splitlines()]
    seconds = time.perf_counter() - start
    assert lengths == [row[1] for row in rows_of(folder / "answers.tsv")], "sliding gives a wrong answer"
    return "\n".join([
        "| work | time | peak memory |",
        "|---|---:|---:|",
        f"| `sliding` on all of Korf's hundred, on all cores | {seconds:.0f} s | {peak_mib(command):.0f} MiB |",
    ])  # fmt: skip
