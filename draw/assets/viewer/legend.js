// The list of pieces beside the stage, where each can be highlighted or hidden.

import { byId, element } from "./dom.js";
import { puzzle } from "./model.js";

/** @typedef {import("./model.js").Body} Body */

/** @param {import("./model.js").Piece} piece */
export function swatchOf({ label, colour, ink }) {
  return element("span", { class: "swatch", style: `background: ${colour}; color: ${ink}` }, label);
}

export class Legend {
  /** @type {number | undefined} */
  #highlighted;
  #rows;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const list = byId("legend", HTMLElement);
    this.#rows = puzzle.pieces.map((piece, index) => {
      const { name, label } = piece;
      const button = element("button", { title: `Highlight ${name}` }, swatchOf(piece));
      if (name !== label) button.append(element("bdi", {}, name));
      button.setAttribute("aria-label", button.title);
      button.setAttribute("aria-pressed", "false");
      button.addEventListener("click", () => this.toggleHighlight(index));
      const shown = element("input", { type: "checkbox", title: `Show ${name}`, checked: "" });
      shown.addEventListener("change", () => {
        if (!shown.checked && this.#highlighted === index) this.toggleHighlight(index);
        else onChange();
      });
      list.append(element("li", {}, button, element("label", {}, shown)));
      return { button, shown };
    });
    list.classList.toggle("named", puzzle.pieces.some(({ name, label }) => name !== label));
  }

  /** @param {number | undefined} piece none clears the highlight */
  toggleHighlight(piece) {
    this.#highlighted = piece === this.#highlighted ? undefined : piece;
    this.#rows.forEach(({ button, shown }, index) => {
      button.setAttribute("aria-pressed", String(index === this.#highlighted));
      shown.checked ||= index === this.#highlighted;
    });
    this.#onChange();
  }

  /** @param {Body[]} bodies the pieces that a solution uses */
  dimAllBut(bodies) {
    const used = new Set(bodies.map(({ piece }) => piece));
    this.#rows.forEach(({ button }, index) => button.classList.toggle("unused", !used.has(index)));
  }

  reset() {
    for (const { shown } of this.#rows) shown.checked = true;
    this.toggleHighlight(undefined);
  }

  /**
   * Drops the hidden pieces, and makes ghosts of all but the highlighted one.
   * @param {Body[]} bodies
   * @returns {Body[]}
   */
  applyTo(bodies) {
    const chosen = this.#highlighted;
    return bodies
      .filter(({ piece }) => piece === undefined || this.#rows[piece].shown.checked)
      .map((body) => ({ ...body, ghost: chosen !== undefined && body.piece !== chosen }));
  }
}
