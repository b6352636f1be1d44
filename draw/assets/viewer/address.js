// The end of the page's address, which names a view and a solution: #17, #gallery-61 or #pieces.

/** @typedef {{tab: string, number: number}} Place */

/** @type {(place: Place) => string} */
const hashOf = ({ tab, number }) =>
  ({ solution: `#${number}`, gallery: `#gallery-${number}` })[tab] ?? `#${tab}`;

/** @returns {Partial<Place> | undefined} nothing if the address makes no sense */
export function readAddress() {
  const parts = location.hash.match(/^#?(?:(pieces|gallery)-?)?(\d+)?$/);
  if (!parts) return undefined;
  const [, tab, digits] = parts;
  return digits ? { tab: tab ?? "solution", number: Number(digits) } : { tab };
}

export class Address {
  /** @type {Place | undefined} */
  #pending;
  #timer = 0;

  /** @param {() => void} onTravel runs when the user goes back or forth, or types an address */
  constructor(onTravel) {
    history.scrollRestoration = "manual";
    addEventListener("hashchange", () => {
      this.#pending = undefined;
      onTravel();
    });
  }

  /** Changing the address costs more than painting, and browsers limit how often it may happen. */
  replace(/** @type {Place} */ place) {
    this.#pending = place;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush(), 200);
  }

  /** Goes to a place from which Back returns. */
  push(/** @type {Place} */ place) {
    this.#flush();
    history.pushState(null, "", hashOf(place));
  }

  #flush() {
    if (this.#pending) history.replaceState(null, "", hashOf(this.#pending));
    this.#pending = undefined;
  }
}
