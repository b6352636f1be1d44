// A puzzle in the JSON form of quader's files. Keys that the workbench does not edit are kept as they are.

export type At = [number, number, number];

export interface Cell {
  at: At;
  optional?: boolean;
  colour?: number;
}

export interface Piece {
  name: string;
  named?: boolean;
  cells: Cell[];
  copies?: number | string | [number, number];
  freedom?: string;
  wall?: number;
  spare?: At[];
}

export interface Puzzle {
  name: string;
  grid?: string;
  target: Cell[];
  pieces: Piece[];
  cell?: number;
  gap?: number;
  bevel?: number;
  palette?: At[];
  /** The text of an exact cover, which has no shapes. */
  cover?: string;
}

type Listed = (At | Cell)[];

/** A puzzle as the engine writes it. */
export interface Form extends Omit<Puzzle, "target" | "pieces"> {
  box?: At;
  target?: Listed;
  pieces?: (Omit<Piece, "cells"> & { cells: Listed })[];
}

/** The index of a piece, or this. */
export const TARGET = -1;

export const keyOf = (at: At): string => at.join();
export const gridOf = (puzzle: Puzzle): string => puzzle.grid ?? "cubes";
export const isFixed = (piece?: Piece): boolean => piece?.freedom === "fixed";
export const cellsOf = (puzzle: Puzzle, shape: number): Cell[] => puzzle.pieces[shape]?.cells ?? puzzle.target;

export interface Bounds {
  low: At;
  high: At;
}

export function boundsOf(cells: Cell[]): Bounds {
  const end = (pick: (a: number, b: number) => number): At =>
    cells.reduce((most, { at }) => most.map((part, i) => pick(part, at[i])) as At, cells[0]?.at ?? [0, 0, 0]);
  return { low: end(Math.min), high: end(Math.max) };
}

/** Row by row, from the bottom layer up. */
export function placesIn({ low, high }: Bounds): At[] {
  const range = (i: number): number[] => Array.from({ length: high[i] - low[i] + 1 }, (_, step) => low[i] + step);
  return range(2).flatMap((z) => range(1).flatMap((y) => range(0).map((x): At => [x, y, z])));
}

export function fromForm({ box, target = [], pieces = [], ...rest }: Form): Puzzle {
  const cells = (listed: Listed): Cell[] => listed.map((cell) => (Array.isArray(cell) ? { at: cell } : cell));
  const whole = box && placesIn({ low: [0, 0, 0], high: box.map((side) => side - 1) as At });
  return { ...rest, target: cells(whole ?? target), pieces: pieces.map((it) => ({ ...it, cells: cells(it.cells) })) };
}

/** What the engine reads. A piece that is not drawn yet is left out. */
export function fileOf({ cover, target, pieces, ...rest }: Puzzle): string {
  const some = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
  return cover ?? JSON.stringify({ ...rest, target: some(target), pieces: some(pieces.filter((it) => it.cells.length > 0)) });
}

/** What has yet to be drawn before there is anything to ask. */
export function lackOf({ cover, target, pieces }: Puzzle): string | undefined {
  if (cover !== undefined) return undefined;
  if (target.length === 0) return "Draw the target: the shape that the pieces are to fill.";
  return pieces.some((piece) => piece.cells.length > 0) ? undefined : "Add a piece and draw it, or add a set of pieces.";
}

export const copiesInWords = ({ copies = 1 }: Piece): string => [copies].flat().join("-");

/** The fewest and the most cells that the pieces have together. */
export function volumeOf({ pieces }: Puzzle): number[] {
  const ends = (piece: Piece): number[] =>
    piece.copies === "any" ? [0, Infinity] : copiesInWords(piece).split("-").map(Number);
  const drawn = pieces.filter((piece) => piece.cells.length > 0);
  return [0, -1].map((end) => drawn.reduce((sum, piece) => sum + (ends(piece).at(end) ?? 1) * piece.cells.length, 0));
}
