// Each layer of a solution, seen from above.

import { FROM_ABOVE } from "./camera.js";
import { byId, element } from "./dom.js";
import { bare, layers, puzzle } from "./model.js";
import { Picture } from "./picture.js";

export class LayerPlans {
  #plans;

  /** @param {(count: number) => void} onChoose gets how many layers to show on the stage */
  constructor(onChoose) {
    const list = byId("plans", HTMLElement);
    const [columns, rows] = puzzle.size;
    list.style.setProperty("--aspect", String(columns / rows));
    list.style.setProperty("--columns", String(columns));
    this.#plans = layers.map((z, index) => {
      const picture = new Picture(element("canvas", {}), FROM_ABOVE);
      const caption = `Layer ${index + 1}`;
      const title = `Show up to layer ${index + 1}`;
      const button = element("button", { title, "aria-label": title }, picture.canvas, caption);
      button.addEventListener("click", () => onChoose(index + 1));
      list.append(button);
      return { z, picture, button };
    });
  }

  /**
   * @param {import("./model.js").Body[]} bodies
   * @param {number} count the layers on the stage
   */
  show(bodies, count) {
    const frame = [[0, 0, 0], puzzle.size.map((side) => side - 1)];
    this.#plans.forEach(({ z, picture, button }, index) => {
      const slices = [bare(puzzle.target, true), ...bodies].map((body) => {
        return { ...body, cells: body.cells.filter((cell) => cell[2] === z) };
      });
      picture.show({ bodies: slices, frame });
      button.classList.toggle("cut-off", index >= count);
    });
  }
}
