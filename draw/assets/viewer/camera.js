// Where a picture is seen from. The projection is parallel, so all cells are drawn alike.

/** @typedef {import("./model.js").Vector} Vector */
/** @typedef {{yaw: number, pitch: number, zoom: number}} Camera */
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
export function moved({ yaw, pitch, zoom }, right, down, factor) {
  return {
    yaw: yaw - right,
    pitch: clamp(pitch + down, -Math.PI / 2, Math.PI / 2),
    zoom: clamp(zoom * factor, 0.3, 8),
  };
}

/**
 * The middle and the length of the stretch that cells cover along a direction.
 * @param {Vector[]} cells
 * @param {Vector} direction
 */
export function stretch(cells, direction) {
  let [low, high] = [Infinity, -Infinity];
  for (const cell of cells) {
    low = Math.min(low, dot(cell, direction));
    high = Math.max(high, dot(cell, direction));
  }
  return { middle: (low + high) / 2, length: high - low + cellWidth(direction) };
}

/** @type {(direction: Vector) => number} */
export const cellWidth = (direction) => direction.reduce((sum, part) => sum + Math.abs(part), 0);
