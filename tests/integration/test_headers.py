"""Each header compiles alone, and includes only its own layer and those below."""

import functools
import re
import shutil
import tempfile
import unittest
from collections.abc import Iterable, Iterator
from pathlib import Path

from toolchain import APART, ROOT, call, diagnostics, on_all_cores, precompile

HEADERS = sorted(str(file.relative_to(ROOT / "include")) for file in ROOT.glob("include/**/*.[hi]pp"))

# Lowest first. A header may include those of its own layer, and of the layers before it.
LAYERS = [
    r"detail/platform/",
    r"detail/support/",
    r"(bits|problem|options|result|path|big_count|finding|search_trace|size_estimate|version)\.",
    r"detail/problem/",
    r"(aim|optimum)\.|detail/search/",
    r"detail/erased/",
    r"detail/engines/",
    r"detail/tables/",
    r"detail/parallel/",
    r"detail/layers/",
    r"detail/checkpoint/",
    r"detail/progress/",
    r"detail/driver/",
    r"detail/questions/",
    r"detail/strategies/",
    r"detail/mpi/",
    r"detail/verify/",
    r"detail/tree/",
    r"detail/cp/kernel/",
    r"detail/cp/formulas/",
    r"detail/cp/constraints/",
    r"detail/cp/compiler/",
    r"detail/cp/plain_tree/",
    r"detail/cp/solver/",
    r"detail/cp/relaxation/",
    r"detail/cp/neighbourhoods/",
    r"detail/cp/searches/",
    r"detail/cp/counting/",
    r"detail/cp/symmetry/",
    r"detail/cp/questions/",
    r"(?!cli\.|constraints\.)\w+\.",  # the public calls
    r"cp/|constraints\.",
    r"cli/",
    r"detail/cli/",
    r"cli\.",
]

# Headers that many others include.
BASES = [
    "backtrack/detail/problem/members.hpp",
    "backtrack/detail/questions/base.hpp",
    "backtrack/detail/questions/sum.hpp",
    "backtrack/detail/cp/kernel/store.hpp",
    "backtrack/detail/cp/formulas/operation.hpp",
    "backtrack/detail/cp/compiler/compiled_model.hpp",
    "backtrack/detail/cp/solver/solver.hpp",
    "backtrack/backtrack.hpp",
]


def layer_of(header: str) -> int:
    return next(i for i, names in enumerate(LAYERS) if re.match(f"backtrack/({names})", header))


@functools.cache
def included_by(header: str) -> set[str]:
    """Directly or not, and under no condition."""
    text = re.sub(r"(?ms)^#if.*?^#endif", "", (ROOT / "include" / header).read_text())
    direct = re.findall(r'#include "(.*\.hpp)"', text)
    return set(direct).union(*map(included_by, direct))


def largest(headers: Iterable[str]) -> str | None:
    return max(sorted(headers), key=lambda header: len(included_by(header)), default=None)


@functools.cache
def start_of(header: str) -> str | None:
    """The largest base that it includes; or if it has none and isn't public, the standard library."""
    return largest(included_by(header).intersection(BASES)) or ("standard" if "detail" in header else None)


def chains() -> Iterator[list[str]]:
    """Each header but the bases is in one. It has the same start as those before it, and includes them all."""
    left = set(HEADERS).difference(BASES)
    while last := largest(left):
        chain = [last]
        while before := largest(each for each in included_by(chain[0]) & left if start_of(each) == start_of(last)):
            chain.insert(0, before)
        left.difference_update(chain)
        yield chain


class Headers(unittest.TestCase):
    def test_each_compiles_alone_without_warnings(self) -> None:
        mpi = [f"-isystem{folder}" for folder in call("mpicxx", "--showme:incdirs").split()]
        # Reading other headers takes most of the time. So the starts are precompiled, and a chain is one file.
        text = "".join((ROOT / "include" / header).read_text() for header in HEADERS)
        sources = {base: f"#include <{base}>" for base in BASES}
        sources["standard"] = "".join(sorted(set(re.findall(r"#include <(?:\w+|(?!backtrack).*\.hpp)>\n", text))))
        made = on_all_cores(lambda source: precompile(source, ["clang++-19"])["clang++-19"], sources.values())
        flags: dict[str | None, list[str]] = {None: [], **dict(zip(sources, made))}

        def check(chain: list[str]) -> str:
            source = "".join(f"#include <{header}>\n" for header in chain)
            return diagnostics("clang++-19", source, *flags[start_of(chain[0])], *APART, *mpi)

        said = "".join(on_all_cores(check, chains()))
        self.assertFalse(said, said)

    def test_includes_point_down(self) -> None:
        for header in HEADERS:
            for included in re.findall(r'#include "(.*)"', (ROOT / "include" / header).read_text()):
                self.assertLessEqual(layer_of(included), layer_of(header), f"{header} includes {included}")

    def test_all_that_differs_between_platforms_is_in_one_folder(self) -> None:
        special = r"__builtin|__int128|__attribute__|__asm__|__restrict|gnu::|#pragma (?!once)|#if.*\b_[_A-Z]|<(?!mpi)[\w/]+\.h>"
        for file in [*ROOT.glob("include/**/*.[hi]pp"), *ROOT.glob("examples/*/*.[ch]pp")]:
            if file.parent.name != "platform":
                self.assertEqual(re.findall(special, file.read_text()), [], file)

    @unittest.skipUnless(shutil.which("nvcc"), "CUDA is not installed")
    def test_nvcc_compiles_a_count(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder) / "count.cu"
            source.write_text(
                '#include <backtrack/count.hpp>\n#include "queens/masks.hpp"\n'
                "int main() { return backtrack::count(queens::masks{11}).value != 2680; }"
            )
            call("nvcc", "-std=c++20", f"-I{ROOT}/include", f"-I{ROOT}/examples", source, "-o", f"{folder}/count")
            call(f"{folder}/count")

    def test_first_and_solutions_need_no_big_integers(self) -> None:
        source = "#include <backtrack/first.hpp>\n#include <backtrack/solutions.hpp>"
        self.assertNotIn(
            "multiprecision", call("g++", "-std=c++20", f"-I{ROOT}/include", "-M", "-xc++", "-", text=source)
        )

    def test_the_version_is_one_number(self) -> None:
        text = (ROOT / "include/backtrack/version.hpp").read_text()
        self.assertIn('"' + ".".join(re.findall(r"#define \w+ (\d+)", text)) + '"', text)
