// A slider with a button on each side and its value in words.

import { byId } from "./dom.js";

export class Slider {
  #input;
  #stride;
  #onChange;

  /**
   * @param {string} id
   * @param {() => void} onChange runs when the user moves it, not when `value` is set
   * @param {number} stride how far a button moves it
   */
  constructor(id, onChange, stride = 1) {
    this.#input = byId(id, HTMLInputElement);
    this.#stride = stride;
    this.#onChange = onChange;
    this.#input.addEventListener("input", onChange);
    const [less, more] = this.#input.parentElement?.querySelectorAll("button") ?? [];
    less.addEventListener("click", () => this.nudge(-1));
    more.addEventListener("click", () => this.nudge(1));
  }

  get value() {
    return this.#input.valueAsNumber;
  }

  set value(value) {
    this.#input.valueAsNumber = value;
  }

  /** @type {(value: number, max: number) => void} */
  reset(value, max) {
    this.#input.max = String(max);
    this.value = value;
  }

  /** @param {number} value */
  slide(value) {
    if (this.#input.parentElement?.hidden) return;
    this.value = value;
    this.#onChange();
  }

  /** @param {number} direction */
  nudge(direction) {
    this.slide(this.value + direction * this.#stride);
  }

  /** @param {string} text */
  describe(text) {
    this.#input.setAttribute("aria-valuetext", text);
    byId(`${this.#input.id}-value`, HTMLElement).textContent = text;
  }
}
