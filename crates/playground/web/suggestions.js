// A list under a field, of the names that begin as the word being typed does.

import { make } from "../../render/explorer/model.js";

/** The word that ends at the caret. @param {HTMLInputElement} field */
function wordAtCaret(field) {
  const end = field.selectionStart ?? field.value.length;
  const word = /[a-z_]*$/i.exec(field.value.slice(0, end))?.[0] ?? "";
  return { word: word.toLowerCase(), start: end - word.length, end };
}

/** @param {HTMLInputElement} field @param {import("./runner.js").Name} name */
function insert(field, { usage }) {
  const { start, end } = wordAtCaret(field);
  const [word, rest] = usage.split("(");
  field.setRangeText(rest === undefined ? word : `${word}(`, start, end, "end");
  if (rest !== undefined) field.setRangeText(")", start + word.length + 1, start + word.length + 1, "start");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Gives the list, to be put under the field. @param {HTMLInputElement} field @param {import("./runner.js").Name[]} names */
export function suggestionsFor(field, names) {
  const list = Object.assign(make("ul"), { id: `${field.id}-names`, className: "suggestions", role: "listbox", hidden: true });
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

  /** An empty field is offered every name. */
  function update() {
    const { word } = wordAtCaret(field);
    const beginning = names.filter(({ usage }) => usage.startsWith(word));
    const having = names.filter(({ usage, meaning }) => word.length > 2 && !usage.startsWith(word) && `${usage} ${meaning}`.includes(word));
    offer(word || !field.value ? [...beginning, ...having] : []);
  }

  /** @param {import("./runner.js").Name} name */
  function take(name) {
    insert(field, name);
    offer([]);
  }

  field.addEventListener("focus", update);
  field.addEventListener("input", update);
  field.addEventListener("blur", () => offer([]));
  // The field keeps the focus while a name is clicked.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  field.addEventListener("keydown", (event) => {
    const change = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (change && offered.length > 0) {
      active = Math.min(offered.length - 1, Math.max(0, active + change));
      render();
    } else if (event.key === "Enter" && active >= 0) {
      take(offered[active]);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
  return list;
}
