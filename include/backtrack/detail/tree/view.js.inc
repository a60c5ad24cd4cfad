R"js(
// Which part of the tree is on the canvas, and how large. All lengths are in CSS pixels.

const MARGIN = 28;
const WIDEST_COLUMN = 56;
const READABLE_ROW = 28;

/** @param {number} value @param {number} least @param {number} most @returns {number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

class View {
  /** @param {HTMLCanvasElement} canvas @param {Tree} tree */
  constructor(canvas, tree) {
    this.canvas = canvas;
    this.tree = tree;
    this.width = 0;
    this.height = 0;
    this.column = 0;
    this.row = 0;
    this.left = 0;
    this.top = MARGIN;
  }

  /** @param {TreeNode} node @returns {[number, number]} */
  place(node) {
    return [this.left + node.x * this.column, this.top + node.depth * this.row];
  }

  /** @returns {number} the width of a column at which all of them fit */
  fittingColumn() {
    return Math.min(Math.max(this.width - 2 * MARGIN, 1) / this.tree.columns, WIDEST_COLUMN);
  }

  /** @returns {number} the height of a row at which all of them fit */
  fittingRow() {
    return Math.min(Math.max(this.height - 2.5 * MARGIN, 1) / Math.max(this.tree.deepest, 1), 110);
  }

  /** @returns {boolean} */
  isFitted() {
    return this.column === this.fittingColumn() && this.row === this.fittingRow();
  }

  /** @returns {void} */
  fit() {
    this.column = this.fittingColumn();
    this.row = this.fittingRow();
    this.left = (this.width - this.column * (this.tree.columns - 1)) / 2;
    this.top = MARGIN;
  }

  /** Takes on the canvas's size. A zoomed view keeps its zoom and its middle. @returns {void} */
  resize() {
    const fitted = this.width === 0 || this.isFitted();
    this.left += (this.canvas.clientWidth - this.width) / 2;
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
    this.row = this.allowedRow(this.row);
    if (fitted) this.fit();
    this.keepInSight();
  }

  /** Only a deep tree zooms downwards too. @param {number} row @returns {number} */
  allowedRow(row) {
    return clamp(row, this.fittingRow(), Math.max(this.fittingRow(), READABLE_ROW));
  }

  /** Zooms, and keeps a point in place if it can. @param {number} factor @param {number} x @param {number} y @returns {void} */
  zoom(factor, x, y) {
    const column = clamp(this.column * factor, Math.min(this.fittingColumn(), this.column), WIDEST_COLUMN);
    const row = this.allowedRow(this.row * factor);
    this.left = x - (x - this.left) * column / this.column;
    this.top = y - (y - this.top) * row / this.row;
    this.column = column;
    this.row = row;
    this.keepInSight();
  }

  /** Moves the tree, but not out of sight. @param {number} dx @param {number} dy @returns {void} */
  pan(dx, dy) {
    const [least, most] = this.lefts();
    this.left = clamp(this.left + dx, Math.min(least, this.left), Math.max(most, this.left));
    this.top = clamp(this.top + dy, this.leastTop(), MARGIN);
  }

  /** @returns {[number, number]} the range of `left` in which no room is wasted on either side */
  lefts() {
    const flushRight = this.width - MARGIN - this.column * (this.tree.columns - 1);
    return [Math.min(flushRight, MARGIN), Math.max(flushRight, MARGIN)];
  }

  /** @returns {number} at which the deepest nodes are just in view */
  leastTop() {
    return Math.min(this.height - MARGIN - this.row * this.tree.deepest, MARGIN);
  }

  /** @returns {void} */
  keepInSight() {
    this.left = clamp(this.left, ...this.lefts());
    this.top = clamp(this.top, this.leastTop(), MARGIN);
  }

  /** Moves the view if `node` is outside it. @param {TreeNode} node @returns {void} */
  bringIntoView(node) {
    const [x, y] = this.place(node);
    if (x < MARGIN / 2 || x > this.width - MARGIN / 2) this.left = clamp(this.left + this.width / 2 - x, ...this.lefts());
    if (y < MARGIN / 2 || y > this.height - MARGIN / 2) this.pan(0, this.height / 2 - y);
  }
}
)js"
