R"js(
// The tree on a canvas. It draws only what is in view, and each spot of the screen only once.

/** The corners of each look's shape, in radii. @type {Record<string, number[][]>} */
const POLYGONS = {
  "dead-end": [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  "pruned": [[-1.2, -1], [1.2, -1], [0, 1.2]],
  "solution": [[0, -1], [1, 0], [0, 1], [-1, 0]],
  "improvement": Array.from({length: 10}, (_, i) => {
    const reach = i % 2 === 0 ? 1.4 : 0.6;
    return [reach * Math.sin(i * Math.PI / 5), -reach * Math.cos(i * Math.PI / 5)];
  }),
};

/** Stands for nodes that aren't drawn. */
const WEDGE = [[0, 1], [1, 3.5], [-1, 3.5]];

class Drawing {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.pen = /** @type {CanvasRenderingContext2D} */ (view.canvas.getContext("2d"));
    /** Those that have a mark. @type {TreeNode[]} */
    this.drawn = [];
  }

  /** What the search has yet to reach is pale. @param {TreeNode} chosen @returns {void} */
  draw(chosen) {
    const {pen, view, view: {canvas, tree}} = this;
    canvas.width = view.width * devicePixelRatio;
    canvas.height = view.height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.drawn = this.worthDrawing(tree.visible);
    this.drawNodes(this.drawn, chosen);
    pen.globalAlpha = 1;

    pen.strokeStyle = this.colour("chosen");
    pen.lineWidth = 2;
    pen.beginPath();
    for (const node of tree.lineage(chosen).slice(-200)) pen.lineTo(...view.place(node));
    pen.stroke();
    pen.beginPath();
    pen.arc(...view.place(chosen), this.radius() + 5, 0, 2 * Math.PI);
    pen.stroke();
  }

  /**
   * A hit on the centre of a mark wins, if marks can be told apart. Otherwise, where they are crowded, it is the
   * one on top of those within `slack`, and elsewhere the nearest.
   * @param {number} x @param {number} y @param {number} slack @returns {TreeNode | null}
   */
  nodeAt(x, y, slack) {
    const view = this.view;
    const isCrowded = Math.min(view.column, view.row) < 2 * this.radius() + slack;
    let best = null;
    let bestScore = -16;
    for (const node of this.drawn) {
      const [nodeX, nodeY] = view.place(node);
      const distance = Math.hypot(nodeX - x, nodeY - y);
      const isHit = distance <= this.radiusOf(node) + (isCrowded ? slack : 0);
      const height = Object.keys(LOOKS).indexOf(node.kind.look) + 1;
      const isDirect = view.column >= 2 && distance <= Math.min(this.radius(), view.column / 2);
      const score = isDirect ? 10000 + height - 1000 * distance : (isHit ? 100 * height : 0) - distance;
      if (score > bestScore) [best, bestScore] = [node, score];
    }
    return best;
  }

  /** @param {string} name @returns {string} */
  colour(name) {
    return getComputedStyle(this.view.canvas).getPropertyValue(`--${name}`);
  }

  /** @returns {number} */
  radius() {
    return Math.min(clamp(this.view.column * 0.36, 2, 7), Math.max(this.view.row / 3, 1.5));
  }

  /** @param {TreeNode} node @returns {number} */
  radiusOf(node) {
    return this.radius() + (isSolution(node) ? 3 : 0);
  }

  /** @param {TreeNode[]} nodes @returns {TreeNode[]} */
  worthDrawing(nodes) {
    const view = this.view;
    /** The nodes of a depth come from left to right. @type {Map<Kind, number[]>} */
    const lastX = new Map(KINDS.map((kind) => [kind, []]));
    return nodes.filter((node) => {
      const [x, y] = view.place(node);
      const [fromX, fromY] = view.place(node.parent ?? node);
      if (Math.max(x, fromX) < -MARGIN || Math.min(x, fromX) > view.width + MARGIN) return false;
      if (y < -MARGIN || fromY > view.height + MARGIN) return false;
      const byDepth = lastX.get(node.kind) ?? [];
      if (x - byDepth[node.depth] < 3 && !node.folded) return false;
      byDepth[node.depth] = x;
      return true;
    });
  }

  /** @param {TreeNode[]} nodes @param {TreeNode} chosen @returns {void} */
  drawNodes(nodes, chosen) {
    const {pen, view} = this;
    /** @param {string} colour @param {(node: TreeNode) => boolean} has @param {(node: TreeNode) => void} paint */
    const layer = (colour, has, paint) => {
      pen.fillStyle = pen.strokeStyle = this.colour(colour);
      for (const node of nodes.filter(has)) {
        pen.globalAlpha = node.id > chosen.id ? 0.45 : 1;
        paint(node);
      }
    };
    layer("edge", () => true, (node) => {
      pen.beginPath();
      pen.moveTo(...view.place(node.parent ?? node));
      pen.lineTo(...view.place(node));
      pen.stroke();
    });
    for (const look of Object.keys(LOOKS)) layer(look, (node) => node.kind.look === look, (node) => this.drawMark(node));
    layer("branch", (node) => node.folded, (node) => this.drawPolygon(node, WEDGE, 7));
    layer("cut-off", (node) => hasMoreBelow(node) && !node.folded, (node) => this.drawPolygon(node, WEDGE, this.radius()));
  }

  /** Each look has a shape as well as a colour. @param {TreeNode} node @returns {void} */
  drawMark(node) {
    const pen = this.pen;
    const look = node.kind.look;
    const r = this.radius();
    if (look in POLYGONS) return this.drawPolygon(node, POLYGONS[look], this.radiusOf(node));
    const [x, y] = this.view.place(node);
    pen.beginPath();
    if (look === "rejected") {
      for (const side of [-0.6 * r, 0.6 * r]) {
        pen.moveTo(x - side, y - 0.6 * r);
        pen.lineTo(x + side, y + 0.6 * r);
      }
    } else {
      pen.arc(x, y, r, 0, 2 * Math.PI);
    }
    return look === "branch" ? pen.fill() : pen.stroke();
  }

  /** @param {TreeNode} node @param {number[][]} corners @param {number} r @returns {void} */
  drawPolygon(node, corners, r) {
    const [x, y] = this.view.place(node);
    this.pen.beginPath();
    for (const [dx, dy] of corners) this.pen.lineTo(x + dx * r, y + dy * r);
    this.pen.fill();
  }
}
)js"
