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
  }

  /** What the search has yet to reach is pale. @param {TreeNode} chosen @returns {void} */
  draw(chosen) {
    const {pen, view, view: {canvas, tree}} = this;
    canvas.width = view.width * devicePixelRatio;
    canvas.height = view.height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const reached = tree.visible.indexOf(chosen) + 1;
    pen.globalAlpha = 0.45;
    this.drawNodes(this.worthDrawing(tree.visible.slice(reached)));
    pen.globalAlpha = 1;
    this.drawNodes(this.worthDrawing(tree.visible.slice(0, reached)));

    pen.strokeStyle = this.colour("chosen");
    pen.lineWidth = 2;
    pen.beginPath();
    for (const node of tree.lineage(chosen).slice(-200)) pen.lineTo(...view.place(node));
    pen.stroke();
    pen.beginPath();
    pen.arc(...view.place(chosen), this.radius() + 5, 0, 2 * Math.PI);
    pen.stroke();
  }

  /** @param {string} name @returns {string} */
  colour(name) {
    return getComputedStyle(this.view.canvas).getPropertyValue(`--${name}`);
  }

  /** @returns {number} */
  radius() {
    return Math.min(clamp(this.view.column * 0.36, 2, 7), this.view.row / 3);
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

  /** @param {TreeNode[]} nodes @returns {void} */
  drawNodes(nodes) {
    const {pen, view} = this;
    pen.strokeStyle = this.colour("edge");
    for (const node of nodes) {
      pen.beginPath();
      pen.moveTo(...view.place(node.parent ?? node));
      pen.lineTo(...view.place(node));
      pen.stroke();
    }
    for (const look of Object.keys(LOOKS)) {
      pen.fillStyle = pen.strokeStyle = this.colour(look);
      for (const node of nodes) if (node.kind.look === look) this.drawMark(node);
    }
    pen.fillStyle = this.colour("branch");
    for (const node of nodes) if (node.folded) this.drawPolygon(node, WEDGE, 7);
    pen.fillStyle = this.colour("cut-off");
    for (const node of nodes) if (node.cutOff && !node.folded) this.drawPolygon(node, WEDGE, this.radius());
  }

  /** Each look has a shape as well as a colour. @param {TreeNode} node @returns {void} */
  drawMark(node) {
    const pen = this.pen;
    const look = node.kind.look;
    const r = this.radius();
    if (look in POLYGONS) return this.drawPolygon(node, POLYGONS[look], isSolution(node) ? r + 3 : r);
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
