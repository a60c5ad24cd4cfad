"""What the tests of the programs share."""

import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("BACKTRACK_BIN", ROOT / "build/release/bin"))
DATA = Path(os.environ.get("BACKTRACK_DATA", ROOT.parent / "shared/data"))
EMULATOR = os.environ.get("BACKTRACK_EMULATOR", "").split()

# OEIS A000170 and A002562, from N = 0.
QUEENS = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512]
UNIQUE_QUEENS = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787]

needs_data = unittest.skipUnless(DATA.is_dir(), "the public inputs are not here")


def command(line: str) -> list[str]:
    program, *arguments = line.split()
    return [*EMULATOR, str(BIN / program) + (".exe" if EMULATOR == ["wine"] else ""), *arguments]


def run(line: str, text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command(line), input=text, capture_output=True, encoding="utf-8", timeout=300)


def start(line: str) -> subprocess.Popen[str]:
    pipe = subprocess.PIPE

    def heed_hangups() -> None:  # the tests themselves may run under nohup
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    return subprocess.Popen(command(line), stdin=pipe, stdout=pipe, stderr=pipe, text=True, preexec_fn=heed_hangups)


def as_people_save(text: str) -> list[str]:
    """The same file from other editors and hands."""
    return [
        text.replace("\n", "\r\n"),
        text.replace("\n", "\r"),
        "\ufeff" + text,
        "\n" + text.replace("\n", "\n\n"),
        "  " + text.replace("\n", " \t\n  "),
        text.replace(" ", "\t"),
        text.replace(" ", "\u00a0"),
        text.rstrip("\n"),
    ]


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def answer(self, line: str, text: str = "") -> str:
        done = run(line, text)
        self.assertEqual(done.returncode, 0, f"{line}: {done.stderr}")
        return done.stdout

    def expect_failure(self, line: str, text: str, status: int, message: str, out: str = "") -> None:
        done = run(line, text)
        self.assertEqual((done.returncode, done.stdout), (status, out), f"{line} {text!r}: {done.stderr}")
        self.assertRegex(done.stderr, message)

    def expect_same_however_saved(self, line: str, text: str, expected: str) -> None:
        for variant in [text, *as_people_save(text)]:
            self.assertEqual(self.answer(line, variant), expected, repr(variant))

    def expect_sound(self, line: str, text: str = "") -> None:
        self.assertEqual(self.answer(f"{line} --verify", text), "no broken promise found\n")


def wait_for_progress(checkpoint: Path, nodes: int) -> int:
    """Waits until the checkpoint holds more than `nodes`, and returns how many."""
    for _ in range(6000):
        if checkpoint.exists() and (saved := int(checkpoint.read_text().split("nodes ")[1].split()[0])) > nodes:
            return saved
        time.sleep(0.01)
    raise TimeoutError(f"{checkpoint} makes no progress")
