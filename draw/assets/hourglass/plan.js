// The plan as a function of a position: the index of a moment, and the share done of the way from
// it to the next.

import { find } from "./dom.js";

/**
 * @typedef {{glass: number, times: number, keep_running: number | null}} Repeat
 * @typedef {object} Moment An entry of `plan` in the JSON answer.
 * @property {number} time
 * @property {string} time_exact
 * @property {number[]} sand
 * @property {number[]} sand_after
 * @property {number[]} turn
 * @property {Repeat | null} repeat
 * @property {boolean} start
 * @property {string} instruction
 * @typedef {{glasses: number[], message: string, plan: Moment[]}} Answer
 * @typedef {object} Scene
 * @property {number} waited Minutes since the last moment.
 * @property {number[]} sand Minutes on top of each glass.
 * @property {number} turning Share done of the turn, if glasses are being turned, or else 0.
 * @property {number[]} turn The glasses that are to be turned now.
 * @property {number} run Which run of a repeat this is, from 1, or else 0.
 */

const TURN_SECONDS = 0.7;
const SECONDS_FOR_LARGEST_GLASS = 4;
/** Long enough to read an instruction. */
const SHORTEST_MOMENT_SECONDS = 2.5;
/** Of a repeat, the first runs and the last are shown. */
const RUNS_SHOWN = 3;

/**
 * @type {{answer: Answer, names: string[], is_in_seconds: boolean, cells: string[][], sand: string[][],
 *   measured: (string | null)[]}}
 */
export const data = JSON.parse(find("#data").textContent ?? "");
export const { glasses, plan } = data.answer;
export const last = plan.length - 1;
export const start = plan.findIndex((moment) => moment.start);
export const largest = Math.max(...glasses);

/** The minutes from a moment to the next. @param {number} index */
export function span(index) {
  const { repeat, sand_after } = plan[index];
  // Not a difference of times, which can be too large for a float to tell apart.
  if (repeat) return repeat.times * glasses[repeat.glass];
  return Math.min(...sand_after.filter((top) => top > 0));
}

/** The seconds of animation from a moment to the next, and those of each turn. @param {number} index */
export function pace(index) {
  const { repeat, turn } = plan[index];
  const runs = Math.min(repeat?.times ?? 1, RUNS_SHOWN);
  const share = span(index) / (repeat?.times ?? 1) / largest;
  const turning = turn.length > 0 ? TURN_SECONDS : 0;
  const total = runs * (turning + share * SECONDS_FOR_LARGEST_GLASS);
  return { runs, turning, total: Math.max(total, SHORTEST_MOMENT_SECONDS) };
}

/** @param {number} index @param {number} share @returns {Scene} */
export function sceneAt(index, share) {
  const { sand, sand_after, repeat, turn } = plan[index];
  const { runs, turning, total } = pace(index);
  const shown = Math.floor(share * runs);
  const seconds = (share * runs - shown) * (total / runs);
  const turned = seconds < turning ? seconds / turning : 0;
  if (share === 0 || (shown === 0 && seconds < turning)) return { waited: 0, sand, turning: turned, turn, run: 0 };

  const done = Math.max(seconds - turning, 0) / (total / runs - turning);
  if (!repeat) {
    const waited = done * span(index);
    return { waited, sand: sand_after.map((top) => Math.max(top - waited, 0)), turning: 0, turn: [], run: 0 };
  }
  const run = shown < runs - 1 ? shown + 1 : repeat.times;
  const intoRun = done * glasses[repeat.glass];
  const waited = (run - 1) * glasses[repeat.glass] + intoRun;
  const tops = glasses.map((capacity, glass) => {
    if (glass === repeat.glass) return seconds < turning ? 0 : capacity - intoRun;
    if (glass !== repeat.keep_running) return 0;
    return capacity - ((capacity - sand_after[glass] + waited) % capacity);
  });
  return { waited, sand: tops, turning: turned, turn: seconds < turning ? [repeat.glass] : [], run };
}

/** The minutes measured at each moment. */
export const measuredUntil = plan.map(() => 0);
for (let index = start; index < last; index++) {
  measuredUntil[index + 1] = measuredUntil[index] + span(index);
}
