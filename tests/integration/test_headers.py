"""Each header compiles alone, and includes only its own layer and those below."""

import itertools
import re
import unittest

from toolchain import COMPILERS, ROOT, call, diagnostics, on_all_cores

HEADERS = sorted(str(file.relative_to(ROOT / "include")) for file in ROOT.glob("include/**/*.hpp"))

LAYERS = [
    r"detail/model/|(bits|problem|make_problem|options|result|path|big_count|aim|finding|search_tree|version)\.",
    r"detail/engines/|(replay|solutions|estimate)\.",
    r"detail/(runner|mpi)/",
    r"detail/(questions|verify|tree)/|(count|sum|first|for_each|reduce|optimize|sample|verify|tree|mpi|backtrack)\.",
    r"detail/cli/|cli[./]",
]


def layer_of(header: str) -> int:
    return next(i for i, names in enumerate(LAYERS) if re.match(f"backtrack/({names})", header))


class Headers(unittest.TestCase):
    def test_each_compiles_alone_without_warnings(self) -> None:
        mpi = [f"-isystem{folder}" for folder in call("mpicxx", "--showme:incdirs").split()]
        # g++ is the slower, and sees the inner headers through the public ones.
        tasks = [
            (c, header) for c, header in itertools.product(COMPILERS, HEADERS) if c != "g++" or "detail" not in header
        ]
        said = on_all_cores(lambda task: diagnostics(task[0], f"#include <{task[1]}>", *mpi), tasks)
        self.assertEqual("".join(said), "")

    def test_includes_point_down(self) -> None:
        for header in HEADERS:
            for included in re.findall(r'#include "(.*)"', (ROOT / "include" / header).read_text()):
                self.assertLessEqual(layer_of(included), layer_of(header), f"{header} includes {included}")

    def test_first_and_solutions_need_no_big_integers(self) -> None:
        source = "#include <backtrack/first.hpp>\n#include <backtrack/solutions.hpp>"
        self.assertNotIn(
            "multiprecision", call("g++", "-std=c++20", f"-I{ROOT}/include", "-M", "-xc++", "-", text=source)
        )

    def test_the_version_is_one_number(self) -> None:
        text = (ROOT / "include/backtrack/version.hpp").read_text()
        self.assertIn('"' + ".".join(re.findall(r"#define \w+ (\d+)", text)) + '"', text)
