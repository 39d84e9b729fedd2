// The words beside the board. All text goes in as text, never as markup.

import { about, element, squareAt, targetOf, texts, turns, visitsTo } from "./model.js";

/** @param {string} tag @param {(Node | string)[]} children */
function make(tag, ...children) {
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
  const { paper, ink, faint, tints, bands, pair, neutral, mark } = about.colours;
  const { style } = document.documentElement;
  for (const [name, colour] of Object.entries({ paper, ink, faint, rule: tints[2] })) style.setProperty(`--${name}`, colour);
  style.colorScheme = about.isDark ? "dark" : "light";
  element("captions", HTMLElement).append(...about.captions.map((caption) => make("p", caption)));
  const paths =
    about.names.length === 1
      ? [legendItem("first step to last", `linear-gradient(to right, ${bands.join()})`)]
      : [legendItem("both", neutral), ...about.names.map((name, walk) => legendItem(name, pair[walk]))];
  const notes = about.notes.map((note) => legendItem(note.text, note.colour, note.outline));
  element("legend", HTMLElement).append(...paths, ...notes, ...(about.mark ? [legendItem(about.mark, mark)] : []));
}

/** @param {import("./model.js").Turn} turn @param {number} step */
function explain(turn, step) {
  const [x, y, walker, winner, reason, targets] = turn;
  const numberOf = (/** @type {import("./model.js").Target} */ target) => squareAt(...targetOf(turn, target))?.[2] ?? "";
  const rows = targets.map((target, at) => {
    const [move, isLegal, remark, ...keys] = target;
    const values = about.keyNames.map((_, key) => texts[keys[key]] ?? "");
    const cells = [`(${about.moves[move].join()})`, numberOf(target), ...values, texts[remark]];
    const row = make("tr", ...cells.map((cell) => make("td", cell)));
    row.className = at === winner ? "winner" : isLegal ? "" : "illegal";
    return row;
  });
  const header = make("tr", ...["move", "n", ...about.keyNames, ""].map((name) => make("th", name)));
  const outcome = winner < 0 ? "It is trapped" : `It goes to ${numberOf(targets[winner])}`;
  return [
    make("h2", `Step ${step}${walker ? `, walker ${walker}` : ""}, from ${squareAt(x, y)?.[2]} at (${x},${y})`),
    make("table", header, ...rows),
    make("p", `${outcome} because ${texts[reason]}.`),
  ];
}

/** @param {number} step */
export function showStep(step) {
  const turn = turns[step - about.firstStep];
  const absent = step < about.firstStep ? "Before the first step shown" : `Step ${step}: only ${about.names[1]} goes on`;
  element("explanation", HTMLElement).replaceChildren(...(turn ? explain(turn, step) : [make("h2", absent)]));
}

/** What to say about a square under the pointer. @param {number} x @param {number} y */
export function describeSquare(x, y) {
  const square = squareAt(x, y);
  if (!square) return null;
  const visits = about.names.map((name, walk) => {
    const steps = visitsTo(x, y, walk).slice(0, 8).map((step) => (step === 0 ? "the start" : `step ${step}`));
    return `${name ? `${name}: ` : ""}${steps.join(", ") || "no step shown comes here"}`;
  });
  return [`${square[2]} at (${x},${y})`, ...(about.label ? [`${about.label} = ${square[4]}`] : []), ...visits].join("\n");
}
