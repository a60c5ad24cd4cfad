R"js(
// The controls: buttons, keys, the mouse and fingers.

const data = JSON.parse(element("data").textContent ?? "");
const tree = new Tree(data.nodes);
const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("tree"));
const view = new View(canvas, tree);
const drawing = new Drawing(view);
let chosen = tree.nodes[0];
let addressTimer = 0;

/** Makes all controls agree with the drawing. @returns {void} */
function refresh() {
  describeNode(tree, chosen);
  element("message").textContent = "";
  element("fold").textContent = chosen.folded ? "Unfold" : "Fold";
  element("fold").disabled = chosen.end === chosen.id + 1;
  element("slider").max = `${tree.visible.length - 1}`;
  element("slider").value = `${tree.visible.indexOf(chosen)}`;
  element("show-rejected").checked = tree.showRejected;
  drawing.draw(chosen);
  clearTimeout(addressTimer);  // browsers allow only a few changes a second
  addressTimer = setTimeout(writeAddress, 100);
}

/** @returns {void} */
function writeAddress() {
  history.replaceState(null, "", `#step=${chosen.id + 1}`);
}

/** @returns {void} */
function followAddress() {
  choose(tree.nodes[Number(location.hash.replace("#step=", "")) - 1] ?? chosen);
}

/** @param {TreeNode | null | undefined} node @returns {void} */
function choose(node) {
  if (!node) return;
  chosen = node;
  if (node.kind.look === "rejected" && !tree.showRejected) {
    tree.showRejected = true;
    tree.layOut();
  }
  tree.reveal(node);
  view.bringIntoView(node);
  refresh();
}

/** Lays the tree out again, and keeps `node` where it is. @param {TreeNode} node @returns {void} */
function rearrange(node) {
  const [before] = view.place(node);
  tree.layOut();
  view.left += before - view.place(node)[0];
  choose(node);
}

/** @param {number} factor @param {number} x @param {number} y @returns {void} */
function zoom(factor, x = clamp(view.place(chosen)[0], 0, view.width), y = clamp(view.place(chosen)[1], 0, view.height)) {
  view.zoom(factor, x, y);
  drawing.draw(chosen);
}

/** @type {Record<string, () => void>} */
const actions = {
  "first": () => choose(tree.visible[0]),
  "back": () => choose(tree.visible[tree.visible.indexOf(chosen) - 1]),
  "forward": () => choose(tree.visible[tree.visible.indexOf(chosen) + 1]),
  "last": () => choose(tree.visible.at(-1)),
  "parent": () => choose(chosen.parent),
  "next-solution": () => {
    const next = tree.nodes.find((node) => node.id > chosen.id && isSolution(node));
    choose(next);
    if (next) return;
    element("message").textContent = `There is no ${tree.nodes.some(isSolution) ? "later " : ""}solution` +
        (tree.isCutOff ? " in the part that is shown." : ".");
  },
  "fold": () => {
    chosen.folded = !chosen.folded && chosen.end > chosen.id + 1;
    rearrange(chosen);
  },
  "zoom-in": () => zoom(2),
  "zoom-out": () => zoom(0.5),
  "fit": () => {
    view.fit();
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
  if (event.target === element("state") && !/^.$/.test(event.key)) return;  // there the arrows scroll
  event.preventDefault();
  actions[keys[event.key]]();
});

element("slider").addEventListener("input", () => choose(tree.visible[element("slider").valueAsNumber]));

element("show-rejected").addEventListener("change", () => {
  const fitted = view.isFitted();
  tree.showRejected = element("show-rejected").checked;
  rearrange(chosen.kind.look === "rejected" ? chosen.parent ?? chosen : chosen);
  if (fitted) actions.fit();
});

/** Where each finger, or the pressed mouse, last was. @type {Map<number, PointerEvent>} */
const pointers = new Map();
let slack = 0;  // by how many pixels a click may miss
let dragged = 0;  // pixels since the first went down

canvas.addEventListener("pointerdown", (event) => {
  if (pointers.size === 0) dragged = 0;
  slack = event.pointerType === "touch" ? 12 : 2;
  pointers.set(event.pointerId, event);
});
for (const end of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
  canvas.addEventListener(end, (event) => pointers.delete(event.pointerId));
}
canvas.addEventListener("pointermove", (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return;
  const other = [...pointers.values()].find((each) => each !== before);
  pointers.set(event.pointerId, event);
  /** @param {PointerEvent} a @param {PointerEvent} b @returns {number} */
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  dragged += apart(event, before);
  if (other) {
    const factor = Math.max(apart(event, other), 1) / Math.max(apart(before, other), 1);
    const box = canvas.getBoundingClientRect();
    view.zoom(factor, other.clientX - box.left, other.clientY - box.top);
  } else {
    view.pan(event.clientX - before.clientX, event.clientY - before.clientY);
  }
  drawing.draw(chosen);
});
canvas.addEventListener("click", (event) => {
  if (dragged < 5) choose(drawing.nodeAt(event.offsetX, event.offsetY, slack));
});
canvas.addEventListener("dblclick", (event) => {
  if (drawing.nodeAt(event.offsetX, event.offsetY, slack) === chosen) actions.fold();
});
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 300), event.offsetX, event.offsetY);
}, {passive: false});

window.addEventListener("resize", () => {
  view.resize();
  view.bringIntoView(chosen);
  drawing.draw(chosen);
});
window.addEventListener("hashchange", followAddress);
window.addEventListener("pageshow", refresh);  // going back, a browser restores the controls alone

describeTree(tree, data.title, data.description, data.solutions);
plotDepths(tree);
view.resize();
followAddress();
)js"
