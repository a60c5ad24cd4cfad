"""The questions on 1, 2 and 4 ranks of this machine, and a job that is killed."""

import contextlib
import os
import signal
import subprocess
from pathlib import Path

from support import BIN, QUEENS, ProgramTest, command, wait_for_progress


def on_ranks(ranks: int, line: str) -> list[str]:
    local_only = ["--host", f"localhost:{ranks}", "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"]
    as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    return ["mpirun", *as_root, *local_only, "--oversubscribe", "--bind-to", "none", "-n", str(ranks), *command(line)]


class Cluster(ProgramTest):
    def launch(self, ranks: int, line: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            on_ranks(ranks, line), stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120
        )

    def test_the_library(self) -> None:
        for ranks in (1, 2, 4):
            done = self.launch(ranks, "mpi_tests")
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
            self.assertEqual(done.stderr.count("No errors detected"), ranks)

    def test_the_count_is_printed_once(self) -> None:
        for ranks in (1, 2, 4):
            done = self.launch(ranks, "queens_mpi 14")
            self.assertEqual((done.returncode, done.stdout), (0, f"{QUEENS[14]}\n"))
        self.assertEqual(self.launch(2, "queens_mpi").returncode, 2)

    def test_ranks_with_different_command_lines_are_refused(self) -> None:
        for other, message in (("11", "another problem"), ("99", "wrong command line")):
            done = self.launch(1, f"queens_mpi 10 : -n 1 {BIN}/queens_mpi {other}")
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(message, done.stderr)

    def test_over_tcp_between_two_network_namespaces(self) -> None:
        if (
            subprocess.run(
                ["unshare", "-rnu", *"ip link add near type veth peer name far".split()], capture_output=True
            ).returncode
            != 0
        ):
            self.skipTest("this system makes no network namespaces")
        saved = self.folder / "saved"

        def launch(flags: str) -> subprocess.CompletedProcess[str]:
            line = command(f"queens_mpi 15 --threads 1 --checkpoint {saved} {flags}")
            script = Path(__file__).parent / "on_two_hosts.sh"
            return subprocess.run(
                ["unshare", "-rnu", script, *line],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=120,
            )

        stopped = launch("--node-limit 10000000")
        self.assertEqual(stopped.returncode, 3, stopped.stderr)
        self.assertIn("piece", saved.read_text())
        self.assertEqual(launch("").stdout, f"{QUEENS[15]}\n")

    def test_killed_on_three_ranks_it_resumes_on_two_or_none(self) -> None:
        saved, copy = self.folder / "saved", self.folder / "copy"
        line = f"queens_mpi 16 --threads 1 --engine scalar --checkpoint {saved} --checkpoint-every 0.01"
        quiet = subprocess.DEVNULL
        with subprocess.Popen(on_ranks(3, line), stdin=quiet, stdout=quiet, stderr=quiet) as job:
            wait_for_progress(saved, 20_000_000)
            for rank in Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split():
                with contextlib.suppress(ProcessLookupError):
                    os.kill(int(rank), signal.SIGKILL)
        self.assertIn("piece", saved.read_text())
        copy.write_text(saved.read_text())
        self.assertEqual(self.launch(2, f"queens_mpi 16 --checkpoint {saved}").stdout, f"{QUEENS[16]}\n")
        self.assertEqual(self.answer(f"queens 16 --count --checkpoint {copy}"), f"{QUEENS[16]}\n")
