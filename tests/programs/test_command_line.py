"""The flags that all programs share."""

import os
import pty
import re
import subprocess

from support import ProgramTest, command, run


class CommandLine(ProgramTest):
    def test_bad_usage(self) -> None:
        for flags in (
            "33", "-1", "8 9", "8 --thr 2", "8 --threads -1", "8 --threads two", "8 --time-limit nan",
            "8 --time-limit -1", "8 --limit -1", "8 --limit", "8 --count --first", "8 --count --count",
            "8 --engine fast", "8 --engine simd", "8 --shard 2/2", "8 --shard 1", "8 --seed 1",
            "8 --checkpoint file", "8 --checkpoint-every 1", "8 --tree x.png", "8 --plain-tree", "8 --model symmetric",
            "8 --count --limit 3 --model symmetric", "8 --sample 1 --shard 0/2",
        ):  # fmt: skip
            self.expect_failure(f"queens {flags}", "", 2, "^queens: ")

    def test_help_and_version(self) -> None:
        for flag in ("--help", "-h"):
            self.assertRegex(self.answer(f"queens {flag}"), r"(?s)^Usage: queens \[N\].*--unique.*--checkpoint")
        self.assertRegex(self.answer("sudoku --version"), r"^sudoku \(Backtrack\) \d+\.\d+\.\d+\n$")

    def test_the_help_lists_no_flag_that_is_refused(self) -> None:
        listed = self.answer("colouring --help")
        self.assertRegex(listed, r"\n  --threads")
        for flag in ("--count", "--first", "--limit 1", "--sample 1"):
            self.assertNotRegex(listed, rf"{flag.split()[0]}\b")
            self.expect_failure(f"colouring {flag}", "p edge 1 0\n", 2, "takes no")

    def test_a_flag_of_the_program_wins_over_a_standard_one(self) -> None:
        self.assertEqual(self.answer("own_flags 0 --seed 5 --verify"), "seed 5, verify 1\n")
        self.assertEqual(self.answer("own_flags 0 --help").count("\n  --seed"), 1)

    def test_options_in_boosts_own_way_and_arguments_with_a_dash(self) -> None:
        self.assertEqual(self.answer("own_flags -2 --seed 5 -s 0.5"), "seed 0.5, verify 0\n")
        self.expect_failure("own_flags 0 --scale wide", "", 2, "--scale")
        (self.folder / "--count").write_text("1 1\n#\n")
        done = subprocess.run(command("chessboard -- --count"), cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.stdout, "1\n", done.stderr)

    def test_the_flags_follow_from_the_questions(self) -> None:
        some = {"count", "limit", "sample", "improvements", "checkpoint", "tree", "verify", "strategy"}
        for program, expected in {
            "sudoku": some - {"improvements", "strategy"},
            "colouring": {"improvements", "checkpoint", "tree", "verify"},
            "salesman": {"improvements", "checkpoint", "tree", "verify", "strategy"},
            "sliding": {"tree", "verify"},
        }.items():
            self.assertEqual(some & set(re.findall(r"\n  --(\w+)", self.answer(f"{program} --help"))), expected)

    def test_an_input_with_no_problem_says_so(self) -> None:
        for program, text in (("sudoku", "\n# nothing\n"), ("chessboard", ""), ("chessboard", "-1 -1\n")):
            self.expect_failure(program, text, 0, "no problem in the input")

    def test_limit_first_and_sample(self) -> None:
        every = self.answer("queens 8").splitlines()
        self.assertEqual(self.answer("queens 8 --limit 5 --threads 8").splitlines(), every[:5])
        self.assertEqual(self.answer("queens 8 --first").splitlines(), every[:1])
        drawn = self.answer("queens 8 --sample 2000 --seed 1")
        self.assertEqual(set(drawn.splitlines()), set(every))
        self.assertEqual(self.answer("queens 8 --sample 2000 --seed 1 --threads 1"), drawn)
        self.assertNotEqual(self.answer("queens 8 --sample 2000 --seed 2"), drawn)

    def test_a_partial_count_is_never_printed_as_an_answer(self) -> None:
        for limit, cause in (("--time-limit 0.05", "time"), ("--node-limit 9", "node"), ("--memory-limit 0", "memory")):
            self.expect_failure(f"queens 24 --count {limit}", "", 3, f"cut short by the {cause} limit")

    def test_statistics_go_to_standard_error(self) -> None:
        done = run("queens 8 --count --model masks --stats")
        self.assertEqual(done.stdout, "92\n")
        self.assertRegex(done.stderr, r"^nodes 2057, solutions 92, time .* s, engine scalar\n$")

    def test_statistics_name_the_optional_members(self) -> None:
        for line, text, members in (
            ("queens 6 --model textbook", "", "uses undo\n"),
            ("chessboard --engine simd", "1 1\n#\n", "ignores key; finds no undo\n"),
            ("colouring --shard 0/2", "p edge 1 0\n", "uses undo, lower_bound, lower_bound_from\n"),
        ):
            self.assertTrue(run(f"{line} --stats", text).stderr.endswith(f"\nthe search {members}"), line)
        self.assertRegex(run("cryptarithm TO+GO=OUT --stats").stderr, r"^nodes .* engine scalar\n$")

    def test_a_program_prints_tables_and_passes_an_aim(self) -> None:
        self.assertEqual(self.answer("own_flags 0 --ask depths"), "0 1\n1 4\n2 6\n3 4\n4 1\n")
        self.assertEqual(self.answer("own_flags 0 --ask groups"), "0 8\n1 8\n")
        self.expect_failure("own_flags 0 --ask groups --node-limit 3", "", 3, "table is not complete")
        self.expect_failure(
            "own_flags 0 --ask best --improvements --stats", "", 0, "(?s)s: best 15\n.*finds no .*upper_bound", "15\n"
        )

    def test_estimate(self) -> None:
        nodes, solutions, time = (row.split() for row in self.answer("queens 12 --count --estimate").splitlines())
        self.assertEqual([nodes[0], solutions[0], time[0]], ["nodes", "solutions", "time"])
        self.assertLess(abs(float(solutions[1]) - 14200), 5 * float(solutions[3]))

    def test_a_node_limit_does_not_spoil_the_estimate(self) -> None:
        done = run("queens 8 --count --model masks --estimate --node-limit 1 --stats")
        self.assertIn("nodes 2057,", done.stderr)  # the time is that of the whole search
        self.expect_failure("queens 8 --estimate --memory-limit 0", "", 3, "no estimate")

    def test_failed_reading_and_writing(self) -> None:
        self.expect_failure(f"sudoku {self.folder}/missing", "", 1, "can't read")
        self.expect_failure(f"sudoku {self.folder}", "", 1, "can't read")
        self.expect_failure("sudoku", "1\0", 1, "line 1: .*UTF-8")
        self.expect_failure("sudoku", "1" * (5 << 20), 1, "line 1: .*limit")
        self.expect_failure(f"queens 4 --tree {self.folder}/missing/tree.dot", "", 1, "can't write")
        for line in ("queens 8 --count", "queens 24"):
            with open("/dev/full", "w") as full:
                done = subprocess.run(command(line), stdout=full, stderr=subprocess.PIPE, text=True, timeout=300)
            self.assertEqual(done.returncode, 1)
            self.assertIn("can't write", done.stderr)

    def on_a_terminal(self, line: str) -> str:
        ours, theirs = pty.openpty()
        subprocess.run(command(line), stdout=subprocess.DEVNULL, stderr=theirs, timeout=300)
        os.write(theirs, b".")
        shown = os.read(ours, 1 << 16).decode()
        os.close(theirs)
        os.close(ours)
        return shown

    def test_progress_appears_by_itself_only_on_a_terminal(self) -> None:
        long_run = "queens 24 --count --threads 1 --time-limit 2"
        shown = self.on_a_terminal(long_run)
        self.assertIn(" nodes ", shown)
        self.assertNotIn("\x1b", shown)  # which a Windows console may not know
        self.assertEqual(self.on_a_terminal("queens 8 --count"), ".")
        self.assertNotIn(" nodes ", self.on_a_terminal(long_run + " --no-progress"))
        self.assertNotIn(" nodes ", run(long_run).stderr)
        self.assertIn(" nodes ", run(long_run + " --progress").stderr)
