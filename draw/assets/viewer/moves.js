// Plays the moves that take a solution apart, forwards and backwards.

import { plus } from "./camera.js";
import { byId } from "./dom.js";
import { whereItLies } from "./model.js";
import { Slider } from "./slider.js";
import { spinOf, thinned } from "./solids.js";

/** @typedef {import("./model.js").Body} Body */

const SLIDE_MILLISECONDS = 650;
const TURN_MILLISECONDS = 1600;
/** Between moves that follow by themselves, there is time to read. */
const PAUSE_MILLISECONDS = 1250;

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {(body: Body, move: import("./model.js").Move) => Body} */
function after(body, { by, turn }) {
  return { ...body, cells: whereItLies({ ...body, offset: by, spin: turn && spinOf(turn, 1) }) };
}

export class Moves {
  slider = new Slider("moves", () => {
    this.#play(0);
    this.#follow();
  });
  /** @type {import("./model.js").Cell[]} the cells to make room for */
  frame = [];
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
    // A picture that can be turned has room to spare for the rest of the way out.
    const moved = this.#moves.flatMap(({ pieces, leaves }, move) => {
      return this.#during(move, leaves ? 0.5 : 1, pieces);
    });
    this.frame = moved.flatMap(whereItLies);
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

  /** The pieces that the current move concerns, where they are now; none before the first move. */
  get bodies() {
    const left = Math.max(0, (this.#slideEnds - performance.now()) / this.#duration);
    const eased = left * left * (3 - 2 * left);
    if (this.#backwards) return this.#during(this.#done, eased);
    return this.#done > 0 ? this.#during(this.#done - 1, 1 - eased) : undefined;
  }

  /** @type {(move: number, share: number, which?: number[]) => Body[]} */
  #during(move, share, which = this.#moves[move].part) {
    const { pieces, by, turn } = this.#moves[move];
    const spin = turn && spinOf(turn, share);
    return which.map((i) => {
      const offset = plus([0, 0, 0], by, pieces.includes(i) ? share : 0);
      return { ...this.#before[move][i], offset, spin: pieces.includes(i) ? spin : undefined };
    });
  }

  #follow() {
    const step = this.slider.value - this.#done;
    if (step === 0) return;
    this.#done = this.slider.value;
    this.#backwards = step === -1;
    const move = this.#moves[this.#done - (this.#backwards ? 0 : 1)];
    this.#duration = move?.turn ? TURN_MILLISECONDS : SLIDE_MILLISECONDS;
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
