// Paints cubes on a canvas.

import { clamp, dot, plus } from "./camera.js";
import { SIDES } from "./mesh.js";

/** @typedef {import("./model.js").Vector} Vector */
/** @typedef {import("./mesh.js").Cube} Cube */
/** @typedef {{axes: import("./camera.js").Axes, scale: number, origin: number[]}} Projection */

/** Smaller cells, in pixels, get no letter: it could not be read. */
const SMALLEST_LETTERED_CELL = 9;

/**
 * The sides of a cell that face the viewer, in pixels from the cell's centre.
 * @param {Projection} projection
 */
function facingSides({ axes, scale }) {
  const flatten = (/** @type {Vector} */ v) => [axes.right, axes.down].map((a) => dot(v, a) * scale);
  const light = plus(plus([0, 0, 0.55], axes.near, 0.6), axes.right, -0.4);
  return SIDES.map(({ normal, edges }) => {
    if (dot(normal, axes.near) < 1e-3) return undefined;
    const corners = edges.map((edge, i) => plus(plus(normal, edge), edges[(i + 3) % 4]));
    return {
      corners: corners.map((corner) => flatten(corner).map((twice) => twice / 2)),
      centre: flatten(normal).map((twice) => twice / 2),
      right: flatten(edges[0]),
      down: flatten(edges[1]),
      brightness: clamp(0.78 + 0.27 * dot(normal, light), 0.72, 1),
    };
  });
}

/** @type {(cube: Cube, projection: Projection) => number[]} */
function centreOf({ at }, { axes, scale, origin }) {
  return [origin[0] + dot(at, axes.right) * scale, origin[1] + dot(at, axes.down) * scale];
}

/** @type {(colour: string, brightness: number) => string} */
function shaded(colour, brightness) {
  const channels = [1, 3, 5].map((i) => parseInt(colour.slice(i, i + 2), 16) * brightness);
  return `rgb(${channels.map(Math.round)})`;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cube[]} cubes from back to front
 * @param {Projection} projection
 */
export function paint(pen, cubes, projection) {
  const sides = facingSides(projection);
  const { scale } = projection;
  const rimWidth = clamp(scale / 26, 0.8, 2.2);
  Object.assign(pen, { lineCap: "round", textAlign: "center", textBaseline: "middle" });
  pen.font = "600 50px system-ui, sans-serif";

  for (const cube of cubes) {
    const { look, ghost } = cube.body;
    const [x, y] = centreOf(cube, projection);
    for (const face of cube.faces) {
      const side = sides[face.side];
      if (!side) continue;
      const corners = side.corners.map(([right, down]) => [x + right, y + down]);
      pen.globalAlpha = ghost ? 0.09 : 1;
      pen.fillStyle = shaded(look.colour, side.brightness);
      pen.beginPath();
      corners.forEach(([right, down]) => pen.lineTo(right, down));
      pen.fill();

      pen.globalAlpha = ghost ? 0.12 : 1;
      const seam = ghost ? "#888" : shaded(look.colour, side.brightness * 0.84);
      strokeEdges(pen, corners, face.rim.map((rim) => !rim), seam, 1);
      pen.globalAlpha = ghost ? 0.4 : 1;
      strokeEdges(pen, corners, face.rim, ghost ? "#888" : "#23211e", ghost ? 1 : rimWidth);

      if (!face.lettered || ghost || scale < SMALLEST_LETTERED_CELL) continue;
      const [a, b, c, d] = [...side.right, ...side.down].map((part) => part / 100);
      const grow = scale < 24 ? 1.35 : 1;
      pen.save();
      pen.transform(a * grow, b * grow, c * grow, d * grow, x + side.centre[0], y + side.centre[1]);
      pen.fillStyle = look.ink;
      pen.fillText(look.label, 0, 3, 80 / grow);
      pen.restore();
    }
  }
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
    pen.moveTo(x, y);
    pen.lineTo(corners[(i + 1) % 4][0], corners[(i + 1) % 4][1]);
  });
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/**
 * The opaque body that was painted last at a point.
 * @param {Cube[]} cubes from back to front
 * @param {Projection} projection
 * @param {number[]} point
 */
export function bodyAt(cubes, projection, point) {
  const sides = facingSides(projection);
  const covers = (/** @type {Cube} */ cube) => {
    const centre = centreOf(cube, projection);
    return cube.faces.some((face) => {
      const side = sides[face.side];
      if (!side) return false;
      const [x, y] = point.map((part, i) => part - centre[i] - side.centre[i]);
      const [[a, b], [c, d]] = [side.right, side.down];
      return Math.max(Math.abs(x * d - y * c), Math.abs(y * a - x * b)) <= (a * d - b * c) / 2;
    });
  };
  return cubes.filter((cube) => !cube.body.ghost && covers(cube)).at(-1)?.body;
}
