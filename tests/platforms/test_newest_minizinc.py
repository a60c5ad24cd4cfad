"""The models of the MiniZinc tests, compiled by the newest MiniZinc. tools/platforms says where that is."""

import json
import os
import re
import subprocess
from pathlib import Path

from support import BIN, ROOT, ProgramTest
from test_minizinc import COUNTED, GLOBALS, NESTED, model_with


class NewestMiniZinc(ProgramTest):
    def count_with_debians(self, model: str) -> int:
        (self.folder / "model.mzn").write_text(model)
        solver = BIN.parent / "share/minizinc/solvers/backtrack.msc"
        printed = subprocess.check_output(["minizinc", "--solver", solver, "--count", self.folder / "model.mzn"])
        return int(re.findall(rb"count=(\d+)", printed)[0])

    def test_the_counts_are_the_same(self) -> None:
        models = [model_with(said, shown) for _, said, shown in GLOBALS]
        models += [model_with(f"not {said}", shown) for ours, said, shown in GLOBALS if ours in NESTED]
        cases = [(model, self.count_with_debians(model)) for model in models] + COUNTED
        script = Path(__file__).parent / "compile_minizinc.cjs"
        printed = subprocess.check_output(
            ["node", script, os.environ["MINIZINC_PACKAGE"], ROOT / "minizinc/library"],
            input=json.dumps([model for model, _ in cases]).encode(),
        )
        compiled = json.loads(printed)
        for (ours, _, _), text in zip(GLOBALS, compiled):
            self.assertIn(f"constraint backtrack_{ours}(", text)
        for (model, expected), text in zip(cases, compiled, strict=True):
            (self.folder / "model.fzn").write_text(text)
            with self.subTest(model=model):
                self.assertIn(f"count={expected}\n", self.answer(f"fzn-backtrack --count {self.folder}/model.fzn"))
