// Where the pieces go in the exploded view.

import { AXES, mean, plus, stretch } from "./camera.js";
import { isFlat } from "./model.js";

/** @typedef {import("./model.js").Vector} Vector */
/** @typedef {import("./model.js").Cell} Cell */
/** @typedef {{low: Vector, high: Vector}} Box */

/** Each piece first moves this many times its distance from the centre; solids hide each other. */
const SPREAD = isFlat ? 0.6 : 1.7;
/** The room that a piece keeps around its box, as a share of the box's longest side. */
const CLEARANCE = isFlat ? 0.04 : 0.17;
/** With more pieces, comparing all pairs would be felt. */
const MOST_PIECES_CLEARED = 300;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * The offset of each piece when fully exploded. Pieces move straight outwards, and further until
 * they clear the inner ones: the parts of a burr or a cage all have nearly the same centre.
 * @param {Cell[][]} pieces
 */
export function explosionOf(pieces) {
  const centre = mean(pieces.flat().map(({ at }) => at));
  const rays = pieces.map((cells) => plus(mean(cells.map(({ at }) => at)), centre, -1));
  const offsets = rays.map((ray) => ray.map((part) => part * SPREAD));
  if (pieces.length > MOST_PIECES_CLEARED) return offsets;

  const lengths = rays.map((ray) => Math.hypot(...ray));
  /** @type {Box[]} */
  const settled = [];
  for (const i of [...pieces.keys()].sort((a, b) => lengths[a] - lengths[b])) {
    const aside = [Math.cos(i * GOLDEN_ANGLE), Math.sin(i * GOLDEN_ANGLE), 0];
    const outwards = lengths[i] > 0.1 ? rays[i].map((part) => part / lengths[i]) : aside;
    const { low, high } = boxAround(pieces[i]);
    const box = () => ({ low: plus(low, offsets[i]), high: plus(high, offsets[i]) });
    while (settled.some(touches(box()))) offsets[i] = plus(offsets[i], outwards, 0.5);
    settled.push(box());
  }
  return offsets;
}

/** @type {(cells: Cell[]) => Box} */
function boxAround(cells) {
  const spans = AXES.map((axis) => stretch(cells, axis));
  const room = CLEARANCE * Math.max(...spans.map(({ length }) => length));
  const corner = (/** @type {number} */ sign) =>
    spans.map(({ middle, length }) => middle + sign * (length / 2 + room));
  return { low: corner(-1), high: corner(1) };
}

/** @type {(a: Box) => (b: Box) => boolean} */
const touches = (a) => (b) => [0, 1, 2].every((i) => a.low[i] < b.high[i] && b.low[i] < a.high[i]);
