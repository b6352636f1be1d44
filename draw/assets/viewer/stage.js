// The large picture of one solution, with the controls that take it apart.

import { FROM_ABOVE, FROM_A_CORNER, plus } from "./camera.js";
import { byId } from "./dom.js";
import { explosionOf } from "./explosion.js";
import { turnByDragging, zoomByWheel } from "./gestures.js";
import { Legend } from "./legend.js";
import { bare, isFlat, layers, puzzle, solution } from "./model.js";
import { Picture } from "./picture.js";
import { LayerPlans } from "./plans.js";

/** @typedef {import("./model.js").Body} Body */

const DROP = { cells: 2.5, milliseconds: 280 };
const HOME = isFlat ? FROM_ABOVE : FROM_A_CORNER;

export class Stage {
  picture = new Picture(byId("stage", HTMLCanvasElement), HOME);
  sliders = {
    explode: byId("explode", HTMLInputElement),
    steps: byId("steps", HTMLInputElement),
    layers: byId("layers", HTMLInputElement),
  };
  #legend = new Legend(() => this.#update());
  #plans = new LayerPlans((count) => this.slide(this.sliders.layers, count));
  /** @type {Body[]} */
  #bodies = [];
  /** @type {import("./model.js").Vector[]} */
  #explosion = [];
  #stepsShown = 0;
  #dropEnds = 0;

  constructor() {
    turnByDragging(this.picture, (event) => {
      this.#legend.toggleHighlight(this.picture.bodyUnder(event)?.piece);
    });
    zoomByWheel(this.picture);
    setToMax(this.sliders.layers, layers.length);
    for (const slider of Object.values(this.sliders)) {
      slider.addEventListener("input", () => this.#update());
      const [less, more] = slider.parentElement?.querySelectorAll("button") ?? [];
      less.addEventListener("click", () => this.nudge(slider, -1));
      more.addEventListener("click", () => this.nudge(slider, 1));
    }
    byId("reset", HTMLElement).addEventListener("click", () => this.reset());
  }

  /** @param {number} index */
  showSolution(index) {
    this.#bodies = solution(index);
    this.#explosion = explosionOf(this.#bodies.map((body) => body.cells));
    this.#legend.dimAllBut(this.#bodies);
    this.#stepsShown = this.#bodies.length;
    setToMax(this.sliders.steps, this.#stepsShown);
    this.#update();
  }

  /** @type {(slider: HTMLInputElement, value: number) => void} */
  slide(slider, value) {
    slider.valueAsNumber = value;
    this.#update();
  }

  /** @type {(slider: HTMLInputElement, direction: number) => void} */
  nudge(slider, direction) {
    const stride = slider === this.sliders.explode ? 20 : 1;
    this.slide(slider, slider.valueAsNumber + direction * stride);
  }

  toggleExploded() {
    this.slide(this.sliders.explode, this.sliders.explode.valueAsNumber > 0 ? 0 : 100);
  }

  reset() {
    this.picture.camera = HOME;
    this.sliders.explode.valueAsNumber = 0;
    setToMax(this.sliders.steps, this.#bodies.length);
    setToMax(this.sliders.layers, layers.length);
    this.#legend.reset();
  }

  #update() {
    const steps = this.sliders.steps.valueAsNumber;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (steps !== this.#stepsShown) {
      const drops = steps === this.#stepsShown + 1 && !calm;
      this.#dropEnds = drops ? performance.now() + DROP.milliseconds : 0;
    }
    this.#stepsShown = steps;

    const layerCount = this.sliders.layers.valueAsNumber;
    const newest = steps < this.#bodies.length ? this.#bodies[steps - 1]?.look.label : undefined;
    describe(this.sliders.explode, `${this.sliders.explode.value}%`);
    describe(this.sliders.steps, `${steps} of ${this.#bodies.length}${newest ? `: ${newest}` : ""}`);
    describe(this.sliders.layers, `${layerCount} of ${layers.length}`);
    this.#plans.show(this.#legend.applyTo(this.#bodies.slice(0, steps)), layerCount);
    this.#draw();
  }

  #draw() {
    const spread = this.sliders.explode.valueAsNumber / 100;
    const all = this.#bodies.map((body, index) => {
      const offset = this.#explosion[index].map((part) => part * spread);
      return spread > 0 ? { ...body, offset } : { ...body };
    });
    const frame = all.flatMap(({ cells, offset }) => cells.map((c) => plus(c, offset ?? [0, 0, 0])));

    const placed = all.slice(0, this.#stepsShown);
    const falling = (this.#dropEnds - performance.now()) / DROP.milliseconds;
    const newest = placed.at(-1);
    if (newest && falling > 0) {
      newest.offset = plus(newest.offset ?? [0, 0, 0], [0, 0, DROP.cells], falling ** 2);
      requestAnimationFrame(() => this.#draw());
    }

    const top = layers[this.sliders.layers.valueAsNumber - 1];
    const bodies = this.#legend
      .applyTo(placed)
      .map((body) => ({ ...body, cells: body.cells.filter((cell) => cell[2] <= top) }));
    // While the packing is being built, its outline shows where the pieces go.
    const missing = all.slice(this.#stepsShown).flatMap((body) => body.cells);
    if (spread === 0) bodies.push(bare(missing, true));
    this.picture.show({ bodies, frame: frame.length > 0 ? frame : puzzle.target, steady: !isFlat });
  }
}

/** @type {(slider: HTMLInputElement, max: number) => void} */
function setToMax(slider, max) {
  slider.max = String(max);
  slider.valueAsNumber = max;
}

/** @type {(slider: HTMLInputElement, text: string) => void} */
function describe(slider, text) {
  slider.setAttribute("aria-valuetext", text);
  byId(`${slider.id}-value`, HTMLElement).textContent = text;
}
