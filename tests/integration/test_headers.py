"""Each header compiles alone, and includes only its own layer and those below."""

import functools
import re
import shutil
import tempfile
import unittest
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
    r"detail/cp/questions/",
    r"(?!cli\.|constraints\.)\w+\.",  # the public calls
    r"cp/|constraints\.",
    r"cli/",
    r"detail/cli/",
    r"cli\.",
]

# Headers that many others include.
BASES = [
    "backtrack/big_count.hpp",
    "backtrack/detail/problem/members.hpp",
    "backtrack/detail/questions/base.hpp",
    "backtrack/detail/questions/sum.hpp",
    "backtrack/detail/cp/kernel/store.hpp",
    "backtrack/detail/cp/kernel/propagator.hpp",
    "backtrack/detail/cp/formulas/make_formula.hpp",
    "backtrack/detail/cp/compiler/compiler.hpp",
    "backtrack/detail/cp/compiler/compiled_model.hpp",
    "backtrack/detail/cp/solver/solver.hpp",
    "backtrack/cp/model.hpp",
]


def layer_of(header: str) -> int:
    return next(i for i, names in enumerate(LAYERS) if re.match(f"backtrack/({names})", header))


@functools.cache
def included_by(header: str) -> set[str]:
    """Directly or not, and under no condition."""
    text = re.sub(r"(?ms)^#if.*?^#endif", "", (ROOT / "include" / header).read_text())
    direct = re.findall(r'#include "(.*\.hpp)"', text)
    return set(direct).union(*map(included_by, direct))


class Headers(unittest.TestCase):
    def test_each_compiles_alone_without_warnings(self) -> None:
        mpi = [f"-isystem{folder}" for folder in call("mpicxx", "--showme:incdirs").split()]
        # Reading other headers takes most of the time. So each starts from the largest base that it includes,
        # precompiled; or if it has none and isn't public, from the standard library.
        text = "".join((ROOT / "include" / header).read_text() for header in HEADERS)
        others = "".join(sorted(set(re.findall(r"#include <(?:\w+|(?!backtrack).*\.hpp)>\n", text))))
        sources = [others, *(f"#include <{base}>" for base in BASES)]
        standard, *bases = on_all_cores(lambda source: precompile(source, ["clang++-19"])["clang++-19"], sources)

        def check(header: str) -> str:
            flags = standard if "detail" in header else []
            usable = [i for i, base in enumerate(BASES) if base in included_by(header)]
            flags = bases[max(usable, key=lambda i: len(included_by(BASES[i])))] if usable else flags
            return diagnostics("clang++-19", f"#include <{header}>", *flags, *APART, *mpi)

        said = "".join(on_all_cores(check, HEADERS))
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
