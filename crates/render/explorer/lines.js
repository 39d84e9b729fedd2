// Draws the paths, which may have millions of steps.

import { about, firstStep, SEGMENT_LENGTH, walks } from "./model.js";

/** @typedef {(walk: import("./model.js").Walk, at: number, x0: number, y0: number, x1: number, y1: number) => boolean} Visit */

/** Beyond this many segments in view, smooth lines take longer than a frame. */
const MAX_SMOOTH_SEGMENTS = 5000;
/** A line is plotted with at most this many pixels. */
const MAX_PLOTTED_LENGTH = 3000;
/** Steps are skipped in stretches of this many, if the box round them is out of view. */
const STRETCH = 256;

/** @type {WeakMap<Float64Array, import("./model.js").Box[]>} */
const knownBoxes = new WeakMap();

/** @param {Float64Array} segments */
function boxesOf(segments) {
  const boxes = knownBoxes.get(segments) ?? [];
  for (let first = boxes.length * STRETCH * SEGMENT_LENGTH; first < segments.length; first += STRETCH * SEGMENT_LENGTH) {
    const box = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
    for (let at = first; at < Math.min(segments.length, first + STRETCH * SEGMENT_LENGTH); at += SEGMENT_LENGTH) {
      box.left = Math.min(box.left, segments[at], segments[at + 2]);
      box.right = Math.max(box.right, segments[at], segments[at + 2]);
      box.bottom = Math.min(box.bottom, segments[at + 1], segments[at + 3]);
      box.top = Math.max(box.top, segments[at + 1], segments[at + 3]);
    }
    boxes.push(box);
  }
  knownBoxes.set(segments, boxes);
  return boxes;
}

/**
 * Gives `visit` the pixels of each segment that may be in view, until it returns false. The first
 * walk comes last, so that it is on top.
 * @param {import("./camera.js").Camera} camera @param {number} step @param {Visit} visit
 */
function eachInView(camera, step, visit) {
  const view = camera.box();
  for (const walk of [...walks].reverse()) {
    const { segments } = walk;
    const count = Math.min(segments.length / SEGMENT_LENGTH, step - firstStep);
    for (const [stretch, box] of boxesOf(segments).entries()) {
      if (box.right < view.left || box.left > view.right || box.top < view.bottom || box.bottom > view.top) continue;
      for (let at = stretch * STRETCH; at < Math.min(count, (stretch + 1) * STRETCH); at++) {
        const from = at * SEGMENT_LENGTH;
        const x0 = camera.pixelX(segments[from], segments[from + 1]);
        const x1 = camera.pixelX(segments[from + 2], segments[from + 3]);
        const y0 = camera.pixelY(segments[from + 1]);
        const y1 = camera.pixelY(segments[from + 3]);
        if (Math.max(x0, x1) < 0 || Math.min(x0, x1) > camera.width) continue;
        if (Math.max(y0, y1) < 0 || Math.min(y0, y1) > camera.height) continue;
        if (!visit(walk, at, x0, y0, x1, y1)) return;
      }
    }
  }
}

/** @param {import("./model.js").Walk} walk @param {number} at The segment's position. */
function colourOf(walk, at) {
  const { walkers, bands, neutral, pair } = about.colours;
  if (walkers.length > 0) return walkers[(walk.segments[at * SEGMENT_LENGTH + 4] - 1) % walkers.length];
  if (walks.length === 1) return bands[Math.floor((at * SEGMENT_LENGTH * bands.length) / walk.segments.length)];
  return about.firstStep + at < (about.fork ?? Infinity) ? neutral : pair[walks.indexOf(walk)];
}

/** @param {CanvasRenderingContext2D} context @param {import("./camera.js").Camera} camera @param {number} step */
function strokeLines(context, camera, step) {
  /** @type {Map<string, Path2D>} */
  const paths = new Map();
  eachInView(camera, step, (walk, at, x0, y0, x1, y1) => {
    const colour = colourOf(walk, at);
    const path = paths.get(colour) ?? new Path2D();
    path.moveTo(x0, y0);
    path.lineTo(x1, y1);
    paths.set(colour, path);
    return true;
  });
  context.lineWidth = Math.min(2.5, Math.max(1, camera.cell * 0.12));
  for (const [colour, path] of paths) {
    context.strokeStyle = colour;
    context.stroke(path);
  }
}

const layer = document.createElement("canvas");
let image = new ImageData(1, 1);

/** The four bytes of a pixel as one number. @param {string} colour */
function pixelOf(colour) {
  const bytes = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
}

/** Sets the pixels of each line directly. @param {CanvasRenderingContext2D} context @param {import("./camera.js").Camera} camera @param {number} step */
function plotLines(context, camera, step) {
  const width = Math.ceil(camera.width);
  const height = Math.ceil(camera.height);
  if (image.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    Object.assign(layer, { width, height });
  }
  const pixels = new Uint32Array(image.data.buffer).fill(0);
  const pen = { colour: "", pixel: 0 };
  const { walkers } = about.colours;
  const ofWalkers = new Map(walkers.map((colour) => [colour, pixelOf(colour)]));
  eachInView(camera, step, (walk, at, x0, y0, x1, y1) => {
    const colour = colourOf(walk, at);
    if (colour !== pen.colour) {
      pen.colour = colour;
      pen.pixel = ofWalkers.get(colour) ?? pixelOf(colour);
    }
    const count = Math.min(MAX_PLOTTED_LENGTH, Math.ceil(Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0))));
    for (let done = 1; done <= count; done++) {
      const x = Math.floor(x0 + ((x1 - x0) * done) / count);
      const y = Math.floor(y0 + ((y1 - y0) * done) / count);
      if (x >= 0 && x < width && y >= 0 && y < height) pixels[y * width + x] = pen.pixel;
    }
    return true;
  });
  layer.getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(layer, 0, 0);
}

/** @param {CanvasRenderingContext2D} context @param {import("./camera.js").Camera} camera @param {number} step */
export function paintLines(context, camera, step) {
  let inView = 0;
  eachInView(camera, step, () => ++inView <= MAX_SMOOTH_SEGMENTS);
  if (inView > MAX_SMOOTH_SEGMENTS) plotLines(context, camera, step);
  else strokeLines(context, camera, step);
}

/** The squares near the view that have been stood on, as "x,y". @param {import("./camera.js").Camera} camera @param {number} step */
export function visitedInView(camera, step) {
  const visited = new Set(walks.map((walk) => walk.start.join()));
  eachInView(camera, step, (walk, at) => {
    visited.add(walk.segments.subarray(at * SEGMENT_LENGTH + 2, at * SEGMENT_LENGTH + 4).join());
    return true;
  });
  return visited;
}
