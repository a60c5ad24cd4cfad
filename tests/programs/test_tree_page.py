"""The pictures of --tree, as Chromium and Graphviz show them."""

import html
import json
import os
import re
import subprocess
import xml.dom.minidom
from pathlib import Path

from support import ProgramTest

# Runs in the page after its own script. `note` records what a reader would see.
DRIVER = """<script>
const seen = [];
const text = (id) => document.getElementById(id).textContent;
const note = (...ids) => seen.push(ids.map(text).join("|"));
const click = (id) => document.getElementById(id).click();
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", {key}));
try { %s } catch (error) { seen.push(String(error)); }
document.body.replaceChildren(Object.assign(document.createElement("output"), {textContent: JSON.stringify(seen)}));
</script></body>"""

HOSTILE = '</script><img/src=x/onerror=document.title="run">&amp;\\N<!--'


class Pictures(ProgramTest):
    def draw(self, line: str, ending: str, text: str = "") -> Path:
        file = self.folder / f"tree.{ending}"
        self.assertEqual(self.answer(f"{line} --tree {file}", text), "")
        return file

    def drive(self, page: Path, steps: str) -> list[str]:
        page.write_text(page.read_text().replace("</body>", DRIVER % steps))
        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        flags += " --disable-component-update --disable-sync --window-size=1200,800 --dump-dom"
        flags += " --no-sandbox" if os.geteuid() == 0 else ""
        browser = [os.environ.get("CHROMIUM", "chromium"), *flags.split(), f"--user-data-dir={self.folder}/profile"]
        shown = subprocess.run([*browser, page.as_uri()], capture_output=True, text=True, timeout=120, check=True)
        return list(json.loads(html.unescape(re.findall("<output>(.*)</output>", shown.stdout)[0])))

    def test_stepping_and_folding(self) -> None:
        page = self.draw("queens 4 --model textbook", "html")
        self.assertNotRegex(page.read_text(), r"https?:|\bsrc=|\bhref=")
        seen = self.drive(
            page,
            """
            note("legend", "extent");
            click("forward"); note("step", "state");
            press("ArrowRight"); note("about");
            press("ArrowLeft"); press("f"); press("ArrowRight"); note("path");
            click("back"); note("fold");
            click("next-solution"); note("state", "path");
            press("End"); note("step");
            seen.push([...document.querySelectorAll("#depths .total")].map((e) => e.textContent).join());
            const [x, y] = drawing.place(tree.nodes[0]), box = canvas.getBoundingClientRect();
            canvas.dispatchEvent(new MouseEvent("click", {clientX: box.left + x, clientY: box.top + y}));
            note("path");""",
        )
        self.assertEqual(seen, [
            "branches: 11solutions: 2dead ends: 4rejected candidates: 44|The whole tree: 61 nodes.",
            "Step 2 of 61|Q...\n....\n....\n....",
            "Rejected candidate at depth 2, move 0. It was tried on:",
            "{1}",
            "Unfold",
            ".Q..\n...Q\nQ...\n..Q.|{1, 3, 0, 2}",
            "Step 61 of 61",
            "1,4,16,24,16",
            "{}",
        ])  # fmt: skip

    def test_a_large_tree_says_where_it_was_cut_off(self) -> None:
        seen = self.drive(self.draw("queens 12", "html"), 'press("End"); note("step", "extent");')
        self.assertRegex(seen[0], "^Step 20,000 of 20,000.Cut off at 20,000 nodes: whole down to depth 4")

    def test_labels_stay_text(self) -> None:
        problem = f"{HOSTILE}\n{HOSTILE}\n"
        steps = 'press("End"); note("state"); seen.push(document.title, `${document.images.length}`);'
        self.assertEqual(self.drive(self.draw("exact_cover", "html", problem), steps), [HOSTILE, "exact_cover", "0"])
        drawn = subprocess.check_output(["dot", "-Tsvg", self.draw("exact_cover", "dot", problem)])
        labels = xml.dom.minidom.parseString(drawn).getElementsByTagName("text")
        self.assertIn(HOSTILE, [label.firstChild.nodeValue for label in labels if label.firstChild])
