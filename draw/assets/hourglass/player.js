// The player. Everything on the page is drawn from one number, the position in the plan.

import { find, setText } from "./dom.js";
import { calm, drawGlass } from "./glass.js";
import { data, glasses, largest, last, measuredUntil, plan, start } from "./plan.js";
import { pace, sceneAt, span } from "./plan.js";

/** @type {HTMLInputElement} */
const slider = find("#position");
/** @type {HTMLSelectElement} */
const speed = find("#speed");

/** Within this share of a wait, the slider stops at the moment itself. */
const SNAP = 0.05;

// Drawing

/** Minutes between two moments, with digits enough to see the smallest glass run. */
function running(/** @type {number} */ minutes) {
  const seconds = Math.round(minutes * 60);
  if (data.is_in_seconds) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const decimals = 1 - Math.floor(Math.log10(Math.min(...glasses)));
  return minutes.toFixed(Math.max(decimals, 0));
}

/** Says what the wait after a moment is for. @param {number} index */
function waitingAt(index) {
  const first = plan[index].sand_after.indexOf(span(index));
  return `then wait until the ${data.names[first]} runs out`;
}

function draw() {
  const index = Math.floor(position);
  const moment = plan[index];
  const { waited, sand, turning, turn, run } = sceneAt(index, position - index);
  const flowing = waited > 0;
  figures.forEach((figure, glass) => {
    const toTurn = turn.includes(glass);
    figure.classList.toggle("to-turn", toTurn);
    drawGlass(figure, sand[glass] / glasses[glass], toTurn ? turning : 0, flowing && turn.length === 0);
    setText(find(".left", figure), flowing ? running(sand[glass]) : data.sand[index][glass]);
  });

  const measured = flowing ? running(measuredUntil[index] + waited) : data.measured[index];
  const times = moment.repeat?.times.toLocaleString("en");
  setText(find("#time"), flowing ? running(moment.time + waited) : data.cells[index][0]);
  setText(find("#measured"), (index >= start && measured) || "not yet");
  setText(find("#run"), run > 0 ? `Run ${run.toLocaleString("en")} of ${times}` : "");
  setText(find("#instruction"), moment.instruction);
  setText(find("#waiting"), index < last && !moment.repeat ? waitingAt(index) : "");
  setText(find("#play"), isPlaying() ? "Pause" : "Play");
  for (const id of ["#restart", "#back"]) find(id).ariaDisabled = String(position === 0);
  find("#step").ariaDisabled = String(position === last);
  slider.value = String(position);
  slider.ariaValueText = `${find("#time").textContent} minutes`;
  if (!rows[index].ariaCurrent) highlight(rows[index]);
}

/** Marks a row, and scrolls the table to it without moving the page. @param {HTMLElement} row */
function highlight(row) {
  const timeline = find("#timeline");
  timeline.querySelector("[aria-current]")?.removeAttribute("aria-current");
  row.ariaCurrent = "step";
  timeline.scrollTop = row.offsetTop - timeline.clientHeight / 2;
}

// Playing

let position = 0;
/** The moment at which the animation stops. */
let destination = 0;
let frame = 0;

function isPlaying() {
  return position < destination;
}

/** Stops at a position. @param {number} target */
function jump(target) {
  cancelAnimationFrame(frame);
  position = destination = Math.min(Math.max(target, 0), last);
  draw();
}

/** Animates up to a moment. @param {number} target */
function playTo(target) {
  cancelAnimationFrame(frame);
  destination = Math.min(target, last);
  let before = performance.now();
  const advance = () => {
    const now = performance.now();
    if (isPlaying()) {
      const index = Math.floor(position);
      const seconds = ((now - before) / 1000) * Number(speed.value);
      position = Math.min(position + seconds / pace(index).total, index + 1);
      frame = requestAnimationFrame(advance);
    }
    before = now;
    draw();
  };
  advance();
}

const actions = {
  restart: () => jump(0),
  back: () => jump(Math.ceil(position) - 1),
  end: () => jump(last),
  play() {
    if (isPlaying()) return jump(position);
    if (position === last) position = 0;
    playTo(last);
  },
  // A step during an animation cuts it short, so quick presses move quickly.
  step() {
    const next = Math.floor(position) + 1;
    if (isPlaying() || calm.matches) jump(next);
    else playTo(next);
  },
};

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  " ": actions.play,
  ArrowLeft: actions.back,
  ArrowRight: actions.step,
  Home: actions.restart,
  End: actions.end,
};

// Building the page

/** @param {Element} row @param {"th" | "td"} tag @param {string[]} texts */
function fillRow(row, tag, texts) {
  for (const text of texts) {
    row.appendChild(document.createElement(tag)).textContent = text.replace("->", "→");
  }
}

const figures = glasses.map((capacity, glass) => {
  const template = /** @type {HTMLTemplateElement} */ (find("#glass"));
  const figure = document.importNode(find("figure", template.content), true);
  figure.style.setProperty("--size", String(Math.sqrt(capacity / largest)));
  find(".name", figure).textContent = data.names[glass];
  return find("#glasses").appendChild(figure);
});

const rows = plan.map((moment, index) => {
  const row = document.createElement("tr");
  fillRow(row, "td", [...data.cells[index], moment.instruction]);
  row.classList.toggle("measuring", index >= start);
  row.addEventListener("click", () => jump(index));
  return find("tbody").appendChild(row);
});

fillRow(find("thead tr"), "th", ["Time", ...data.names, "What to do"]);
const words = [...data.names, ...data.cells.flat()].flatMap((text) => text.split(/[ -]/));
const widest = words.reduce((most, word) => Math.max(most, word.length), 0);
find("table").style.setProperty("--columns", String(glasses.length + 1));
find("table").style.setProperty("--column-width", `${widest + 1}ch`);
find("#summary").textContent = data.answer.message.replace(/^.*?: /, "");
slider.max = String(last);
slider.addEventListener("input", () => {
  const moment = Math.round(slider.valueAsNumber);
  jump(Math.abs(slider.valueAsNumber - moment) < SNAP ? moment : slider.valueAsNumber);
});
for (const name of /** @type {const} */ (["restart", "back", "play", "step"])) {
  find(`#${name}`).addEventListener("click", actions[name]);
}
for (const type of /** @type {const} */ (["keydown", "keyup"])) {
  document.addEventListener(type, (event) => {
    const action = keys[event.key];
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    const isForControl = event.key === " " ? event.target instanceof HTMLButtonElement : event.target === speed;
    if (!action || modified || isForControl) return;
    event.preventDefault();
    if (type === "keydown") action();
  });
}
draw();
