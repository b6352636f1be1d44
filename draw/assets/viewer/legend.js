// The list beside the stage, where each copy of each piece can be highlighted or hidden.

import { byId, element } from "./dom.js";
import { puzzle } from "./model.js";

/** @typedef {import("./model.js").Body} Body */
/** @typedef {import("./model.js").Look} Look */

/** @param {Look} look */
export function swatchOf({ label, colour, ink }) {
  return element("span", { class: "swatch", style: `background: ${colour}; color: ${ink}` }, label);
}

export class Legend {
  #list = byId("legend", HTMLElement);
  /** @type {Look | undefined} */
  #highlighted;
  /** @type {Map<Look, {item: HTMLElement, button: HTMLElement, shown: HTMLInputElement}>} */
  #rows = new Map();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const names = puzzle.pieces.map(({ name, look }) => (name === look.label ? "" : name));
    this.#list.classList.toggle("named", names.some(Boolean));
    this.#list.classList.toggle("long-named", names.some((name) => name.length > 8));
  }

  /**
   * Lists the copies that a solution uses, and dims the pieces that it does not.
   * @param {Body[]} bodies
   */
  list(bodies) {
    /** @type {Look[][]} */
    const used = puzzle.pieces.map(() => []);
    for (const { piece = 0, look } of bodies) used[piece].push(look);
    const items = puzzle.pieces.flatMap((piece, index) => {
      return (used[index].length > 0 ? used[index] : [piece.look]).map((look) => {
        const { item, button } = this.#rows.get(look) ?? this.#addRow(piece, look);
        button.classList.toggle("unused", used[index].length === 0);
        return item;
      });
    });
    // Rows that stay keep the focus.
    const { children } = this.#list;
    if (items.length !== children.length || items.some((item, i) => item !== children[i])) {
      this.#list.replaceChildren(...items);
    }
    if (!bodies.some(({ look }) => look === this.#highlighted)) this.#highlight(undefined);
  }

  /** @type {(piece: import("./model.js").Piece, look: Look) => {item: HTMLElement, button: HTMLElement}} */
  #addRow(piece, look) {
    const isNamed = piece.name !== piece.look.label;
    const name = look === piece.look ? piece.name : look.label;
    const title = `Highlight ${name}`;
    const attributes = { title, "aria-label": title, "aria-pressed": "false" };
    const button = element("button", attributes, swatchOf(look));
    if (isNamed) button.append(element("bdi", {}, piece.name));
    button.addEventListener("click", () => this.toggleHighlight(look));
    const shown = element("input", { type: "checkbox", title: `Show ${name}`, checked: "" });
    shown.addEventListener("change", () => {
      if (!shown.checked && this.#highlighted === look) this.#highlight(undefined);
      this.#onChange();
    });
    const row = { item: element("li", {}, button, element("label", {}, shown)), button, shown };
    this.#rows.set(look, row);
    return row;
  }

  /** @param {Look | undefined} chosen */
  #highlight(chosen) {
    this.#highlighted = chosen;
    for (const [look, { button, shown }] of this.#rows) {
      button.setAttribute("aria-pressed", String(look === chosen));
      shown.checked ||= look === chosen;
    }
  }

  /** @param {Look | undefined} look none clears the highlight */
  toggleHighlight(look) {
    this.#highlight(look === this.#highlighted ? undefined : look);
    this.#onChange();
  }

  get hasHighlight() {
    return this.#highlighted !== undefined;
  }

  reset() {
    for (const { shown } of this.#rows.values()) shown.checked = true;
    this.toggleHighlight(undefined);
  }

  /**
   * Drops the hidden pieces, and makes ghosts of all but the highlighted one and the marked ones.
   * @param {Body[]} bodies
   * @returns {Body[]}
   */
  applyTo(bodies) {
    const chosen = this.#highlighted;
    return bodies
      .filter(({ look }) => this.#rows.get(look)?.shown.checked)
      .map((body) => ({ ...body, ghost: chosen !== undefined && body.look !== chosen && !body.marked }));
  }
}
