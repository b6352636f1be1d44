// Where one shape is drawn: its brushes, its layers and its picture in space.

import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { type Brush, painted, shownCells } from "../edits";
import { type Block, blocksOf, mirrored, paintsOf } from "../geometry";
import { type At, type Bounds, type Cell, TARGET, boundsOf, gridOf, isFixed, keyOf, placesIn } from "../puzzle";
import { edit, entry, puzzle, redo, shape, undo } from "../shelf";
import { Tick } from "./controls";
import { Layers } from "./Layers";
import { ShapeOptions } from "./ShapeOptions";
import { SolidView } from "./SolidView";

/** The grids that can be drawn on, and whether each has layers. */
const DRAWABLE: Record<string, boolean> = { cubes: true, prisms: true, hexagons: false, triangles: false };
const SIDES = ["Width", "Depth", "Height"];
const COLOURS = [1, 2, 3, 4];
/** So many cells of the layers are shown at once, and of a shape in space. More would slow each click. */
const [MOST_SHOWN, MOST_IN_SPACE] = [2500, 5000];

const chosenBrush = signal<Brush>("fill");
const mirrors = [signal(false), signal(false)];

const isPaintedWith = (brush: Brush, cell?: Cell): boolean =>
  cell !== undefined && (typeof brush === "number" ? cell.colour === brush : !cell.colour && Boolean(cell.optional) === (brush === "optional"));

/** The room to draw in. It grows with the shape, and never shrinks below it. */
function useRoom(cells: Cell[], least: At): [Bounds, Bounds, (axis: number, by: number) => void] {
  const [used, wanted] = [boundsOf(cells), useRef<Bounds>()];
  const changes = useSignal(0);
  void changes.value;
  // The same cells within other bounds have been rotated, and get a room that suits them.
  const [now, before] = [{ count: cells.length, bounds: JSON.stringify(used) }, useRef<{ count: number; bounds: string }>()];
  if (before.current?.count === now.count && before.current.bounds !== now.bounds) wanted.current = undefined;
  before.current = now;
  const old = wanted.current ?? { low: used.low, high: used.low.map((low, i) => low + least[i] - 1) as At };
  const room = cells.length === 0 ? old : boundsOf([old.low, old.high, used.low, used.high].map((at) => ({ at })));
  wanted.current = room;
  const resize = (axis: number, by: number): void => {
    const shrinksLow = by < 0 && cells.length > 0 && room.high[axis] === used.high[axis];
    const [end, step] = shrinksLow ? (["low", 1] as const) : (["high", by] as const);
    wanted.current = { ...room, [end]: room[end].with(axis, room[end][axis] + step) };
    changes.value++;
  };
  return [room, used, resize];
}

