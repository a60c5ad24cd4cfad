"""The pictures of --tree, as Chromium, Firefox and Graphviz show them."""

import re
import subprocess
import xml.dom.minidom
from pathlib import Path

from browsers import Browser
from support import ProgramTest, run

# Runs in the page after its own script. `note` records what a reader would see.
DRIVER = """<script>
const seen = [];
const text = (id) => document.getElementById(id).textContent;
const note = (...ids) => seen.push(ids.map(text).join("|"));
const click = (id) => document.getElementById(id).click();
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", {key}));
const stepTo = (words) => { for (let i = 0; i < 500 && !text("about").includes(words); ++i) press("ArrowRight"); };
const point = (type, [x, y], pointerId = 1, pointerType = "mouse") => {
  const box = canvas.getBoundingClientRect();
  canvas.dispatchEvent(new PointerEvent(type, {clientX: box.left + x, clientY: box.top + y, pointerId, pointerType}));
};
const drag = (from, to) => { point("pointerdown", from); point("pointermove", to); point("pointerup", to); };
const inView = (node) => view.place(node).every((at, i) => at >= 0 && at <= [view.width, view.height][i]);
const check = (name, holds) => { if (!holds) seen.push(name); };
const resize = (width) => { frameElement.style.width = `${width}px`; frameElement.offsetWidth; dispatchEvent(new Event("resize")); };
addEventListener("load", () => {
  dispatchEvent(new Event("resize"));
  try { %s } catch (error) { seen.push(String(error)); }
  parent.report(seen);
});
</script></body>"""

WHEEL = "p edge 6 10\n" + "".join(f"e {v} {v % 5 + 1}\ne {v} 6\n" for v in range(1, 6))

HOSTILE = '</script><img/src=x/onerror=document.title="run">&amp;\\N<!--'


