// The puzzle and its solutions, as quader wrote them into the page.

import { byId } from "./dom.js";

/** @typedef {number[]} Vector x runs right, y towards the viewer and z up. */

/**
 * @typedef {object} Piece
 * @property {string} name
 * @property {string} label its letter in every drawing
 * @property {string} colour
 * @property {string} ink the colour of letters on it
 * @property {string} copies in words; empty for exactly one
 * @property {Vector[]} cells
 */

/**
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {string} summary
 * @property {Vector} size of the box around the target
 * @property {Vector[]} target
 * @property {number[]} optional indices into `target`
 * @property {Piece[]} pieces
 * @property {number[][]} placements each a piece, then indices into `target`
 * @property {number[][]} solutions indices into `placements`, from the bottom up
 */

/**
 * Cells that are drawn as one solid body.
 * @typedef {object} Body
 * @property {Vector[]} cells
 * @property {{label: string, colour: string, ink: string}} look
 * @property {number} [piece]
 * @property {Vector} [offset] how far it has moved from its cells
 * @property {boolean} [ghost] whether it is seen through
 */

/** @type {Puzzle} */
export const puzzle = JSON.parse(byId("puzzle", HTMLScriptElement).text);

export const isFlat = puzzle.size[2] === 1;

/** The layers that the target has cells in, from the bottom up. */
export const layers = [...new Set(puzzle.target.map((cell) => cell[2]))].sort((a, b) => a - b);

/**
 * The pieces of a solution, from the bottom up.
 * @param {number} index
 * @returns {Body[]}
 */
export function solution(index) {
  return puzzle.solutions[index].map((placement) => {
    const [piece, ...cells] = puzzle.placements[placement];
    return { piece, look: puzzle.pieces[piece], cells: cells.map((cell) => puzzle.target[cell]) };
  });
}

/**
 * Cells of the target that no piece lies on.
 * @param {Vector[]} cells
 * @param {boolean} ghost
 * @returns {Body}
 */
export function bare(cells, ghost) {
  return { cells, ghost, look: { label: "", colour: "#cbc5b8", ink: "#000000" } };
}
