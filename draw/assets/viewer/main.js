// Ties the views together: the tabs, the current solution, the address and the keys.

import { clamp, moved } from "./camera.js";
import { byId } from "./dom.js";
import { Gallery, PAGE_SIZE } from "./gallery.js";
import { isFlat, puzzle } from "./model.js";
import { fillShelf } from "./shelf.js";
import { Stage } from "./stage.js";

const TABS = ["solution", "gallery", "pieces"];
const KEY_TURN = Math.PI / 24;
const KEY_ZOOM = 1.15;

const total = puzzle.solutions.length;
const number = byId("number", HTMLInputElement);
const stage = new Stage();
const gallery = new Gallery((index) => {
  goTo(index);
  openTab("solution");
  scrollTo(0, 0);
});
let current = 0;
let addressTimer = 0;

/** @param {string} chosen */
function openTab(chosen) {
  for (const tab of TABS) {
    byId(`${tab}-tab`, HTMLElement).setAttribute("aria-pressed", String(tab === chosen));
    byId(`${tab}-view`, HTMLElement).hidden = tab !== chosen;
  }
  document.body.dataset.tab = chosen;
}

/** @param {number} index */
function show(index) {
  current = clamp(Math.round(index), 0, total - 1);
  number.valueAsNumber = current + 1;
  stage.showSolution(current);
  gallery.showSolution(current);
}

/** Shows a solution and puts its number in the address, so that it can be bookmarked. */
function goTo(/** @type {number} */ index) {
  show(index);
  // Changing the address costs more than painting, and browsers limit how often it may happen.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${current + 1}`), 200);
}

function followAddress() {
  const index = Number(location.hash.slice(1)) - 1;
  if (!(index >= 0)) return false;
  if (index !== current) show(index);
  return true;
}

/** Goes to a solution and, in the gallery, scrolls to it. */
function reveal(/** @type {number} */ index) {
  goTo(index);
  if (document.body.dataset.tab !== "gallery") return;
  document.querySelector('.card[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
}

const skip = (/** @type {number} */ count) => reveal((current + count + total) % total);
const skipAtRandom = () => skip(1 + Math.floor(Math.random() * (total - 1)));

/** @param {number} direction */
function turnPage(direction) {
  goTo(current - (current % PAGE_SIZE) + direction * PAGE_SIZE);
  scrollTo(0, 0);
}

/** @type {(right: number, down: number, factor: number) => () => void} */
const moveCamera = (right, down, factor) => () => {
  stage.picture.camera = moved(stage.picture.camera, right, down, factor);
};

/** @type {Record<string, () => void>} */
const KEYS = { n: () => skip(1), p: () => skip(-1), r: skipAtRandom };

/** @type {Record<string, () => void>} */
const STAGE_KEYS = {
  arrowleft: moveCamera(-KEY_TURN, 0, 1),
  arrowright: moveCamera(KEY_TURN, 0, 1),
  arrowup: moveCamera(0, -KEY_TURN, 1),
  arrowdown: moveCamera(0, KEY_TURN, 1),
  "+": moveCamera(0, 0, KEY_ZOOM),
  "=": moveCamera(0, 0, KEY_ZOOM),
  "-": moveCamera(0, 0, 1 / KEY_ZOOM),
  e: () => stage.toggleExploded(),
  ",": () => stage.nudge(stage.sliders.steps, -1),
  ".": () => stage.nudge(stage.sliders.steps, 1),
  d: () => stage.nudge(stage.sliders.layers, -1),
  u: () => stage.nudge(stage.sliders.layers, 1),
  escape: () => stage.reset(),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  const { target } = event;
  const onSlider = target instanceof HTMLInputElement && target.type === "range";
  const taken = target === number || (onSlider && key.startsWith("arrow"));
  if (taken || event.ctrlKey || event.metaKey || event.altKey) return;
  const onStage = document.body.dataset.tab === "solution";
  const action = KEYS[key] ?? (onStage ? STAGE_KEYS[key] : undefined);
  if (!action) return;
  event.preventDefault();
  action();
}

/** @type {(id: string, action: () => void) => void} */
const onClick = (id, action) => byId(id, HTMLElement).addEventListener("click", action);

function offerSolutions() {
  number.max = String(total);
  byId("total", HTMLElement).textContent = `of ${total.toLocaleString("en")}`;
  number.addEventListener("change", () => {
    reveal(number.value === "" ? current : number.valueAsNumber - 1);
  });
  onClick("previous", KEYS.p);
  onClick("next", KEYS.n);
  onClick("random", KEYS.r);
  onClick("previous-page", () => turnPage(-1));
  onClick("next-page", () => turnPage(1));
  onClick("zoom-in", STAGE_KEYS["+"]);
  onClick("zoom-out", STAGE_KEYS["-"]);
  for (const tab of TABS) onClick(`${tab}-tab`, () => openTab(tab));
  addEventListener("keydown", onKey);
  addEventListener("hashchange", followAddress);
  show(0);
  const bookmarked = followAddress();
  openTab(isFlat && total > 1 && !bookmarked ? "gallery" : "solution");
}

document.title = puzzle.name;
byId("name", HTMLElement).textContent = puzzle.name;
byId("summary", HTMLElement).textContent = puzzle.summary;
document.body.classList.toggle("flat", isFlat);
document.body.classList.toggle("unsolved", total === 0);
fillShelf();
if (total > 0) offerSolutions();
else openTab("pieces");
