// The end of the page's address, which names a view and a solution: #17, #gallery-61 or #pieces.
// #17-m5 is solution 17 after five moves, and #17-p3 the same with three pieces in place.

/** @typedef {{tab: string, number: number, progress: string}} Place */

/** @type {(place: Place) => string} */
function hashOf({ tab, number, progress }) {
  const start = { solution: `#${number}`, gallery: `#gallery-${number}` }[tab] ?? `#${tab}`;
  return progress ? `${start}-${progress}` : start;
}

/** @returns {Partial<Place> | undefined} nothing if the address makes no sense */
export function readAddress() {
  const parts = location.hash.match(/^#?(pieces|gallery)?-?(\d+)?(?:-([mp]\d+))?$/);
  if (!parts) return undefined;
  const [, tab, digits, progress] = parts;
  return digits ? { tab: tab ?? "solution", number: Number(digits), progress } : { tab, progress };
}

export class Address {
  /** @type {Place | undefined} */
  #pending;
  #timer = 0;

  /** @param {() => void} onTravel runs when the user goes back or forth, or types an address */
  constructor(onTravel) {
    history.scrollRestoration = "manual";
    addEventListener("beforeunload", () => this.#flush());
    addEventListener("hashchange", onTravel);
  }

  /** Changing the address costs more than painting, and browsers limit how often it may happen. */
  replace(/** @type {Place} */ place) {
    this.#pending = place;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush(), 200);
  }

  /** For when the page has followed the address, which is then right as it is. */
  forget() {
    this.#pending = undefined;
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
