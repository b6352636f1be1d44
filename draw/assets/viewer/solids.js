// Turns cells, and thins the walls of a box.

import { dot, mean, plus, remembering } from "./camera.js";

/** @typedef {import("./model.js").Vector} Vector */
/** @typedef {import("./model.js").Cell} Cell */
/** @typedef {import("./model.js").Solid} Solid */

/**
 * Where a turn has taken the directions, the points and the solids of its pieces.
 * @typedef {object} Spin
 * @property {(direction: Vector) => Vector} direction
 * @property {(point: Vector) => Vector} point
 * @property {(solid: Solid) => Solid} solid
 */

/**
 * Follows the path that was proved free of collisions. Each of its stretches gets a share of the
 * time that suits its length.
 * @param {import("./model.js").Turn} turn
 * @param {number} share of the whole way
 * @returns {Spin}
 */
export function spinOf({ from, to, pivot, path }, share) {
  const lengths = path.slice(1).map((end, i) => {
    const [degrees, ahead, aside] = plus(end, path[i], -1);
    return Math.hypot(degrees / 30, ahead, aside);
  });
  let [stretch, left] = [0, share * lengths.reduce((sum, length) => sum + length)];
  while (stretch + 1 < lengths.length && left > lengths[stretch]) left -= lengths[stretch++];
  const whole = plus(path[stretch + 1], path[stretch], -1);
  const [degrees, ahead, aside] = plus(path[stretch], whole, left / lengths[stretch] || 0);
  const [sine, cosine] = [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180));

  const direction = (/** @type {Vector} */ v) => {
    const [a, b] = [dot(v, from), dot(v, to)];
    return plus(plus(v, from, a * cosine - b * sine - a), to, a * sine + b * cosine - b);
  };
  const centre = plus(plus(pivot, from, ahead), to, aside);
  const solid = remembering((/** @type {Solid} */ { sides, ...rest }) => ({
    ...rest,
    sides: sides.map(({ corners, room, ...vectors }) => {
      const turned = Object.entries(vectors).map(([name, v]) => [name, direction(v)]);
      return { ...Object.fromEntries(turned), corners: corners.map(direction), room };
    }),
  }));
  return { direction, solid, point: (at) => plus(centre, direction(plus(at, pivot, -1))) };
}

/**
 * @param {Cell[]} cells cubes
 * @param {Vector[]} losses for each thin side, the way out through it, as long as what it loses
 * @returns {Cell[]}
 */
export function thinned(cells, losses) {
  return losses.reduce((thick, loss) => {
    const outermost = Math.max(...thick.map(({ at }) => dot(at, loss))) - 1e-6;
    const pressed = remembering((/** @type {Solid} */ solid) => ({
      ...solid,
      sides: solid.sides.map((side) => {
        const corners = side.corners.map((corner) => plus(corner, loss, dot(corner, loss) > 0 ? -1 : 0));
        const isNarrow = Math.abs(dot(side.normal, loss)) < 1e-6;
        const room = isNarrow ? Math.min(side.room, (1 - Math.hypot(...loss)) / 2) : side.room;
        return { ...side, corners, room, centre: mean(corners) };
      }),
    }));
    return thick.map((cell) => (dot(cell.at, loss) > outermost ? { ...cell, solid: pressed(cell.solid) } : cell));
  }, cells);
}
