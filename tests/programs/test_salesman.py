"""salesman: its answers, its flags and its reader."""

import itertools
import random
from collections.abc import Sequence
from decimal import Decimal

from support import DATA, ProgramTest, needs_data, run

SMALL = "3\n0 1.1 5\n5 0 2.2\n0.3 5 0\n0 100\n0 10\n6 7\n"


def travel_time(text: str, tour: Sequence[int]) -> Decimal | None:
    """Of a tour from the depot and back, or None if it misses a window."""
    first, *rows = (
        [Decimal(word) for word in line.split()] for line in text.splitlines() if line.strip() and "#" not in line
    )
    n = int(first[0])
    assert tour[0] == tour[-1] == 0 and sorted(tour[1:]) == list(range(n))
    clock, total = rows[n][0], Decimal(0)
    for here, there in itertools.pairwise(tour):
        road = rows[here][there] if here != there else Decimal(0)
        clock, total = max(clock + road, rows[n + there][0]), total + road
        if clock > rows[n + there][1]:
            return None
    return total


def random_problem(dice: random.Random, n: int, width: int) -> str:
    """Its times keep to no triangle inequality."""
    roads = [" ".join(str(dice.randint(0, 2000) / 100) for _ in range(n)) for _ in range(n)]
    opens = [dice.randint(0, 8 * n) for _ in range(n - 1)]
    windows = [f"{dice.randint(0, 3)} {dice.randint(9, 14) * n}", *(f"{t} {t + dice.randint(0, width)}" for t in opens)]
    return "\n".join([str(n), *roads, *windows, ""])


class Salesman(ProgramTest):
    def checked_time(self, text: str, output: str) -> Decimal | None:
        if output == "no tour\n":
            return None
        time, tour = output.splitlines()
        self.assertEqual(travel_time(text, [int(city) for city in tour.split()]), Decimal(time))
        return Decimal(time)

    def test_random_problems(self) -> None:
        dice = random.Random(11)
        outcomes = set()
        for _ in range(60):
            n = dice.randint(1, 7)
            text = random_problem(dice, n, dice.choice([30, 100]))
            times = [travel_time(text, [0, *order, 0]) for order in itertools.permutations(range(1, n))]
            best = min((time for time in times if time is not None), default=None)
            outcomes.add(best is None)
            for strategy in ("beam", "best-first", "depth-first"):
                self.assertEqual(
                    self.checked_time(text, self.answer(f"salesman --strategy {strategy}", text)), best, text
                )
        self.assertEqual(outcomes, {False, True})

    def test_the_largest_size(self) -> None:
        roads = [" ".join(str(abs(a - b)) for b in range(256)) for a in range(256)]
        text = "\n".join(["256", *roads, "0 9999", *(f"{c} {c + 3}" for c in range(1, 256))])
        self.assertEqual(self.checked_time(text, self.answer("salesman", text)), 510)

    def test_a_gap_a_limit_and_improvements(self) -> None:
        dice = random.Random(1)
        places = [complex(dice.randint(0, 99), dice.randint(0, 99)) for _ in range(40)]
        text = "\n".join(["40", *(" ".join(f"{abs(a - b):.2f}" for b in places) for a in places), *["0 9999"] * 40])
        close = run("salesman --gap 0.5 --improvements", text)
        best = self.checked_time(text, close.stdout)
        self.assertEqual(close.returncode, 0)
        self.assertRegex(close.stderr, rf"s: best {best}\n.*within the gap: best {best}, bound [\d.]+, gap [\d.]+%\n$")
        for limit in ("--node-limit 5000", "--memory-limit 1", "--time-limit 0.5 --progress"):
            cut = run(f"salesman {limit}", text)
            self.assertEqual(cut.returncode, 3)
            self.assertRegex(
                cut.stderr, f"not proved optimal: best {self.checked_time(text, cut.stdout)}, bound .*, gap"
            )
        self.assertRegex(cut.stderr, r"nodes .* best .*, bound .*, gap")
        for flags in ("--gap -1", "--gap 0.1 --strategy depth-first", "--strategy wide", "--shard 0/2", "--count"):
            self.expect_failure(f"salesman {flags}", SMALL, 2, "^salesman: ")

    def test_depth_first_takes_a_checkpoint(self) -> None:
        line = f"salesman --strategy depth-first --checkpoint {self.folder}/saved"
        self.expect_failure(f"{line} --node-limit 2", SMALL, 3, "resume")
        self.assertEqual(self.answer(line, SMALL), "3.6\n0 1 2 0\n")

    def test_however_it_is_saved(self) -> None:
        self.expect_same_however_saved("salesman", SMALL, "3.6\n0 1 2 0\n")
        for text in (f"Tour 1\n{SMALL}# the end\n", SMALL.replace(" ", ";"), SMALL.replace("0.3", ".30000000")):
            self.assertEqual(self.answer("salesman", text), "3.6\n0 1 2 0\n")

    def test_any_spelling_of_a_time(self) -> None:
        for spelling in ("+2.2", "22e-1", "0.22E+01", "2.2000004999", "2.19999951"):
            self.assertEqual(self.answer("salesman", SMALL.replace("2.2", spelling)), "3.6\n0 1 2 0\n")
        for diagonal in ("-", "-1", "inf", "1e30"):
            self.assertEqual(self.answer("salesman", SMALL.replace("5 0", f"5 {diagonal}")), "3.6\n0 1 2 0\n")

    def test_faults(self) -> None:
        for text, message in {
            "": "ends before the number of cities",
            "257\n": "line 1: .*256",
            SMALL.replace("1.1", "1,1"): "line 2: .*has 4",
            SMALL.replace("2.2", "-2"): "line 3: a time",
            SMALL.replace("2.2", ".+5"): "line 3: a time",
            SMALL.replace("2.2", "nan"): "line 3: a time",
            "NAME: three\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n3 0 2\n": "line 3: .*coordinates",
            "5\n0 0 0 9\n": "line 2: .*coordinates",
            SMALL.replace("100", "1" * 30): "line 5: a time",
            SMALL.replace("6 7", "7 6"): "line 7: .*closes before",
            SMALL[:-4]: "ends before the window of city 2",
            SMALL + "1 2\n": "line 8: there is more",
        }.items():
            self.expect_failure("salesman", text, 1, message)

    def test_the_model_keeps_its_promises(self) -> None:
        self.expect_sound("salesman", random_problem(random.Random(2), 8, 100))

    @needs_data
    def test_published_problems(self) -> None:
        answers = dict(row.split("\t")[:2] for row in (DATA / "time_windows/answers.tsv").read_text().splitlines())
        for name in ("n20w200.001.txt", "n40w120.001.txt", "n80w80.001.txt", "rc_202.1.txt", "rbg086a.tw"):
            text = (DATA / "time_windows" / name).read_text()
            self.assertEqual(
                round(self.checked_time(text, self.answer("salesman", text)) or 0, 2), Decimal(answers[name])
            )
