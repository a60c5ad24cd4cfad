"""Runs all the benchmarks, and writes the tables and the chart of docs/performance.md."""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

from contests import ROOT, Contests
from results import chart, table


def version_of(compiler: str) -> str:
    return subprocess.check_output([compiler, "-dumpfullversion", "-dumpversion"], text=True).strip()


def main() -> None:
    parser = argparse.ArgumentParser("tools/benchmark", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each contender (default: 5)")
    parser.add_argument("--sudokus", type=Path, help="a file of puzzles, one a line, for the race with qqwing")
    arguments = parser.parse_args()

    cpu = Path("/proc/cpuinfo").read_text()
    widest = next((name for flag, name in (("avx512vl", "AVX-512"), ("avx2", "AVX2")) if flag in cpu), "no x86 vectors")
    facts = dict(re.findall(r"(?m)^(model name|cpu family|model)\s*: (.*)$", cpu))
    machine = f"{facts.get('model name', 'an unnamed CPU')} (family {facts.get('cpu family', '?')}, model {facts.get('model', '?')})"

    with tempfile.TemporaryDirectory() as scratch:
        contests = Contests(arguments.rounds, Path(scratch), widest == "AVX-512")
        models = contests.models()
        masks = contests.mask_arithmetic()
        programs = contests.whole_programs()
        sections = {
            "Whole programs": table(programs + contests.peers(arguments.sudokus)),
            "Mask arithmetic": table(masks),
            "Other models": table(models),
            "Two threads, two ranks": table(contests.two_workers()),
            "Overheads": table(contests.overheads()),
            "Growth": contests.growth(),
            "Memory, shards and the coordinator": contests.other_figures(),
        }

    text = f"Measured on {machine} with {os.cpu_count()} cores and {widest},\n"
    text += f"with g++ {version_of('g++')} and clang {version_of('clang++-19')}; the best of {arguments.rounds} runs.\n"
    text += "".join(f"\n### {title}\n\n{body}\n" for title, body in sections.items())
    print(text)
    page = ROOT / "docs/performance.md"
    head, mark, _, tail = re.split(r"(<!-- written by tools/benchmark -->\n)(.*)(?=<!-- end -->)", page.read_text(), flags=re.S)
    page.write_text(head + mark + text + tail)
    (ROOT / "docs/performance.svg").write_text(chart(programs + masks[:3] + models[:-1]))


if __name__ == "__main__":
    main()
