// The changes that the editor makes. Each gives a new puzzle, and leaves the old one for Undo.

import { ask } from "./engine/ask";
import { readOne } from "./files";
import { type At, type Cell, type Piece, type Puzzle, TARGET, cellsOf, gridOf, isFixed, keyOf } from "./puzzle";

/** A number is a colour, and 0 takes one off. */
export type Brush = "fill" | "optional" | "erase" | number;

function cellFor(at: At, brush: Brush, old?: Cell): Cell | undefined {
  if (brush === "erase") return undefined;
  return typeof brush === "number" ? { ...old, at, colour: brush || undefined } : { at, optional: brush === "optional" || undefined };
}

function brushed(cells: Cell[], places: At[], brush: Brush): Cell[] {
  const all = new Map(cells.map((cell) => [keyOf(cell.at), cell]));
  for (const at of places) {
    const cell = cellFor(at, brush, all.get(keyOf(at)));
    if (cell) all.set(keyOf(at), cell);
    else all.delete(keyOf(at));
  }
  return [...all.values()];
}

export function withPiece(puzzle: Puzzle, index: number, change: Partial<Piece>): Puzzle {
  return { ...puzzle, pieces: puzzle.pieces.with(index, { ...puzzle.pieces[index], ...change }) };
}

/** A fixed piece is part of the target, so both are painted together. What is optional is then its cavity. */
export function painted(puzzle: Puzzle, shape: number, places: At[], brush: Brush): Puzzle {
  const piece = puzzle.pieces[shape];
  const target = shape === TARGET || isFixed(piece) ? brushed(puzzle.target, places, brush) : puzzle.target;
  if (shape === TARGET) return { ...puzzle, target };
  const has = (cells: Cell[], place: At): boolean => cells.some(({ at }) => keyOf(at) === keyOf(place));
  const isCavity = (at: At): boolean => isFixed(piece) && has(puzzle.target, at) && !has(piece.cells, at);
  const own = places.filter((at) => typeof brush !== "number" || !isCavity(at));
  const cells = brushed(piece.cells, own, brush === "optional" ? "erase" : brush);
  const spare = piece.spare?.filter((at) => !places.some((place) => keyOf(place) === keyOf(at)));
  return withPiece({ ...puzzle, target }, shape, { cells, spare });
}

/** The cells that the editor shows of a shape. Those of a box come with its cavity. */
export function shownCells(puzzle: Puzzle, shape: number): Cell[] {
  const own = cellsOf(puzzle, shape);
  if (!isFixed(puzzle.pieces[shape])) return own;
  const walls = new Set(own.map(({ at }) => keyOf(at)));
  return [...own, ...puzzle.target.filter(({ at }) => !walls.has(keyOf(at))).map((cell) => ({ ...cell, optional: true }))];
}

/** A fixed piece takes its cells of the target with it. */
export function withoutPiece(puzzle: Puzzle, index: number): Puzzle {
  const walls = isFixed(puzzle.pieces[index]) ? puzzle.pieces[index].cells.map(({ at }) => at) : [];
  return { ...puzzle, target: brushed(puzzle.target, walls, "erase"), pieces: puzzle.pieces.toSpliced(index, 1) };
}

/** A piece whose name is taken, or empty, gets a free letter. */
export function withPieces(puzzle: Puzzle, added: Piece[]): Puzzle {
  const taken = new Set(["", ...puzzle.pieces.map(({ name }) => name)]);
  const spare = (number: number): string => (number < 26 ? String.fromCharCode(65 + number) : `P${number + 1}`);
  let next = 0;
  const named = added.map((piece) => {
    let { name } = piece;
    while (taken.has(name)) name = spare(next++);
    taken.add(name);
    return { ...piece, name };
  });
  return { ...puzzle, pieces: [...puzzle.pieces, ...named] };
}

export async function withSet(puzzle: Puzzle, expression: string): Promise<Puzzle> {
  const set = await readOne(JSON.stringify({ pieces: expression }));
  const [own, its] = [gridOf(puzzle), gridOf(set)];
  const suits = own === its || (own === "prisms" && its === "triangles");
  if (!suits && puzzle.target.length + puzzle.pieces.length > 0) {
    throw new Error(`these pieces are made of ${its}, and the puzzle of ${own}`);
  }
  return withPieces({ ...puzzle, grid: suits ? own : its }, set.pieces);
}

/** Fixed pieces and blanks lie in the target, and so turn with it. */
export async function rotated(puzzle: Puzzle, shape: number, axis: number): Promise<Puzzle> {
  const liesInTarget = (piece?: Piece): boolean => !piece || isFixed(piece) || Boolean(piece.spare?.length);
  const isWhole = liesInTarget(puzzle.pieces[shape]);
  const turns = (piece: Piece, index: number): boolean => (isWhole ? liesInTarget(piece) : index === shape);
  const places = (piece: Piece): At[] => [...piece.cells.map(({ at }) => at), ...(piece.spare ?? [])];
  const cells = [...(isWhole ? puzzle.target.map(({ at }) => at) : []), ...puzzle.pieces.filter(turns).flatMap(places)];
  const { answer } = await ask<At[]>({ rotate: { grid: gridOf(puzzle), cells, axis } });
  const images = new Map(cells.map((at, i) => [keyOf(at), answer[i]]));
  const image = (at: At): At => images.get(keyOf(at)) ?? at;
  const moved = (all: Cell[]): Cell[] => all.map((cell) => ({ ...cell, at: image(cell.at) }));
  const turned = (piece: Piece): Piece => ({ ...piece, cells: moved(piece.cells), spare: piece.spare?.map(image) });
  const pieces = puzzle.pieces.map((piece, index) => (turns(piece, index) ? turned(piece) : piece));
  return { ...puzzle, target: isWhole ? moved(puzzle.target) : puzzle.target, pieces };
}

/** The target becomes the cavity of a box without a lid. */
export async function boxed(puzzle: Puzzle): Promise<Puzzle> {
  const listed = puzzle.target.map(({ at, optional, colour }) => {
    return `${at.join()}:${colour ? `(${optional ? "+" : ""}${colour})` : optional ? "+" : "#"}`;
  });
  const { target, pieces } = await readOne(`cavity wall 0.35\ncells ${listed.join(" ")}\nopening top`);
  return withPieces({ ...puzzle, target }, pieces);
}
