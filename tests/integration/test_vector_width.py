"""The lanes use whole AVX-512 vectors, also for a CPU on which compilers prefer half of one."""

import platform
import re
import unittest

from toolchain import COMPILERS, FLAGS, ROOT, call, on_all_cores

SOURCE = """
#include <backtrack/first.hpp>
#include "queens/masks.hpp"
bool is_solvable(int n) { return backtrack::first(queens::masks{n}).value.has_value(); }
"""
TUNED = ["-O2", "-march=skylake-avx512", "-ffp-contract=off", "-DBACKTRACK_SEPARATE_COMPILATION"]


def assembly(compiler: str) -> str:
    return call(compiler, *FLAGS, *TUNED, f"-I{ROOT}/examples", "-S", "-o-", "-xc++", "-", text=SOURCE)


@unittest.skipUnless(platform.machine() == "x86_64", "AVX-512 is x86's")
class VectorWidth(unittest.TestCase):
    def test_a_program_that_is_tuned_for_a_xeon(self) -> None:
        for compiler, code in zip(COMPILERS, on_all_cores(assembly, COMPILERS)):
            # Packing needs no shift, so one on a vector is the model's own, for a diagonal.
            self.assertTrue(re.search(r"vpsrld\s.*zmm", code), compiler)
