// Draws the board as it is at one step.

import { about, firstStep, other, path, squareAt, targetOf, turns, visitsTo } from "./model.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./model.js").Pair} Pair */
/** @typedef {import("./model.js").Segment} Segment */
/** @typedef {CanvasRenderingContext2D} Context */
/** Segments of one colour, as pixels in fours. @typedef {{colour: string, pixels: number[]}} Run */

/** Beyond this many segments in view, smooth lines take longer than a frame. */
const MAX_SMOOTH_SEGMENTS = 5000;
const MAX_DRAWN_CELLS = 6000;
const { colours } = about;

/** @param {number} walk @param {number} at The segment's position. */
function colourOf(walk, at) {
  if (about.names.length === 1) return colours.bands[Math.floor((at * colours.bands.length) / path.length)];
  return about.firstStep + at < (about.fork ?? Infinity) ? colours.neutral : colours.pair[walk];
}

/** @param {Camera} camera @param {number} step @returns {Run[]} */
function visibleRuns(camera, step) {
  /** @type {Run[]} */
  const runs = [];
  for (const walk of [1, 0]) {
    const segments = walk ? other : path;
    for (let at = 0; at < Math.min(segments.length, step - firstStep); at++) {
      const segment = segments[at];
      const x0 = camera.pixelX(segment[0], segment[1]);
      const x1 = camera.pixelX(segment[2], segment[3]);
      const y0 = camera.pixelY(segment[1]);
      const y1 = camera.pixelY(segment[3]);
      if (Math.max(x0, x1) < 0 || Math.min(x0, x1) > camera.width) continue;
      if (Math.max(y0, y1) < 0 || Math.min(y0, y1) > camera.height) continue;
      const colour = colourOf(walk, at);
      if (runs.at(-1)?.colour !== colour) runs.push({ colour, pixels: [] });
      runs[runs.length - 1].pixels.push(x0, y0, x1, y1);
    }
  }
  return runs;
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
      const count = Math.min(100, Math.ceil(Math.max(Math.abs(dx), Math.abs(dy))));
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

/** @param {Context} context @param {Camera} camera @param {number} step */
function paintTurn(context, camera, step) {
  const turn = turns[step - about.firstStep];
  if (!turn) return;
  const [x, y, , winner, , targets] = turn;
  const from = [camera.pixelX(x, y), camera.pixelY(y)];
  targets.forEach((target, at) => {
    const [toX, toY] = targetOf(turn, target);
    const width = at === winner ? 3.5 : 1.5;
    context.setLineDash(target[1] ? [] : [3, 4]);
    strokeRuns(context, [{ colour: colours.ink, pixels: [...from, camera.pixelX(toX, toY), camera.pixelY(toY)] }], width);
    outline(context, camera, [toX, toY], about.cell, Math.max(camera.cell * 0.9, 4));
    context.stroke();
  });
  context.setLineDash([]);
}

/** @param {Context} context @param {Camera} camera */
function paintMarkers(context, camera) {
  const radius = Math.max(6, camera.cell * 0.42);
  [context.strokeStyle, context.lineWidth] = [colours.paper, radius / 6];
  for (const note of [...about.notes].reverse()) {
    context.fillStyle = note.colour;
    for (const square of note.squares) {
      outline(context, camera, square, note.outline, radius);
      context.fill();
      context.stroke();
    }
  }
}

/** @param {Context} context @param {Camera} camera @param {import("./model.js").Square[]} squares @param {number} step */
function paintLabels(context, camera, squares, step) {
  const longest = Math.max(...squares.map((square) => (square[4] ?? square[2]).length));
  const size = Math.min(camera.cell * 0.36, (camera.cell * 1.35) / longest, 18);
  if (size < 8) return;
  [context.font, context.textAlign, context.textBaseline] = [`${size}px system-ui, sans-serif`, "center", "middle"];
  [context.strokeStyle, context.lineWidth] = [colours.paper, size / 3];
  for (const [x, y, number, , label] of squares) {
    context.fillStyle = visitsTo(x, y)[0] <= step ? colours.ink : colours.faint;
    context.strokeText(label ?? number, camera.pixelX(x, y), camera.pixelY(y));
    context.fillText(label ?? number, camera.pixelX(x, y), camera.pixelY(y));
  }
}

/** @param {Context} context @param {Camera} camera @param {number} step */
export function paint(context, camera, step) {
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
  paintTurn(context, camera, step);
  paintMarkers(context, camera);
  paintLabels(context, camera, squares, step);
}
