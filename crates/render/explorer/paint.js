// Draws the board as it is at one step.

import { about, firstStep, placeAfter, shownTurn, squareAt, targetOf, visitsTo, walks } from "./model.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./model.js").Pair} Pair */
/** @typedef {import("./model.js").Segment} Segment */
/** @typedef {CanvasRenderingContext2D} Context */
/** Segments of one colour, as pixels in fours. @typedef {{colour: string, pixels: number[]}} Run */

/** Beyond this many segments in view, smooth lines take longer than a frame. */
const MAX_SMOOTH_SEGMENTS = 5000;
const MAX_DRAWN_CELLS = 6000;
/** A line is plotted with at most this many pixels. */
const MAX_PLOTTED_LENGTH = 3000;

/** @param {number} walk @param {number} at The segment's position. */
function colourOf(walk, at) {
  const [{ walkers, bands, neutral, pair }, { path }] = [about.colours, walks[walk]];
  if (walkers.length > 0) return walkers[(path[at][4] - 1) % walkers.length];
  if (walks.length === 1) return bands[Math.floor((at * bands.length) / path.length)];
  return about.firstStep + at < (about.fork ?? Infinity) ? neutral : pair[walk];
}

/** @param {Camera} camera @param {number} step @returns {Run[]} */
function visibleRuns(camera, step) {
  /** @type {Map<string, Run>} */
  const runs = new Map();
  for (let walk = walks.length - 1; walk >= 0; walk--) {
    const segments = walks[walk].path;
    for (let at = 0; at < Math.min(segments.length, step - firstStep); at++) {
      const segment = segments[at];
      const x0 = camera.pixelX(segment[0], segment[1]);
      const x1 = camera.pixelX(segment[2], segment[3]);
      const y0 = camera.pixelY(segment[1]);
      const y1 = camera.pixelY(segment[3]);
      if (Math.max(x0, x1) < 0 || Math.min(x0, x1) > camera.width) continue;
      if (Math.max(y0, y1) < 0 || Math.min(y0, y1) > camera.height) continue;
      const colour = colourOf(walk, at);
      if (!runs.has(colour)) runs.set(colour, { colour, pixels: [] });
      runs.get(colour)?.pixels.push(x0, y0, x1, y1);
    }
  }
  return [...runs.values()];
}

/** @param {Context} context @param {Run[]} runs @param {number} width */
function strokeRuns(context, runs, width) {
  context.lineWidth = width;
  for (const { colour, pixels } of runs) {
    context.beginPath();
    for (let at = 0; at < pixels.length; at += 4) {
      context.moveTo(pixels[at], pixels[at + 1]);
      context.lineTo(pixels[at + 2], pixels[at + 3]);
    }
    context.strokeStyle = colour;
    context.stroke();
  }
}

const layer = document.createElement("canvas");
let image = new ImageData(1, 1);

/** Sets the pixels of each line directly. @param {Context} context @param {Run[]} runs @param {Camera} camera */
function plotRuns(context, runs, camera) {
  const [width, height] = [Math.ceil(camera.width), Math.ceil(camera.height)];
  if (image.width !== width || image.height !== height) {
    [image, layer.width, layer.height] = [new ImageData(width, height), width, height];
  }
  const words = new Uint32Array(image.data.buffer).fill(0);
  for (const { colour, pixels } of runs) {
    const bytes = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    const [word] = new Uint32Array(Uint8Array.of(...bytes, 255).buffer);
    for (let at = 0; at < pixels.length; at += 4) {
      const dx = pixels[at + 2] - pixels[at];
      const dy = pixels[at + 3] - pixels[at + 1];
      const count = Math.min(MAX_PLOTTED_LENGTH, Math.ceil(Math.max(Math.abs(dx), Math.abs(dy))));
      for (let done = 1; done <= count; done++) {
        const x = Math.floor(pixels[at] + (dx * done) / count);
        const y = Math.floor(pixels[at + 1] + (dy * done) / count);
        if (x >= 0 && x < width && y >= 0 && y < height) words[y * width + x] = word;
      }
    }
  }
  layer.getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(layer, 0, 0);
}

/** @param {Camera} camera */
function visibleSquares(camera) {
  const squares = [];
  if ((camera.width * camera.height) / camera.cell ** 2 > MAX_DRAWN_CELLS) return [];
  const [left, top] = camera.squareUnder(0, 0);
  const [right, bottom] = camera.squareUnder(camera.width, camera.height);
  for (let y = bottom - 1; y <= top + 1; y++) {
    for (let x = left - 1; x <= right + 1; x++) {
      const square = Math.abs(camera.pixelX(x, y) - camera.width / 2) < camera.width / 2 + camera.cell && squareAt(x, y);
      if (square) squares.push(square);
    }
  }
  return squares;
}

/** @param {Context} context @param {Camera} camera @param {Pair} square @param {Pair[]} corners @param {number} size */
function outline(context, camera, [x, y], corners, size) {
  context.beginPath();
  for (const [dx, dy] of corners) context.lineTo(camera.pixelX(x, y) + dx * size, camera.pixelY(y) + dy * size);
  context.closePath();
}

/** @type {Pair[]} */
const CROSS = [[-1, -1], [1, 1], [0, 0], [1, -1], [-1, 1], [0, 0]];

