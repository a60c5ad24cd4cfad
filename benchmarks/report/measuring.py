"""Times contenders side by side, checks their answers, and keeps each one's best time."""

import hashlib
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

# Seconds, by race and contender. Other work on the machine only ever adds time, so the least counts.
Times = dict[str, dict[str, float]]


@dataclass
class Program:
    """A whole process as a contender. `answer` is its output, or else None to agree with the others."""

    command: list[str]
    answer: str | None = None
    stdin: Path = Path("/dev/null")
    discard_output: bool = False  # while it is timed; one more run then checks it
    before: Path | None = None  # a file to remove before each run


def announce(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def in_one_process(program: Path, rounds: int, races: list[str] | None = None) -> Times:
    """Runs the races of a Google Benchmark program, interleaved."""
    announce(f"Running {program.name}")
    flags = [f"--benchmark_repetitions={rounds}", "--benchmark_min_time=0.2"]
    flags += ["--benchmark_enable_random_interleaving=true", "--benchmark_format=json"]
    flags += [f"--benchmark_filter=^({'|'.join(races)})/"] if races else []
    times: Times = defaultdict(dict)
    answers: dict[str, str] = {}
    for row in json.loads(subprocess.check_output([str(program), *flags]))["benchmarks"]:
        race, contender, _ = row["name"].split("/")
        if row["run_type"] != "iteration":
            continue
        if row.get("error_occurred") or answers.setdefault(race, row["label"]) != row["label"]:
            sys.exit(f"{race}: {contender} gives a wrong answer")
        times[race][contender] = min(times[race].get(contender, 1e9), row["real_time"] / 1e9)
    return times


def run_once(program: Program, discard_output: bool) -> tuple[float, bytes]:
    if program.before:
        program.before.unlink(missing_ok=True)
    with program.stdin.open() as stdin:
        stdout = subprocess.DEVNULL if discard_output else subprocess.PIPE
        start = time.perf_counter()
        done = subprocess.run(program.command, stdin=stdin, stdout=stdout, check=True)
        return time.perf_counter() - start, done.stdout or b""


def as_processes(race: str, field: dict[str, Program], rounds: int) -> Times:
    """Runs whole programs in a shuffled order."""
    announce(f"Running {race}")
    order = list(field) * rounds
    random.Random(0).shuffle(order)
    best = dict.fromkeys(field, 1e9)
    outputs = {name: run_once(program, False)[1] for name, program in field.items() if program.discard_output}
    for name in order:
        seconds, output = run_once(field[name], field[name].discard_output)
        best[name] = min(best[name], seconds)
        outputs.setdefault(name, output)
    agreed = {hashlib.sha256(outputs[name]).digest() for name in field if field[name].answer is None}
    if len(agreed) > 1 or any(p.answer not in (None, outputs[name].decode()) for name, p in field.items()):
        sys.exit(f"{race}: a contender gives a wrong answer")
    return {race: best}


def peak_mib(command: list[str]) -> float:
    """The most memory that the command has, with its output going to a file."""
    with tempfile.TemporaryFile() as output:
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%M", *command], stdout=output, stderr=subprocess.PIPE, check=True
        )
    return int(done.stderr.split()[-1]) / 1024
