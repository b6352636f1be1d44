// Each layer of a solution, seen from above.

import { AXES, FROM_ABOVE, stretch } from "./camera.js";
import { byId, element } from "./dom.js";
import { layerCount, target, uncovered } from "./model.js";
import { Picture } from "./picture.js";

export class LayerPlans {
  #plans;

  /** @param {(count: number) => void} onChoose gets how many layers to show on the stage */
  constructor(onChoose) {
    const list = byId("plans", HTMLElement);
    const [columns, rows] = AXES.map((axis) => stretch(target, axis).length);
    list.style.setProperty("--aspect", String(columns / rows));
    list.style.setProperty("--columns", String(columns));
    this.#plans = Array.from({ length: layerCount }, (_, index) => {
      const picture = new Picture(element("canvas", {}), FROM_ABOVE);
      const end = index === 0 ? ", bottom" : index === layerCount - 1 ? ", top" : "";
      const caption = `Layer ${index + 1}${end}`;
      const title = `Show up to layer ${index + 1}`;
      const button = element("button", { title, "aria-label": title }, picture.canvas, caption);
      button.addEventListener("click", () => onChoose(index + 1));
      list.append(button);
      return { picture, button };
    });
  }

  /**
   * @param {import("./model.js").Body[]} bodies
   * @param {number} count the layers on the stage
   * @param {boolean} moved whether the bodies may have left the target
   */
  show(bodies, count, moved) {
    const frame = moved ? [...target, ...bodies.flatMap(({ cells }) => cells)] : target;
    const all = moved ? bodies : [uncovered(bodies), ...bodies];
    this.#plans.forEach(({ picture, button }, index) => {
      const slices = all.map((body) => {
        return { ...body, cells: body.cells.filter(({ layer }) => layer === index) };
      });
      picture.show({ bodies: slices, frame });
      button.classList.toggle("cut-off", index >= count);
    });
  }
}