class Pictures(ProgramTest):
    browsers: list[Browser]

    @classmethod
    def setUpClass(cls) -> None:
        cls.browsers = []
        for name in ("chromium", "firefox"):
            cls.browsers.append(Browser(name))
            cls.addClassCleanup(cls.browsers[-1].close)

    def draw(self, line: str, ending: str, text: str = "") -> Path:
        file = self.folder / f"tree.{ending}"
        self.assertEqual(self.answer(f"{line} --tree {file}", text), "")
        return file

    def drive(self, page: Path, steps: str, size: tuple[int, int] = (1200, 800)) -> list[str]:
        driven = page.read_text().replace("</body>", DRIVER % steps)
        in_chromium, in_firefox = (each.show(driven, size) for each in self.browsers)
        self.assertEqual(in_chromium, in_firefox)
        return in_chromium

    def test_stepping_and_folding(self) -> None:
        page = self.draw("queens 4 --model textbook", "html")
        self.assertNotRegex(page.read_text(), r"https?:|\bsrc=|\bhref=")
        seen = self.drive(
            page,
            """
            note("legend", "extent");
            click("forward"); note("step", "about", "state");
            press("ArrowRight"); note("about");
            stepTo("Dead end"); note("about", "moves");
            press("Home"); press("ArrowRight"); press("f"); press("ArrowRight"); note("path");
            click("back"); note("fold");
            click("next-solution"); note("state", "path");
            press("s"); note("message"); press("s"); note("message");
            press("End"); note("step", "message");
            seen.push([...document.querySelectorAll("#depths .total")].map((e) => e.textContent).join());
            point("click", view.place(tree.nodes[0])); note("path");""",
        )
        self.assertEqual(seen, [
            "solutions: 2dead ends: 4branches: 11rejected candidates: 44"
            "|The search goes through the whole tree. It visits 17 nodes, in 61 steps.",
            "Step 2 of 61|Branch at depth 1: column 1. The search found no solution below it.|Q...\n....\n....\n....",
            "Rejected candidate at depth 2: column 1. A queen is in this column.",
            "Dead end at depth 2: column 3. The search rejected all 4 candidates.|column 1 → column 3",
            "{1}",
            "Unfold",
            ".Q..\n...Q\nQ...\n..Q.|{1, 3, 0, 2}",
            "",
            "There is no later solution.",
            "Step 61 of 61|",
            "1,4,16,24,16",
            "{}",
        ])  # fmt: skip

    def test_bounds_and_improvements(self) -> None:
        file = self.folder / "wheel.col"
        file.write_text(WHEEL)
        steps = 'seen.push(document.title); note("extent"); press("s"); note("about"); stepTo("Cut by"); note("about");'
        title, extent, improvement, cut = self.drive(self.draw(f"colouring {file}", "html"), steps)
        nodes = run(f"colouring {file} --stats --threads 1 --checkpoint {self.folder}/saved").stderr.split()[1][:-1]
        self.assertEqual(title, "colouring wheel.col")
        self.assertRegex(extent, f"branch and bound. It visits {nodes} nodes")
        self.assertRegex(improvement, r"^Improvement at depth 3: colour \d for vertex \d. It costs 4, and is the best")
        self.assertRegex(cut, r"bound .* is 4, which doesn't beat the best cost, 4\.$")

        graph = self.draw(f"colouring {file}", "dot")
        self.assertEqual(graph.read_text().count('"improvement"'), 1)
        self.assertRegex(subprocess.check_output(["dot", "-Tsvg", graph], text=True), "(?s)pruned.*best cost")
        plain = self.draw(f"colouring {file} --plain-tree", "dot").read_text()
        self.assertNotRegex(plain, "improvement|pruned")
        self.assertGreater(plain.count('"solution"'), 1)

    def test_a_key_saves_work(self) -> None:
        page = self.draw("chessboard", "html", "3 3\n###\n###\n###\n")
        self.assertEqual(self.drive(page, 'stepTo("skip"); note("about"); stepTo("Known by"); note("about");'), [
            "Rejected candidate at depth 3: skip row 3. Too few rows would be left for the pieces in hand.",
            "Known by its key at depth 2: row 2, column 1. It has the key of step 3, and so 1 solution below.",
        ])  # fmt: skip
        page = self.draw("chessboard", "html", "8 8\n" + "########\n" * 8)
        self.assertRegex(self.drive(page, 'note("legend");')[0], r"^solutions: 40,320 \(8 drawn\)")

    def test_a_model_explains_itself(self) -> None:
        steps = 'note("state"); press("ArrowRight"); note("about"); stepTo("Failed"); note("about");'
        root, move, failure = self.drive(self.draw("cryptarithm DONALD+GERALD=ROBERT", "html"), steps)
        self.assertRegex(root, r"(?is)^donald.*\n\nValues left:\nd: 1\.\.8\n")
        self.assertRegex(move, r"It removes \d.* from \w")
        self.assertRegex(failure, 'there is no way to meet the requirement "(the sum is right|all letters differ)"')

    def test_a_click_takes_the_mark_on_top(self) -> None:
        steps = """
            const tap = ([x, y], kind) => { for (const type of ["pointerdown", "pointerup", "click"]) point(type, [x, y], 1, kind); };
            const solutions = drawing.drawn.filter(isSolution);
            check("most solutions are drawn", solutions.length > 60);
            for (const node of solutions) {
              const [x, y] = view.place(node);
              tap([x, y], "mouse"); check(`a click on step ${node.id}`, chosen === node);
              tap([x + 7, y - 6], "touch"); check(`a finger near step ${node.id}`, isSolution(chosen));
            }
            for (let i = 0; i < 12; ++i) press("+");
            for (const node of drawing.drawn.filter(inView)) {
              const [x, y] = view.place(node), left = view.left;
              tap([x + 7, y - 6], "touch"); check(`step ${node.id}, zoomed in`, chosen === node);
              view.left = left; drawing.draw(chosen);
            }"""
        self.assertEqual(self.drive(self.draw("queens 8 --model textbook", "html"), steps), [])

    def test_a_tap_on_the_centre_of_a_mark_wins(self) -> None:
        steps = """
            check("there are many", drawing.drawn.length > 50);
            for (const node of drawing.drawn) {
              const at = view.place(node);
              for (const type of ["pointerdown", "pointerup", "click"]) point(type, at, 1, "touch");
              check(`step ${node.id}`, Math.hypot(...view.place(chosen).map((each, i) => each - at[i])) < 2);
            }"""
        self.assertEqual(self.drive(self.draw("cryptarithm DONALD+GERALD=ROBERT", "html"), steps, (390, 720)), [])

    def test_a_root_without_children_says_why(self) -> None:
        easy = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
        for line, text, words in (
            ("cryptarithm CAT+DOG=HORSE", "", 'Before any guess, there is no way to meet the requirement "'),
            ("latin_square", "1 1\n. .\n", "Before any guess, there is no way to meet the requirement"),
            ("latin_square", "1 .\n. .\n", "Propagation alone solves it"),
            ("sudoku", easy, r"(?s)Deduction alone.*The clues:\n5 3 \. .*After deduction:\n5 3 4"),
            ("sudoku", "55" + easy[2:], r"(?s)clash: row 1, column 1 and row 1, column 2 are both 5.*5 5 \. . \. 7"),
        ):
            [shown] = self.drive(self.draw(line, "html", text), 'note("about", "state");')
            self.assertRegex(shown, words)
            self.assertNotIn("no candidates", shown)

    def test_a_move_names_all_that_it_removes(self) -> None:
        steps = """
            const sizes = (node) => new Map(node.valuesLeft.split("\\n").slice(1).map((line) => line.split(": "))
                .map(([name, values]) => [name, count(values)]));
            const count = (values) => values.split(", ").map((run) => run.split(".."))
                .reduce((all, run) => all + Number(run.at(-1)) - Number(run[0]) + 1, 0);
            for (const node of tree.nodes.filter((each) => each.valuesLeft && each.move.includes("!="))) {
              const [name] = node.move.split(" "), lost = sizes(node.parent).get(name) - sizes(node).get(name);
              if (lost > 1) seen.push(`${node.note.includes(` from ${name}`)}`);
            }"""
        self.assertEqual(set(self.drive(self.draw("cryptarithm DONALD+GERALD=ROBERT", "html"), steps)), {"true"})

    def test_a_limit_ends_the_search(self) -> None:
        for flags in ("", "--count"):
            [shown] = self.drive(self.draw(f"queens 8 --limit 3 {flags}", "html"), 'note("legend", "extent");')
            self.assertRegex(shown, "^solutions: 3.*ends after 3 solutions")

    def test_wide_symbols_line_up_and_scroll(self) -> None:
        steps = """
            note("state");
            const key = new KeyboardEvent("keydown", {key: "ArrowUp", bubbles: true, cancelable: true});
            check("the up arrow is left to the state", element("state").dispatchEvent(key));"""
        for line, text, side in (
            ("latin_square --tree-nodes 3", "10" + " ." * 9 + "\n" + (". " * 10 + "\n") * 9, 10),
            ("sliding", " ".join(map(str, [1, 0, *range(2, 16)])), 4),
        ):
            [state] = self.drive(self.draw(line, "html", text), steps)
            self.assertEqual({len(row) for row in state.splitlines()[:side]}, {3 * side - 1})

    def test_the_chosen_node_stays_in_view_and_in_the_address(self) -> None:
        steps = """
            let seed = 1;
            const below = (n) => (seed = seed * 48271 % 2147483647) % n;
            for (let i = 0; i < 400; ++i) {
              if (below(6) === 0) resize(400 + below(900));
              else if (below(12) === 0) click("show-rejected");
              else press(["f", "f", "s", "0", "+", "+", "-", "End", "Home", "ArrowUp", "ArrowRight"][below(11)]);
              check(`action ${i}`, inView(chosen));
            }
            press("Home"); press("s"); writeAddress(); check("it is written", location.hash === `#step=${chosen.id + 1}`);
            history.replaceState(null, "", "#step=3"); followAddress(); note("path");"""
        self.assertEqual(self.drive(self.draw("queens 6 --model textbook", "html"), steps), ["{0, 0}"])

    def test_each_program_names_its_moves(self) -> None:
        for line, text, words in (
            ("queens 6", "", "column 5"),
            ("cryptarithm TO+GO=OUT", "", "[gotu] = "),
            ("latin_square", ". .\n. .\n", "(?s)would use restarts.*row 1, column 1 = 1"),
            ("sudoku", "." * 81, r"\d in row \d, column \d"),
            ("sliding", "142305678", "(?s)allows 2 moves.*blank up"),
            ("exact_cover --model links", "a b\na b\n", r'-> n1 \[label="a b"'),
            ("exact_cover", "a b\na b\n", r'-> n1 \[label="a b"'),
            ("salesman", "2\n0 1.5\n1 0\n0 9\n0 9\n", r"(?s)to city 1.*It costs 2\.5"),
            ("salesman", "2\n0 1.5\n1 0\n0 9\n0 9\n", "at city 1, at time 1.5"),
            ("colouring", WHEEL, "colour 1: vertices"),
            (
                "sudoku --count",
                "...8.4.27.....7......1....4.8......1....4.6939.5.1.2....9.3....4.37.....6........",
                "leaves no (digit for row|way to place)",
            ),
        ):
            self.assertRegex(self.draw(line, "dot", text).read_text(), words)

    def test_the_view(self) -> None:
        steps = """
            press("+"); press("+");
            const column = view.column;
            resize(1000); check("a resize keeps the zoom", view.column === column && view.width < 700);
            drag([600, 300], [-5000, -5000]); check("a drag keeps the tree", tree.visible.some(inView));
            for (let i = 0; i < 5; ++i) press("-");
            check("zooming out shows all", tree.visible.every(inView));

            press("ArrowRight");
            const node = chosen, at = view.place(node);
            for (const folded of [true, false]) {
              point("pointerdown", at); point("pointerup", at); point("click", at); point("dblclick", at);
              check("it folds in place", node.folded === folded && Math.abs(view.place(node)[0] - at[0]) < 0.01);
            }

            element("show-rejected").checked = false; element("slider").value = "40";
            dispatchEvent(new Event("pageshow"));
            check("the controls agree", element("show-rejected").checked && element("slider").value === "1");"""
        self.assertEqual(self.drive(self.draw("queens 6 --model textbook", "html"), steps), [])

    def test_on_a_phone(self) -> None:
        steps = """
            press("s");
            for (const id of ["tree", "state", "about", "forward", "slider", "show-rejected"]) {
              const box = element(id).getBoundingClientRect();
              check(id, box.top >= 0 && box.left >= 0 && box.bottom <= 720 && box.right <= 390);
            }
            check("the board is whole", element("state").getBoundingClientRect().bottom <=
                                        document.querySelector("aside").getBoundingClientRect().bottom);
            check("the tree has room", view.height > 200 && document.documentElement.scrollHeight <= 720);
            drag([200, 200], [200, 0]); check("a swipe keeps the tree", tree.visible.every(inView));
            const column = view.column;
            point("pointerdown", [150, 100], 1); point("pointerdown", [200, 100], 2); point("pointermove", [300, 100], 2);
            check("a pinch zooms", Math.abs(view.column / column - 3) < 0.01);"""
        self.assertEqual(self.drive(self.draw("queens 8", "html"), steps, (390, 720)), [])

    def test_on_a_phone_held_sideways(self) -> None:
        steps = """
            press("s");
            const board = element("state");
            check("the board is whole", board.scrollHeight <= board.clientHeight && board.getBoundingClientRect().bottom <= innerHeight);
            check("the tree has room", view.height > 150);"""
        for size in ((844, 390), (667, 375)):
            self.assertEqual(self.drive(self.draw("queens 8", "html"), steps, size), [])
            notice = """
                const box = element("cut-off").getBoundingClientRect();
                check("it is seen", box.height > 0 && box.bottom <= document.querySelector("header").clientHeight);"""
            self.assertEqual(self.drive(self.draw("queens 8 --tree-nodes 99", "html"), notice, size), [])

    def test_a_very_large_tree(self) -> None:
        steps = 'press("s"); note("legend", "message", "cut-off"); press("End"); note("step"); check("seen", inView(chosen));'
        counts, step = self.drive(self.draw("queens 14 --tree-nodes 300000", "html"), steps)
        self.assertRegex(counts, "^solutions shown: 0.*no solution in the part that is shown.*not totals")
        self.assertEqual(step, "Step 300,000 of 300,000")

    def test_a_very_deep_tree(self) -> None:
        items = [f"{i:x}" for i in range(2000)]
        steps = """
            press("s"); note("about"); check("the end is seen", inView(chosen) && text("path").length < 400);
            check("all of it fits", tree.visible.every(inView));
            for (let i = 0; i < 9; ++i) press("+");
            check("it zooms downwards", view.row > 14 && inView(chosen));
            drag([300, 600], [300, -99999]); check("a drag keeps the tree", tree.visible.some(inView));
            press("Home"); check("the root is seen", inView(chosen));"""
        page = self.draw("exact_cover", "html", "\n".join([" ".join(items), *items]))
        self.assertEqual(self.drive(page, steps), ["Solution at depth 2,000: 7cf."])

    def test_one_node(self) -> None:
        self.assertRegex(run(f"queens 0 --tree {self.folder}/tree.html").stderr, "^wrote 1 step to")
        self.assertRegex(self.drive(self.folder / "tree.html", 'note("extent");')[0], r"It visits 1 node, in 1 step\.")

    def test_labels_stay_text(self) -> None:
        problem = f"{HOSTILE}\n{HOSTILE}\n"
        steps = 'press("End"); note("state"); seen.push(document.title, `${document.images.length}`);'
        self.assertEqual(self.drive(self.draw("exact_cover", "html", problem), steps), [HOSTILE, "exact_cover", "0"])
        drawn = subprocess.check_output(["dot", "-Tsvg", self.draw("exact_cover", "dot", problem)])
        labels = xml.dom.minidom.parseString(drawn).getElementsByTagName("text")
        self.assertIn(HOSTILE, [label.firstChild.nodeValue for label in labels if label.firstChild])
