// Turns bodies into the faces that can be seen.

import { mean, plus, remembering } from "./camera.js";

/** @typedef {import("./model.js").Vector} Vector */
/** @typedef {import("./model.js").Body} Body */
/** @typedef {import("./model.js").Cell} Cell */

/**
 * @typedef {object} Face
 * @property {number} side an index into the sides of its cell's solid
 * @property {Vector} centre
 * @property {(Face | undefined)[]} beside for each edge, the face that goes on flat beyond it
 * @property {boolean} lettered
 */

/** @typedef {{cell: Cell, faces: Face[], links: Vector[]}} Surface what shows of one cell */
/** @typedef {Surface & {body: Body, at: Vector}} Block */

/** A name for a point. The bias keeps the grids' simple fractions away from where rounding tips. */
const keyOf = (/** @type {Vector} */ [x, y, z]) =>
  `${Math.floor(x * 64 + 0.4)},${Math.floor(y * 64 + 0.4)},${Math.floor(z * 64 + 0.4)}`;

/** A body that moves is drawn many times, and nothing covers it. */
const wholeSurfaceOf = remembering((/** @type {Cell[]} */ cells) => surfaceOf(cells, new Set()));

/**
 * The cells of `bodies` that show.
 * @param {Body[]} bodies
 * @returns {Block[]}
 */
export function meshOf(bodies) {
  const opaque = bodies.filter(({ ghost, offset }) => !ghost && !offset);
  const covers = new Set(opaque.flatMap(({ cells }) => cells.map(({ at }) => keyOf(at))));
  return bodies.flatMap((body) => {
    const { cells, offset, spin } = body;
    if (spin) {
      return wholeSurfaceOf(cells).map(({ cell, ...part }) => {
        const at = plus(spin.point(cell.at), offset ?? [0, 0, 0]);
        return { ...part, body, at, cell: { ...cell, solid: spin.solid(cell.solid) } };
      });
    }
    const surface = offset ? wholeSurfaceOf(cells) : surfaceOf(cells, covers);
    return surface.map((part) => ({ ...part, body, at: plus(part.cell.at, offset ?? [0, 0, 0]) }));
  });
}

/**
 * @param {Cell[]} cells
 * @param {Set<string>} covers cells of other bodies that hide what they touch
 * @returns {Surface[]}
 */
function surfaceOf(cells, covers) {
  const own = new Set(cells.map(({ at }) => keyOf(at)));
  /** @type {Map<string, [Face, number]>} */
  const edges = new Map();
  const surface = cells.map((cell) => {
    const { at, solid } = cell;
    const faces = solid.sides.flatMap(({ across, centre, corners, normal }, side) => {
      const beyond = keyOf(plus(at, across));
      if (own.has(beyond) || covers.has(beyond)) return [];
      /** @type {Face} */
      const face = { side, centre: plus(at, centre), beside: [], lettered: false };
      corners.forEach((corner, i) => {
        // Two faces have the same point above an edge only if they lie in one plane.
        const middle = mean([corner, corners[(i + 1) % corners.length]]);
        const key = keyOf(plus(plus(at, middle), normal, 0.125));
        const [other, edge] = edges.get(key) ?? [undefined, 0];
        face.beside[i] = other;
        if (other) other.beside[edge] = face;
        else edges.set(key, [face, i]);
      });
      return [face];
    });
    return { cell, faces, links: solid.links.filter((link) => own.has(keyOf(plus(at, link)))) };
  });
  letterPatches(new Set(surface.flatMap(({ faces }) => faces)));
  return surface.filter(({ cell, faces }) => faces.length > 0 || cell.solid.sides.length === 0);
}

/**
 * Marks the most central face of each flat patch. Empties `faces`.
 * @param {Set<Face>} faces
 */
function letterPatches(faces) {
  for (const first of faces) {
    faces.delete(first);
    const patch = [first];
    for (const face of patch) {
      for (const next of face.beside) if (next && faces.delete(next)) patch.push(next);
    }
    const middle = mean(patch.map(({ centre }) => centre));
    const distance = (/** @type {Face} */ face) => Math.hypot(...plus(face.centre, middle, -1));
    patch.reduce((best, face) => (distance(face) < distance(best) - 1e-6 ? face : best)).lettered = true;
  }
}
