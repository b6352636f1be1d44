// Where cells lie in space, and which colours they have. The engine says so, once for each.

import { signal } from "@preact/signals";
import type { Paint, Solid, Vector } from "../../../draw/assets/viewer/model.js";
import { ask } from "./engine/ask";
import { attempt } from "./notices";
import { type At, type Puzzle, keyOf } from "./puzzle";

export interface Block {
  cell: At;
  at: Vector;
  solid: Solid;
  /** To the cell behind each side. */
  steps: At[];
}

interface Paints {
  pieces: Paint[];
  /** From colour 1 on. */
  cells: Paint[];
}

/** Null while the engine is being asked. */
const blocks = new Map<string, Block | null>();
const paints = new Map<string, Paints | null>();
/** Whatever has read from the two is drawn again when this rises. */
const arrivals = signal(0);

async function fetchBlocks(grid: string, cells: At[]): Promise<void> {
  cells.forEach((cell) => blocks.set(grid + keyOf(cell), null));
  type Blocks = { blocks: { at: Vector; solid: number }[]; solids: { solid: Solid; steps: At[] }[] };
  const { answer } = await ask<Blocks>({ blocks: { grid, cells } });
  answer.blocks.forEach(({ at, solid }, i) => blocks.set(grid + keyOf(cells[i]), { cell: cells[i], at, ...answer.solids[solid] }));
  arrivals.value++;
}

/** The blocks that are known so far. */
export function blocksOf(grid: string, cells: At[]): Block[] {
  void arrivals.value;
  const unknown = cells.filter((cell) => !blocks.has(grid + keyOf(cell)));
  if (unknown.length > 0) void attempt(() => fetchBlocks(grid, unknown));
  return cells.flatMap((cell) => blocks.get(grid + keyOf(cell)) ?? []);
}

const PLAIN: Paint = { colour: "#cbc5b8", ink: "#000000" };

/** The paints of a shape, and of a colour of cells. Both are plain until they are known. */
export function paintsOf({ pieces, palette = [] }: Puzzle): Record<"shape" | "colour", (number: number) => Paint> {
  void arrivals.value;
  const request = { pieces: 64 * Math.ceil((pieces.length + 1) / 64), palette };
  const key = JSON.stringify(request);
  if (!paints.has(key)) {
    paints.set(key, null);
    void attempt(async () => (paints.set(key, (await ask<Paints>({ paints: request })).answer), arrivals.value++));
  }
  const known = paints.get(key);
  return { shape: (index) => known?.pieces[index] ?? PLAIN, colour: (number) => known?.cells[number - 1] ?? PLAIN };
}

/** Where the mirror of a `frame` cuts `axis`. Hexagons and triangles have mirrors only through the centres of cells. */
export function middleOf(frame: Block[], axis: number): number {
  const places = frame.map(({ at }) => at[axis]).sort((a, b) => a - b);
  return frame[0].steps.length === 6 ? (places[0] + places[places.length - 1]) / 2 : places[places.length >> 1];
}

/** The cell of `frame` that lies opposite `block`. */
export function mirrored(frame: Block[], block: Block, axis: number): Block | undefined {
  const image = block.at.with(axis, 2 * middleOf(frame, axis) - block.at[axis]);
  return frame.find(({ at }) => at.every((part, i) => Math.abs(part - image[i]) < 1e-6));
}
