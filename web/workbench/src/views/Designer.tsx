// Invents puzzles for the target of the open one, on all cores.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { CORES, ask } from "../engine/ask";
import { grouped } from "../notices";
import { type Form, type Puzzle, copiesInWords, fileOf, fromForm } from "../puzzle";
import { add, puzzle } from "../shelf";
import { kept } from "../storage";
import { Choice, Field, Progress, Tick, numberIn, useJob } from "./controls";
import { SolidView } from "./SolidView";

const GOALS = { level: "A high level", unique: "One solution, hard to find", turns: "A solution that needs a turn" };
const SOURCES = { cut: "Cut the target up", draw: "Pick among my pieces", improve: "Improve my pieces" };
const MOST_SHOWN = 10;

interface Invention {
  puzzle: Form;
  level: number;
  hardness: number;
}

type Design = Omit<Invention, "puzzle"> & { puzzle: Puzzle };

/** Those of the last search, with the file of the puzzle that they were made for. */
const [designs, setDesigns] = kept<{ file: string; best: Design[] }>("designs", { file: "", best: [] });

function note(file: string, found: Invention[], aim: string): void {
  const merit = ({ level, hardness }: Design): number => (aim === "unique" ? hardness : level * 1e9 + hardness);
  const all = [...(designs.value.file === file ? designs.value.best : []), ...found.map((it) => ({ ...it, puzzle: fromForm(it.puzzle) }))];
  const distinct = new Map(all.map((it) => [it.puzzle.pieces.map(({ cells }) => JSON.stringify(cells)).sort().join(), it]));
  setDesigns({ file, best: [...distinct.values()].sort((a, b) => merit(b) - merit(a)).slice(0, MOST_SHOWN) });
}

export function Designer({ onOpened }: { onOpened: () => void }): JSX.Element {
  const [shown, file, job] = [puzzle.value, fileOf(puzzle.value), useJob()];
  const form = useSignal({ aim: "level", source: "cut", parts: "3", holes: "", seconds: "10" });
  const [covers, notchable, share] = [useSignal(false), useSignal(false), useSignal<number | undefined>(undefined)];
  const set = (name: string) => (value: string) => (form.value = { ...form.value, [name]: value });
  const { aim, source, parts, holes, seconds } = form.value;
  const hasBlanks = shown.pieces.some(({ spare }) => spare?.length);
  const asksParts = source === "draw" || (source === "cut" && !hasBlanks);

  const search = (): void => job.start(async (signal) => {
    const { aim, source, parts, holes, seconds } = form.value;
    const [timeout, start] = [numberIn(seconds) ?? 10, performance.now()];
    const design = {
      aim, limit: MOST_SHOWN, draws: source === "draw", improve: source === "improve" ? [] : undefined,
      parts: asksParts ? numberIn(parts) : undefined, holes: source === "improve" ? undefined : numberIn(holes),
      covers_openings: covers.value, notchable: hasBlanks && notchable.value,
    };
    setDesigns({ file, best: [] });
    share.value = 0;
    const onEvent = (event: { design?: Invention }): unknown => event.design && note(file, [event.design], aim);
    const invent = async (): Promise<void> => {
      const query = { goal: { design: { ...design, seed: Math.floor(Math.random() * 2 ** 32) } }, options: { timeout } };
      note(file, (await ask<{ designs?: Invention[] }, object>({ query }, { file, signal, onEvent })).answer.designs ?? [], aim);
    };
    const timer = setInterval(() => (share.value = (performance.now() - start) / 1000 / timeout), 200);
    await Promise.all(Array.from({ length: CORES }, invent)).finally(() => clearInterval(timer));
  });
  const take = (design: Design): void => {
    add([{ ...design.puzzle, name: `${shown.name}, level ${design.level}` }]);
    onOpened();
  };

  const found = designs.value.file === file ? designs.value.best : undefined;
  return (
    <section id="designer" class="column">
      <form class="card column" onSubmit={(event) => (event.preventDefault(), search())}>
        <h2>Invent pieces for <bdi>{shown.name}</bdi></h2>
        <p class="faint">Each design has exactly one solution that comes apart, turns included. A box and fixed pieces stay as they are. A cube needs a hole or two to reach a high level.</p>
        <div class="row">
          <Choice label="Goal" value={aim} options={GOALS} onChange={set("aim")} />
          <Choice label="Pieces" value={source} options={SOURCES} onChange={set("source")} />
          {asksParts && <Field label="How many" value={parts} isShort onChange={set("parts")} />}
          {source !== "improve" && <Field label="Holes" value={holes} placeholder="auto" isShort onChange={set("holes")} />}
          <Field label="Seconds" value={seconds} isShort onChange={set("seconds")} />
        </div>
        <div class="row">
          <button class="primary">Design</button>
          <Tick label="Cover the openings" state={covers} />
          {hasBlanks && <Tick label="Only cuts that a saw can make" state={notchable} />}
        </div>
        <Progress job={job} share={share.value} />
        {found?.length === 0 && !job.isRunning && !job.fault && <p role="status">No design was found. Try more seconds, or other numbers of pieces and holes.</p>}
      </form>
      {found?.map((design) => (
        <article class="card design row">
          <h3>Level {design.level}<small class="faint">hardness {grouped(design.hardness)}</small></h3>
          <div class="row">
            {design.puzzle.pieces.map((piece, index) => (
              <><SolidView puzzle={design.puzzle} shape={index} cells={piece.cells} />{copiesInWords(piece) !== "1" && `× ${copiesInWords(piece)}`}</>
            ))}
          </div>
          <button class="end" onClick={() => take(design)}>Keep and open</button>
        </article>
      ))}
    </section>
  );
}
