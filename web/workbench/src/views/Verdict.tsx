// The answer for the open puzzle, which is asked for again after each change.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Answer, type Levels, count } from "../engine/count";
import { counted, grouped, sentence } from "../notices";
import { type Puzzle, boundsOf, fileOf, gridOf, lackOf, volumeOf } from "../puzzle";
import { puzzle } from "../shelf";
import { Progress, useJob } from "./controls";

/** More solutions are taken apart only on request. */
const MOST_UNASKED = 100_000;
const STALE_MILLISECONDS = 80;

/** Whether there is any question of pieces locking. */
export function canLock(shown: Puzzle): boolean {
  const { low, high } = boundsOf(shown.target);
  const isSolid = low.every((end, axis) => end < high[axis]);
  return isSolid && ["cubes", "prisms"].includes(gridOf(shown)) && !("wrap" in shown);
}

function volumes(shown: Puzzle): string {
  const [least, most] = volumeOf(shown);
  const optional = shown.target.filter((cell) => cell.optional).length;
  const pieces = least === most ? grouped(least) : most === Infinity ? `${grouped(least)} or more` : `${grouped(least)} to ${grouped(most)}`;
  return `The target has ${counted(shown.target.length, "cell")}${optional > 0 ? ` (${grouped(optional)} optional)` : ""}, and the pieces have ${pieces}.`;
}

function comeApart({ apart, levels, undecided }: Levels, how: string): string {
  const all = Object.keys(levels);
  const range = all.length > 1 ? `levels ${all[0]} to ${all.at(-1)}` : `level ${all[0]}`;
  const found = apart === 0 ? `No way was found to take any apart ${how}` : `${grouped(apart)} come${apart === 1 ? "s" : ""} apart ${how}, at ${range}`;
  return `${found}.${undecided > 0 ? ` The search gave up on ${grouped(undecided)}.` : ""}`;
}

function apartInWords({ apart, levels = {}, undecided = 0, with_turns: turns }: Answer): string[] {
  if (apart === undefined) return [];
  if (turns?.tried === "all") return turns.apart > 0 ? ["None slides apart.", comeApart(turns, "with turns")] : [comeApart(turns, "by slides or quarter turns")];
  const [slides, shortened] = [Object.keys(levels)[0], Object.keys(turns?.levels ?? {})[0]];
  return [comeApart({ apart, levels, undecided }, "by slides"), ...(shortened && shortened !== slides ? [`A turn shortens it to level ${shortened}.`] : [])];
}

export function Verdict({ onShowSolutions }: { onShowSolutions: () => void }): JSX.Element {
  const [shown, job] = [puzzle.value, useJob()];
  const [file, lack] = [fileOf(shown), lackOf(shown)];
  const [result, share] = [useSignal<{ file: string; answer: Answer } | undefined>(undefined), useSignal<number | undefined>(undefined)];

  const search = (isAsked: boolean): void => job.start(async (signal) => {
    const run = async (options: object): Promise<Answer> => {
      share.value = undefined;
      const answer = await count({ file, options, signal, onProgress: (done) => (share.value = done) }, gridOf(shown) === "cubes");
      result.value = { file, answer };
      return answer;
    };
    if (lack) return;
    const solutions = Number((result.value?.file === file ? result.value.answer : await run({})).solutions_exact);
    if (canLock(shown) && solutions > 0 && (isAsked || solutions <= MOST_UNASKED)) await run({ take_apart: true });
  });
  useLayoutEffect(() => {
    search(false);
    const timer = setTimeout(() => result.value?.file === file || (result.value = undefined), STALE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [file]);

  // The last answer stays for the moment that a quick one takes, so that the words do not flicker.
  const isCurrent = result.value?.file === file;
  const answer = !lack && (isCurrent || (job.isRunning && share.value === undefined)) ? result.value?.answer : undefined;
  const hasSolutions = answer !== undefined && answer.solutions_exact !== "0";
  const headline = answer ? (hasSolutions ? counted(answer.solutions_exact, "solution") : "No solution") : job.isRunning ? "Counting…" : "No answer yet";
  return (
    <section id="verdict" class="card" aria-label="The answer" aria-busy={job.isRunning}>
      <div role="status">
        <h2 class={answer && !hasSolutions ? "none" : ""}>{headline}</h2>
        {lack && <p>{lack}</p>}
        {answer?.impossible && <p>{sentence(answer.impossible.replace(/make them optional: .*/, "paint them with the Optional brush"))}</p>}
        {answer && apartInWords(answer).map((words) => <p>{words}</p>)}
        <p class="faint">
          {shown.cover === undefined && volumes(shown)}
          {hasSolutions && answer.total_exact !== answer.solutions_exact && ` With their turned and mirrored images, the solutions make ${counted(answer.total_exact, "packing")}.`}
        </p>
      </div>
      {(share.value !== undefined || job.fault) && <Progress job={job} share={share.value || undefined} />}
      <div class="row">
        {hasSolutions && shown.cover === undefined && <button class="primary" onClick={onShowSolutions}>Show the solutions</button>}
        {!job.isRunning && hasSolutions && canLock(shown) && answer.apart === undefined && <button onClick={() => search(true)}>Take them apart</button>}
        {job.wasStopped && !isCurrent && <button onClick={() => search(false)}>Count again</button>}
      </div>
    </section>
  );
}
