R"js(
"use strict";

// The tree, and which part of it is on show. Nodes are in search order, so a subtree is a run.

/**
 * @typedef {object} TreeNode
 * @property {number} id its place in the search order
 * @property {TreeNode | null} parent
 * @property {number} index among the parent's candidates
 * @property {Kind} kind
 * @property {boolean} cutOff
 * @property {string} move
 * @property {string} state
 * @property {string} note
 * @property {string} valuesLeft
 * @property {number} depth
 * @property {number} end the id after its subtree
 * @property {boolean} folded
 * @property {number} x its column in the drawing
 */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} look its class in the style sheet, and its shape in the drawing
 * @property {boolean} isNode false for a candidate that led to no state
 */

/** In the order of search_trace::kind. @type {Kind[]} */
const KINDS = [
  {name: "Branch", look: "branch", isNode: true},
  {name: "Solution", look: "solution", isNode: true},
  {name: "Dead end", look: "dead-end", isNode: true},
  {name: "Rejected candidate", look: "rejected", isNode: false},
  {name: "Failed candidate", look: "rejected", isNode: false},
  {name: "Improvement", look: "improvement", isNode: true},
  {name: "Cut by the bound", look: "pruned", isNode: true},
  {name: "Cut by the bound", look: "pruned", isNode: false},
  {name: "Known by its key", look: "cached", isNode: true},
];

/** What the legend calls each look. Later ones are drawn over earlier ones. @type {Record<string, string>} */
const LOOKS = {
  "rejected": "rejected candidates",
  "branch": "branches",
  "dead-end": "dead ends",
  "pruned": "cut by the bound",
  "cached": "known by their key",
  "solution": "solutions",
  "improvement": "improvements",
};

/** @param {TreeNode} node @returns {boolean} */
const isSolution = (node) => node.kind.look === "solution" || node.kind.look === "improvement";

/** Whether nodes below it are left out. @param {TreeNode} node @returns {boolean} */
const hasMoreBelow = (node) => node.cutOff && node.kind.look !== "dead-end";

class Tree {
  /** @param {Array<[number, number, number, number, string, string, string, string]>} rows */
  constructor(rows) {
    /** @type {TreeNode[]} */
    this.nodes = [];
    for (const [parentId, index, kind, cutOff, move, state, note, valuesLeft] of rows) {
      const id = this.nodes.length;
      const parent = id > 0 ? this.nodes[parentId] : null;
      const depth = parent ? parent.depth + 1 : 0;
      this.nodes.push({id, parent, index, kind: KINDS[kind], cutOff: cutOff === 1, move, state, note,
                       valuesLeft, depth, end: id + 1, folded: false, x: 0});
    }
    for (const node of [...this.nodes].reverse()) {
      if (node.parent) node.parent.end = Math.max(node.parent.end, node.end);
    }
    this.deepest = this.nodes.reduce((most, node) => Math.max(most, node.depth), 0);
    this.isCutOff = this.nodes.some((node) => node.cutOff);
    this.showRejected = true;
    /** @type {TreeNode[]} */
    this.visible = [];
    this.columns = 1;
    this.layOut();
  }

  /** Gives each visible leaf a column, and centres each parent over its children. @returns {void} */
  layOut() {
    this.visible = [];
    for (let id = 0; id < this.nodes.length;) {
      const node = this.nodes[id];
      if (this.showRejected || node.kind.look !== "rejected") this.visible.push(node);
      id = node.folded ? node.end : id + 1;
    }
    /** @type {Map<TreeNode | null, {left: number, right: number}>} */
    const spans = new Map();
    let leaves = 0;
    for (const node of [...this.visible].reverse()) {
      const span = spans.get(node);
      node.x = span ? (span.left + span.right) / 2 : -leaves++;
      spans.set(node.parent, {left: node.x, right: spans.get(node.parent)?.right ?? node.x});
    }
    for (const node of this.visible) node.x += leaves - 1;
    this.columns = leaves;
  }

  /** The nodes from the root to `node`. @param {TreeNode} node @returns {TreeNode[]} */
  lineage(node) {
    const line = [node];
    for (let above = node.parent; above; above = above.parent) line.push(above);
    return line.reverse();
  }

  /** Unfolds whatever hides `node`. @param {TreeNode} node @returns {void} */
  reveal(node) {
    const closed = this.lineage(node).filter((above) => above !== node && above.folded);
    for (const above of closed) above.folded = false;
    if (closed.length > 0) this.layOut();
  }

  /**
   * How many nodes of each look there are, in at most `most` bands of depths.
   * @param {number} most
   * @returns {Array<{from: number, to: number, counts: Record<string, number>}>}
   */
  profile(most) {
    const width = Math.ceil((this.deepest + 1) / most);
    const bands = [];
    for (let from = 0; from <= this.deepest; from += width) {
      const counts = Object.fromEntries(Object.keys(LOOKS).map((look) => [look, 0]));
      bands.push({from, to: Math.min(from + width - 1, this.deepest), counts});
    }
    for (const node of this.nodes) {
      bands[Math.floor(node.depth / width)].counts[node.kind.look] += 1;
    }
    return bands;
  }
}
)js"
