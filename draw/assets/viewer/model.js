// The puzzle and its solutions, as quader wrote them into the page.

import { byId } from "./dom.js";
import { theme } from "./theme.js";

/** @typedef {number[]} Vector x runs right, y towards the viewer and z up. */

/**
 * A face of a cell's solid, measured from the cell's centre.
 * @typedef {object} Side
 * @property {Vector} normal
 * @property {Vector[]} corners
 * @property {Vector} centre
 * @property {Vector} across to the centre of the cell behind it
 * @property {Vector} right the way that letters run on it
 * @property {Vector} down
 * @property {number} room the radius of the largest circle on it
 */

/**
 * A convex polyhedron, or a ball if it has no sides.
 * @typedef {object} Solid
 * @property {Side[]} sides
 * @property {Vector[]} links to the centres of the balls that a ball touches
 * @property {number} radius of the smallest ball around it
 */

/** @typedef {{at: Vector, solid: Solid, colour: number, layer: number}} Cell */
/** @typedef {{colour: string, ink: string}} Paint `ink` is the colour of letters on it */
/** @typedef {Paint & {label: string}} Look */

/**
 * @typedef {object} Piece
 * @property {string} name
 * @property {Look} look
 * @property {Look[]} copies the looks of its copies, where a solution has several
 * @property {string} facts
 * @property {number[][]} cells as drawn alone: x, y, z, an index into `solids`, colour and layer
 * @property {number[]} colours of its cells, in the order of its placements
 */

/**
 * @typedef {object} Move
 * @property {number[]} part the pieces that still hang together, as indices into the solution
 * @property {number[]} pieces those of them that move
 * @property {Vector} by
 * @property {Turn} [turn]
 * @property {boolean} leaves whether they come off
 * @property {string} forth in words
 * @property {string} back
 */

/**
 * A quarter turn that takes `from` into `to`.
 * @typedef {object} Turn
 * @property {Vector} from
 * @property {Vector} to
 * @property {Vector} pivot
 * @property {Vector[]} path each an angle in degrees, and the shifts along `from` and `to`
 */

/**
 * @typedef {object} Separation
 * @property {string} level
 * @property {Move[]} moves
 * @property {string} [remark] about turns
 * @property {Vector[][]} [walls] for each piece, what each of its thin sides loses
 */

/**
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {string} summary
 * @property {string} failure why there is no solution to show
 * @property {boolean} flat
 * @property {boolean} challenge whether the solution is kept back
 * @property {boolean} sliced whether layers seen from above mean anything on this grid
 * @property {boolean} slides whether moves can be looked for on this grid
 * @property {Solid[]} solids
 * @property {number[][]} target like the cells of a piece
 * @property {string} facts about the target
 * @property {number[]} optional indices into `target`
 * @property {(Paint & {number: number, rule: string})[]} colours of cells
 * @property {Piece[]} pieces
 * @property {number[][]} placements each a piece, then where in `target` each of its cells lies
 * @property {{to: Vector, words: string}[]} ways where a piece can come from
 * @property {[number[], number[], Separation | null][]} entries for each solution: its indices into
 *   `placements`; its order of building, each an index into the solution plus its length times one
 *   into `ways`; and its moves, if they were asked for
 */

/**
 * Cells that are drawn as one solid body.
 * @typedef {object} Body
 * @property {Cell[]} cells
 * @property {Look} look
 * @property {number} [piece]
 * @property {Vector} [offset] how far it has moved from its cells
 * @property {import("./solids.js").Spin} [spin] how far it has turned, if it is in the middle of a turn
 * @property {boolean} [marked] whether it is to be seen even behind other bodies
 * @property {boolean} [ghost] whether it is seen through
 */

/** @type {Puzzle} */
export const puzzle = JSON.parse(byId("puzzle", HTMLScriptElement).text);

export const isFlat = puzzle.flat;

/** @type {(numbers: number[]) => Cell} */
export function cellOf([x, y, z, solid, colour, layer]) {
  return { at: [x, y, z], solid: puzzle.solids[solid], colour, layer };
}

export const target = puzzle.target.map(cellOf);

export const layerCount = target.reduce((most, { layer }) => Math.max(most, layer + 1), 0);

theme.isFlat = isFlat;
theme.cellColours = new Map(puzzle.colours.map((colour) => [colour.number, colour]));

/**
 * The pieces of a solution, in the order of the puzzle's.
 * @param {number} index
 * @returns {Body[]}
 */
export function solution(index) {
  const placements = puzzle.entries[index][0].map((placement) => puzzle.placements[placement]);
  let copy = 0;
  return placements.map(([piece, ...places], i) => {
    const { look, copies, colours } = puzzle.pieces[piece];
    copy = placements[i - 1]?.[0] === piece ? copy + 1 : 0;
    const alone = copy === 0 && placements[i + 1]?.[0] !== piece;
    return {
      piece,
      look: alone ? look : copies[copy],
      cells: places.map((place, own) => ({ ...target[place], colour: colours[own] })),
    };
  });
}

/**
 * An order in which the pieces of a solution slide straight into place, if there is one.
 * @param {number} index
 */
export function orderOf(index) {
  if (isFlat) return inReadingOrder(index).map((body) => ({ body, way: puzzle.ways[0] }));
  const order = puzzle.entries[index][1];
  if (order.length === 0) return undefined;
  return order.map((step) => {
    return { body: step % order.length, way: puzzle.ways[Math.floor(step / order.length)] };
  });
}

/**
 * The indices of a solution's pieces by their first cells: from the bottom up, then row by row.
 * @param {number} index
 */
export function inReadingOrder(index) {
  /** @type {(a: Cell, b: Cell) => number} */
  const compare = (a, b) =>
    a.layer - b.layer || Math.round(9 * (a.at[1] - b.at[1])) || a.at[0] - b.at[0];
  const firsts = solution(index).map(({ cells }) => cells.sort(compare)[0]);
  return [...firsts.keys()].sort((a, b) => compare(firsts[a], firsts[b]));
}

/**
 * Cells of the target that no piece lies on.
 * @param {Cell[]} cells
 * @param {boolean} ghost
 * @returns {Body}
 */
export function bare(cells, ghost) {
  return { cells, ghost, look: { label: "", colour: "#cbc5b8", ink: "#000000" } };
}

/**
 * The outline of what `bodies` leave empty.
 * @param {Body[]} bodies
 */
export function uncovered(bodies) {
  const covered = new Set(bodies.flatMap(({ cells }) => cells.map(({ at }) => at)));
  return bare(target.filter(({ at }) => !covered.has(at)), true);
}

/** @type {(body: Body) => Cell[]} */
export function whereItLies({ cells, offset, spin }) {
  if (spin) cells = cells.map((cell) => ({ ...cell, at: spin.point(cell.at), solid: spin.solid(cell.solid) }));
  return offset ? cells.map((cell) => ({ ...cell, at: cell.at.map((v, i) => v + offset[i]) })) : cells;
}
