R"js(
// The tree on a canvas. It draws only what is in view, and each spot of the screen only once.

const MARGIN = 28;
const WIDEST_COLUMN = 56;

class Drawing {
  /** @param {HTMLCanvasElement} canvas @param {Tree} tree */
  constructor(canvas, tree) {
    this.canvas = canvas;
    this.tree = tree;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.column = 1;  // pixels
    this.left = 0;
    this.top = MARGIN;
    this.row = 1;
    this.fit();
  }

  /** @returns {number} the width of a column at which all of them fit */
  fittingColumn() {
    return Math.min((this.canvas.clientWidth - 2 * MARGIN) / this.tree.columns, WIDEST_COLUMN);
  }

  /** @returns {void} */
  fit() {
    this.column = this.fittingColumn();
    this.left = (this.canvas.clientWidth - this.column * (this.tree.columns - 1)) / 2;
    const height = this.canvas.clientHeight - 2.5 * MARGIN;
    this.row = Math.min(Math.max(height / Math.max(this.tree.deepest, 1), 14), 110);
    this.top = MARGIN;
  }

  /** Zooms, and keeps what is at `x` in place. @param {number} factor @param {number} x @returns {void} */
  zoom(factor, x) {
    const column = Math.min(Math.max(this.column * factor, this.fittingColumn()), WIDEST_COLUMN);
    this.left = x - (x - this.left) * column / this.column;
    this.column = column;
  }

  /** @param {TreeNode} node @returns {[number, number]} */
  place(node) {
    return [this.left + node.x * this.column, this.top + node.depth * this.row];
  }

  /** Moves the view if `node` is outside it. @param {TreeNode} node @returns {void} */
  bringIntoView(node) {
    const [x, y] = this.place(node);
    const {clientWidth, clientHeight} = this.canvas;
    if (x < MARGIN / 2 || x > clientWidth - MARGIN / 2) this.left += clientWidth / 2 - x;
    if (y < MARGIN / 2) this.top += MARGIN - y;
    if (y > clientHeight - MARGIN / 2) this.top += clientHeight - MARGIN - y;
  }

  /** @param {number} x @param {number} y @returns {TreeNode | null} */
  nodeAt(x, y) {
    let nearest = null;
    let least = 16;
    for (const node of this.tree.visible) {
      const [nodeX, nodeY] = this.place(node);
      const distance = Math.hypot(nodeX - x, nodeY - y);
      if (distance < least) [nearest, least] = [node, distance];
    }
    return nearest;
  }

  /** What the search has yet to reach is pale. @param {TreeNode} chosen @returns {void} */
  draw(chosen) {
    const {canvas, pen} = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.globalAlpha = 0.45;
    this.drawNodes(this.tree.visible.filter((node) => node.id > chosen.id));
    pen.globalAlpha = 1;
    this.drawNodes(this.tree.visible.filter((node) => node.id <= chosen.id));

    pen.strokeStyle = this.colour("chosen");
    pen.lineWidth = 2;
    pen.beginPath();
    for (const node of this.tree.lineage(chosen).slice(-200)) pen.lineTo(...this.place(node));
    pen.stroke();
    pen.beginPath();
    pen.arc(...this.place(chosen), this.radius() + 5, 0, 2 * Math.PI);
    pen.stroke();
  }

  /** @param {string} name @returns {string} */
  colour(name) {
    return getComputedStyle(this.canvas).getPropertyValue(`--${name}`);
  }

  /** @returns {number} */
  radius() {
    return Math.min(Math.max(this.column * 0.36, 2), 7, this.row / 3);
  }

  /** @param {TreeNode[]} nodes @returns {void} */
  drawNodes(nodes) {
    const {pen, canvas: {clientWidth, clientHeight}} = this;
    /** @type {Set<string>} */
    const taken = new Set();
    /** @type {TreeNode[]} */
    const shown = [];
    pen.strokeStyle = this.colour("edge");
    for (const node of nodes) {
      const [x, y] = this.place(node);
      const [fromX, fromY] = this.place(node.parent ?? node);
      if (Math.max(x, fromX) < -MARGIN || Math.min(x, fromX) > clientWidth + MARGIN) continue;
      if (y < -MARGIN || fromY > clientHeight + MARGIN) continue;
      const spot = `${Math.round(x / 3)} ${node.depth} ${node.kind}`;
      if (taken.has(spot) && !node.folded) continue;
      taken.add(spot);
      shown.push(node);
      pen.beginPath();
      pen.moveTo(fromX, fromY);
      pen.lineTo(x, y);
      pen.stroke();
    }
    for (const kind of ["rejected", "branch", "dead-end", "solution"]) {
      pen.fillStyle = pen.strokeStyle = this.colour(kind);
      for (const node of shown) if (node.kind === kind) this.drawMark(node);
    }
    pen.fillStyle = this.colour("branch");
    for (const node of shown) if (node.folded) this.drawWedge(node, 7);
    pen.fillStyle = this.colour("cut-off");
    for (const node of shown) if (node.cutOff && !node.folded) this.drawWedge(node, this.radius());
  }

  /** Each kind has a shape as well as a colour. @param {TreeNode} node @returns {void} */
  drawMark(node) {
    const pen = this.pen;
    const [x, y] = this.place(node);
    const r = this.radius();
    pen.beginPath();
    if (node.kind === "rejected") {
      for (const side of [-0.6 * r, 0.6 * r]) {
        pen.moveTo(x - side, y - 0.6 * r);
        pen.lineTo(x + side, y + 0.6 * r);
      }
      pen.stroke();
      return;
    }
    if (node.kind === "branch") pen.arc(x, y, r, 0, 2 * Math.PI);
    if (node.kind === "dead-end") pen.rect(x - 0.9 * r, y - 0.9 * r, 1.8 * r, 1.8 * r);
    if (node.kind === "solution") {
      for (const [dx, dy] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) {
        pen.lineTo(x + dx * (r + 3), y + dy * (r + 3));
      }
    }
    pen.fill();
  }

  /** Stands for nodes that aren't drawn. @param {TreeNode} node @param {number} r @returns {void} */
  drawWedge(node, r) {
    const [x, y] = this.place(node);
    this.pen.beginPath();
    for (const [dx, dy] of [[0, 1], [1, 3.5], [-1, 3.5]]) this.pen.lineTo(x + dx * r, y + dy * r);
    this.pen.fill();
  }
}
)js"
