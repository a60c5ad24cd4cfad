R"js(
// The text around the drawing. The puzzle's own text only ever goes to textContent.

/** @param {string} id @returns {HTMLInputElement} */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {Element} parent @param {string} tag @param {string} className @param {string} text @returns {HTMLElement} */
function append(parent, tag, className, text) {
  return parent.appendChild(Object.assign(document.createElement(tag), {className, textContent: text}));
}

/** @param {number} count @returns {string} */
const spell = (count) => count.toLocaleString("en");

/** @param {number} count @param {string} noun @returns {string} */
const plural = (count, noun) => `${spell(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Tree} tree @param {string} title @param {string} description @param {string} solutions @returns {void} */
function describeTree(tree, title, description, solutions) {
  document.title = element("title").textContent = title;
  const totals = tree.profile(1)[0].counts;
  for (const [look, name] of Object.entries(LOOKS).reverse()) {
    const isOther = look === "solution" && totals.improvement > 0;
    if (totals[look] === 0 && (look !== "solution" || isOther)) continue;
    const words = `${isOther ? "other " : ""}${name}${tree.isCutOff ? " shown" : ""}`;
    const hasUndrawn = look === "solution" && totals.cached > 0 && Number(solutions) > totals.solution;
    const number = hasUndrawn ? `${BigInt(solutions).toLocaleString("en")} (${spell(totals.solution)} drawn)` : spell(totals[look]);
    append(element("legend"), "li", look, `${words}: ${number}`);
  }

  const nodes = plural(tree.nodes.filter((node) => node.kind.isNode).length, "node");
  const steps = plural(tree.nodes.length, "step");
  if (tree.isCutOff) element("cut-off").textContent = "Cut off: the counts are not totals.";
  element("extent").textContent = `${description} `.trimStart() + (tree.isCutOff ?
      `This page has only ${nodes} of it, in ${steps}. A violet wedge marks each node that has more below.` :
      `It visits ${nodes}, in ${steps}.`);
}

/** @param {Tree} tree @returns {void} */
function plotDepths(tree) {
  const bands = tree.profile(32);
  const totals = bands.map(({counts}) => Object.values(counts).reduce((a, b) => a + b));
  element("depths-title").textContent = `Steps ${tree.isCutOff ? "shown " : ""}at each depth`;
  bands.forEach(({from, to, counts}, i) => {
    append(element("depths"), "span", "", from === to ? `${from}` : `${from}\u2013${to}`);
    const bar = append(element("depths"), "div", "bar", "");
    for (const [look, count] of Object.entries(counts).reverse()) {
      append(bar, "span", look, "").style.width = `${100 * count / Math.max(...totals)}%`;
    }
    append(element("depths"), "span", "total", spell(totals[i]));
  });
}

/** @param {Tree} tree @param {TreeNode} node @returns {void} */
function describeNode(tree, node) {
  element("step").textContent = `Step ${spell(node.id + 1)} of ${spell(tree.nodes.length)}`;
  element("about").textContent = [
    `${node.kind.name} at depth ${spell(node.depth)}${node.move ? `: ${node.move}` : ""}.`,
    node.note,
    hasMoreBelow(node) ? "Cut off: it has more candidates." : "",
    node.folded ? `Folded over ${plural(node.end - node.id - 1, "step")}.` : "",
  ].filter(Boolean).join(" ");
  element("caption").textContent = node.kind.isNode ? "The state" : "Tried on";
  const {state, valuesLeft} = node.kind.isNode ? node : node.parent ?? node;
  element("state").textContent = [state, valuesLeft].filter(Boolean).join("\n\n");

  const line = tree.lineage(node).slice(1);
  const last = line.slice(-100);
  const earlier = line.length > last.length ? ["\u2026"] : [];
  element("moves").textContent = [...earlier, ...last.map((each) => each.move || "?")].join(" \u2192 ") || "none";
  element("path").textContent = `{${[...earlier, ...last.map((each) => each.index)].join(", ")}}`;
}
)js"
