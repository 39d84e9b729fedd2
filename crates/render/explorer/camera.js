// Between squares and pixels.

import { about } from "./model.js";

const MAX_CELL = 160;

export class Camera {
  /** The middle of the view, in cell widths. */
  x = 0;
  y = 0;
  /** The width of a cell, and the size of the view, in pixels. */
  cell = 1;
  width = 1;
  height = 1;

  fittingCell() {
    const [left, bottom, right, top] = about.frame;
    return Math.min(this.width / (right - left + 2), this.height / (top - bottom + 2), MAX_CELL);
  }

  fit() {
    const [left, bottom, right, top] = about.frame;
    [this.x, this.y, this.cell] = [(left + right) / 2, (bottom + top) / 2, this.fittingCell()];
  }

  /** @param {number} x @param {number} y */
  centre(x, y) {
    [this.x, this.y] = [x + y * about.up[0], y * about.up[1]];
  }

  /** Centres a square, with room for moves this long. @param {number} x @param {number} y @param {number} reach */
  goTo(x, y, reach) {
    this.centre(x, y);
    this.cell = Math.min(64, Math.min(this.width, this.height) / (2 * reach + 3));
  }

  /** Centres a square if it is near the edge of the view or beyond. @param {number} x @param {number} y */
  follow(x, y) {
    const room = this.cell > this.fittingCell() ? 0.38 : 0.5;
    const isOut = Math.abs(this.pixelX(x, y) / this.width - 0.5) > room || Math.abs(this.pixelY(y) / this.height - 0.5) > room;
    if (isOut) this.centre(x, y);
  }

  /** @param {number} x @param {number} y */
  pixelX(x, y) {
    return (x + y * about.up[0] - this.x) * this.cell + this.width / 2;
  }

  /** @param {number} y */
  pixelY(y) {
    return (this.y - y * about.up[1]) * this.cell + this.height / 2;
  }

  /**
   * The square whose centre is nearest to a pixel.
   * @param {number} left @param {number} top @returns {import("./model.js").Pair}
   */
  squareUnder(left, top) {
    const row = (this.y - (top - this.height / 2) / this.cell) / about.up[1];
    const [below, above] = [Math.floor(row), Math.ceil(row)].map((y) => {
      const x = Math.round(this.x + (left - this.width / 2) / this.cell - y * about.up[0]);
      return { x, y, distance: Math.hypot(this.pixelX(x, y) - left, this.pixelY(y) - top) };
    });
    const { x, y } = below.distance < above.distance ? below : above;
    return [x, y];
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.x -= right / this.cell;
    this.y += down / this.cell;
  }

  /** Keeps the pixel at (left, top) in place. @param {number} factor */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const [right, down] = [left - this.width / 2, top - this.height / 2];
    this.pan(-right, -down);
    this.cell = Math.min(MAX_CELL, Math.max(this.fittingCell() / 8, this.cell * factor));
    this.pan(right, down);
  }
}
