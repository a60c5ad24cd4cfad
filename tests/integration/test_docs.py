"""The manual can't go stale: its programs are run, its excerpts compared, and its links followed."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from toolchain import FLAGS, ROOT, call, on_all_cores, precompile

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/README.md")]
BIN = os.environ.get("BACKTRACK_BIN", ROOT / "build/release/bin")

LIBRARIES = [Path(BIN).parent / f"libbacktrack_{part}.a" for part in ("constraints", "searches")]


def find(pattern: str) -> list[tuple[str, str]]:
    return [found for page in PAGES for found in re.findall(pattern, page.read_text(), re.S)]


def output_of(source: str, library: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "puzzle"
        call(
            "g++",
            *FLAGS,
            *library,
            "-xc++",
            "-",
            "-xnone",
            *LIBRARIES,
            "-lboost_program_options",
            "-o",
            program,
            text=source,
        )
        return call(program)


def without_times(text: str) -> str:
    return re.sub(r", time .*", "", text).strip()


class Manual(unittest.TestCase):
    library: list[str]

    @classmethod
    def setUpClass(cls) -> None:
        cls.library = precompile("#include <backtrack/constraints.hpp>\n#include <iostream>", ["g++"])["g++"]

    def test_programs_print_what_follows_them(self) -> None:
        programs = find(r"```cpp\n(#include[^`]*int main[^`]*)```.*?```text\n(.*?)```")
        self.assertGreater(len(programs), 2)
        printed = on_all_cores(lambda program: output_of(program[0], self.library), programs)
        self.assertEqual(printed, [shown for _, shown in programs])

    def test_the_first_program_compiles_after_using_namespace_std(self) -> None:
        program, shown = re.findall(
            r"```cpp\n(.*?)```.*?```text\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S
        )[1]
        self.assertEqual(output_of(program.replace("struct ", "using namespace std;\nstruct ", 1), self.library), shown)

    def test_examples_print_what_their_comments_say(self) -> None:
        [(problem, _)] = find(r"<!-- problem of the examples -->\n```cpp\n(.*?)(```)")
        examples = find(r"<!-- example -->\n```cpp\n(struct .*?\n};\n)?(.*?)```")
        source = "".join(f"#include <{name}>\n" for name in ("backtrack/constraints.hpp", "backtrack/trace.hpp", "set"))
        source += problem + "".join(struct for struct, _ in examples)
        source += "int main() {" + "".join(f"{{\n{code}}}" for _, code in examples) + "}"
        shown = re.findall("// prints (.*)", source)
        self.assertGreater(len(shown), 10)
        printed = output_of(re.sub("// prints .*", "\nstd::cout << std::endl;", source), self.library)
        self.assertEqual(printed.splitlines(), shown)

    def test_excerpts_are_in_their_files(self) -> None:
        excerpts = find(r"<!-- from (\S+) -->\n```cpp\n(.*?)```")
        self.assertTrue(excerpts)
        for name, excerpt in excerpts:
            self.assertIn("".join(excerpt.split()), "".join((ROOT / name).read_text().split()), name)

    def test_commands_print_what_is_shown(self) -> None:
        environment = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}"}
        steps = [step for block, _ in find(r"```console\n(.*?)(```)") for step in re.split(r"(?m)^\$ ", block)[1:]]
        self.assertGreater(len(steps), 10)
        for step in steps:
            line, _, shown = step.partition("\n")
            script = f"set -o pipefail; {{ {line}; }} 2>&1"
            done = subprocess.run(["bash", "-c", script], cwd=ROOT, env=environment, capture_output=True, text=True)
            self.assertEqual((done.returncode, without_times(done.stdout)), (0, without_times(shown)), line)

    def test_links_lead_to_files_and_titles(self) -> None:
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
            for target in re.findall(r"\]\(([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page}: {target}")
            for target, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)", prose):
                titles = re.findall(r"(?m)^#+ (.*)", (page.parent / (target or page.name)).read_text())
                anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
                self.assertIn(anchor, anchors, f"{page}: {target}")
