// Draws the board as it is at one step.

import { LEAST_LABEL_SIZE, LABEL_ROOM } from "./camera.js";
import { paintLines, visitedInView } from "./lines.js";
import { marksShown } from "./marks.js";
import { about, piecesAfter, shownTurns, source, walks } from "./model.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./model.js").Pair} Pair */
/** @typedef {import("./model.js").Square} Square */
/** @typedef {CanvasRenderingContext2D} Context */

const MAX_DRAWN_CELLS = 6000;
/** @type {Pair[]} */
const CROSS = [[-1, -1], [1, 1], [0, 0], [1, -1], [-1, 1], [0, 0]];

/** @param {Camera} camera */
function visibleSquares(camera) {
  if ((camera.width * camera.height) / camera.cell ** 2 > MAX_DRAWN_CELLS) return [];
  const box = camera.box();
  source.prepare(box);
  const squares = [];
  for (let y = box.bottom; y <= box.top; y++) {
    for (let x = box.left; x <= box.right; x++) {
      const isInView = Math.abs(camera.pixelX(x, y) - camera.width / 2) < camera.width / 2 + camera.cell;
      const square = isInView && source.square(x, y);
      if (square) squares.push(square);
    }
  }
  return squares;
}

/** Begins a shape round a pixel. @param {Context} context @param {Pair} centre @param {Pair[]} corners @param {number} size */
function outline(context, [left, top], corners, size) {
  context.beginPath();
  for (const [right, down] of corners) context.lineTo(left + right * size, top + down * size);
  context.closePath();
}

/** @param {Context} context @param {Camera} camera @param {import("./model.js").Turn} turn */
function paintTurn(context, camera, turn) {
  context.strokeStyle = about.colours.ink;
  for (const target of turn.targets) {
    const centre = camera.pixel(target.x, target.y);
    context.lineWidth = target === turn.winner ? 3.5 : 1.5;
    context.setLineDash(target.isLegal ? [] : [3, 4]);
    context.beginPath();
    context.moveTo(...camera.pixel(turn.x, turn.y));
    context.lineTo(...centre);
    context.stroke();
    if (target.isRefused) outline(context, centre, CROSS, Math.max(camera.cell * 0.4, 3));
    else outline(context, centre, about.cell, Math.max(camera.cell * 0.9, 4));
    context.stroke();
  }
  context.setLineDash([]);
}

/** A dot is filled. A marker is hollow, so that it hides no move. @param {Context} context @param {import("./marks.js").Mark} mark */
function paintMark(context, { note, centre, size }) {
  outline(context, centre, note.outline, size);
  if (note.isDot) {
    Object.assign(context, { fillStyle: note.colour, strokeStyle: note.edge ?? "transparent", lineWidth: Math.min(1.5, size / 5) }).fill();
  } else {
    Object.assign(context, { strokeStyle: note.colour, lineWidth: 2.5 });
  }
  context.stroke();
}

/** A bold ring. @param {Context} context @param {Camera} camera @param {Pair} square @param {string} colour */
function paintPiece(context, camera, square, colour) {
  context.beginPath();
  context.arc(...camera.pixel(...square), Math.max(6, camera.cell * 0.36), 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: about.colours.paper, lineWidth: 7 }).stroke();
  Object.assign(context, { strokeStyle: colour, lineWidth: 4 }).stroke();
}

/** @param {import("./model.js").Walk} walk @param {number} walker */
function colourOfPiece(walk, walker) {
  const { walkers, pair, ink } = about.colours;
  if (walkers.length > 0 && walker > 0) return walkers[(walker - 1) % walkers.length];
  return walks.length > 1 ? pair[walks.indexOf(walk)] : ink;
}

/** The size at which the labels fit, or 0 if they could not be read. @param {Camera} camera @param {Square[]} squares */
function labelSize(camera, squares) {
  const longest = Math.max(1, ...squares.map((square) => (square.label ?? square.number).length));
  const size = Math.min(camera.cell * 0.4, (camera.cell * LABEL_ROOM) / longest, 18);
  return squares.length > 0 && size >= LEAST_LABEL_SIZE ? size : 0;
}

/** @param {Context} context @param {Camera} camera @param {Square[]} squares @param {number} step */
function paintLabels(context, camera, squares, step) {
  const { colours } = about;
  const size = labelSize(camera, squares);
  if (size === 0) return;
  const visited = visitedInView(camera, step);
  Object.assign(context, { font: `${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  Object.assign(context, { strokeStyle: colours.paper, lineWidth: size / 3 });
  for (const { x, y, number, label } of squares) {
    context.fillStyle = visited.has(`${x},${y}`) ? colours.ink : colours.faint;
    context.strokeText(label ?? number, ...camera.pixel(x, y));
    context.fillText(label ?? number, ...camera.pixel(x, y));
  }
}

/**
 * @param {Context} context @param {Camera} camera @param {number} step
 * @param {import("./model.js").Walk[]} explained The walks whose turns are shown.
 * @param {Pair | null} cursor The square that is being inspected.
 * @returns The marks that it drew.
 */
export function paint(context, camera, step, explained, cursor) {
  const { colours } = about;
  context.clearRect(0, 0, camera.width, camera.height);
  context.lineJoin = "round";
  const squares = visibleSquares(camera);
  for (const { x, y, isMarked } of squares) {
    const shade = (((x - y) % about.shades) + about.shades) % about.shades;
    context.fillStyle = isMarked ? colours.mark : colours.tints[shade];
    outline(context, camera.pixel(x, y), about.cell, camera.cell);
    context.fill();
  }
  paintLines(context, camera, step);
  for (const walk of explained) {
    for (const turn of shownTurns(walk, step)) paintTurn(context, camera, turn);
    for (const [walker, square] of piecesAfter(walk, step)) paintPiece(context, camera, square, colourOfPiece(walk, walker));
  }
  const marks = marksShown(camera, step, labelSize(camera, squares) > 0);
  for (const mark of marks) paintMark(context, mark);
  if (cursor) {
    outline(context, camera.pixel(...cursor), about.cell, Math.max(camera.cell, 10));
    Object.assign(context, { strokeStyle: colours.ink, lineWidth: 3 }).stroke();
  }
  paintLabels(context, camera, squares, step);
  return marks;
}
