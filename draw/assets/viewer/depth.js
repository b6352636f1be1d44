// Sorts cells from back to front.

import { cross, dot, plus, reachOf, remembering } from "./camera.js";

/** @typedef {import("./model.js").Vector} Vector */
/** @typedef {import("./model.js").Solid} Solid */
/** @typedef {import("./mesh.js").Block} Block */

/** Beyond this many cells, comparing all pairs takes longer than a frame. */
const MOST_SORTED_EXACTLY = 1000;

/**
 * The order in which to paint. Depth settles it for balls and for cells on the grid; once bodies
 * have moved, a polyhedron can hide one whose centre is nearer.
 * @param {Block[]} blocks
 * @param {Vector} near the direction towards the viewer
 */
export function backToFront(blocks, near) {
  const depth = (/** @type {Block} */ { at }) => Math.round(dot(at, near) * 1e6);
  const byDepth = [...blocks].sort((a, b) => depth(a) - depth(b));
  const settled = blocks.every(({ body, faces }) => !body.offset || faces.length === 0);
  if (settled || blocks.length > MOST_SORTED_EXACTLY) return byDepth;

  const hides = hiding(near);
  const waiting = new Set(byDepth);
  /** @type {Block[]} */
  const order = [];
  const visit = (/** @type {Block} */ block) => {
    waiting.delete(block);
    for (const other of waiting) if (hides(block, other)) visit(other);
    order.push(block);
  };
  for (const block of waiting) visit(block);
  return order;
}

/**
 * A test of whether one polyhedron hides some of another: their outlines overlap, and it lies on
 * the viewer's side of the plane that parts them best.
 * @param {Vector} near
 * @returns {(a: Block, b: Block) => boolean}
 */
function hiding(near) {
  const acrossEdges = (/** @type {Solid} */ { sides }) =>
    sides.flatMap(({ corners }) => {
      return corners.map((corner, i) => cross(plus(corner, corners.at(i - 1) ?? corner, -1), near));
    });
  const between = remembering((/** @type {Solid} */ a) =>
    remembering((/** @type {Solid} */ b) => ({
      outline: gaps(a, b, [a, b].flatMap(acrossEdges)),
      planes: gaps(a, b, [a, b].flatMap(({ sides }) => sides.map(({ normal }) => normal))),
    })),
  );
  return (a, b) => {
    const apart = plus(a.at, b.at, -1);
    const reach = a.cell.solid.radius + b.cell.solid.radius;
    if (dot(apart, apart) - dot(apart, near) ** 2 >= reach * reach) return false;
    const { outline, planes } = between(a.cell.solid)(b.cell.solid);
    const gap = (/** @type {typeof planes[0]} */ { axis, least }) => dot(apart, axis) - least;
    if (outline.some((edge) => gap(edge) > -1e-6)) return false;
    return dot(planes.reduce((best, plane) => (gap(plane) > gap(best) ? plane : best)).axis, near) > 0;
  };
}

/**
 * For each distinct direction and its opposite, how far `a` must lie beyond `b` to be clear of it.
 * @param {Solid} a
 * @param {Solid} b
 * @param {Vector[]} directions
 */
function gaps(a, b, directions) {
  /** @type {Vector[]} */
  const axes = [];
  for (const direction of directions) {
    const length = Math.hypot(...direction);
    if (length < 1e-6 || axes.some((axis) => dot(axis, direction) > length * (1 - 1e-9))) continue;
    axes.push(...[1, -1].map((sign) => plus([0, 0, 0], direction, sign / length)));
  }
  return axes.map((axis) => ({ axis, least: reachOf(b, axis)[1] - reachOf(a, axis)[0] }));
}
