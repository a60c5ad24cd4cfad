"""cryptarithm: its answers, against trying every assignment, and its reader."""

import itertools
import re

from support import ProgramTest


def solutions(equation: str) -> set[str]:
    letters = sorted(set(filter(str.isalpha, equation)))
    found = set()
    for digits in itertools.permutations("0123456789", len(letters)):
        written = equation.translate(dict(zip(map(ord, letters), digits)))
        if not re.search(r"\b0\d", written) and eval(written.replace("=", "==")):
            found.add(written)
    return found


class Cryptarithm(ProgramTest):
    def test_all_solutions(self) -> None:
        for equation in (
            "TO+GO=OUT",
            "A+B=C",
            "AB+BA=CDC",
            "A+A+A=BA",
            "AB+1=C+CA",
            "A=A",
            "AB-C-C=DA",
            "A-B*C=D",
            "AB*A*2=CC-D",
        ):
            self.assertEqual(sorted(self.answer(f"cryptarithm {equation}").split()), sorted(solutions(equation)))

    def test_no_solution(self) -> None:
        for equation in ("A=B", "ABCDEF+GHIJK=ABCDEF", "1+1=3"):
            self.assertEqual(self.answer(f"cryptarithm {equation}"), "no solution\n")
            self.assertEqual(self.answer(f"cryptarithm {equation} --count"), "0\n")

    def test_however_it_is_typed(self) -> None:
        for equation in ("SEND+MORE=MONEY", "send + More == money"):
            self.assertEqual(self.answer(f"cryptarithm {equation}"), "9567+1085=10652\n")
        for equation in ("ДА+ДА=НЕТ", "Да + дА = нет", "ÖÅ+öå=ÑΣT", "O\u0308O+o\u0308o=NET"):
            self.assertEqual(sorted(self.answer(f"cryptarithm {equation}").split()), sorted(solutions("DA+DA=NET")))
        self.expect_sound("cryptarithm SEND+MORE=MONEY")

    def test_faults(self) -> None:
        for equation, message in {
            "A+B": "needs one =",
            "A=B=C": "needs one =",
            "A++B=C": "a word is missing",
            "=C": "a word is missing",
            "A/B=C": "no letter",
            "A B=C": "sign is missing",
            "A-=C": "a word is missing",
            f"{'A' * 18}*{'B' * 18}=C": "64 bits|2\\^63",
            "A" * 19 + "=B": "limit of 18",
        }.items():
            self.expect_failure(f"cryptarithm {equation}", "", 2, message)
