// The puzzles that are kept, the one that is open, and what Undo and Redo bring back.

import { batch, computed, signal } from "@preact/signals";
import { notice } from "./notices";
import { type Puzzle, TARGET } from "./puzzle";
import { kept, load, onChangeElsewhere, store, storedKeys } from "./storage";

const FOLDER = "puzzles/";
const MOST_UNDONE = 500;

interface Entry {
  puzzle: Puzzle;
  past: Puzzle[];
  future: Puzzle[];
}

export const entries = signal(new Map<string, Entry>());
export const openKey = signal("");
/** The puzzle that was deleted last. */
export const [deleted, setDeleted] = kept<Puzzle | null>("deleted", null);
const chosenShape = signal(TARGET);

export const entry = computed(() => entries.value.get(openKey.value));
export const puzzle = computed((): Puzzle => entry.value?.puzzle ?? { name: "", target: [], pieces: [] });
/** The shape that is being drawn. Undo may have taken the chosen one away. */
export const shape = computed(() => Math.min(chosenShape.value, puzzle.value.pieces.length - 1));

export function choose(index: number): void {
  chosenShape.value = index;
}

function put(key: string, next?: Entry): void {
  const all = new Map(entries.value);
  if (next) all.set(key, next);
  else all.delete(key);
  entries.value = all;
}

function keep(key: string, next?: Entry): void {
  put(key, next);
  store(key, next?.puzzle);
}

export function open(key: string): void {
  batch(() => ([openKey.value, chosenShape.value] = [key, TARGET]));
  // A tab remembers its own puzzle, and a new one starts with the latest.
  history.replaceState({ key }, "", location.pathname + location.search);
  store("latest", key);
}

/** Opens the first. One that is already kept just so is not kept twice. */
export function add(puzzles: Puzzle[]): void {
  const keys = puzzles.map((added, index) => {
    const same = [...entries.value].find(([, it]) => JSON.stringify(it.puzzle) === JSON.stringify(added));
    const key = same?.[0] ?? `${FOLDER}${Date.now()}-${String(index).padStart(3, "0")}-${Math.random().toString(36).slice(2)}`;
    if (!same) keep(key, { puzzle: added, past: [], future: [] });
    return key;
  });
  if (keys.length > 0) open(keys[0]);
}

/** With `joins`, Undo takes this change back together with the last. */
export function edit(next: Puzzle, joins = false, key = openKey.value): void {
  const old = entries.value.get(key);
  if (!old || JSON.stringify(old.puzzle) === JSON.stringify(next)) return;
  keep(key, { puzzle: next, past: joins ? old.past : [...old.past, old.puzzle].slice(-MOST_UNDONE), future: [] });
}

/** For a change that the engine works out. It goes to the puzzle that was open when it was asked for. */
export async function editBy(change: (old: Puzzle) => Promise<Puzzle>): Promise<void> {
  const key = openKey.value;
  edit(await change(puzzle.value), false, key);
}

export function undo(): void {
  const { past = [], future = [] } = entry.value ?? {};
  if (past.length > 0) keep(openKey.value, { puzzle: past[past.length - 1], past: past.slice(0, -1), future: [puzzle.value, ...future] });
}

export function redo(): void {
  const { past = [], future = [] } = entry.value ?? {};
  if (future.length > 0) keep(openKey.value, { puzzle: future[0], past: [...past, puzzle.value], future: future.slice(1) });
}

export function removeOpen(): void {
  const [key, removed] = [openKey.value, puzzle.value];
  const other = [...entries.value.keys()].findLast((it) => it !== key);
  batch(() => {
    keep(key);
    if (other) open(other);
    else add([{ name: "Untitled", target: [], pieces: [] }]);
  });
  setDeleted(removed);
  notice.value = { lines: [`“${removed.name}” is deleted`], action: { label: "Bring it back", run: bringBack } };
}

export function bringBack(): void {
  if (deleted.value) add([deleted.value]);
  setDeleted(null);
}

function follow(key: string): void {
  const [stored, old] = [key.startsWith(FOLDER) ? load<Puzzle>(key) : undefined, entries.value.get(key)];
  // The open puzzle stays on the screen even if another tab deletes it, and the next change stores it again.
  if (stored) put(key, { puzzle: stored, past: old ? [...old.past, old.puzzle].slice(-MOST_UNDONE) : [], future: [] });
  else if (old && key !== openKey.value) put(key);
  else if (old) notice.value = { lines: ["another tab has deleted this puzzle"], action: { label: "Keep it", run: () => keep(key, old) } };
}

/** Takes up what earlier visits have left. Returns whether there was anything. */
export function restore(): boolean {
  storedKeys().sort().forEach(follow);
  onChangeElsewhere(follow);
  openKey.value = [history.state?.key, load("latest"), ...entries.value.keys()].find((key) => entries.value.has(key)) ?? "";
  return openKey.value !== "";
}
