// Times the c't-Puzzle on this device, beside the contest's table of 2003.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { CORES, ask } from "../engine/ask";
import { countIn } from "../engine/count";
import { attempt, grouped } from "../notices";
import { kept } from "../storage";
import { Progress, Tick, useJob } from "./controls";

interface Contest {
  table: { processor: string; clock_mhz: number; seconds: number }[];
  solutions: number;
}

interface Run {
  kernel: "auto" | "classic";
  workers: number;
  seconds: number;
  date: string;
}

const KERNELS = { auto: "quader", classic: "the contest's" };
const [runs, setRuns] = kept<Run[]>("timings", []);

export function Timing(): JSX.Element {
  const [job, contest, share, withClassic] = [useJob(), useSignal<Contest | undefined>(undefined), useSignal(0), useSignal(false)];
  useEffect(() => void attempt(async () => (contest.value = (await ask<Contest>({ contest: {} })).answer)), []);

  const measure = (): void => job.start(async (signal) => {
    const rounds = [...new Set([1, CORES])].map((workers): [Run["kernel"], number] => ["auto", workers]);
    for (const [kernel, workers] of withClassic.value ? [...rounds, ["classic", 1] as const] : rounds) {
      const [start, onProgress] = [performance.now(), (done: number) => (share.value = done)];
      const answer = await countIn(workers, { file: '{"puzzle": "ct"}', options: { kernel }, signal, onProgress });
      if (Number(answer.solutions_exact) !== contest.value?.solutions) throw new Error(`wrong count: ${answer.solutions_exact}; this browser or device is faulty`);
      setRuns([...runs.value, { kernel, workers, seconds: (performance.now() - start) / 1000, date: new Date().toISOString().slice(0, 10) }]);
    }
  });

  const row = (processor: string, kernel: string, threads: number, seconds: number, source: string): JSX.Element => (
    <tr>
      <th scope="row">{processor}<small class="faint">{source}</small></th>
      <td>{kernel}</td>
      <td>{threads}</td>
      <td>{seconds.toFixed(seconds < 100 ? 2 : 0)} s</td>
      <td>{((contest.value?.table[0].seconds ?? NaN) / seconds).toFixed(1)}</td>
    </tr>
  );
  if (!contest.value) return <></>;
  return (
    <section id="timing" class="card column">
      <h2>The c't-Puzzle, then and now</h2>
      <p>In 2003, the magazine c't asked its readers to count the {grouped(contest.value.solutions)} solutions of its puzzle. See how long that takes here, on one core and on all.</p>
      <div class="row">
        <button class="primary" onClick={measure}>Time this device</button>
        <Tick label="Also with the contest's algorithm, which takes a minute or more" state={withClassic} />
      </div>
      <Progress job={job} share={share.value} />
      <table>
        <thead><tr><th>Processor</th><th>Algorithm</th><th>Threads</th><th>Time</th><th>Speed</th></tr></thead>
        <tbody>
          {contest.value.table.map((it) => row(it.processor, KERNELS.classic, 1, it.seconds, `${it.clock_mhz} MHz, 2003`))}
          {runs.value.map((it) => row("This device", KERNELS[it.kernel], it.workers, it.seconds, `WebAssembly, ${it.date}`))}
        </tbody>
      </table>
      <p class="faint">The speed is relative to the first row. A browser is slower than the program itself, which <code>quader bench</code> times.</p>
      {runs.value.length > 0 && <div><button onClick={() => setRuns([])}>Clear my rows</button></div>}
    </section>
  );
}
