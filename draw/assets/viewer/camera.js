// Where a picture is seen from. The projection is parallel, so all cells are drawn alike.

/** @typedef {import("./model.js").Vector} Vector */
/** @typedef {import("./model.js").Solid} Solid */
/** @typedef {{yaw: number, pitch: number, zoom: number, pan?: number[]}} Camera `pan` is in pixels */
/** @typedef {{right: Vector, down: Vector, near: Vector}} Axes the screen's axes in the grid */

/** @type {Camera} */
export const FROM_ABOVE = { yaw: 0, pitch: Math.PI / 2, zoom: 1 };

/** @type {Camera} */
export const FROM_A_CORNER = { yaw: 0.62, pitch: 0.5, zoom: 1 };

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const plus = (a, b, times = 1) => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

export const AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];

/** @type {(points: Vector[]) => Vector} */
export const mean = (points) =>
  points.reduce((sum, point) => plus(sum, point, 1 / points.length), [0, 0, 0]);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(camera: Camera) => Axes} */
export function axesOf({ yaw, pitch }) {
  const [x, y] = [Math.sin(yaw), Math.cos(yaw)];
  const [rise, run] = [Math.sin(pitch), Math.cos(pitch)];
  return { right: [y, -x, 0], down: [x * rise, y * rise, -run], near: [x * run, y * run, rise] };
}

/**
 * The camera after the picture was dragged right and down by these angles, and zoomed.
 * @type {(camera: Camera, right: number, down: number, factor: number) => Camera}
 */
export function moved({ yaw, pitch, zoom, pan = [0, 0] }, right, down, factor) {
  const next = clamp(zoom * factor, 0.3, 8);
  return {
    yaw: yaw - right,
    pitch: clamp(pitch + down, -Math.PI / 2, Math.PI / 2),
    zoom: next,
    pan: pan.map((pixels) => (pixels * next) / zoom),
  };
}

/** @type {(camera: Camera, right: number, down: number) => Camera} */
export function panned({ pan: [x, y] = [0, 0], ...camera }, right, down) {
  return { ...camera, pan: [x + right, y + down] };
}

/**
 * The lowest and the highest point of a solid along a direction.
 * @param {Solid} solid
 * @param {Vector} direction
 */
export function reachOf({ sides, radius }, direction) {
  const heights = sides.flatMap(({ corners }) => corners.map((corner) => dot(corner, direction)));
  return sides.length > 0 ? [Math.min(...heights), Math.max(...heights)] : [-radius, radius];
}

/**
 * The middle and the length of the stretch that cells cover along a direction.
 * @param {import("./model.js").Cell[]} cells
 * @param {Vector} direction
 */
export function stretch(cells, direction) {
  const reach = remembering((/** @type {Solid} */ solid) => reachOf(solid, direction));
  let [low, high] = [Infinity, -Infinity];
  for (const { at, solid } of cells) {
    low = Math.min(low, dot(at, direction) + reach(solid)[0]);
    high = Math.max(high, dot(at, direction) + reach(solid)[1]);
  }
  return { middle: (low + high) / 2, length: high - low };
}

/**
 * `compute`, run only once for each object.
 * @template {object} Key
 * @template Value
 * @param {(key: Key) => Value} compute
 * @returns {(key: Key) => Value}
 */
export function remembering(compute) {
  const known = new WeakMap();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}
