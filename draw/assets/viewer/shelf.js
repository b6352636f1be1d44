// The pieces alone, beside the target.

import { FROM_ABOVE, FROM_A_CORNER, axesOf, stretch } from "./camera.js";
import { byId, element } from "./dom.js";
import { turnByDragging } from "./gestures.js";
import { swatchOf } from "./legend.js";
import { bare, isFlat, puzzle } from "./model.js";
import { Picture } from "./picture.js";

export function fillShelf() {
  const camera = isFlat ? FROM_ABOVE : { ...FROM_A_CORNER, pitch: 0.7 };

  const optional = new Set(puzzle.optional);
  const bodies = [false, true].map((ghost) => {
    return bare(puzzle.target.filter((_, index) => optional.has(index) === ghost), ghost);
  });
  const target = new Picture(byId("target", HTMLCanvasElement), camera);
  target.show({ bodies, frame: puzzle.target, steady: !isFlat });
  turnByDragging(target);
  const size = puzzle.size.slice(0, isFlat ? 2 : 3).join(" × ");
  const spare = optional.size > 0 ? `, ${optional.size} of them optional` : "";
  byId("target-facts", HTMLElement).textContent = `${size}, ${cellCount(puzzle.target)}${spare}`;

  // All pieces are drawn to the scale of the largest.
  const { right, down } = axesOf(camera);
  const widths = puzzle.pieces.flatMap(({ cells }) => [right, down].map((a) => stretch(cells, a)));
  const across = Math.max(...widths.map(({ length }) => length));

  for (const piece of puzzle.pieces) {
    const { name, label, cells, copies } = piece;
    const canvas = element("canvas", { role: "img", "aria-label": `Piece ${name}` });
    const picture = new Picture(canvas, camera);
    picture.show({ bodies: [{ cells, look: { ...piece, label: "" } }], frame: cells, across });
    turnByDragging(picture);
    const facts = element("small", {}, [cellCount(cells), copies].filter(Boolean).join(", "));
    const words = element("span", {}, element("bdi", {}, name === label ? "" : name), facts);
    const caption = element("figcaption", {}, swatchOf(piece), words);
    byId("shelf", HTMLElement).append(element("figure", { class: "card" }, canvas, caption));
  }
}

/** @param {unknown[]} cells */
const cellCount = ({ length }) => (length === 1 ? "1 cell" : `${length} cells`);
