"""The programs under the limits that batch systems and shared machines set."""

import os
import resource
import shutil
import signal
import subprocess
import unittest

from support import BIN, QUEENS, ProgramTest, command, wait_for_progress


def run_limited(line: str, limit: int, most: int) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command(line), capture_output=True, text=True, preexec_fn=lambda: resource.setrlimit(limit, (most, most))
    )


class Machine(ProgramTest):
    @unittest.skipIf("BACKTRACK_SANITIZED" in os.environ, "a sanitizer needs terabytes of address space")
    def test_with_room_for_few_threads_or_none(self) -> None:
        for mib in (24, 60, 100, 300):
            done = run_limited("queens 14 --count --threads 64", resource.RLIMIT_AS, mib << 20)
            self.assertEqual((done.returncode, done.stdout), (0, f"{QUEENS[14]}\n"), done.stderr)
            done = run_limited("queens 12 --threads 64", resource.RLIMIT_AS, mib << 20)
            self.assertEqual((done.returncode, done.stdout.count("\n")), (0, QUEENS[12]), done.stderr)
            done = run_limited("queens 24 --count --threads 64 --time-limit 0.05", resource.RLIMIT_AS, mib << 20)
            self.assertIn("cut short by the time limit", done.stderr)

    def test_a_limit_on_the_size_of_files_is_a_write_error(self) -> None:
        for flags in (f"--count --checkpoint {self.folder}/saved", f"--tree {self.folder}/tree.dot"):
            done = run_limited(f"queens 6 {flags}", resource.RLIMIT_FSIZE, 50)
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stderr, "can't (be written|write).*too large")

    def test_a_folder_that_is_read_only(self) -> None:
        program = shutil.copy(BIN / "queens", self.folder)
        finished, unfinished = (f"8 --count --checkpoint {self.folder}/{name}" for name in ("finished", "unfinished"))
        self.answer(f"queens {finished}")
        self.expect_failure(f"queens {unfinished} --node-limit 5", "", 3, "resume")
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        nobody = 65534 if os.geteuid() == 0 else None  # root may write anywhere
        read, refused = (
            subprocess.run([program, *line.split()], capture_output=True, text=True, user=nobody)
            for line in (finished, unfinished)
        )
        self.assertEqual(read.stdout, "92\n")
        self.assertRegex(refused.stderr, "can't be written: Permission denied")

    def test_a_signal_that_was_inherited_as_ignored_stays_so(self) -> None:
        saved = self.folder / "saved"
        line = command(f"queens 24 --count --checkpoint {saved} --checkpoint-every 0.1")
        with subprocess.Popen(["nohup", *line], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            nodes = wait_for_progress(saved, 0)
            process.send_signal(signal.SIGHUP)
            for _ in range(3):
                nodes = wait_for_progress(saved, nodes)
            process.terminate()
        self.assertEqual(process.returncode, 3)
