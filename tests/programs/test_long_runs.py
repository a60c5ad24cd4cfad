"""Checkpoints and shards, with real processes and real signals."""

import os
import random
import re
import signal
import subprocess

from support import BIN, QUEENS, ProgramTest, run, start, wait_for_progress


class LongRuns(ProgramTest):
    def test_killed_at_random_times(self) -> None:
        dice = random.Random(9)
        saved = self.folder / "saved"
        line = f"queens 15 --count --model masks --checkpoint {saved} --checkpoint-every 0"
        for _ in range(25):
            with start(
                f"{line} --threads {dice.choice([1, 2, 8])} --engine {dice.choice(['scalar', 'simd'])}"
            ) as process:
                try:
                    self.assertEqual(process.wait(dice.uniform(0.005, 0.04)), 0)
                except subprocess.TimeoutExpired:
                    process.kill()
        done = run(f"{line} --stats")
        self.assertEqual(done.stdout, f"{QUEENS[15]}\n")
        self.assertIn("nodes 171129072,", done.stderr)  # the recursion's, so none was counted twice

    def test_a_signal_saves_and_says_how_to_resume(self) -> None:
        saved = self.folder / "saved"
        line = f"queens 24 --count --checkpoint {saved} --checkpoint-every 0.02"
        nodes = 0
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGXCPU):
            with start(line) as process:
                nodes = wait_for_progress(saved, nodes)
                self.expect_failure(line, "", 1, "in use by another run")
                process.send_signal(number)
                process.send_signal(number)
                out, err = process.communicate(timeout=60)
            self.assertEqual((process.returncode, out), (-number if number == signal.SIGINT else 3, ""))
            self.assertRegex(err, f"resume.*{saved}")
            nodes = wait_for_progress(saved, nodes - 1)
        self.assertEqual(list(self.folder.iterdir()), [saved])

    def test_a_signal_ends_a_program_that_waits_for_input(self) -> None:
        with start("chessboard") as process:
            assert process.stdin and process.stdout
            print("1 1\n#", file=process.stdin, flush=True)
            self.assertEqual(process.stdout.readline(), "1\n")
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(60), -signal.SIGINT)

    def test_a_checkpoint_belongs_to_one_input(self) -> None:
        line = f"chessboard --checkpoint {self.folder}/saved"
        self.expect_failure(line, "1 1\n#\n1 1\n#\n", 2, "several")
        self.expect_failure(line + " --node-limit 2", "2 2\n##\n##\n", 3, "resume")
        self.expect_failure(line, "2 2\n##\n#.\n", 1, "another input")
        self.assertEqual(self.answer(line, "2  2\r\n# #\r\n##\r\n-1 -1\r\n"), "2\n")
        self.expect_failure(f"queens 24 --count --checkpoint {self.folder}/missing/saved", "", 1, "can't be written")

    def test_a_checkpoint_belongs_to_the_flags_and_the_build(self) -> None:
        flags = f"--ask depths --checkpoint {self.folder}/saved"
        self.expect_failure(f"own_flags 0 {flags} --seed 1 --node-limit 3", "", 3, "resume")
        self.expect_failure(f"own_flags 0 {flags} --seed 2", "", 1, "other arguments or flags")
        self.expect_failure(f"own_flags 0 {flags} --seed 1 --scale 2", "", 1, "other arguments or flags")
        other_build = self.folder / "own_flags"
        program = bytearray((BIN / "own_flags").read_bytes())
        program[program.index(b"\3\0\0\0GNU\0") + 8] ^= 1  # the first byte of its build id
        other_build.write_bytes(program)
        other_build.chmod(0o755)
        self.expect_failure(f"{other_build} 0 {flags} --seed 1", "", 1, "another build.*--any-build")
        self.assertEqual(self.answer(f"{other_build} 0 {flags} --seed 1 --any-build"), "0 1\n1 4\n2 6\n3 4\n4 1\n")

        line = f"queens 4 --first --checkpoint {self.folder}/first"
        self.expect_failure(f"{line} --node-limit 2", "", 3, "resume")
        self.assertEqual(self.answer(f"{line} --format wide"), "    2    4    1    3\n")

    def test_ctrl_c_ends_a_loop_in_the_shell(self) -> None:
        saved = self.folder / "saved"
        loop = f"for run in 1 2; do {BIN}/queens 24 --count --checkpoint {saved} --checkpoint-every 0.02; done"
        with subprocess.Popen(["bash", "-c", loop], stderr=subprocess.DEVNULL, start_new_session=True) as shell:
            wait_for_progress(saved, 0)
            os.killpg(shell.pid, signal.SIGINT)
            try:
                self.assertEqual(shell.wait(20), -signal.SIGINT)
            finally:
                if shell.returncode is None:
                    os.killpg(shell.pid, signal.SIGKILL)

    def test_spaces_that_separate_names_belong_to_the_input(self) -> None:
        line = f"exact_cover --count --checkpoint {self.folder}/saved"
        text = "p | a b ab bc c\np {}\n"
        self.assertEqual(self.answer(line, text.format("a bc")), "1\n")
        self.assertEqual(self.answer(line, text.format("a \t bc")), "1\n")
        self.expect_failure(line, text.format("ab c"), 1, "another input")

    def test_a_limit_counts_the_solutions_of_earlier_runs(self) -> None:
        line = f"queens 10 --count --model masks --checkpoint {self.folder}/saved"
        self.expect_failure(f"{line} --limit 100 --node-limit 3000", "", 3, "so far is [1-9]")
        for limit, printed in ((100, 100), (100, 100), (150, 150), (20, 20), (1000, QUEENS[10]), (100, 100)):
            self.assertEqual(self.answer(f"{line} --limit {limit}"), f"{printed}\n")

    def test_shards_add_up_and_are_even(self) -> None:
        parts = [run(f"queens 14 --count --stats --shard {i}/16") for i in range(16)]
        self.assertEqual(sum(int(part.stdout) for part in parts), QUEENS[14])
        nodes = [int(re.findall(r"nodes (\d+)", part.stderr)[0]) for part in parts]
        self.assertLess(max(nodes), 1.3 * sum(nodes) / 16)
        listed = "".join(self.answer(f"queens 6 --shard {i}/3") for i in range(3))
        self.assertCountEqual(listed.splitlines(), self.answer("queens 6").splitlines())
