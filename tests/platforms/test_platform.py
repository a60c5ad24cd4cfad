"""The programs, built for another platform, give the same answers and resume the same checkpoints."""

import re
import signal
import subprocess
import unittest

from support import BIN, EMULATOR, QUEENS, ProgramTest, start, wait_for_progress


class OtherPrograms(ProgramTest):
    def test_answers(self) -> None:
        self.assertEqual(self.answer("chessboard", "\ufeff2 2\r\n##\r\n##\r\n"), "2\n")
        self.assertEqual(self.answer("cryptarithm SEND+MORE=MONEY"), "9567+1085=10652\n")
        self.assertEqual(self.answer("latin_square", "2 .\n. .\n"), "2 1\n1 2\n")


class Queens(ProgramTest):
    def test_answers(self) -> None:
        for flags in ("--threads 2", "--engine simd", "--engine scalar", "--model masks --time-limit 1e3"):
            self.assertEqual(self.answer(f"queens 12 --count {flags}"), f"{QUEENS[12]}\n")
        self.assertEqual(self.answer("queens 11").splitlines(), self.answer("queens 11 --model textbook").splitlines())
        self.assertEqual(self.answer("queens --count", "\ufeff6\r\n"), "4\n")
        self.expect_failure("queens 24 --count --time-limit 0.1", "", 3, "time limit")
        self.expect_failure("queens 8 --time-limit soon", "", 2, "number of seconds")
        self.answer(f"queens 4 --tree {self.folder}/tree.html")
        self.assertIn("<script", (self.folder / "tree.html").read_text())

    def test_ctrl_c_saves_and_a_second_run_is_locked_out(self) -> None:
        saved = self.folder / "saved"
        line = f"queens 24 --count --checkpoint {saved} --checkpoint-every 0.2"
        with start(line) as process:
            try:
                wait_for_progress(saved, 0)
                self.expect_failure(line, "", 1, "in use by another run")
            finally:
                process.send_signal(signal.SIGINT)
            _, err = process.communicate(timeout=60)
        self.assertEqual(process.returncode, 3 if EMULATOR == ["wine"] else -signal.SIGINT, err)
        self.assertIn("to resume", err)
        self.assertEqual(list(self.folder.iterdir()), [saved])

    @unittest.skipUnless(EMULATOR == ["qemu-aarch64"], "NEON is Arm's")
    def test_the_compiler_has_vectorised_the_lanes(self) -> None:
        code = subprocess.check_output(["aarch64-linux-gnu-objdump", "-dC", BIN / "queens"], text=True)
        # The test of `filtered` has loops, which no compiler vectorises.
        kernels = [
            f for f in code.split("\n\n") if re.match(r"(?!.*filtered).*dispatcher.*queens::.*neon_packer.*>:\n", f)
        ]
        self.assertGreater(len(kernels), 2)
        for kernel in kernels:
            # Packing needs no shift, so one on a vector is the model's own, for a diagonal.
            self.assertRegex(kernel, r"\t(ushr|shl)\tv\d+\.(8h|4s)", kernel.partition("\n")[0])
