// A canvas that keeps a scene painted, but only while it is on the screen.

import { AXES, axesOf, dot, plus, stretch } from "./camera.js";
import { backToFront } from "./depth.js";
import { meshOf } from "./mesh.js";
import { blockAt, paint, paintCompass, paintMarks } from "./paint.js";
import { isCalm } from "./theme.js";

/** @typedef {import("./model.js").Cell} Cell */
/** @typedef {import("./camera.js").Camera} Camera */

/**
 * @typedef {object} Scene
 * @property {import("./model.js").Body[]} bodies
 * @property {Cell[]} frame the cells to make room for
 * @property {boolean} [steady] makes room for them from every side, so turning keeps their size
 * @property {number} [across] makes room for at least this many cells each way
 * @property {boolean} [compass] shows which way right, front and up are
 * @property {boolean} [glides] comes to its size and place gradually, from those of the last scene
 */

const GLIDE_MILLISECONDS = 400;

export class Picture {
  #camera;
  #onScreen = false;
  #queued = false;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {import("./mesh.js").Block[] | undefined} */
  #blocks;
  /** @type {import("./paint.js").Projection | undefined} */
  #projection;
  /** @type {{from: import("./paint.js").Projection, ends: number} | undefined} */
  #glide;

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
    if (scene.frame !== this.#scene?.frame) {
      const from = scene.glides && !isCalm() ? this.#projection : undefined;
      this.#glide = from && { from, ends: performance.now() + GLIDE_MILLISECONDS };
    }
    this.#scene = scene;
    this.#blocks = undefined;
    this.#repaint();
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} [withGhosts]
   */
  blockUnder({ offsetX, offsetY }, withGhosts) {
    const blocks = this.#blocks?.filter(({ body }) => withGhosts || !body.ghost) ?? [];
    return this.#projection && blockAt(blocks, this.#projection, [offsetX, offsetY]);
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
    this.#projection = this.#glided(fitted(this.#scene, this.#camera, width, height));
    const blocks = this.#blocks ?? meshOf(this.#scene.bodies);
    this.#blocks = backToFront(blocks, this.#projection.axes.near);
    paint(pen, this.#blocks, this.#projection);
    paintMarks(pen, this.#blocks, this.#projection);
    if (this.#scene.compass) paintCompass(pen, this.#projection.axes, [58, height - 48]);
  }

  /** @param {import("./paint.js").Projection} goal */
  #glided({ axes, scale, origin }) {
    const left = ((this.#glide?.ends ?? 0) - performance.now()) / GLIDE_MILLISECONDS;
    if (!this.#glide || left <= 0) return { axes, scale, origin };
    this.#repaint();
    const { from } = this.#glide;
    const mix = (/** @type {number} */ start, /** @type {number} */ end) => end + (start - end) * left * left;
    return { axes, scale: mix(from.scale, scale), origin: origin.map((end, i) => mix(from.origin[i], end)) };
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
    const middle = AXES.map((axis) => stretch(frame, axis).middle);
    const reach = (/** @type {Cell} */ c) => Math.hypot(...plus(c.at, middle, -1)) + c.solid.radius;
    const length = 2 * frame.reduce((most, cell) => Math.max(most, reach(cell)), 0);
    spans = [axes.right, axes.down].map((axis) => ({ middle: dot(middle, axis), length }));
  }
  const room = [width, height];
  const margin = 2 + 0.06 * Math.min(width, height);
  const scales = spans.map(({ length }, i) => (room[i] - margin) / Math.max(length, across));
  const scale = Math.min(...scales) * camera.zoom;
  return { axes, scale, origin: spans.map(({ middle }, i) => room[i] / 2 - middle * scale + (camera.pan?.[i] ?? 0)) };
}
