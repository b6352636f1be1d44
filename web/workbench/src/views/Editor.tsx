// The tab in which a puzzle is drawn.

import type { JSX } from "preact";
import { attempt } from "../notices";
import { gridOf } from "../puzzle";
import { edit, puzzle, shape } from "../shelf";
import { kept } from "../storage";
import { Board } from "./Board";
import { Field, numberIn } from "./controls";
import { Shapes } from "./Shapes";
import { Verdict } from "./Verdict";

const [isWelcomed, setWelcomed] = kept("welcomed", false);
const MAKE = [["cell", "Cell", "10"], ["gap", "Gap", "0.2"], ["bevel", "Bevel", "0"]] as const;

function Settings(): JSX.Element {
  const shown = puzzle.value;
  return (
    <section id="settings" class="card" aria-label="The puzzle">
      <Field label="Puzzle name" value={shown.name} onChange={(name) => name && edit({ ...shown, name })} />
      {shown.cover === undefined && (
        <>
          <div class="row">
            {MAKE.map(([key, label, usual]) => (
              <Field label={`${label} (mm)`} value={shown[key]} placeholder={usual} isShort
                onChange={(text) => attempt(() => edit({ ...shown, [key]: numberIn(text) }))} />
            ))}
          </div>
          <p class="faint">The sizes of printed pieces{gridOf(shown) === "cubes" && ". They also decide which turns work"}.</p>
        </>
      )}
    </section>
  );
}

export function Editor({ onShowSolutions }: { onShowSolutions: () => void }): JSX.Element {
  const hasShapes = puzzle.value.cover === undefined;
  return (
    <>
      {!isWelcomed.value && (
        <div id="welcome" class="card">
          <p>
            <b>Choose the target or a piece, and click its cells.</b> The answer follows each click. You can also drop or paste a
            puzzle file here. Your work stays in this browser, and is sent nowhere.
          </p>
          <button onClick={() => setWelcomed(true)}>Got it</button>
        </div>
      )}
      <div id="editor">
        <Verdict onShowSolutions={onShowSolutions} />
        {hasShapes && <Shapes />}
        {hasShapes ? <Board key={shape.value} /> : <p id="board" class="card">An exact cover has no shapes to draw. It can be counted.</p>}
        <Settings />
      </div>
    </>
  );
}
