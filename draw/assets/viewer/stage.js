// The large picture of one solution, with the controls that take it apart.

import { FROM_ABOVE, FROM_A_CORNER, plus } from "./camera.js";
import { byId } from "./dom.js";
import { explosionOf } from "./explosion.js";
import { turnByDragging, zoomByWheel } from "./gestures.js";
import { Legend } from "./legend.js";
import { bare, inReadingOrder, isFlat, layerCount, orderOf, puzzle } from "./model.js";
import { solution, target, uncovered, whereItLies } from "./model.js";
import { Moves } from "./moves.js";
import { Picture } from "./picture.js";
import { LayerPlans } from "./plans.js";
import { Slider } from "./slider.js";
import { isCalm } from "./theme.js";

/** @typedef {import("./model.js").Body} Body */

const ARRIVAL = { cells: 2.5, milliseconds: 350 };
const HOME = isFlat ? FROM_ABOVE : FROM_A_CORNER;
const NO_ORDER = puzzle.slides
  ? "These pieces do not slide straight in one at a time. quader view --take-apart looks for moves."
  : "No order of building is known for these pieces.";

export class Stage {
  picture = new Picture(byId("stage", HTMLCanvasElement), HOME);
  explode = new Slider("explode", () => this.#update(), 20);
  // Building starts from the whole packing, and so do the moves.
  steps = new Slider("steps", () => {
    this.#hasStepped = true;
    this.moves.rewind();
    this.#update();
  });
  layers = new Slider("layers", () => this.#update());
  moves = new Moves(() => {
    [this.#hasStepped, this.steps.value] = [false, this.#bodies.length];
    this.#update();
  });
  /** Runs after each change of the picture's contents. */
  onChange = () => {};
  /** Whether the last piece came by a step, and so has a sentence. */
  #hasStepped = false;
  /** @type {import("./model.js").Cell[]} */
  #frame = target;
  #legend = new Legend(() => this.#update());
  #plans = puzzle.sliced ? new LayerPlans((count) => this.layers.slide(count)) : undefined;
  /** @type {(Body & {way?: typeof puzzle.ways[0]})[]} in the order of building */
  #bodies = [];
  /** @type {Map<Body["look"], import("./model.js").Vector>} */
  #explosion = new Map();
  #stepsShown = 0;
  #arrivalEnds = 0;
  #nextFrame = 0;

  constructor() {
    turnByDragging(this.picture, (event) => {
      this.#legend.toggleHighlight(this.picture.blockUnder(event)?.block.body.look);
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
    const offsets = explosionOf(bodies.map((body) => body.cells));
    this.#explosion = new Map(bodies.map(({ look }, i) => [look, offsets[i]]));
    this.moves.load(bodies, puzzle.entries[index][2]);
    if (!puzzle.challenge) this.#legend.list(bodies);

    const offersSteps = order !== undefined || puzzle.challenge;
    byId("steps-control", HTMLElement).hidden = !offersSteps;
    byId("no-order", HTMLElement).hidden = offersSteps || this.moves.exist;
    byId("no-order", HTMLElement).textContent = NO_ORDER;
    this.#hasStepped = false;
    this.#stepsShown = puzzle.challenge ? 0 : this.#bodies.length;
    this.steps.reset(this.#stepsShown, this.#bodies.length);
    this.#update();
  }

  /** How far the moves or the steps have come, for the address: m5, p3 or nothing. */
  get progress() {
    if (this.moves.slider.value > 0) return `m${this.moves.slider.value}`;
    return this.steps.value === (puzzle.challenge ? 0 : this.#bodies.length) ? "" : `p${this.steps.value}`;
  }

  set progress(progress) {
    if (progress === this.progress) return;
    const [kind, count] = [progress[0], Number(progress.slice(1))];
    this.steps.slide(kind === "p" ? count : puzzle.challenge && !kind ? 0 : this.#bodies.length);
    this.moves.slider.slide(kind === "m" ? count : 0);
  }

  toggleExploded() {
    this.explode.slide(this.explode.value > 0 ? 0 : 100);
  }

  /** Undoes all that changes only the view. The moves and the pieces stay where they are. */
  reset() {
    this.picture.camera = HOME;
    this.explode.value = 0;
    this.layers.value = layerCount;
    this.#legend.reset();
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
    const { settled } = this.moves;
    this.#plans?.show(this.#legend.applyTo(settled ?? placed), this.layers.value, settled !== undefined);
    this.#frame = this.#room();
    this.#draw();
    this.onChange();
  }

  /** @type {(placed: (Body & {way?: {words: string}})[], isWhole: boolean) => string} */
  #instruction(placed, isWhole) {
    const newest = placed.at(-1);
    if (isWhole && !this.#hasStepped) return this.moves.exist ? this.moves.instruction : "";
    if (!newest) return puzzle.challenge ? "Fill this shape with the pieces." : "";
    const { way, look } = newest;
    const hold = isWhole || rests(newest, placed) ? "" : " Hold it there until another piece carries it.";
    if (way && !isFlat && placed.length > 1) return `Slide ${look.label} in ${way.words}.${hold}`;
    return puzzle.challenge || !isFlat ? `${look.label} goes here.${hold}` : "";
  }

  /** @param {Body} body */
  #exploded(body) {
    const [spread, away] = [this.explode.value / 100, this.#explosion.get(body.look)];
    return spread > 0 && away ? { ...body, offset: plus(body.offset ?? [0, 0, 0], away, spread) } : { ...body };
  }

  /** The cells to make room for. */
  #room() {
    if (this.explode.value === 0 && this.moves.frame) return this.moves.frame;
    if (this.explode.value === 0 && (isFlat || puzzle.challenge)) return target;
    const cells = (this.moves.settled ?? this.#bodies).flatMap((body) => whereItLies(this.#exploded(body)));
    return cells.length > 0 ? [...cells, ...(this.moves.frame ?? [])] : target;
  }

  #draw() {
    cancelAnimationFrame(this.#nextFrame);
    const placed = this.#bodies.slice(0, this.#stepsShown).map((body) => this.#exploded(body));
    const away = (this.#arrivalEnds - performance.now()) / ARRIVAL.milliseconds;
    const newest = placed.at(-1);
    if (newest && this.#hasStepped) newest.marked = this.#legend.hasHighlight;
    const way = this.#bodies[this.#stepsShown - 1]?.way;
    if (newest && way && away > 0) newest.offset = plus(newest.offset ?? [0, 0, 0], way.to, ARRIVAL.cells * away ** 2);
    if (away > 0 || this.moves.isSliding) this.#nextFrame = requestAnimationFrame(() => this.#draw());

    const moving = this.moves.bodies?.map((body) => this.#exploded(body));
    const outline = this.explode.value > 0 || moving ? [] : [this.#outline(placed)];
    const top = this.layers.value;
    const bodies = this.#legend.applyTo(moving ?? placed).map((body) => {
      return top < layerCount ? { ...body, cells: body.cells.filter(({ layer }) => layer < top) } : body;
    });
    this.picture.show({
      bodies: [...outline, ...bodies],
      frame: this.#frame,
      steady: !isFlat && !moving,
      glides: moving !== undefined,
      compass: this.moves.exist || (!isFlat && placed.length < this.#bodies.length),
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

/**
 * Whether `body` lies on the table or on another of the `placed` bodies.
 * @type {(body: Body, placed: Body[]) => boolean}
 */
function rests(body, placed) {
  if (!puzzle.slides) return true;
  const spot = (/** @type {number[]} */ at, /** @type {number} */ layer) => `${at[0]},${at[1]},${layer}`;
  const others = placed.filter((other) => other !== body).flatMap(({ cells }) => cells);
  const carried = new Set(others.map(({ at, layer }) => spot(at, layer + 1)));
  return body.cells.some(({ at, layer }) => layer === 0 || carried.has(spot(at, layer)));
}

/** @type {(a: Body, b: Body) => number} */
const byLabel = (a, b) => a.look.label.localeCompare(b.look.label, "en", { numeric: true });
