// Many solutions side by side, a page at a time.

import { FROM_ABOVE, FROM_A_CORNER, axesOf, stretch } from "./camera.js";
import { byId, element } from "./dom.js";
import { isFlat, puzzle, solution, target, uncovered } from "./model.js";
import { Picture } from "./picture.js";

export const PAGE_SIZE = 60;

export class Gallery {
  #cards;
  #first = -1;

  /** @param {(index: number) => void} onChoose */
  constructor(onChoose) {
    const list = byId("cards", HTMLElement);
    const camera = isFlat ? FROM_ABOVE : FROM_A_CORNER;
    const { right, down } = axesOf(camera);
    const [width, height] = [right, down].map((axis) => stretch(target, axis).length);
    list.style.setProperty("--aspect", String(width / height));
    list.style.setProperty("--columns", String(width));
    this.#cards = puzzle.entries.slice(0, PAGE_SIZE).map((_, index) => {
      const picture = new Picture(element("canvas", {}), camera);
      const caption = element("span", {});
      const button = element("button", { class: "card" }, picture.canvas, caption);
      button.addEventListener("click", () => onChoose(this.#first + index));
      list.append(button);
      return { picture, caption, button };
    });
  }

  /**
   * Shows the page that holds this solution.
   * @param {number} current
   */
  showSolution(current) {
    const first = current - (current % PAGE_SIZE);
    const total = puzzle.entries.length;
    this.#cards.forEach(({ picture, caption, button }, slot) => {
      const index = first + slot;
      button.hidden = index >= total;
      button.setAttribute("aria-current", String(index === current));
      if (button.hidden || first === this.#first) return;
      caption.textContent = String(index + 1);
      button.setAttribute("aria-label", `Solution ${index + 1}`);
      const bodies = solution(index);
      picture.show({ bodies: isFlat ? [uncovered(bodies), ...bodies] : bodies, frame: target });
    });
    this.#first = first;
    const last = Math.min(total, first + PAGE_SIZE);
    byId("page", HTMLElement).textContent = `${first + 1}–${last}`;
    // A button that is disabled outright would lose the focus.
    byId("previous-page", HTMLElement).setAttribute("aria-disabled", String(first === 0));
    byId("next-page", HTMLElement).setAttribute("aria-disabled", String(last === total));
    byId("pager", HTMLElement).hidden = total <= PAGE_SIZE;
  }

  /** @param {number} index a solution on the page that is shown */
  cardOf(index) {
    return this.#cards[index - this.#first].button;
  }
}
