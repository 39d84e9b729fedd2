// Between squares and pixels.

import { about } from "./model.js";

const MAX_CELL = 160;
/** The smallest text that can be read, in pixels. */
export const LEAST_LABEL_SIZE = 8;
/** A label fits if its size times its length is at most this many cell widths. */
export const LABEL_ROOM = 1.5;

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
    this.x = (left + right) / 2;
    this.y = (bottom + top) / 2;
    this.cell = this.fittingCell();
  }

  /** @param {number} x @param {number} y */
  centre(x, y) {
    this.x = x + y * about.up[0];
    this.y = y * about.up[1];
  }

  /**
   * Centres a square, with room for moves this long. Unless that would hide most of them, it goes
   * close enough for numbers of this many digits to show.
   * @param {number} x @param {number} y @param {number} reach @param {number} digits
   */
  goTo(x, y, reach, digits) {
    this.centre(x, y);
    const side = Math.min(this.width, this.height);
    const readable = Math.max(21, 1 + ((digits + 1) * LEAST_LABEL_SIZE) / LABEL_ROOM);
    const roomy = Math.min(64, side / (2 * reach + 3));
    this.cell = readable * reach <= side ? Math.max(roomy, readable) : roomy;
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

  /** @param {number} x @param {number} y @returns {import("./model.js").Pair} */
  pixel(x, y) {
    return [this.pixelX(x, y), this.pixelY(y)];
  }

  /** The coordinates of all the squares in view, and a few more. @returns {import("./model.js").Box} */
  box() {
    const [left, top] = this.squareUnder(0, 0);
    const [right, bottom] = this.squareUnder(this.width, this.height);
    return { left: left - 1, bottom: bottom - 1, right: right + 1, top: top + 1 };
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
