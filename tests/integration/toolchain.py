"""What the tests that compile things share."""

import os
import subprocess
import tempfile
import unittest
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]
COMPILERS = ["g++", "clang++-19"]
FLAGS = ["-std=c++20", f"-I{ROOT}/include", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"]
APART = ["-DBACKTRACK_SEPARATE_COMPILATION", "-DBACKTRACK_SEPARATE_SOLVER"]  # as backtrack::precompiled has them

Task = TypeVar("Task")
Result = TypeVar("Result")


def on_all_cores(work: Callable[[Task], Result], tasks: Iterable[Task]) -> list[Result]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, tasks))


def call(*words: str | Path, text: str = "") -> str:
    """Returns the output, or raises an error that shows it."""
    done = subprocess.run(words, input=text, capture_output=True, text=True)
    if done.returncode != 0:
        raise AssertionError(f"{' '.join(map(str, words))}\n{done.stdout}{done.stderr}")
    return done.stdout


def diagnostics(compiler: str, source: str, *flags: str) -> str:
    words = [compiler, *FLAGS, *flags, "-fsyntax-only", "-xc++", "-"]
    return subprocess.run(words, input=source, capture_output=True, text=True).stderr


def precompile(source: str, compilers: list[str] = COMPILERS) -> dict[str, list[str]]:
    """For each compiler, the flags that include `source`. They hold until the module's tests end."""
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)

    def flags_for(compiler: str) -> list[str]:
        header = Path(folder.name) / f"{compiler}.hpp"
        header.write_text(source)
        # Both spare each use of the header the work on functions that don't depend on a problem.
        flags = APART if "backtrack" in source else []
        more = [f"-o{header}.gch"] if compiler == "g++" else [f"-o{header}.pch", "-fpch-instantiate-templates"]
        call(compiler, *FLAGS, *flags, *more, header)
        return [*flags, "-include", str(header)]

    return dict(zip(compilers, on_all_cores(flags_for, compilers)))
