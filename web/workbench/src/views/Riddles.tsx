// Solves and explains cryptarithms and hourglass riddles, and collects them for a worksheet.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Reply, ask } from "../engine/ask";
import { download } from "../files";
import { sentence } from "../notices";
import { kept } from "../storage";
import { Page, Progress, Tick, useJob } from "./controls";

const KINDS = { cryptarithm: "Cryptarithm", hourglass: "Hourglasses" };
const MOST_SOLUTIONS = 20;

interface Riddle {
  kind: keyof typeof KINDS;
  sum: string;
  glasses: string;
  minutes: string;
  prepares: boolean;
}

interface Solved {
  verdict: string;
  notes: string[];
  solutions?: string[];
  board?: string | null;
  steps?: { depth: number; text: string; board?: string | null }[] | null;
}

const [typed, setTyped] = kept<Riddle>("riddle", { kind: "cryptarithm", sum: "SEND + MORE = MONEY", glasses: "4 7", minutes: "9", prepares: false });
const [collected, setCollected] = kept<Riddle[]>("worksheet", []);

function requestOf({ kind, sum, glasses, minutes, prepares }: Riddle): object {
  if (kind === "cryptarithm") return { cryptarithm: { puzzle: sum, limit: MOST_SOLUTIONS, explain: true } };
  return { hourglass: { glasses: glasses.split(/,?\s+|;/).filter(Boolean), target: minutes, options: { prep: prepares } } };
}

const inWords = ({ kind, sum, glasses, minutes }: Riddle): string => (kind === "cryptarithm" ? sum : `${minutes} minutes with ${glasses}`);

function Reasoning({ verdict, notes, solutions, board, steps }: Solved): JSX.Element {
  return (
    <div id="reasoning" class="card column">
      <h2>{verdict}</h2>
      {notes.map((note) => <p class="faint">{sentence(note)}</p>)}
      {solutions?.map((solution) => <p class="digits">{solution}</p>)}
      {board && <pre>{board}</pre>}
      {steps && <ol>{steps.map((step) => <li style={{ "--depth": step.depth }}>{step.text.replace(/ ([=+−×]) /g, "\u00a0$1\u00a0")}{step.board && <pre>{step.board}</pre>}</li>)}</ol>}
    </div>
  );
}

export function Riddles(): JSX.Element {
  const [riddle, job, root] = [typed.value, useJob(), useRef<HTMLElement>(null)];
  const [result, prepares] = [useSignal<Reply<Solved | null> | undefined>(undefined), useSignal(riddle.prepares)];
  const run = (request: object, then?: () => void): void => job.start(async (signal) => {
    result.value = undefined;
    result.value = await ask<Solved | null>(request, { signal });
    then?.();
  });
  const current = (): Riddle => ({ ...typed.value, prepares: prepares.value });
  const solve = (then?: () => void): void => run({ riddle: requestOf(current()) }, then);
  useEffect(() => solve(), [riddle.kind]);

  const input = (name: "sum" | "glasses" | "minutes") => ({
    value: riddle[name], spellcheck: false,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => {
      setTyped({ ...riddle, [name]: currentTarget.value });
      result.value = undefined;
    },
  });
  const remove = (removed: Riddle): void => {
    setCollected(collected.value.filter((other) => other !== removed));
    result.value = undefined;
  };
  const collect = (): void => {
    const added = current();
    solve(() => setCollected([...collected.value, added]));
  };
  const sheet = collected.value.filter(({ kind }) => kind === riddle.kind);
  const { answer, file = [] } = result.value ?? {};
  return (
    <section id="riddles" ref={root}>
      <div class="column">
        <form class="card column" onSubmit={(event) => (event.preventDefault(), solve())}>
          <span class="segments" role="group" aria-label="Kind of riddle">
            {Object.entries(KINDS).map(([kind, words]) => (
              <button type="button" aria-pressed={riddle.kind === kind} onClick={() => setTyped({ ...riddle, kind: kind as Riddle["kind"] })}>{words}</button>
            ))}
          </span>
          {riddle.kind === "cryptarithm" ? (
            <label>Each letter stands for another digit<textarea rows={4} {...input("sum")} /></label>
          ) : (
            <>
              <label>Minutes of each glass<input {...input("glasses")} /></label>
              <label>Minutes to measure<input {...input("minutes")} /></label>
              <Tick label="The glasses may run beforehand" state={prepares} />
            </>
          )}
          <div class="row">
            <button class="primary">Solve</button>
            <button type="button" onClick={collect}>Add to the worksheet</button>
          </div>
          <Progress job={job} />
        </form>
        <div class="card column">
          <h2>Worksheet</h2>
          {sheet.length === 0 && <p class="faint">Add up to twelve riddles. The sheet has their answers and the reasoning overleaf.</p>}
          {sheet.map((it) => (
            <div class="row">
              <bdi>{inWords(it)}</bdi>
              <button class="end" aria-label={`Remove ${inWords(it)}`} onClick={() => remove(it)}>Remove</button>
            </div>
          ))}
          {sheet.length > 0 && (
            <div class="row">
              <button onClick={() => run({ worksheet: sheet.map(requestOf) })}>Show the sheet</button>
              {answer === null && <button class="primary" onClick={() => root.current?.querySelector("iframe")?.contentWindow?.print()}>Print</button>}
              {answer === null && <button onClick={() => download(file, "worksheet", "html")}>Save</button>}
            </div>
          )}
        </div>
      </div>
      <div class="paged">
        {answer && (file.length === 0 || answer.notes.length > 0) && <Reasoning {...answer} />}
        {file.length > 0 && <Page title={answer ? "The plan" : "The worksheet"} parts={file} isForPrint={!answer} />}
      </div>
    </section>
  );
}
