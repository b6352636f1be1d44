// A shape in space, painted by the viewer's own modules.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { FROM_ABOVE, FROM_A_CORNER, moved } from "../../../../draw/assets/viewer/camera.js";
import { turnByDragging, zoomByWheel } from "../../../../draw/assets/viewer/gestures.js";
import type { Body } from "../../../../draw/assets/viewer/model.js";
import { Picture } from "../../../../draw/assets/viewer/picture.js";
import { theme } from "../../../../draw/assets/viewer/theme.js";
import { type Block, blocksOf, paintsOf } from "../geometry";
import { type At, type Cell, type Puzzle, gridOf } from "../puzzle";

const ARROWS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_TURN = Math.PI / 24;

interface Props {
  puzzle: Puzzle;
  shape: number;
  cells: Cell[];
  /** Makes it large and lets it be turned. It gets the cell that is clicked, and the one in front of that face. */
  onPick?: (cell: At, beyond?: At) => void;
}

export function SolidView({ puzzle, shape, cells, onPick }: Props): JSX.Element {
  const [canvas, picture, pick] = [useRef<HTMLCanvasElement>(null), useRef<Picture>(), useRef(onPick)];
  const [blocks, paints] = [blocksOf(gridOf(puzzle), cells.map(({ at }) => at)), paintsOf(puzzle)];
  const [look, isKnown] = [paints.shape(shape), blocks.length === cells.length];
  pick.current = onPick;

  useEffect(() => {
    const view = (picture.current = new Picture(canvas.current as HTMLCanvasElement, FROM_A_CORNER));
    if (!pick.current) return;
    zoomByWheel(view);
    turnByDragging(view, (event) => {
      const hit = view.blockUnder(event) ?? view.blockUnder(event, true);
      const block = hit?.block.cell as Block | undefined;
      const step = hit && block?.steps[hit.side];
      if (block) pick.current?.(block.cell, step && (block.cell.map((part, i) => part + step[i]) as At));
    });
  }, []);

  useEffect(() => {
    if (!picture.current || !isKnown) return;
    const all = blocks.map((block, i) => ({ ...block, colour: cells[i].colour ?? 0, layer: 0 }));
    all.forEach(({ colour }) => colour > 0 && theme.cellColours.set(colour, paints.colour(colour)));
    const body = (ghost: boolean): Body => ({ cells: all.filter((_, i) => Boolean(cells[i].optional) === ghost), look: { ...look, label: "" }, ghost });
    if (!onPick) picture.current.camera = all.every(({ at }) => at[2] === all[0].at[2]) ? FROM_ABOVE : FROM_A_CORNER;
    picture.current.show({ bodies: [body(false), body(true)], frame: all, steady: Boolean(onPick), across: onPick ? 4 : 3, compass: Boolean(onPick) });
  }, [cells, isKnown, look]);

  const turn = (event: KeyboardEvent): void => {
    const way = ARROWS[event.key];
    if (!way || !picture.current) return;
    event.preventDefault();
    picture.current.camera = moved(picture.current.camera, way[0] * KEY_TURN, way[1] * KEY_TURN, 1);
  };
  if (!onPick) return <canvas ref={canvas} aria-hidden="true" />;
  return <canvas ref={canvas} id="solid" role="img" tabIndex={0} onKeyDown={turn} aria-label="The shape in 3D. Drag or use the arrow keys to turn it." />;
}
