R"js(
// The controls and the text around the drawing. The puzzle's text only ever goes to textContent.

/** @param {string} id @returns {HTMLInputElement} */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {Element} parent @param {string} tag @param {string} className @param {string} text @returns {HTMLElement} */
function append(parent, tag, className, text) {
  return parent.appendChild(Object.assign(document.createElement(tag), {className, textContent: text}));
}

/** @param {number} count @returns {string} */
const spell = (count) => count.toLocaleString("en");

const data = JSON.parse(element("data").textContent ?? "");
const tree = new Tree(data.nodes);
const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("tree"));
const drawing = new Drawing(canvas, tree);
let chosen = tree.nodes[0];

/** @returns {void} */
function describeTree() {
  document.title = element("title").textContent = data.title;
  const names = ["branches", "solutions", "dead ends", "rejected candidates"];
  const totals = tree.profile(1)[0].counts;
  KINDS.forEach((kind, i) => append(element("legend"), "li", kind, `${names[i]}: ${spell(totals[i])}`));

  const cut = tree.nodes.filter((node) => node.cutOff);
  const depth = cut.reduce((least, node) => Math.min(least, node.depth), tree.deepest);
  element("extent").classList.toggle("cut-off", cut.length > 0);
  element("extent").textContent = cut.length === 0 ?
      `The whole tree: ${spell(tree.nodes.length)} nodes.` :
      `Cut off at ${spell(tree.nodes.length)} nodes: whole down to depth ${depth}. ` +
          `A violet wedge marks each of the ${spell(cut.length)} nodes that have more below.`;
}

/** @returns {void} */
function plotDepths() {
  const bands = tree.profile(32);
  const totals = bands.map(({counts}) => counts.reduce((a, b) => a + b));
  bands.forEach(({from, to, counts}, i) => {
    append(element("depths"), "span", "", from === to ? `${from}` : `${from}\u2013${to}`);
    const bar = append(element("depths"), "div", "bar", "");
    KINDS.forEach((kind, k) => {
      append(bar, "span", kind, "").style.width = `${100 * counts[k] / Math.max(...totals)}%`;
    });
    append(element("depths"), "span", "total", spell(totals[i]));
  });
}

/** @returns {void} */
function describeChosen() {
  const rejected = chosen.kind === "rejected";
  const kind = ["Branch", "Solution", "Dead end", "Rejected candidate"][KINDS.indexOf(chosen.kind)];
  element("step").textContent = `Step ${spell(chosen.id + 1)} of ${spell(tree.nodes.length)}`;
  element("about").textContent = `${kind} at depth ${chosen.depth}` +
      (chosen.move ? `, move ${chosen.move}.` : ".") +
      (rejected ? " It was tried on:" : "") +
      (chosen.cutOff ? " Cut off: it has more candidates." : "") +
      (chosen.folded ? ` Folded over ${spell(chosen.end - chosen.id - 1)} nodes.` : "");
  element("state").textContent = (rejected && chosen.parent ? chosen.parent : chosen).state;
  element("path").textContent = `{${tree.lineage(chosen).slice(1).map((node) => node.index).join(", ")}}`;
  element("fold").textContent = chosen.folded ? "Unfold" : "Fold";
  element("fold").disabled = chosen.end === chosen.id + 1;
  element("slider").max = `${tree.visible.length - 1}`;
  element("slider").value = `${tree.visible.indexOf(chosen)}`;
}

/** @param {TreeNode | null | undefined} node @returns {void} */
function choose(node) {
  if (!node) return;
  chosen = node;
  tree.reveal(node);
  drawing.bringIntoView(node);
  describeChosen();
  drawing.draw(chosen);
}

/** Lays the tree out again, and keeps `node` where it is. @param {TreeNode} node @returns {void} */
function rearrange(node) {
  const [before] = drawing.place(node);
  const fitted = drawing.column === drawing.fittingColumn();
  tree.layOut();
  drawing.left += before - drawing.place(node)[0];
  if (fitted) drawing.fit();
  choose(node);
}

/** @param {number} factor @param {number} x @returns {void} */
function zoom(factor, x = drawing.place(chosen)[0]) {
  drawing.zoom(factor, x);
  drawing.draw(chosen);
}

/** @type {Record<string, () => void>} */
const actions = {
  "first": () => choose(tree.visible[0]),
  "back": () => choose(tree.visible[tree.visible.indexOf(chosen) - 1]),
  "forward": () => choose(tree.visible[tree.visible.indexOf(chosen) + 1]),
  "last": () => choose(tree.visible.at(-1)),
  "parent": () => choose(chosen.parent),
  "next-solution": () => choose(tree.nodes.find((node) => node.id > chosen.id && node.kind === "solution")),
  "fold": () => {
    chosen.folded = !chosen.folded && chosen.end > chosen.id + 1;
    rearrange(chosen);
  },
  "zoom-in": () => zoom(2),
  "zoom-out": () => zoom(0.5),
  "fit": () => {
    drawing.fit();
    choose(chosen);
  },
};

/** @type {Record<string, string>} */
const keys = {
  "Home": "first", "ArrowLeft": "back", "ArrowRight": "forward", "End": "last", "ArrowUp": "parent",
  "s": "next-solution", "S": "next-solution", "f": "fold", "F": "fold",
  "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", "0": "fit",
};

for (const [name, action] of Object.entries(actions)) element(name)?.addEventListener("click", action);

document.addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});

element("slider").addEventListener("input", () => choose(tree.visible[element("slider").valueAsNumber]));

element("show-rejected").addEventListener("change", () => {
  tree.showRejected = element("show-rejected").checked;
  rearrange(chosen.kind === "rejected" && chosen.parent ? chosen.parent : chosen);
});

let dragged = 0;  // pixels since the button went down
canvas.addEventListener("pointerdown", () => { dragged = 0; });
canvas.addEventListener("pointermove", (event) => {
  if (event.buttons !== 1) return;
  dragged += Math.hypot(event.movementX, event.movementY);
  drawing.left += event.movementX;
  drawing.top = Math.min(drawing.top + event.movementY, MARGIN);
  drawing.draw(chosen);
});
canvas.addEventListener("click", (event) => {
  if (dragged < 5) choose(drawing.nodeAt(event.offsetX, event.offsetY));
});
canvas.addEventListener("dblclick", (event) => {
  if (drawing.nodeAt(event.offsetX, event.offsetY) === chosen) actions.fold();
});
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 300), event.offsetX);
}, {passive: false});
window.addEventListener("resize", actions.fit);

describeTree();
plotDepths();
actions.fit();
)js"
