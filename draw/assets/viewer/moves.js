// Plays the moves that take a solution apart, forwards and backwards.

import { plus } from "./camera.js";
import { byId } from "./dom.js";
import { target, whereItLies } from "./model.js";
import { Slider } from "./slider.js";
import { spinOf, thinned } from "./solids.js";
import { isCalm } from "./theme.js";

/** @typedef {import("./model.js").Body} Body */

const SLIDE_MILLISECONDS = 650;
const TURN_MILLISECONDS = 1600;
/** Between moves that follow by themselves, there is time to read. */
const PAUSE_MILLISECONDS = 1250;

/** The layer at a height. Pieces move only on grids whose layers are a cell apart. */
const layerAt = (/** @type {number} */ z) => target[0].layer + Math.round(z - target[0].at[2]);

/** @type {(body: Body, move: import("./model.js").Move) => Body} */
function after(body, { by, turn }) {
  const cells = whereItLies({ ...body, offset: by, spin: turn && spinOf(turn, 1) });
  return { ...body, cells: cells.map((cell) => ({ ...cell, layer: layerAt(cell.at[2]) })) };
}

export class Moves {
  slider = new Slider("moves", () => {
    this.#play(0);
    this.#follow();
  });
  /** @type {import("./model.js").Cell[][]} for each move that was shown, the cells to make room for */
  #frames = [];
  /** @type {import("./model.js").Move[]} */
  #moves = [];
  #level = "";
  #remark = "";
  /** @type {Body[][]} the pieces as they are before each move */
  #before = [];
  #done = 0;
  #backwards = false;
  #slideEnds = 0;
  #duration = SLIDE_MILLISECONDS;
  #playing = 0;
  #timer = 0;
  #buttons = new Map([[-1, byId("assemble", HTMLElement)], [1, byId("disassemble", HTMLElement)]]);
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    for (const [direction, button] of this.#buttons) {
      button.addEventListener("click", () => {
        const end = direction > 0 ? this.#moves.length : 0;
        if (this.#done === end) this.#done = this.slider.value = this.#moves.length - end;
        this.#play(this.#playing === direction ? 0 : direction);
      });
    }
  }

  /**
   * @param {Body[]} bodies
   * @param {import("./model.js").Separation | null} separation
   */
  load(bodies, separation) {
    this.#moves = separation?.moves ?? [];
    this.#level = separation?.level ?? "";
    this.#remark = separation?.remark ? ` ${separation.remark}` : "";
    let now = bodies.map((body, i) => ({ ...body, cells: thinned(body.cells, separation?.walls?.[i] ?? []) }));
    this.#before = this.#moves.map((move) => {
      const before = now;
      // Pieces that came off are taken further apart where they were.
      if (!move.leaves) now = now.map((body, i) => (move.pieces.includes(i) ? after(body, move) : body));
      return before;
    });
    this.#frames = [];
    this.rewind();
  }

  rewind() {
    this.#play(0);
    [this.#done, this.#slideEnds, this.#backwards] = [0, 0, false];
    this.slider.reset(0, this.#moves.length);
    this.slider.describe(`0 of ${this.#moves.length}`);
  }

  get exist() {
    return this.#moves.length > 0;
  }

  get isSliding() {
    return performance.now() < this.#slideEnds;
  }

  get instruction() {
    const count = this.#moves.length;
    if (this.#backwards) return `${this.#done + 1}, backwards. ${this.#moves[this.#done].back}`;
    if (this.#done > 0) return `${this.#done}. ${this.#moves[this.#done - 1].forth}`;
    return `Level ${this.#level}: it comes apart in ${count === 1 ? "1 move" : `${count} moves`}.${this.#remark}`;
  }

  /** The index of the move that was made or undone last; -1 before the first. */
  get #current() {
    return this.#done - (this.#backwards ? 0 : 1);
  }

  /** The pieces that the current move concerns, where they are now; none before the first move. */
  get bodies() {
    const left = Math.max(0, (this.#slideEnds - performance.now()) / this.#duration);
    const eased = left * left * (3 - 2 * left);
    return this.#current < 0 ? undefined : this.#during(this.#current, this.#backwards ? eased : 1 - eased);
  }

  /** The same pieces on the grid, once the move is over. Those that have come off are left out. */
  get settled() {
    const move = this.#moves[this.#current];
    if (!move) return undefined;
    const isAfter = !this.#backwards;
    const staying = move.part.filter((i) => !(isAfter && move.leaves && move.pieces.includes(i)));
    return staying.map((i) => this.#before[this.#current + Number(isAfter && !move.leaves)][i]);
  }

  /** The cells to make room for during the current move. */
  get frame() {
    const move = this.#current;
    if (move < 0) return undefined;
    return (this.#frames[move] ??= [0, 0.5, 1].flatMap((share) => this.#during(move, share).flatMap(whereItLies)));
  }

  /** @type {(move: number, share: number) => Body[]} */
  #during(move, share) {
    const { part, pieces, by, turn } = this.#moves[move];
    const spin = turn && spinOf(turn, share);
    // Once a move is over, its pieces count in the layers that they have come to.
    const isOver = share === 1 && !this.#moves[move].leaves;
    return part.map((i) => {
      const [body, marked] = [this.#before[move + Number(isOver)][i], pieces.includes(i)];
      const moves = marked && !isOver;
      return { ...body, marked, offset: plus([0, 0, 0], by, moves ? share : 0), spin: moves ? spin : undefined };
    });
  }

  #follow() {
    const step = this.slider.value - this.#done;
    if (step === 0) return;
    this.#done = this.slider.value;
    this.#backwards = step === -1;
    this.#duration = this.#moves[this.#current]?.turn ? TURN_MILLISECONDS : SLIDE_MILLISECONDS;
    this.#slideEnds = Math.abs(step) === 1 && !isCalm() ? performance.now() + this.#duration : 0;
    this.slider.describe(`${this.#done} of ${this.#moves.length}`);
    this.#onChange();
  }

  /** @param {number} direction 0 stops */
  #play(direction) {
    clearTimeout(this.#timer);
    if (direction !== 0) {
      this.slider.value += direction;
      this.#follow();
    }
    this.#playing = this.#done > 0 && this.#done < this.#moves.length ? direction : 0;
    if (this.#playing !== 0) {
      this.#timer = setTimeout(() => this.#play(direction), this.#duration + PAUSE_MILLISECONDS);
    }
    for (const [way, button] of this.#buttons) {
      button.setAttribute("aria-pressed", String(way === this.#playing));
    }
  }
}
