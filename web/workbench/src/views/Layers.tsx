// A shape layer by layer, each seen from above, to be painted by mouse, finger or keys.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Paint } from "../../../../draw/assets/viewer/model.js";
import { type Block, middleOf } from "../geometry";
import { type At, type Cell, keyOf } from "../puzzle";

const STEPS: Record<string, At> = {
  ArrowLeft: [-1, 0, 0], ArrowRight: [1, 0, 0], ArrowUp: [0, -1, 0], ArrowDown: [0, 1, 0], PageDown: [0, 0, -1], PageUp: [0, 0, 1],
};

interface Props {
  /** All that can be painted. */
  frame: Block[];
  /** The axes along which each stroke is mirrored. */
  mirrors: number[];
  cells: Map<string, Cell>;
  /** The z of layer 1. */
  bottom: number;
  paint: Paint;
  colour: (number: number) => Paint;
  /** `goesOn` is true for the further cells of one stroke. */
  onPaint: (block: Block, goesOn: boolean) => void;
}

/** The corners of a cell, seen from above. */
function outline({ at, solid }: Block): number[][] {
  const top = solid.sides.find(({ normal }) => normal[2] > 0.99);
  return top?.corners.map(([x, y]) => [at[0] + x, at[1] + y]) ?? [];
}

function viewBox(blocks: Block[]): number[] {
  const corners = blocks.flatMap(outline);
  const [left, top] = [0, 1].map((i) => corners.reduce((least, it) => Math.min(least, it[i]), Infinity) - 0.06);
  const [right, bottom] = [0, 1].map((i) => corners.reduce((most, it) => Math.max(most, it[i]), -Infinity) + 0.06);
  return [left, top, right - left, bottom - top];
}

export function Layers({ frame, mirrors, cells, bottom, paint, colour, onPaint }: Props): JSX.Element {
  const [focused, isDrawing, root] = [useSignal(""), useRef(false), useRef<HTMLDivElement>(null)];
  const wasPressed = useRef(false);
  const tabStop = frame.some(({ cell }) => keyOf(cell) === focused.value) ? focused.value : frame[0] && keyOf(frame[0].cell);

  const onKey = (event: KeyboardEvent, block: Block): void => {
    const step = STEPS[event.key];
    if (!step && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!step) return onPaint(block, false);
    root.current?.querySelector<SVGElement>(`[data-at="${block.cell.map((part, i) => part + step[i])}"]`)?.focus();
  };
  // A finger paints when it lifts, so that it can also scroll.
  const onPress = (event: PointerEvent, block: Block): void => {
    wasPressed.current = isDrawing.current = event.pointerType === "mouse" && event.button === 0;
    if (!isDrawing.current) return;
    addEventListener("pointerup", () => (isDrawing.current = false), { once: true });
    onPaint(block, false);
  };
  const onClick = (block: Block): void => {
    if (!wasPressed.current) onPaint(block, false);
    wasPressed.current = false;
  };

  const tile = (block: Block): JSX.Element => {
    const [x, y, z] = block.cell;
    const [key, cell] = [keyOf(block.cell), cells.get(keyOf(block.cell))];
    const kind = cell ? (cell.optional ? "optional" : "filled") : "empty";
    const words = `${x}, ${y} in layer ${z - bottom + 1}: ${kind}${cell?.colour ? `, colour ${cell.colour}` : ""}`;
    return (
      <g key={key} data-at={key} class={kind} role="button" aria-label={words} tabindex={key === tabStop ? 0 : -1}
        onFocusIn={() => (focused.value = key)} onKeyDown={(event) => onKey(event, block)} onClick={() => onClick(block)}
        onPointerDown={(event) => onPress(event, block)} onPointerEnter={({ buttons }) => isDrawing.current && buttons > 0 && onPaint(block, true)}>
        <polygon points={outline(block).join(" ")} style={cell ? { fill: paint.colour } : {}} />
        {!cell && cells.has(keyOf([x, y, z - 1])) && <circle class="below" cx={block.at[0]} cy={block.at[1]} r={0.07} />}
        {cell?.colour ? <circle cx={block.at[0]} cy={block.at[1]} r={0.24} fill={colour(cell.colour).colour} /> : null}
        {cell?.colour ? <text x={block.at[0]} y={block.at[1] + 0.11} fill={colour(cell.colour).ink}>{cell.colour}</text> : null}
      </g>
    );
  };
  const heights = [...new Set(frame.map(({ cell }) => cell[2]))];
  return (
    <div id="layers" ref={root}>
      {heights.map((z) => {
        const blocks = frame.filter(({ cell }) => cell[2] === z);
        const box = viewBox(blocks);
        return (
          <figure key={z} style={{ "--columns": box[2] }}>
            <svg viewBox={box.join(" ")} role="group" aria-label={`Layer ${z - bottom + 1}`}>
              {blocks.map(tile)}
              {mirrors.map((axis) => {
                const [start, end] = [box, [box[0] + box[2], box[1] + box[3]]].map((corner) => corner.slice(0, 2).with(axis, middleOf(frame, axis)));
                return <path class="axis" d={`M${start}L${end}`} />;
              })}
            </svg>
            <figcaption>Layer {z - bottom + 1}{z === bottom && heights.length > 1 && ", bottom"}</figcaption>
          </figure>
        );
      })}
    </div>
  );
}
