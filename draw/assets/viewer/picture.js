// A canvas that keeps a scene painted, but only while it is on the screen.

import { axesOf, dot, plus, stretch } from "./camera.js";
import { backToFront, meshOf } from "./mesh.js";
import { bodyAt, paint } from "./paint.js";

/** @typedef {import("./model.js").Vector} Vector */
/** @typedef {import("./camera.js").Camera} Camera */

/**
 * @typedef {object} Scene
 * @property {import("./model.js").Body[]} bodies
 * @property {Vector[]} frame the cells to make room for
 * @property {boolean} [steady] makes room for them from every side, so turning keeps their size
 * @property {number} [across] makes room for at least this many cells each way
 */

export class Picture {
  #camera;
  #onScreen = false;
  #queued = false;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {import("./mesh.js").Cube[] | undefined} */
  #cubes;
  /** @type {import("./paint.js").Projection | undefined} */
  #projection;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.#camera = camera;
    const onScroll = (/** @type {IntersectionObserverEntry[]} */ changes) => {
      this.#onScreen = changes[changes.length - 1].isIntersecting;
      this.#repaint();
    };
    new IntersectionObserver(onScroll, { rootMargin: "100%" }).observe(canvas);
    new ResizeObserver(() => this.#repaint()).observe(canvas);
  }

  get camera() {
    return this.#camera;
  }

  set camera(camera) {
    this.#camera = camera;
    this.#repaint();
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#cubes = undefined;
    this.#repaint();
  }

  /** @param {PointerEvent} event */
  bodyUnder({ offsetX, offsetY }) {
    if (!this.#cubes || !this.#projection) return undefined;
    return bodyAt(this.#cubes, this.#projection, [offsetX, offsetY]);
  }

  #repaint() {
    if (this.#queued || !this.#onScreen) return;
    this.#queued = true;
    requestAnimationFrame(() => {
      this.#queued = false;
      this.#paint();
    });
  }

  #paint() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const pen = this.canvas.getContext("2d");
    if (!pen || !this.#scene || width === 0) return;
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.#projection = fitted(this.#scene, this.#camera, width, height);
    const cubes = this.#cubes ?? meshOf(this.#scene.bodies);
    this.#cubes = backToFront(cubes, this.#projection.axes.near);
    paint(pen, this.#cubes, this.#projection);
  }
}

/**
 * Centres the scene's frame in a canvas of this size.
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {number} width
 * @param {number} height
 */
function fitted({ frame, steady, across = 0 }, camera, width, height) {
  const axes = axesOf(camera);
  let spans = [axes.right, axes.down].map((direction) => stretch(frame, direction));
  if (steady) {
    const middle = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map((axis) => stretch(frame, axis).middle);
    const reach = (/** @type {Vector} */ cell) => Math.hypot(...plus(cell, middle, -1));
    const length = frame.reduce((most, cell) => Math.max(most, 2 * reach(cell)), 0) + Math.sqrt(3);
    spans = [axes.right, axes.down].map((axis) => ({ middle: dot(middle, axis), length }));
  }
  const room = [width, height];
  const margin = 2 + 0.06 * Math.min(width, height);
  const scales = spans.map(({ length }, i) => (room[i] - margin) / Math.max(length, across));
  const scale = Math.min(...scales) * camera.zoom;
  return { axes, scale, origin: spans.map(({ middle }, i) => room[i] / 2 - middle * scale) };
}
