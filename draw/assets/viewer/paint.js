// Paints cells on a canvas.

import { AXES, clamp, dot, plus, remembering } from "./camera.js";
import { theme } from "./theme.js";

/** @typedef {import("./model.js").Vector} Vector */
/** @typedef {import("./mesh.js").Block} Block */
/** @typedef {{axes: import("./camera.js").Axes, scale: number, origin: number[]}} Projection */
/** @typedef {{centre: number[], right: number[], down: number[], room: number}} Plate in pixels */

const OUTLINE = "#23211e";
const GHOST_LINE = "#888";
/** How opaque the parts of a ghost are. */
const faintness = () => (theme.isFlat ? { fill: 0.2, seam: 0.4, rim: 0.9 } : { fill: 0.09, seam: 0.12, rim: 0.4 });
/** A face with less room, in pixels, gets no letter: it could not be read. */
const SMALLEST_LETTERED = 4.5;
/** The width of the neck between two balls of a piece, as a share of their own. */
const NECK = 0.5;

/** @type {(v: Vector, projection: Projection) => number[]} */
const flatten = (v, { axes, scale }) => [dot(v, axes.right) * scale, dot(v, axes.down) * scale];

/** @type {(block: Block, projection: Projection) => number[]} */
const centreOf = ({ at }, projection) => flatten(at, projection).map((v, i) => v + projection.origin[i]);

/**
 * For any solid, the sides that face the viewer, in pixels from its centre.
 * @param {Projection} projection
 */
function facingSides(projection) {
  const { axes, scale } = projection;
  const light = plus(plus([0, 0, 0.55], axes.near, 0.6), axes.right, -0.4);
  return remembering((/** @type {import("./model.js").Solid} */ { sides }) =>
    sides.map(({ normal, corners, centre, right, down, room }) => {
      if (dot(normal, axes.near) < 1e-3) return undefined;
      return {
        corners: corners.map((corner) => flatten(corner, projection)),
        centre: flatten(centre, projection),
        right: flatten(right, { ...projection, scale: 1 }),
        down: flatten(down, { ...projection, scale: 1 }),
        room: room * scale,
        brightness: clamp(0.78 + 0.27 * dot(normal, light), 0.66, 1),
      };
    }),
  );
}

/** @type {(colour: string, brightness: number) => string} */
function shaded(colour, brightness) {
  const channels = [1, 3, 5].map((i) => parseInt(colour.slice(i, i + 2), 16) * brightness);
  return `rgb(${channels.map(Math.round)})`;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Block[]} blocks from back to front
 * @param {Projection} projection
 */
export function paint(pen, blocks, projection) {
  const sidesOf = facingSides(projection);
  const rimWidth = clamp(projection.scale / 26, 0.8, 2.2);
  Object.assign(pen, { lineCap: "round", textAlign: "center", textBaseline: "middle" });
  pen.font = "600 50px system-ui, sans-serif";

  for (const block of blocks) {
    const { look, ghost } = block.body;
    const [x, y] = centreOf(block, projection);
    pen.save();
    pen.translate(x, y);
    if (block.cell.solid.sides.length === 0) paintBall(pen, block, projection, rimWidth / 2);
    for (const face of block.faces) {
      const side = sidesOf(block.cell.solid)[face.side];
      if (!side) continue;
      pen.globalAlpha = ghost ? faintness().fill : 1;
      pen.fillStyle = shaded(look.colour, side.brightness);
      pen.beginPath();
      side.corners.forEach(([right, down]) => pen.lineTo(right, down));
      pen.fill();

      pen.globalAlpha = ghost ? faintness().seam : 1;
      const seam = ghost ? GHOST_LINE : shaded(look.colour, side.brightness * 0.84);
      strokeEdges(pen, side.corners, face.beside.map(Boolean), seam, 1);
      pen.globalAlpha = ghost ? faintness().rim : 1;
      const rim = face.beside.map((other) => !other);
      strokeEdges(pen, side.corners, rim, ghost ? GHOST_LINE : OUTLINE, ghost ? 1 : rimWidth);
      inscribe(pen, block, side, face.lettered);
    }
    pen.restore();
  }
}

/**
 * Lets the marked bodies shine through all that hides them.
 * @type {(pen: CanvasRenderingContext2D, blocks: Block[], projection: Projection) => void}
 */
export function paintMarks(pen, blocks, projection) {
  const sidesOf = facingSides(projection);
  for (const block of blocks.filter(({ body }) => body.marked)) {
    const [x, y] = centreOf(block, projection);
    for (const face of block.faces) {
      const corners = sidesOf(block.cell.solid)[face.side]?.corners.map(([a, b]) => [x + a, y + b]);
      if (!corners) continue;
      Object.assign(pen, { globalAlpha: 0.3, fillStyle: block.body.look.colour });
      pen.beginPath();
      corners.forEach(([right, down]) => pen.lineTo(right, down));
      pen.fill();
      pen.globalAlpha = 0.55;
      strokeEdges(pen, corners, face.beside.map((other) => !other), "#fff", 1.5);
    }
  }
}

