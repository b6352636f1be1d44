// The large picture of one solution, with the controls that take it apart.

import { FROM_ABOVE, FROM_A_CORNER, plus } from "./camera.js";
import { byId } from "./dom.js";
import { explosionOf } from "./explosion.js";
import { turnByDragging, zoomByWheel } from "./gestures.js";
import { Legend } from "./legend.js";
import { bare, inReadingOrder, isFlat, layerCount, orderOf, puzzle } from "./model.js";
import { solution, target, uncovered, whereItLies } from "./model.js";
import { Moves, isCalm } from "./moves.js";
import { Picture } from "./picture.js";
import { LayerPlans } from "./plans.js";
import { Slider } from "./slider.js";

/** @typedef {import("./model.js").Body} Body */

const ARRIVAL = { cells: 2.5, milliseconds: 350 };
const HOME = isFlat ? FROM_ABOVE : FROM_A_CORNER;
const NO_ORDER = puzzle.slides
  ? "These pieces do not slide straight in one at a time. quader view --take-apart looks for moves."
  : "No order of building is known for these pieces.";

export class Stage {
  picture = new Picture(byId("stage", HTMLCanvasElement), HOME);
  // Exploding and building start from the whole packing, and so do the moves.
  explode = new Slider("explode", () => this.#leaveMoves(), 20);
  steps = new Slider("steps", () => this.#leaveMoves());
  layers = new Slider("layers", () => this.#update());
  moves = new Moves(() => {
    [this.explode.value, this.steps.value] = [0, this.#bodies.length];
    this.#update();
  });
  #legend = new Legend(() => this.#update());
  #plans = puzzle.sliced ? new LayerPlans((count) => this.layers.slide(count)) : undefined;
  /** @type {(Body & {way?: typeof puzzle.ways[0]})[]} in the order of building */
  #bodies = [];
  /** @type {import("./model.js").Vector[]} */
  #explosion = [];
  #stepsShown = 0;
  #arrivalEnds = 0;
  #nextFrame = 0;

  constructor() {
    turnByDragging(this.picture, (event) => {
      this.#legend.toggleHighlight(this.picture.bodyUnder(event)?.look);
    });
    zoomByWheel(this.picture);
    this.layers.reset(layerCount, layerCount);
    byId("plans", HTMLElement).hidden = !puzzle.sliced;
    byId("reset", HTMLElement).addEventListener("click", () => this.reset());
    byId("reveal", HTMLElement).addEventListener("click", () => this.steps.nudge(1));
  }

  /** @param {number} index */
  showSolution(index) {
    const bodies = solution(index);
    const order = orderOf(index);
    this.#bodies =
      order?.map(({ body, way }) => ({ ...bodies[body], way })) ??
      inReadingOrder(index).map((body) => bodies[body]);
    this.#explosion = explosionOf(this.#bodies.map((body) => body.cells));
    this.moves.load(bodies, puzzle.entries[index][2]);
    if (!puzzle.challenge) this.#legend.list(bodies);

    const offersSteps = order !== undefined || puzzle.challenge;
    byId("steps-control", HTMLElement).hidden = !offersSteps;
    byId("no-order", HTMLElement).hidden = offersSteps || this.moves.exist;
    byId("no-order", HTMLElement).textContent = NO_ORDER;
    this.#resetSteps();
    this.#update();
  }

  toggleExploded() {
    this.explode.slide(this.explode.value > 0 ? 0 : 100);
  }

  reset() {
    this.picture.camera = HOME;
    this.explode.value = 0;
    this.layers.value = layerCount;
    this.#resetSteps();
    this.moves.rewind();
    this.#legend.reset();
  }

  #resetSteps() {
    this.#stepsShown = puzzle.challenge ? 0 : this.#bodies.length;
    this.steps.reset(this.#stepsShown, this.#bodies.length);
  }

  #leaveMoves() {
    this.moves.rewind();
    this.#update();
  }

  #update() {
    const steps = this.steps.value;
    if (steps !== this.#stepsShown) {
      const arrives = steps === this.#stepsShown + 1 && !isCalm();
      this.#arrivalEnds = arrives ? performance.now() + ARRIVAL.milliseconds : 0;
    }
    this.#stepsShown = steps;
    const placed = this.#bodies.slice(0, steps);
    const isWhole = steps === this.#bodies.length;
    if (puzzle.challenge) this.#legend.list([...placed].sort(byLabel));

    const newest = isWhole ? "" : placed.at(-1)?.look.label;
    this.explode.describe(`${this.explode.value}%`);
    this.steps.describe(`${steps} of ${this.#bodies.length}${newest ? `: ${newest}` : ""}`);
    this.layers.describe(`${this.layers.value} of ${layerCount}`);
    byId("instruction", HTMLElement).textContent = this.#instruction(placed, isWhole);
    byId("reveal", HTMLElement).setAttribute("aria-disabled", String(isWhole));
    byId("moves-control", HTMLElement).hidden = !this.moves.exist || (puzzle.challenge && !isWhole);
    this.#plans?.show(this.#legend.applyTo(placed), this.layers.value);
    this.#draw();
  }

  /** @type {(placed: (Body & {way?: {words: string}})[], isWhole: boolean) => string} */
  #instruction(placed, isWhole) {
    const newest = placed.at(-1);
    if (isWhole && this.moves.exist) return this.moves.instruction;
    if (!newest) return puzzle.challenge ? "Fill this shape with the pieces." : "";
    if (isWhole && !puzzle.challenge && this.#arrivalEnds < performance.now()) return "";
    const { way, look } = newest;
    if (way && !isFlat && placed.length > 1) return `Slide ${look.label} in ${way.words}.`;
    return puzzle.challenge || !isFlat ? `${look.label} goes here.` : "";
  }

  #draw() {
    cancelAnimationFrame(this.#nextFrame);
    const spread = this.explode.value / 100;
    const all = this.#bodies.map((body, index) => {
      const offset = this.#explosion[index].map((part) => part * spread);
      return spread > 0 ? { ...body, offset } : { ...body };
    });
    const placed = all.slice(0, this.#stepsShown);
    let frame = all.flatMap(whereItLies);
    if (spread === 0 && (isFlat || puzzle.challenge)) frame = target;
    if (spread === 0 && this.moves.exist) frame = [...frame, ...this.moves.frame];

    const away = (this.#arrivalEnds - performance.now()) / ARRIVAL.milliseconds;
    const newest = placed.at(-1);
    if (newest?.way && away > 0) {
      newest.offset = plus(newest.offset ?? [0, 0, 0], newest.way.to, ARRIVAL.cells * away ** 2);
    }
    if (away > 0 || this.moves.isSliding) this.#nextFrame = requestAnimationFrame(() => this.#draw());

    const moving = this.moves.bodies;
    const outline = spread > 0 || moving ? [] : [this.#outline(placed)];
    const top = this.layers.value;
    const bodies = this.#legend.applyTo(moving ?? placed).map((body) => {
      return top < layerCount ? { ...body, cells: body.cells.filter(({ layer }) => layer < top) } : body;
    });
    this.picture.show({
      bodies: [...outline, ...bodies],
      frame: frame.length > 0 ? frame : target,
      steady: !isFlat,
      compass: this.moves.exist || (!isFlat && placed.length < all.length),
    });
  }

  /**
   * Where pieces have yet to go. Round a solid packing, the cells that stay empty would be a veil.
   * @param {Body[]} placed
   */
  #outline(placed) {
    const missing = this.#bodies.slice(placed.length);
    if (isFlat || (puzzle.challenge && missing.length > 0)) return uncovered(placed);
    const places = new Set(missing.flatMap(({ cells }) => cells.map(({ at }) => at)));
    return bare(target.filter(({ at }) => places.has(at)), true);
  }
}

/** @type {(a: Body, b: Body) => number} */
const byLabel = (a, b) => a.look.label.localeCompare(b.look.label, "en", { numeric: true });
