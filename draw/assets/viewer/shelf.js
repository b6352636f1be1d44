// The pieces alone, beside the target.

import { FROM_ABOVE, FROM_A_CORNER, axesOf, stretch } from "./camera.js";
import { byId, element } from "./dom.js";
import { turnByDragging } from "./gestures.js";
import { swatchOf } from "./legend.js";
import { bare, cellOf, isFlat, puzzle, target } from "./model.js";
import { Picture } from "./picture.js";

/** Fills the view of the pieces, and returns its pictures. */
export function fillShelf() {
  const camera = isFlat ? FROM_ABOVE : { ...FROM_A_CORNER, pitch: 0.7 };

  const optional = new Set(puzzle.optional);
  const bodies = [true, false].map((ghost) => {
    return bare(target.filter((_, index) => optional.has(index) === ghost), ghost);
  });
  const whole = new Picture(byId("target", HTMLCanvasElement), camera);
  whole.show({ bodies, frame: target, steady: !isFlat });
  byId("target-facts", HTMLElement).textContent = puzzle.facts;
  for (const { number, rule, ...paint } of puzzle.colours) {
    const swatch = swatchOf({ ...paint, label: String(number) });
    byId("colours", HTMLElement).append(element("li", {}, swatch, rule));
  }

  // All pieces are drawn to the scale of the largest.
  const { right, down } = axesOf(camera);
  const shapes = puzzle.pieces.map(({ cells }) => cells.map(cellOf));
  const widths = shapes.flatMap((cells) => [right, down].map((axis) => stretch(cells, axis)));
  const across = Math.max(...widths.map(({ length }) => length));

  const pictures = puzzle.pieces.map(({ name, look, facts }, index) => {
    const canvas = element("canvas", { role: "img", tabindex: "0", "aria-label": `Piece ${name}` });
    const picture = new Picture(canvas, camera);
    const cells = shapes[index];
    picture.show({ bodies: [{ cells, look: { ...look, label: "" } }], frame: cells, across });
    const title = element("bdi", {}, name === look.label ? "" : name);
    const words = element("span", {}, title, element("small", {}, facts));
    const caption = element("figcaption", {}, swatchOf(look), words);
    byId("shelf", HTMLElement).append(element("figure", { class: "card" }, canvas, caption));
    return picture;
  });
  for (const picture of [whole, ...pictures]) turnByDragging(picture);
  return [whole, ...pictures];
}