/** @type {(pen: CanvasRenderingContext2D, block: Block, projection: Projection, rim: number) => void} */
function paintBall(pen, block, projection, rim) {
  const { look, ghost } = block.body;
  const radius = block.cell.solid.radius * projection.scale * 0.96;
  Object.assign(pen, { lineCap: "butt", lineWidth: 2 * radius * NECK });
  pen.strokeStyle = shaded(look.colour, 0.72);
  pen.beginPath();
  for (const link of ghost ? [] : block.links) {
    const [x, y] = flatten(link, projection);
    pen.moveTo(0, 0);
    pen.lineTo(x * 0.51, y * 0.51);
  }
  pen.stroke();

  const light = pen.createRadialGradient(-radius / 4, -radius / 3, 0, -radius / 8, -radius / 6, radius * 1.2);
  light.addColorStop(0.45, look.colour);
  light.addColorStop(1, shaded(look.colour, 0.66));
  Object.assign(pen, { fillStyle: light, lineWidth: rim, globalAlpha: ghost ? faintness().fill : 1 });
  pen.beginPath();
  pen.arc(0, 0, radius, 0, 2 * Math.PI);
  pen.fill();
  pen.strokeStyle = ghost ? GHOST_LINE : shaded(look.colour, 0.45);
  pen.globalAlpha = ghost ? faintness().rim : 1;
  pen.stroke();
  inscribe(pen, block, { centre: [0, 0], right: [1, 0], down: [0, 1], room: radius * 0.85 }, true);
}

/**
 * Puts a disc in the cell's colour on a face, and on it the body's label or else the colour's number.
 * @type {(pen: CanvasRenderingContext2D, block: Block, plate: Plate, lettered: boolean) => void}
 */
function inscribe(pen, { body, cell }, { centre, right, down, room }, lettered) {
  const label = lettered && !body.ghost ? body.look.label : "";
  // On a small face the letter needs all the room.
  const isPlain = (body.ghost && body.piece !== undefined) || (label && room < 12);
  const disc = isPlain ? undefined : theme.cellColours.get(cell.colour);
  if (!disc && !label) return;
  const unit = (room / 50) * (room < 12 && !disc ? 1.35 : 1);
  pen.save();
  pen.transform(right[0] * unit, right[1] * unit, down[0] * unit, down[1] * unit, centre[0], centre[1]);
  pen.globalAlpha = body.ghost ? 0.55 : 1;
  if (disc) {
    Object.assign(pen, { fillStyle: disc.colour, strokeStyle: disc.ink, lineWidth: 2.5 });
    pen.beginPath();
    pen.arc(0, 0, 35, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
  pen.fillStyle = (disc ?? body.look).ink;
  if (!label) pen.scale(0.6, 0.6);
  const width = disc && label ? 58 : (room / unit) * 1.6;
  if (room >= SMALLEST_LETTERED) pen.fillText(label || String(cell.colour), 0, 3, width);
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} corners
 * @param {boolean[]} chosen
 * @param {string} colour
 * @param {number} width
 */
function strokeEdges(pen, corners, chosen, colour, width) {
  pen.beginPath();
  corners.forEach(([x, y], i) => {
    if (!chosen[i]) return;
    const [nextX, nextY] = corners[(i + 1) % corners.length];
    pen.moveTo(x, y);
    pen.lineTo(nextX, nextY);
  });
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/**
 * Shows the directions that instructions speak of, however the picture is turned.
 * @type {(pen: CanvasRenderingContext2D, axes: Projection["axes"], origin: number[]) => void}
 */
export function paintCompass(pen, axes, origin) {
  Object.assign(pen, { font: "12px system-ui, sans-serif", fillStyle: GHOST_LINE, globalAlpha: 0.9 });
  ["right", "front", "up"].forEach((word, i) => {
    const [x, y] = flatten(AXES[i], { axes, origin, scale: 26 });
    const length = Math.hypot(x, y);
    if (length < 6) return;
    strokeEdges(pen, [origin, [origin[0] + x, origin[1] + y]], [true], GHOST_LINE, 1.5);
    pen.fillText(word, origin[0] + x + (16 * x) / length, origin[1] + y + (10 * y) / length);
  });
}

/**
 * The block that was painted last at a point, and which of its sides lies there.
 * @param {Block[]} blocks from back to front
 * @param {Projection} projection
 * @param {number[]} point
 */
export function blockAt(blocks, projection, point) {
  const sidesOf = facingSides(projection);
  const hits = blocks.flatMap((block) => {
    const [x, y] = centreOf(block, projection).map((v, i) => point[i] - v);
    const { solid } = block.cell;
    if (solid.sides.length === 0) return Math.hypot(x, y) <= solid.radius * projection.scale ? { block, side: -1 } : [];
    const face = block.faces.find((face) => {
      const turns = sidesOf(solid)[face.side]?.corners.map(([a, b], i, corners) => {
        const [c, d] = corners[(i + 1) % corners.length];
        return (c - a) * (y - b) - (d - b) * (x - a);
      });
      return turns && (turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0));
    });
    return face ? { block, side: face.side } : [];
  });
  return hits.at(-1);
}
