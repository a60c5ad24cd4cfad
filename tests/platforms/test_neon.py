"""The compiler for Arm has vectorised the lanes."""

import re
import subprocess
import unittest

from support import BIN


class Neon(unittest.TestCase):
    def test_the_queens_shift_in_vectors(self) -> None:
        code = subprocess.check_output(["aarch64-linux-gnu-objdump", "-dC", BIN / "lanes_test"], text=True)
        kernels = [f for f in code.split("\n\n") if re.match(r".*dispatcher.*queens::.*neon_packer.*>:\n", f)]
        self.assertEqual(len(kernels), 2)
        for kernel in kernels:
            # Packing needs no shift, so one on a vector is the model's own, for a diagonal.
            self.assertRegex(kernel, r"\t(ushr|shl)\tv\d+\.(8h|4s)", kernel.partition("\n")[0])
