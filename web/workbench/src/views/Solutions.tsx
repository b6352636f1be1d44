// The solutions of the open puzzle, its hints and its best packing, each on a page of the viewer.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { type Reply, ask } from "../engine/ask";
import type { Answer } from "../engine/count";
import { download } from "../files";
import { counted, grouped, sentence } from "../notices";
import { type Puzzle, fileOf, lackOf } from "../puzzle";
import { puzzle } from "../shelf";
import { Choice, Page, Progress, useJob } from "./controls";
import { canLock } from "./Verdict";

const MOST_LISTED = 500;
const BEST_SECONDS = 20;

const LOCKING = { found: "Those that come apart", level: "Highest level first", moves: "Most moves first", turns: "Most turns first" };
const BEST = { most: "The most pieces that fit", fill: "The most cells filled", fewest: "The fewest pieces that fill it" };

interface Best {
  value: number | null;
  bound: number | null;
  proven: boolean;
}

/** The query for one of the choices. */
export function listing(shown: Puzzle, choice: string): object {
  if (choice in BEST) return { goal: { best: choice }, options: { timeout: BEST_SECONDS } };
  if (choice === "hints") return { goal: { list: { only: "buildable" } } };
  const takesApart = choice in LOCKING && canLock(shown);
  const sort = takesApart && choice !== "found" ? choice : undefined;
  return { goal: { list: { limit: MOST_LISTED, sort } }, options: { take_apart: takesApart } };
}

function bestInWords({ value, bound, proven }: Best, choice: string): string {
  if (value === null) return proven ? "There is no such packing." : "No packing was found in time.";
  const found = counted(value, choice === "fill" ? "cell" : "piece");
  return proven ? `${found}, and no packing is better.` : `${found} so far${bound === null ? "" : `; none can beat ${grouped(bound)}`}.`;
}

function inWords({ answer, file }: Reply<Answer & Best>, choice: string): string {
  if (answer.impossible) return sentence(`no solution: ${answer.impossible}`);
  if (choice in BEST) return bestInWords(answer, choice);
  if (file.length === 0 && answer.solutions_exact === "0") return "There is no solution. The most pieces that fit may be worth a look.";
  if (file.length === 0) return "No way was found to take a solution apart. Choose All solutions to see them.";
  if (choice === "hints") return "Hints shows one piece at a time.";
  return answer.end === "limit" ? `These are the ${choice === "found" || choice === "all" ? "first" : "best"} ${MOST_LISTED}.` : "";
}

export function Solutions(): JSX.Element {
  const [shown, job, wanted] = [puzzle.value, useJob(), useSignal("found")];
  const options = { ...(canLock(shown) && LOCKING), all: "All solutions", hints: "A challenge, with hints", ...BEST };
  const [choice, file, lack] = [wanted.value in options ? wanted.value : "all", fileOf(shown), lackOf(shown)];
  const [reply, news] = [useSignal<Reply<Answer & Best> | undefined>(undefined), useSignal("")];
  const search = (): void => job.start(async (signal) => {
    [reply.value, news.value] = [undefined, ""];
    if (lack) return;
    const onEvent = ({ best }: { best?: Best }): unknown => best?.value && (news.value = bestInWords(best, choice));
    reply.value = await ask<Answer & Best, object>({ view: listing(shown, choice) }, { file, signal, onEvent });
    news.value = inWords(reply.value, choice);
  });
  useEffect(search, [file, choice]);

  const page = reply.value?.file.length ? reply.value.file : undefined;
  return (
    <section class="paged">
      <div class="row">
        <Choice label="Show" value={choice} options={options} onChange={(value) => (wanted.value = value)} />
        <p role="status">{lack ?? news.value}</p>
        <Progress job={job} />
        {job.wasStopped && <button onClick={search}>Search again</button>}
        {page && <button class="end" onClick={() => download(page, shown.name, "html")}>Save this page</button>}
      </div>
      {page && <Page title="The solutions" parts={page} />}
    </section>
  );
}
