// The frame of the page: its tabs and its messages.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { notice, sentence } from "../notices";
import { entry, openKey } from "../shelf";
import { unkept } from "../storage";
import { Designer } from "./Designer";
import { Editor } from "./Editor";
import { FileBar } from "./FileBar";
import { Riddles } from "./Riddles";
import { Solutions } from "./Solutions";
import { Timing } from "./Timing";

const TABS = ["Draw", "Solutions", "Design", "Riddles", "Timing"] as const;
const tab = signal<(typeof TABS)[number]>("Draw");

function Notices(): JSX.Element {
  const { lines = [], isFault, link, action } = notice.value ?? {};
  const close = (): void => void (notice.value = undefined);
  return (
    <div id="notice" role="alert" class={isFault ? "fault" : ""} hidden={lines.length === 0}>
      <div>{lines.map((line) => <p>{isFault ? line : sentence(line)}</p>)}{link && <input aria-label="Link" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />}</div>
      {action && <button onClick={() => (close(), action.run())}>{action.label}</button>}
      <button onClick={close}>Close</button>
    </div>
  );
}

export function App(): JSX.Element {
  const show = (name: typeof tab.value) => () => (tab.value = name);
  const isAboutPuzzle = tab.value !== "Riddles" && tab.value !== "Timing";
  return (
    <>
      <header>
        <h1><img src="icon.svg" alt="" /> quader</h1>
        <nav aria-label="Views">
          {TABS.map((name) => <button aria-pressed={tab.value === name} onClick={show(name)}>{name}</button>)}
        </nav>
        {isAboutPuzzle && entry.value && <FileBar />}
      </header>
      <main>
        {unkept.value.length > 0 && <p id="unkept" class="card fault" role="alert">This browser cannot keep your latest work, as its storage is full or blocked. Save it as a file.</p>}
        {isAboutPuzzle && !entry.value && <p class="faint">Starting the engine…</p>}
        {entry.value && tab.value === "Draw" && <Editor key={openKey.value} onShowSolutions={show("Solutions")} />}
        {entry.value && tab.value === "Solutions" && <Solutions />}
        {entry.value && tab.value === "Design" && <Designer onOpened={show("Draw")} />}
        {tab.value === "Riddles" && <Riddles />}
        {tab.value === "Timing" && <Timing />}
      </main>
      <Notices />
    </>
  );
}
