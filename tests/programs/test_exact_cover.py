"""exact_cover: its answers and its reader."""

import itertools
import os
import random
import re

from support import DATA, ProgramTest, needs_data, run

SMALL = "| a comment\np q r | x y\np q x y:A\np r x:A y\np x:B\nq x:A\nr y:B\n"


def is_cover(options: tuple[str, ...]) -> bool:
    words = " ".join(options).split()
    for item in "xy":
        uses = [word for word in words if word[0] == item]
        if len(uses) > 1 and (len(set(uses)) > 1 or item in uses):
            return False
    return all(words.count(item) == 1 for item in "abcd")


def random_option(dice: random.Random) -> str:
    words = dice.sample("abcd", dice.randint(1, 2))
    words += [item + dice.choice(["", ":1", ":1", ":2"]) for item in "xy" if dice.random() < 0.5]
    return " ".join(dice.sample(words, len(words)))


class ExactCover(ProgramTest):
    def test_random_problems(self) -> None:
        dice = random.Random(3)
        for _ in range(40):
            options = [random_option(dice) for _ in range(14)]
            covers = [c for size in range(1, 5) for c in itertools.combinations(options, size) if is_cover(c)]
            text = "\n".join(["a b c d | x y", *options])
            listed = self.answer("exact_cover", text)
            self.assertEqual(self.answer("exact_cover --model links", text), listed)
            self.assertCountEqual(listed.split("\n\n")[:-1], ["\n".join(cover) for cover in covers])

    def test_both_models_have_one_tree(self) -> None:
        """With forced items added, a problem is too large for masks, or for a scan of its items."""
        dice = random.Random(5)
        items = [f"i{i}" for i in range(24)]
        for _ in range(10):
            options = [
                " ".join([*dice.sample(items, dice.randint(1, 4)), f"x{dice.randrange(40)}:{dice.randrange(2)}"])
                for _ in range(75)
            ]
            secondary = [f"x{i}" for i in range(40)]

            def search(flags: str, forced: int) -> tuple[str, int]:
                more = [f"f{i}" for i in range(forced)]
                done = run(
                    f"exact_cover --stats --threads 1 --limit 300 {flags}",
                    "\n".join([" ".join([*more, *items, "|", *secondary]), *options, *more]),
                )
                return (re.sub(r"(?m)^f\d+\n", "", done.stdout), int(done.stderr.split()[1][:-1]) - forced)

            expected = search("--model links", 0)
            self.assertEqual(search("", 0), expected)
            if expected[0]:
                self.assertEqual(search("", 100), expected)
                self.assertEqual(search("", 600), expected)

    def test_many_forced_items(self) -> None:
        items = [f"i{i}" for i in range(100_000)]
        self.assertEqual(self.answer("exact_cover --count --threads 1", "\n".join([" ".join(items), *items])), "1\n")

    def test_however_it_is_saved(self) -> None:
        self.expect_same_however_saved("exact_cover", SMALL, "p r x:A y\nq x:A\n\n")

    def test_an_option_with_no_primary_item_is_dropped(self) -> None:
        done = run("exact_cover --count", SMALL + "x y\n")
        self.assertEqual((done.returncode, done.stdout), (0, "1\n"))
        self.assertRegex(done.stderr, "warning: line 8")

    def test_faults(self) -> None:
        for text, message in {
            "| nothing\n": "missing",
            "a b a\n": "line 1: .*repeated",
            "3|a b\na b\n": "line 1: .*multiplicities",
            "a 1:2|b | c\n": "line 1: .*multiplicities",
            "a | b | c\n": "line 1",
            "a b\na c\n": "line 2: .*'c' is unknown",
            "a b\n\na b a\n": "line 3: .*repeated",
            "a | x\na:1\n": "line 2: .*primary",
            "a | x\na x:\n": "line 2: .*no colour",
            " ".join(map(str, range(100_001))): "limit",
        }.items():
            self.expect_failure("exact_cover", text, 1, message)

    def test_the_model_keeps_its_promises(self) -> None:
        dice = random.Random(4)
        text = "\n".join(["a b c d | x y", *(random_option(dice) for _ in range(25))])
        self.expect_sound("exact_cover", text)
        self.expect_sound("exact_cover --model links", text)

    @needs_data
    def test_published_problems(self) -> None:
        for row in (DATA / "exact_cover/answers.tsv").read_text().splitlines()[1:]:
            name, solutions = row.split()
            if "6x10" not in name or "BACKTRACK_SANITIZED" not in os.environ:
                self.assertEqual(self.answer(f"exact_cover --count {DATA}/exact_cover/{name}"), solutions + "\n")
