// A list under a field, of the names that begin as the word being typed does.

import { make } from "../../render/explorer/model.js";

/** The word round the caret, and the part of it that has been typed up to there. @param {HTMLInputElement} field */
function wordAtCaret(field) {
  const caret = field.selectionStart ?? field.value.length;
  const word = /[a-z_]*$/i.exec(field.value.slice(0, caret))?.[0] ?? "";
  const rest = /^[a-z_]*/i.exec(field.value.slice(caret))?.[0] ?? "";
  return { word: word.toLowerCase(), start: caret - word.length, end: caret + rest.length };
}

/** Where a number or a call that ends at a place begins. If none ends there, that place. @param {string} text @param {number} end */
function startOfValue(text, end) {
  let start = text.slice(0, end).trimEnd().length;
  if (!/[\d)]/.test(text.charAt(start - 1))) return end;
  let depth = 0;
  while (start > 0 && (depth > 0 || /[\w)]/.test(text[start - 1]))) {
    start -= 1;
    if (text[start] === ")") depth += 1;
    if (text[start] === "(") depth -= 1;
  }
  return start;
}

/** The name takes the place of the word or the value at the caret. A function gets its brackets, unless they are there already. @param {HTMLInputElement} field @param {import("./runner.js").Name} name */
function insert(field, { usage }) {
  const typed = wordAtCaret(field);
  const start = typed.start === typed.end ? startOfValue(field.value, typed.end) : typed.start;
  const end = Math.max(typed.end, field.selectionEnd ?? 0);
  const [word, parameters] = usage.split("(");
  const needsBrackets = parameters !== undefined && field.value[end] !== "(";
  field.setRangeText(needsBrackets ? `${word}()` : word, start, end);
  const caret = start + word.length + Number(needsBrackets);
  field.setSelectionRange(caret, caret);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Gives the list, to be put under the field, and puts a button for it beside the field. @param {HTMLInputElement} field @param {import("./runner.js").Name[]} names */
export function suggestionsFor(field, names) {
  const list = Object.assign(make("ul"), { id: `${field.id}-names`, className: "suggestions", role: "listbox", hidden: true });
  const opener = Object.assign(make("button", "▾"), { type: "button", className: "names", ariaLabel: "List the names" });
  field.after(opener);
  Object.assign(field, { role: "combobox", ariaExpanded: "false" }).setAttribute("aria-controls", list.id);
  /** @type {import("./runner.js").Name[]} */
  let offered = [];
  let active = -1;

  function render() {
    const items = offered.map((name, at) => {
      const item = make("li", make("code", name.usage), ` ${name.meaning}`);
      item.addEventListener("click", () => take(name));
      return Object.assign(item, { id: `${list.id}-${at}`, role: "option", ariaSelected: String(at === active) });
    });
    list.replaceChildren(...items);
    list.hidden = items.length === 0;
    field.ariaExpanded = String(!list.hidden);
    field.setAttribute("aria-activedescendant", items[active]?.id ?? "");
    items[active]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {import("./runner.js").Name[]} some */
  function offer(some) {
    offered = some;
    active = -1;
    render();
  }

  /** The list covers the next field, so it opens by itself only for a word that is half typed. */
  function update() {
    const { word, start, end } = wordAtCaret(field);
    const beginning = names.filter(({ usage }) => usage.startsWith(word));
    const having = names.filter(({ usage, meaning }) => word.length > 2 && !usage.startsWith(word) && `${usage} ${meaning}`.includes(word));
    const whole = field.value.slice(start, field.value[end] === "(" ? end + 1 : end);
    const isFinished = names.some(({ usage }) => usage.replace(/\(.*/, "(") === whole);
    offer(word && !isFinished ? [...beginning, ...having] : []);
  }

  /** @param {import("./runner.js").Name} name */
  function take(name) {
    insert(field, name);
    offer([]);
  }

  field.addEventListener("input", update);
  field.addEventListener("blur", () => offer([]));
  for (const part of [list, opener]) {
    // The field keeps the focus while these are clicked, and Tab passes them by.
    part.tabIndex = -1;
    part.addEventListener("mousedown", (event) => event.preventDefault());
  }
  opener.addEventListener("click", () => {
    field.focus();
    offer(offered.length > 0 ? [] : names);
  });
  field.addEventListener("keydown", (event) => {
    const change = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (change === 1 && offered.length === 0) {
      offer(names);
    } else if (change && offered.length > 0) {
      active = Math.min(offered.length - 1, Math.max(0, active + change));
      render();
    } else if (event.key === "Enter" && (active >= 0 || offered.length === 1)) {
      take(offered[Math.max(0, active)]);
    } else if (event.key === "Escape" && offered.length > 0) {
      offer([]);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
  return list;
}
