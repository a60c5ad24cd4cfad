"""Runs a list of instances through MiniZinc's solvers, and holds their answers against each other."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from contests import ROOT
from measuring import announce

SECONDS = 10


@dataclass
class Answer:
    has_solution: bool
    is_proved: bool
    cost: int | None  # lower is better


def solve(solver: str, models: Path, instance: list[str]) -> Answer:
    """A solver is its name, and then any flags for it."""
    model, data, goal = instance[:3]
    flags = f"--solver {solver} --solver-time-limit {SECONDS * 1000} --output-mode dzn --output-objective"
    folders = [str(ROOT / "build/benchmark/share/minizinc/solvers"), os.environ.get("MZN_SOLVER_PATH", "")]
    done = subprocess.run(
        ["minizinc", *flags.split(), model, *([data] if data != "-" else [])],
        cwd=models,
        env={**os.environ, "MZN_SOLVER_PATH": os.pathsep.join(filter(None, folders))},
        capture_output=True,
        text=True,
    )
    has_solution = "----------" in done.stdout
    is_proved = bool(re.search("==========|UNSATISFIABLE", done.stdout)) or (has_solution and goal == "satisfy")
    costs = re.findall(r"_objective = (-?\d+)", done.stdout)
    answer = Answer(has_solution, is_proved, int(costs[-1]) * (-1 if goal == "maximize" else 1) if costs else None)
    announce(f"{model}, {solver}: {answer if done.returncode == 0 else done.stderr}")
    return answer


def contradicts(proof: Answer, other: Answer) -> bool:
    is_beaten = proof.cost is not None and other.cost is not None and other.cost < proof.cost
    return proof.is_proved and other.has_solution and (is_beaten or not proof.has_solution)


def minizinc_solvers(folder: Path, solvers: list[str]) -> str:
    instances = [line.split("\t") for line in (folder / "instances.tsv").read_text().splitlines()[1:]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        answers = list(pool.map(lambda instance: [solve(each, folder, instance) for each in solvers], instances))
    for instance, own in zip(instances, answers):
        assert not any(contradicts(a, b) for a in own for b in own), f"{instance[0]}: the answers differ"

    optima = [own for own in answers if any(each.cost is not None for each in own)]
    lines = [f"| solver | proved, of {len(answers)} | the best objective, of {len(optima)} |", "|---|---:|---:|"]
    for i, solver in enumerate(solvers):
        best = sum(own[i].cost == min(each.cost for each in own if each.cost is not None) for own in optima)
        lines.append(f"| `{solver}` | {sum(own[i].is_proved for own in answers)} | {best} |")
    return "\n".join(lines)