/** @param {Context} context @param {Camera} camera @param {import("./model.js").Turn} turn */
function paintTurn(context, camera, turn) {
  const [x, y, , winner, , targets] = turn;
  const from = [camera.pixelX(x, y), camera.pixelY(y)];
  targets.forEach((target, at) => {
    const [toX, toY] = targetOf(turn, target);
    const width = at === winner ? 3.5 : 1.5;
    context.setLineDash(target[1] === 1 ? [] : [3, 4]);
    strokeRuns(context, [{ colour: about.colours.ink, pixels: [...from, camera.pixelX(toX, toY), camera.pixelY(toY)] }], width);
    if (target[1] === 2) outline(context, camera, [toX, toY], CROSS, Math.max(camera.cell * 0.4, 3));
    else outline(context, camera, [toX, toY], about.cell, Math.max(camera.cell * 0.9, 4));
    context.stroke();
  });
  context.setLineDash([]);
}

/** Only dots are filled, so that a marker hides no move. @param {Context} context @param {Camera} camera @param {number} step */
function paintMarkers(context, camera, step) {
  const hasLabels = camera.cell > 26;
  [...about.notes].reverse().forEach((note, order) => {
    const radius = note.isDot ? Math.max(2.5, camera.cell * (hasLabels ? 0.14 : 0.3)) : Math.max(note.lasts ? 8 : 3, camera.cell * 0.44);
    const shift = note.isDot && hasLabels ? 0.33 : 0;
    [context.fillStyle, context.strokeStyle, context.lineWidth] = note.isDot ? [note.colour, "#1b1f24", 1] : ["transparent", note.colour, 2.5];
    for (const [x, y, from] of note.places) {
      const isSeen = Math.abs(camera.pixelX(x, y) / camera.width - 0.5) < 0.6 && Math.abs(camera.pixelY(y) / camera.height - 0.5) < 0.6;
      if (!isSeen || (note.lasts ? step < from : step !== from)) continue;
      outline(context, camera, [x + (order % 2 ? -shift : shift), y + (order % 4 < 2 ? shift : -shift)], note.outline, radius);
      context.fill();
      context.stroke();
    }
  });
}

/** A bold ring. @param {Context} context @param {Camera} camera @param {Pair} square @param {string} colour */
function paintPiece(context, camera, [x, y], colour) {
  context.beginPath();
  context.arc(camera.pixelX(x, y), camera.pixelY(y), Math.max(6, camera.cell * 0.36), 0, 2 * Math.PI);
  for ([context.strokeStyle, context.lineWidth] of /** @type {[string, number][]} */ ([[about.colours.paper, 7], [colour, 4]])) context.stroke();
}

/** @param {Context} context @param {Camera} camera @param {import("./model.js").Square[]} squares @param {number} step */
function paintLabels(context, camera, squares, step) {
  const { colours } = about;
  const longest = Math.max(...squares.map((square) => (square[4] ?? square[2]).length));
  const size = Math.min(camera.cell * 0.36, (camera.cell * 1.35) / longest, 18);
  if (size < 8) return;
  [context.font, context.textAlign, context.textBaseline] = [`${size}px system-ui, sans-serif`, "center", "middle"];
  [context.strokeStyle, context.lineWidth] = [colours.paper, size / 3];
  for (const [x, y, number, , label] of squares) {
    context.fillStyle = walks.some((walk) => visitsTo(walk, x, y)[0] <= step) ? colours.ink : colours.faint;
    context.strokeText(label ?? number, camera.pixelX(x, y), camera.pixelY(y));
    context.fillText(label ?? number, camera.pixelX(x, y), camera.pixelY(y));
  }
}

/**
 * @param {Context} context @param {Camera} camera @param {number} step
 * @param {import("./model.js").Walk[]} explained The walks whose turns are shown.
 * @param {Pair | null} cursor The square that is being inspected.
 */
export function paint(context, camera, step, explained, cursor) {
  const { colours } = about;
  context.clearRect(0, 0, camera.width, camera.height);
  context.lineJoin = "round";
  const squares = visibleSquares(camera);
  for (const [x, y, , isMarked] of squares) {
    const shade = (((x - y) % about.shades) + about.shades) % about.shades;
    context.fillStyle = isMarked ? colours.mark : colours.tints[shade];
    outline(context, camera, [x, y], about.cell, camera.cell);
    context.fill();
  }
  const runs = visibleRuns(camera, step);
  const inView = runs.reduce((count, run) => count + run.pixels.length / 4, 0);
  if (inView > MAX_SMOOTH_SEGMENTS) plotRuns(context, runs, camera);
  else strokeRuns(context, runs, Math.min(2.5, Math.max(1, camera.cell * 0.12)));
  for (const walk of explained) {
    const [turn, place] = [shownTurn(walk, step), placeAfter(walk, step)];
    if (turn) paintTurn(context, camera, turn);
    if (place) paintPiece(context, camera, place, walks.length > 1 ? colours.pair[walks.indexOf(walk)] : colours.ink);
  }
  paintMarkers(context, camera, step);
  if (cursor) {
    [context.strokeStyle, context.lineWidth] = [colours.ink, 3];
    outline(context, camera, cursor, about.cell, Math.max(camera.cell, 10));
    context.stroke();
  }
  paintLabels(context, camera, squares, step);
}
