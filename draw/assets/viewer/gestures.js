// Turns, zooms and shifts a picture by mouse or fingers.

import { moved, panned } from "./camera.js";

/** @typedef {import("./picture.js").Picture} Picture */

const RADIANS_PER_PIXEL = 0.009;
const MIDDLE_BUTTON = 4;

/** A press that moves fewer pixels than this is a tap. */
const TAP_PIXELS = 6;

/**
 * One pointer turns the picture, or shifts it with Shift or the middle button. Two zoom and shift it.
 * @param {Picture} picture
 * @param {(event: PointerEvent) => void} [onTap]
 */
export function turnByDragging(picture, onTap) {
  const { canvas } = picture;
  /** @type {Map<number, PointerEvent>} */
  const pressed = new Map();
  let travelled = 0;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    travelled = pressed.size === 1 ? 0 : Infinity;
  });
  canvas.addEventListener("pointermove", (event) => {
    const last = pressed.get(event.pointerId);
    if (!last) return;
    pressed.set(event.pointerId, event);
    travelled += pixelsBetween(event, last);
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const other = [...pressed.values()].find((pointer) => pointer !== event);
    if (other) {
      const factor = (pixelsBetween(event, other) + 1) / (pixelsBetween(last, other) + 1);
      picture.camera = panned(moved(picture.camera, 0, 0, factor), right / 2, down / 2);
    } else if (event.shiftKey || event.buttons === MIDDLE_BUTTON) {
      picture.camera = panned(picture.camera, right, down);
    } else if (travelled >= TAP_PIXELS) {
      picture.camera = moved(picture.camera, right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL, 1);
    }
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && travelled < TAP_PIXELS) onTap?.(event);
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
}

/** @param {Picture} picture */
export function zoomByWheel(picture) {
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    picture.camera = moved(picture.camera, 0, 0, Math.exp(-pixels / 600));
  };
  picture.canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const pixelsBetween = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
