// The words that stay the same for a whole walk: its title, its legend and its glossary.

import { about, element, make, withCode } from "./model.js";

/** @type {import("./model.js").Pair[]} */
const SWATCH = [[-1.4, -0.7], [1.4, -0.7], [1.4, 0.7], [-1.4, 0.7]];

/** @param {string} text @param {string} background */
function legendItem(text, background, corners = SWATCH) {
  const key = make("span");
  key.style.background = background;
  key.style.clipPath = `polygon(${corners.map(([x, y]) => `${50 + 34 * x}% ${50 + 34 * y}%`).join()})`;
  return make("li", key, text);
}

/** A marker is hollow, as on the board. @param {import("./model.js").Note} note */
function markerItem({ text, colour, outline }) {
  const key = Object.assign(document.createElement("canvas"), { width: 48, height: 48 });
  const context = key.getContext("2d");
  if (context) {
    for (const [x, y] of outline) context.lineTo(24 + 14 * x, 24 + 14 * y);
    context.closePath();
    Object.assign(context, { strokeStyle: colour, lineWidth: 6, lineJoin: "round" }).stroke();
  }
  return make("li", key, text);
}

/** The dots come first, since nothing else explains them. */
function legendItems() {
  const { bands, mark } = about.colours;
  const dotItem = (/** @type {import("./model.js").Note} */ note) => Object.assign(legendItem(note.text, note.colour, note.outline), { className: "dot" });
  const lines = about.lineKeys.map(([colour, text]) => legendItem(text, colour));
  if (lines.length === 0) lines.push(legendItem("first step to last", `linear-gradient(to right, ${bands.join()})`));
  return [
    ...about.notes.filter((note) => note.isDot).map(dotItem),
    ...(about.mark ? [legendItem(about.mark, mark)] : []),
    ...lines,
    make("li", make("i"), about.colours.walkers.length > 0 ? "a walker" : "the piece"),
    ...about.notes.filter((note) => !note.isDot).map(markerItem),
    make("li", make("b"), "a move that is not legal"),
  ];
}

export function showAbout() {
  const { paper, ink, faint, tints } = about.colours;
  const { style } = document.documentElement;
  for (const [name, colour] of Object.entries({ paper, ink, faint, rule: tints[2] })) style.setProperty(`--${name}`, colour);
  style.colorScheme = about.isDark ? "dark" : "light";
  element("title", HTMLElement).textContent = about.title;
  element("ending", HTMLElement).textContent = about.endings.join("\n");
  element("legend", HTMLElement).replaceChildren(...legendItems());
  const glosses = about.glossary.flatMap(([word, meaning]) => [make("dt", word), make("dd", ...withCode(`${meaning}.`))]);
  element("glossary", HTMLElement).replaceChildren(...glosses);
}
