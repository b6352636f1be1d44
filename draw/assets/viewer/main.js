// Fills in the page and connects its buttons and keys.

import { moved, panned } from "./camera.js";
import { byId } from "./dom.js";
import { isFlat, puzzle } from "./model.js";
import { fillShelf } from "./shelf.js";
import { TABS, Views, showTab, total } from "./views.js";

/** @typedef {Record<string, () => void>} Keys */

const KEY_TURN = Math.PI / 24;
const KEY_ZOOM = 1.15;
const KEY_PIXELS = 30;

/** @type {Record<string, Keys>} */
const keysOfTab = {};

/** @type {(pictures: () => import("./picture.js").Picture[]) => Keys} */
function cameraKeys(pictures) {
  /** @type {(right: number, down: number, factor: number) => () => void} */
  const move = (right, down, factor) => () => {
    for (const picture of pictures()) picture.camera = moved(picture.camera, right, down, factor);
  };
  /** @type {(right: number, down: number) => () => void} */
  const pan = (right, down) => () => {
    for (const picture of pictures()) picture.camera = panned(picture.camera, right, down);
  };
  return {
    "shift arrowleft": pan(-KEY_PIXELS, 0),
    "shift arrowright": pan(KEY_PIXELS, 0),
    "shift arrowup": pan(0, -KEY_PIXELS),
    "shift arrowdown": pan(0, KEY_PIXELS),
    arrowleft: move(-KEY_TURN, 0, 1),
    arrowright: move(KEY_TURN, 0, 1),
    arrowup: move(0, -KEY_TURN, 1),
    arrowdown: move(0, KEY_TURN, 1),
    "+": move(0, 0, KEY_ZOOM),
    "=": move(0, 0, KEY_ZOOM),
    "-": move(0, 0, 1 / KEY_ZOOM),
  };
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  const type = event.target instanceof HTMLInputElement ? event.target.type : "";
  const taken = (type === "number" && !/^[a-z]$/.test(key)) || (type === "range" && key.startsWith("arrow"));
  const keys = keysOfTab[document.body.dataset.tab ?? ""];
  const action = (event.shiftKey && keys?.[`shift ${key}`]) || keys?.[key];
  if (!action || taken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

/** @type {(id: string, action: () => void) => void} */
const onClick = (id, action) => byId(id, HTMLElement).addEventListener("click", action);

function offerPieces() {
  const pictures = fillShelf();
  const homes = pictures.map(({ camera }) => camera);
  const chosen = () => {
    const focused = pictures.find(({ canvas }) => canvas === document.activeElement);
    return focused ? [focused] : pictures;
  };
  keysOfTab.pieces = {
    ...cameraKeys(chosen),
    escape: () => pictures.forEach((picture, index) => (picture.camera = homes[index])),
  };
}

function offerSolutions() {
  const views = new Views();
  const { stage } = views;
  const browse = {
    n: () => views.skip(1),
    p: () => views.skip(-1),
    r: () => views.skip(1 + Math.floor(Math.random() * (total - 1))),
  };
  const [back, forth] = [-1, 1].map((direction) => () => views.turnPage(direction));
  keysOfTab.gallery = { ...browse, arrowleft: back, arrowright: forth, pageup: back, pagedown: forth };
  keysOfTab.solution = {
    ...browse,
    ...cameraKeys(() => [stage.picture]),
    e: () => stage.toggleExploded(),
    ",": () => stage.steps.nudge(-1),
    ".": () => stage.steps.nudge(1),
    b: () => stage.moves.slider.nudge(-1),
    m: () => stage.moves.slider.nudge(1),
    d: () => stage.layers.nudge(-1),
    u: () => stage.layers.nudge(1),
    escape: () => stage.reset(),
  };
  onClick("previous", browse.p);
  onClick("next", browse.n);
  onClick("random", browse.r);
  onClick("previous-page", back);
  onClick("next-page", forth);
  onClick("zoom-in", keysOfTab.solution["+"]);
  onClick("zoom-out", keysOfTab.solution["-"]);
  for (const tab of TABS) onClick(`${tab}-tab`, () => views.open(tab));

  const number = byId("number", HTMLInputElement);
  number.max = String(total);
  byId("total", HTMLElement).textContent = `of ${total.toLocaleString("en")}`;
  number.addEventListener("change", () => {
    views.goTo(number.value === "" ? views.number : number.valueAsNumber);
  });
  number.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") number.valueAsNumber = views.number;
    if (key === "Enter") number.select();
  });
}

function showFailure() {
  const [verdict, ...reason] = puzzle.failure.split(": ");
  const failure = byId("failure", HTMLElement);
  [verdict, reason.join(": ")].forEach((text, index) => {
    failure.children[index].textContent = text.charAt(0).toUpperCase() + text.slice(1);
  });
  failure.hidden = false;
  showTab("pieces");
}

/** Keeps what has the focus from scrolling under the parts that stick to the top. */
function keepFocusInSight() {
  const parts = [...document.querySelectorAll("header, #stage-frame")];
  const observer = new ResizeObserver(() => {
    const stuck = parts.filter((part) => getComputedStyle(part).position === "sticky");
    const height = stuck.reduce((sum, part) => sum + part.getBoundingClientRect().height, 0);
    document.documentElement.style.setProperty("--covered", `${height}px`);
  });
  for (const part of parts) observer.observe(part);
}

document.title = puzzle.name;
byId("name", HTMLElement).textContent = puzzle.name;
byId("summary", HTMLElement).textContent = puzzle.summary;
document.body.classList.toggle("flat", isFlat);
document.body.classList.toggle("unsolved", total === 0);
document.body.classList.toggle("challenge", puzzle.challenge);
document.body.classList.toggle("moves", puzzle.entries.some((entry) => entry[2]));
if (puzzle.challenge) byId("solution-tab", HTMLElement).textContent = "Hints";
addEventListener("keydown", onKey);
keepFocusInSight();
offerPieces();
if (total > 0) offerSolutions();
else showFailure();
