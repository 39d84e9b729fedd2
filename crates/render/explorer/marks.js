// Where the dots and the markers are drawn, and which of them a click or a tap means.

import { about } from "./model.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./model.js").Note} Note */
/** @typedef {import("./model.js").Pair} Pair */
/**
 * One dot or marker on the screen. Its note's outline is drawn round `centre`, `size` times as large.
 * @typedef {{note: Note, square: Pair, centre: Pair, size: number}} Mark
 */

/** Half of the 44 pixels that a finger needs. */
const FINGER_RADIUS = 22;

/** A note's places that show at a step. @param {Camera} camera @param {Note} note @param {number} step */
function* placesShown(camera, note, step) {
  for (const [x, y, from, aside] of note.places) {
    const [left, top] = camera.pixel(x, y);
    const isInView = Math.abs(left / camera.width - 0.5) < 0.6 && Math.abs(top / camera.height - 0.5) < 0.6;
    if (isInView && (note.lasts ? step >= from : step === from)) yield { x, y, left, top, aside };
  }
}

/** @param {Camera} camera @param {number} step @param {boolean} hasLabels @returns {Generator<Mark>} */
function* dotsShown(camera, step, hasLabels) {
  const notes = about.notes.filter((note) => note.isDot);
  const count = notes.reduce((sum, note) => sum + note.places.length, 0);
  // A few dots must be easy to find on a large board, and many must not hide it.
  const least = Math.max(2.5, Math.min(hasLabels ? 5.5 : 7, Math.min(camera.width, camera.height) / 8 / Math.sqrt(count)));
  const size = Math.max(least, camera.cell * (hasLabels ? 0.13 : 0.3));
  for (const [kind, note] of notes.entries()) {
    const [right, down] = about.dotSpots[kind % about.dotSpots.length];
    for (const { x, y, left, top, aside } of placesShown(camera, note, step)) {
      /** @type {Pair} */
      const centre = hasLabels ? [left + right * camera.cell, top + down * camera.cell] : [left + aside * size, top];
      yield { note, square: [x, y], centre, size };
    }
  }
}

/** @param {Camera} camera @param {number} step @returns {Generator<Mark>} */
function* markersShown(camera, step) {
  for (const note of about.notes.filter((note) => !note.isDot).reverse()) {
    const size = Math.max(note.lasts ? 8 : 3, camera.cell * 0.44);
    for (const { x, y, left, top } of placesShown(camera, note, step)) yield { note, square: [x, y], centre: [left, top], size };
  }
}

/** Every mark in view, in the order of painting. @param {Camera} camera @param {number} step @param {boolean} hasLabels */
export function marksShown(camera, step, hasLabels) {
  return [...dotsShown(camera, step, hasLabels), ...markersShown(camera, step)];
}

/** Of marks that overlap, a trap or its like comes before a dot, and both before the small ones round a trap. @param {Mark} mark */
function precedence({ note }) {
  if (note.isDot) return 1;
  return note.lasts ? 0 : 2;
}

/** @param {Pair} one @param {Pair} other */
function pixelsBetween(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** How far from its centre a mark is drawn, with its edge. @param {Mark} mark */
function drawnRadius({ note, size }) {
  return size * Math.max(...note.outline.map((corner) => Math.hypot(...corner))) + 1;
}

/**
 * The mark at a pixel, if there is one.
 * @param {Mark[]} marks @param {Camera} camera @param {Pair} pixel @param {boolean} isFinger
 * @returns {Mark | undefined}
 */
export function markAt(marks, camera, pixel, isFinger) {
  // A finger in the middle of a square that is large enough to aim at means that square.
  const offCentre = pixelsBetween(pixel, camera.pixel(...camera.squareUnder(...pixel)));
  const isAimed = camera.cell >= FINGER_RADIUS && offCentre < camera.cell / 4;
  const leastRadius = isFinger && !isAimed ? FINGER_RADIUS : 0;
  const distance = (/** @type {Mark} */ mark) => pixelsBetween(pixel, mark.centre);
  const hits = marks.filter((mark) => distance(mark) <= Math.max(leastRadius, drawnRadius(mark)));
  return hits.sort((one, other) => precedence(one) - precedence(other) || distance(one) - distance(other))[0];
}
