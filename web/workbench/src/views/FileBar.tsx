// Chooses among the kept puzzles, and brings puzzles in and out.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { ask } from "../engine/ask";
import { EXAMPLES } from "../examples";
import { download, linkTo, readFile, readOne, save } from "../files";
import { attempt, causeOf, notice, tell } from "../notices";
import { fileOf } from "../puzzle";
import { add, bringBack, deleted, entries, open, openKey, puzzle, removeOpen } from "../shelf";
import { Menu } from "./controls";
import { listing } from "./Solutions";

const FORMATS = { quader: "Text (.quader)", xmpuzzle: "BurrTools (.xmpuzzle)", stl: "3D print (.stl)", scad: "Puzzlecad (.scad)" };

/** One faulty file does not cost the others. */
export async function openFiles(files: File[]): Promise<void> {
  const results = await Promise.allSettled(files.map(readFile));
  add(results.flatMap((it) => (it.status === "fulfilled" ? it.value.puzzles : [])));
  const lines = results.flatMap((it) => (it.status === "fulfilled" ? it.value.notes : causeOf(it.reason)));
  notice.value = { lines, isFault: results.some(({ status }) => status === "rejected") };
}

async function savePage(): Promise<void> {
  const [shown, stop] = [puzzle.value, new AbortController()];
  notice.value = { lines: ["looking for the solutions"], action: { label: "Stop", run: () => stop.abort() } };
  const { file } = await ask({ view: listing(shown, "found") }, { file: fileOf(shown), signal: stop.signal });
  if (file.length === 0) throw new Error("there is no solution to put on a page");
  download(file, shown.name, "html");
  tell([]);
}

async function copyLink(): Promise<void> {
  const link = await linkTo(puzzle.value);
  const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  notice.value = { lines: [copied ? "this link is copied; it holds the whole puzzle" : "copy this link; it holds the whole puzzle"], link };
}

export function FileBar(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const formats = puzzle.value.cover === undefined ? FORMATS : { dlx: "Exact cover (.dlx)" };
  const onPicked = (input: HTMLInputElement): void => {
    void openFiles([...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <div id="files">
      <select aria-label="Puzzle" value={openKey.value} onChange={(event) => open(event.currentTarget.value)}>
        {[...entries.value].map(([key, kept]) => <option key={key} value={key}>{kept.puzzle.name}</option>)}
      </select>
      <Menu label="New">
        {Object.entries(EXAMPLES).map(([heading, files]) => (
          <>
            <h2>{heading}</h2>
            {Object.entries(files).map(([name, file]) => <button onClick={() => attempt(async () => add([await readOne(file)]))}>{name}</button>)}
          </>
        ))}
      </Menu>
      <Menu label="File">
        <button onClick={() => picker.current?.click()}>Open a file…</button>
        <button onClick={() => attempt(copyLink)}>Copy a link</button>
        <button onClick={() => add([{ ...puzzle.value, name: `${puzzle.value.name} (copy)` }])}>Make a copy</button>
        <button onClick={removeOpen}>Delete this puzzle</button>
        {deleted.value && <button onClick={bringBack}>Bring back <bdi>{deleted.value.name}</bdi></button>}
        <h2>Save as</h2>
        {Object.entries(formats).map(([format, words]) => (
          <button onClick={() => attempt(async () => tell(await save(puzzle.value, format)))}>{words}</button>
        ))}
        {formats === FORMATS && <button onClick={() => attempt(savePage)}>Page of solutions (.html)</button>}
      </Menu>
      <input ref={picker} type="file" multiple hidden onChange={(event) => onPicked(event.currentTarget)} />
    </div>
  );
}
