// Which view is open and which solution it shows, kept in step with the address.

import { Address, readAddress } from "./address.js";
import { clamp } from "./camera.js";
import { byId } from "./dom.js";
import { Gallery, PAGE_SIZE } from "./gallery.js";
import { isFlat, puzzle } from "./model.js";
import { Stage } from "./stage.js";

export const TABS = ["solution", "gallery", "pieces"];
export const total = puzzle.entries.length;

/** @param {string} chosen */
export function showTab(chosen) {
  for (const tab of TABS) {
    byId(`${tab}-tab`, HTMLElement).setAttribute("aria-pressed", String(tab === chosen));
    byId(`${tab}-view`, HTMLElement).hidden = tab !== chosen;
  }
  document.body.dataset.tab = chosen;
}

export class Views {
  stage = new Stage();
  tab = "";
  #current = -1;
  #galleryScroll = 0;
  #address = new Address(() => this.#followAddress());
  #gallery = puzzle.challenge
    ? undefined
    : new Gallery((index) => {
        this.goTo(index + 1);
        this.open("solution");
      });

  constructor() {
    this.#followAddress();
    this.stage.onChange = () => this.#address.replace(this.#place);
  }

  get #place() {
    return { tab: this.tab, number: this.number, progress: this.stage.progress };
  }

  get number() {
    return this.#current + 1;
  }

  /** @param {string} tab */
  open(tab) {
    if (tab === this.tab) return;
    this.#address.push({ ...this.#place, tab });
    this.#switchTo(tab);
  }

  /** @param {number} number of a solution, from 1 */
  goTo(number) {
    this.#show(number);
    this.#address.replace(this.#place);
    if (this.tab === "gallery") this.#card?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} count */
  skip(count) {
    this.goTo(((this.#current + count + total) % total) + 1);
  }

  /** @param {number} direction */
  turnPage(direction) {
    const first = this.#current - (this.#current % PAGE_SIZE) + direction * PAGE_SIZE;
    if (first < 0 || first >= total) return;
    this.goTo(first + 1);
    scrollTo(0, 0);
    // The pager has scrolled out of sight.
    this.#card?.focus({ preventScroll: true });
  }

  get #card() {
    return this.#gallery?.cardOf(this.#current);
  }

  #followAddress() {
    const place = readAddress();
    const home = puzzle.challenge ? "pieces" : isFlat && total > 1 ? "gallery" : "solution";
    const tab = place?.tab === "gallery" && !this.#gallery ? home : (place?.tab ?? home);
    this.#show(place?.number ?? (place?.tab ? Math.max(1, this.number) : 1));
    if (!place) notify("The address names no solution, so this is the first.");
    this.#switchTo(tab);
    this.stage.progress = place?.progress ?? "";
    this.#address.forget();
  }

  /** @param {number} number */
  #show(number) {
    const index = clamp(Math.round(number), 1, total) - 1;
    const holds = `this page holds ${total.toLocaleString("en")}`;
    const instead = `Here is the ${index === 0 ? "first" : number > total ? "last" : "nearest"}.`;
    notify(index + 1 === number ? "" : `There is no solution ${number}: ${holds}. ${instead}`);
    byId("number", HTMLInputElement).valueAsNumber = index + 1;
    if (index === this.#current) return;
    this.#current = index;
    const onCard = document.activeElement?.closest("#cards");
    this.stage.showSolution(index);
    this.#gallery?.showSolution(index);
    if (onCard) this.#card?.focus({ preventScroll: true });
  }

  /** @param {string} tab */
  #switchTo(tab) {
    const focused = document.activeElement;
    if (tab !== this.tab) {
      if (this.tab === "gallery") this.#galleryScroll = scrollY;
      this.tab = tab;
      showTab(tab);
      scrollTo(0, tab === "gallery" ? this.#galleryScroll : 0);
    }
    if (tab === "gallery") this.#card?.scrollIntoView({ block: "nearest" });
    if (focused?.closest(tab === "pieces" ? "[hidden], #browse" : "[hidden]")) {
      const heirs = { solution: this.stage.picture.canvas, gallery: this.#card };
      const heir = tab === "solution" || tab === "gallery" ? heirs[tab] : undefined;
      (heir ?? byId("pieces-tab", HTMLElement)).focus({ preventScroll: true });
    }
  }
}

/** @param {string} text */
function notify(text) {
  byId("notice", HTMLElement).textContent = text;
}
