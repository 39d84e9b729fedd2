// The words beside the board. All text goes in as text, never as markup.

import { about, element, moves, placeAfter, squareAt, targetOf, texts, visitsTo, walks } from "./model.js";

/** @typedef {import("./model.js").Walk} Walk */

/** @param {string} tag @param {(Node | string)[]} children */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {string} text @param {string} background @param {import("./model.js").Pair[]} [outline] */
function legendItem(text, background, outline = [[-1.4, -0.7], [1.4, -0.7], [1.4, 0.7], [-1.4, 0.7]]) {
  const key = make("span");
  key.style.background = background;
  key.style.clipPath = `polygon(${outline.map(([x, y]) => `${50 + 34 * x}% ${50 + 34 * y}%`).join()})`;
  return make("li", key, text);
}

export function showAbout() {
  const { paper, ink, faint, tints, bands, mark } = about.colours;
  const { style } = document.documentElement;
  for (const [name, colour] of Object.entries({ paper, ink, faint, rule: tints[2] })) style.setProperty(`--${name}`, colour);
  style.colorScheme = about.isDark ? "dark" : "light";
  element("title", HTMLElement).textContent = about.title;
  const endings = walks.filter((walk) => walk.ending).map((walk) => `${walk.name ? `${walk.name}:` : "It is"} ${walk.ending}.`);
  element("ending", HTMLElement).textContent = endings.join("\n");
  element("captions", HTMLElement).replaceChildren(...about.captions.map((caption) => make("p", caption)));
  const lines = about.lineKeys.map(([colour, text]) => legendItem(text, colour));
  if (lines.length === 0) lines.push(legendItem("first step to last", `linear-gradient(to right, ${bands.join()})`));
  const notes = about.notes.map((note) => legendItem(note.text, note.colour, note.outline));
  const marks = about.mark ? [legendItem(about.mark, mark)] : [];
  element("legend", HTMLElement).replaceChildren(...lines, make("li", make("i"), "the piece"), ...notes, ...marks);
}

/** @param {number} x @param {number} y */
function named(x, y) {
  return `${squareAt(x, y)?.[2] ?? "a square"} at (${x},${y})`;
}

/** The reason and the winner come first, where a small screen shows them. @param {Walk} walk @param {import("./model.js").Turn} turn @param {string} heading */
function explain(walk, turn, heading) {
  const [, , , winner, reason, targets] = turn;
  const numberOf = (/** @type {import("./model.js").Target} */ target) => squareAt(...targetOf(turn, target))?.[2] ?? "";
  const keyNames = winner < 0 ? [] : walk.keyNames;
  const rows = targets.map((target, at) => {
    const [move, state, remark, ...keys] = target;
    const values = keyNames.map((_, key) => texts[keys[key]] ?? "");
    const cells = [`(${moves[move].join()})`, numberOf(target), ...values, texts[remark]];
    const row = make("tr", ...cells.map((cell) => make("td", cell)));
    row.className = at === winner ? "winner" : state === 1 ? "" : "illegal";
    return row;
  });
  if (winner > 0) rows.unshift(...rows.splice(winner, 1));
  const header = make("tr", ...["move", "n", ...keyNames, ""].map((name) => make("th", name)));
  const outcome = winner < 0 ? "It is trapped" : `It goes to ${numberOf(targets[winner])}`;
  return [make("h2", heading), make("p", `${outcome} because ${texts[reason]}.`), ...(rows.length > 0 ? [make("table", header, ...rows)] : [])];
}

/** @param {Walk} walk @param {number} step */
function explainWalk(walk, step) {
  const name = walks.length > 1 ? `${walk.name}: ` : "";
  const by = (/** @type {import("./model.js").Turn} */ turn) => (turn[2] ? `, walker ${turn[2]}` : "");
  const [{ trap, lastStep }, place] = [walk, placeAfter(walk, step)];
  const turn = step <= lastStep ? walk.turns[step - about.firstStep] : undefined;
  const parts = [
    trap && step >= lastStep ? explain(walk, trap, `${name}After step ${lastStep}${by(trap)}, on ${named(trap[0], trap[1])}`) : [],
    turn ? explain(walk, turn, `${name}Step ${step}${by(turn)}, from ${named(turn[0], turn[1])}`) : [],
  ];
  const shown = (step === about.fork ? parts.reverse() : parts).flat();
  const standing = step > lastStep ? `Stopped after step ${lastStep}` : step > 0 ? `After step ${step}` : "The start";
  return shown.length > 0 ? shown : [make("h2", `${name}${standing}${place ? `, on ${named(...place)}` : ""}`)];
}

/** @param {Walk[]} explained @param {number} step */
export function showStep(explained, step) {
  element("explanation", HTMLElement).replaceChildren(...explained.flatMap((walk) => explainWalk(walk, step)));
}

/** What to say about a square that is being inspected. @param {number} x @param {number} y */
export function describeSquare(x, y) {
  const square = squareAt(x, y);
  if (!square) return null;
  const visits = walks.map((walk) => {
    const steps = visitsTo(walk, x, y).slice(0, 8).map((step) => (step === 0 ? "the start" : `step ${step}`));
    return `${walk.name ? `${walk.name}: ` : ""}${steps.join(", ") || "no step shown comes here"}`;
  });
  return [named(x, y), ...(about.label ? [`${about.label} = ${square[4]}`] : []), ...visits].join("\n");
}