export function Board(): JSX.Element {
  const [shown, index, grid] = [puzzle.value, shape.value, gridOf(puzzle.value)];
  const [piece, hasLayers, paints] = [shown.pieces[index], DRAWABLE[grid], paintsOf(shown)];
  const cells = useMemo(() => shownCells(shown, index), [shown, index]);
  const byKey = useMemo(() => new Map(cells.map((cell) => [keyOf(cell.at), cell])), [cells]);
  const targetBounds = boundsOf(shown.target);
  const isLoose = index !== TARGET && !isFixed(piece);
  const depth = hasLayers && targetBounds.low[2] < targetBounds.high[2] ? 3 : 1;
  const [room, used, resize] = useRoom(cells, isLoose || cells.length === 0 ? [grid === "cubes" || !hasLayers ? 4 : 6, 3, depth] : [1, 1, 1]);

  const size = room.high.map((high, i) => high - room.low[i] + 1);
  const [layersShown, skipped] = [Math.min(size[2], Math.floor(MOST_SHOWN / (size[0] * size[1]))), useSignal(0)];
  const first = room.low[2] + Math.min(skipped.value, size[2] - layersShown);
  const canDraw = hasLayers !== undefined && layersShown > 0;
  const frame = canDraw ? blocksOf(grid, placesIn({ low: room.low.with(2, first) as At, high: room.high.with(2, first + layersShown - 1) as At })) : [];

  const brush = chosenBrush.value === "optional" && isLoose ? "fill" : chosenBrush.value;
  const axes = (grid === "cubes" ? [0, 1] : [0]).filter((axis) => mirrors[axis].value);
  const stroke = useRef({ brush, start: shown });
  const apply = (block: Block | undefined, at: At): void => {
    const images = axes.reduce((all, axis) => all.flatMap((it) => [it, mirrored(frame, it, axis) ?? it]), block ? [block] : []);
    const now = puzzle.value;
    edit(painted(now, index, [at, ...images.map(({ cell }) => cell)], stroke.current.brush), now !== stroke.current.start);
  };
  // A stroke that starts on what its brush would paint takes that away.
  const onPaint = (block: Block, goesOn: boolean): void => {
    const undoing = typeof brush === "number" ? 0 : "erase";
    if (!goesOn) stroke.current = { brush: isPaintedWith(brush, byKey.get(keyOf(block.cell))) ? undoing : brush, start: shown };
    apply(block, block.cell);
  };
  const onPick = (cell: At, beyond?: At): void => {
    const builds = (brush === "fill" || brush === "optional") && isPaintedWith(brush, byKey.get(keyOf(cell)));
    const at = builds ? beyond : cell;
    if (!at || hasLayers === undefined || (!hasLayers && at[2] !== 0)) return;
    stroke.current = { brush, start: shown };
    apply(frame.find((block) => keyOf(block.cell) === keyOf(at)), at);
  };

  const names = isFixed(piece) ? { fill: "Wall", optional: "Cavity", erase: "Opening" } : { fill: "Fill", ...(!isLoose && { optional: "Optional" }), erase: "Erase" };
  const brushButton = (own: Brush, words: string, extra: object = {}): JSX.Element => (
    <button aria-pressed={brush === own} onClick={() => (chosenBrush.value = own)} {...extra}>{words}</button>
  );
  const resizer = (side: string, axis: number): JSX.Element => (
    <span class="stepper">
      {side}
      <button aria-label={`Less ${side.toLowerCase()}`} aria-disabled={size[axis] <= used.high[axis] - used.low[axis] + 1} onClick={() => size[axis] > 1 && resize(axis, -1)}>−</button>
      <b>{size[axis]}</b>
      <button aria-label={`More ${side.toLowerCase()}`} onClick={() => (axis === 2 || (size[axis] + 1) * size[1 - axis] <= MOST_SHOWN) && resize(axis, 1)}>+</button>
    </span>
  );
  return (
    <section id="board" class="card" aria-label="Drawing">
      <div class="row">
        {canDraw && (
          <span class="segments" role="group" aria-label="Brush">
            {Object.entries(names).map(([own, words]) => brushButton(own as Brush, words))}
            {COLOURS.map((number) => {
              const { colour, ink } = paints.colour(number);
              return brushButton(number, String(number), { class: "colour", "aria-label": `Colour ${number}`, title: `Colour ${number}`, style: { "--paint": colour, "--ink": ink } });
            })}
          </span>
        )}
        <span class="end row">
          <button aria-disabled={!entry.value?.past.length} onClick={undo}>Undo</button>
          <button aria-disabled={!entry.value?.future.length} onClick={redo}>Redo</button>
        </span>
      </div>
      <div id="pictures">
        {canDraw && <Layers frame={frame} mirrors={axes} cells={byKey} bottom={room.low[2]} paint={paints.shape(index)} colour={paints.colour} onPaint={onPaint} />}
        {!canDraw && <p class="faint">{hasLayers === undefined ? `Shapes on the grid of ${grid} are shown, but cannot be drawn here.` : "This shape is too wide to be drawn here."}</p>}
        {cells.length <= MOST_IN_SPACE && <SolidView puzzle={shown} shape={index} cells={cells} onPick={onPick} />}
      </div>
      {canDraw && layersShown < size[2] && (
        <label>Layers shown<input type="range" max={size[2] - layersShown} value={skipped.value} onInput={(event) => (skipped.value = event.currentTarget.valueAsNumber)} /></label>
      )}
      {canDraw && (
        <div class="row">
          {SIDES.slice(0, hasLayers ? 3 : 2).map(resizer)}
          <Tick label="Mirror left and right" state={mirrors[0]} />
          {grid === "cubes" && <Tick label="Mirror front and back" state={mirrors[1]} />}
        </div>
      )}
      <ShapeOptions axes={hasLayers === undefined ? [] : hasLayers && grid === "cubes" ? [0, 1, 2] : [2]} />
    </section>
  );
}
