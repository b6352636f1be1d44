// Turns bodies into the faces that can be seen, and sorts them from back to front.

import { cellWidth, dot, mean, plus } from "./camera.js";

/** @typedef {import("./model.js").Vector} Vector */
/** @typedef {import("./model.js").Body} Body */

/**
 * @typedef {object} Face
 * @property {number} side an index into SIDES
 * @property {boolean[]} rim for each of its edges, whether the body's surface ends or bends there
 * @property {boolean} lettered
 */

/** @typedef {{body: Body, cell: Vector, at: Vector, faces: Face[]}} Cube */

/** The sides of a cell, each with the directions to its right, lower, left and upper edge. */
export const SIDES = [
  [[0, 0, 1], [1, 0, 0], [0, 1, 0]],
  [[0, 0, -1], [1, 0, 0], [0, -1, 0]],
  [[0, 1, 0], [1, 0, 0], [0, 0, -1]],
  [[0, -1, 0], [-1, 0, 0], [0, 0, -1]],
  [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
  [[-1, 0, 0], [0, 1, 0], [0, 0, -1]],
].map(([normal, right, down]) => ({
  normal,
  edges: [right, down, right.map((part) => -part), down.map((part) => -part)],
}));

/** Beyond this many cubes, comparing all pairs takes longer than a frame. */
const MOST_CUBES_SORTED_EXACTLY = 1000;

/** A number for a cell. Coordinates run from -1 to at most 65,537. */
const keyOf = (/** @type {Vector} */ [x, y, z]) => (z * 2 ** 17 + y) * 2 ** 17 + x;

/**
 * The cubes of `bodies` that have a face in the open.
 * @param {Body[]} bodies
 */
export function meshOf(bodies) {
  /** @type {Set<number>} */
  const opaque = new Set();
  for (const body of bodies) {
    if (!body.ghost && !body.offset) body.cells.forEach((cell) => opaque.add(keyOf(cell)));
  }
  return bodies.flatMap((body) => surfaceOf(body, body.offset ? new Set() : opaque));
}

/**
 * @param {Body} body
 * @param {Set<number>} covers cells of other bodies that hide what they touch
 * @returns {Cube[]}
 */
function surfaceOf(body, covers) {
  const own = new Set(body.cells.map(keyOf));
  /** @type {Cube[]} */
  const cubes = body.cells.map((cell) => {
    return { body, cell, at: body.offset ? plus(cell, body.offset) : cell, faces: [] };
  });
  SIDES.forEach(({ normal, edges }, side) => {
    const open = cubes.filter(({ cell }) => {
      const beyond = keyOf(plus(cell, normal));
      return !own.has(beyond) && !covers.has(beyond);
    });
    const shown = new Map(open.map(({ cell }) => [keyOf(cell), cell]));
    const lettered = middlesOfPatches(new Map(shown), edges);
    for (const { cell, faces } of open) {
      const rim = edges.map((edge) => !shown.has(keyOf(plus(cell, edge))));
      faces.push({ side, rim, lettered: lettered.has(cell) });
    }
  });
  return cubes.filter((cube) => cube.faces.length > 0);
}

/**
 * The most central cell of each patch of cells that meet along `edges`. Empties `cells`.
 * @param {Map<number, Vector>} cells
 * @param {Vector[]} edges
 */
function middlesOfPatches(cells, edges) {
  /** @type {Set<Vector>} */
  const middles = new Set();
  for (const [key, first] of cells) {
    cells.delete(key);
    const patch = [first];
    for (const cell of patch) {
      for (const next of edges.map((edge) => keyOf(plus(cell, edge)))) {
        const neighbour = cells.get(next);
        if (neighbour) patch.push(neighbour);
        cells.delete(next);
      }
    }
    const middle = mean(patch);
    const distance = (/** @type {Vector} */ cell) => Math.hypot(...plus(cell, middle, -1));
    middles.add(patch.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best)));
  }
  return middles;
}

/**
 * The order in which to paint. Depth settles it for cubes on the grid; once bodies have moved,
 * a cube can hide one whose centre is nearer.
 * @param {Cube[]} cubes
 * @param {Vector} near the direction towards the viewer
 */
export function backToFront(cubes, near) {
  const byDepth = [...cubes].sort((a, b) => dot(a.at, near) - dot(b.at, near));
  const onGrid = cubes.every((cube) => !cube.body.offset);
  if (onGrid || cubes.length > MOST_CUBES_SORTED_EXACTLY) return byDepth;

  const hides = hiding(near);
  const waiting = new Set(byDepth);
  /** @type {Cube[]} */
  const order = [];
  const visit = (/** @type {Cube} */ cube) => {
    waiting.delete(cube);
    for (const other of waiting) if (hides(cube.at, other.at)) visit(other);
    order.push(cube);
  };
  for (const cube of waiting) visit(cube);
  return order;
}

/**
 * A test of whether the cube at `a` hides some of the cube at `b`.
 * @param {Vector} near
 * @returns {(a: Vector, b: Vector) => boolean}
 */
function hiding(near) {
  // A cube's outline is a hexagon whose sides have these normals.
  const [x, y, z] = near;
  const normals = [[0, -z, y], [z, 0, -x], [-y, x, 0]];
  const widths = normals.map((normal) => cellWidth(normal) - 1e-6);
  return (a, b) => {
    const apart = plus(a, b, -1);
    if (normals.some((normal, i) => Math.abs(dot(apart, normal)) >= widths[i])) return false;
    const gaps = apart.map(Math.abs);
    const axis = gaps.indexOf(Math.max(...gaps));
    return apart[axis] * near[axis] > 0;
  };
}
