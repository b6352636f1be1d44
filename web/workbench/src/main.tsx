// Starts the workbench, and takes in what is dropped, pasted or linked.

import { render } from "preact";
import { FIRST } from "./examples";
import { type Opened, isLink, read, readLink, readOne } from "./files";
import { attempt, tell } from "./notices";
import { add, openKey, redo, restore, undo } from "./shelf";
import { App } from "./views/App";
import { openFiles } from "./views/FileBar";

const isTyping = ({ target }: Event): boolean => target instanceof Element && target.matches("input:not([type=checkbox], [type=file]), textarea");

async function take(opening: Promise<Opened>): Promise<void> {
  const { puzzles, notes } = await opening;
  add(puzzles);
  tell(notes);
}

function takeTransfer(event: Event, data: DataTransfer | null): void {
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text") ?? ""];
  if (files.length === 0 && (isTyping(event) || !text.trim())) return;
  event.preventDefault();
  if (files.length > 0) void openFiles(files);
  else void attempt(() => take(isLink(text) ? readLink(text) : read("pasted", text)));
}

async function start(): Promise<void> {
  const address = location.href;
  const hasWork = restore();
  render(<App />, document.body);
  if (isLink(address)) await attempt(() => take(readLink(address)));
  if (!hasWork && !openKey.value) add([await readOne(FIRST)]);
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => takeTransfer(event, event.dataTransfer));
document.addEventListener("paste", (event) => takeTransfer(event, event.clipboardData));
addEventListener("hashchange", () => isLink(location.href) && attempt(() => take(readLink(location.href))));
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !["z", "y"].includes(key) || !document.getElementById("board")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});
void attempt(start);
// Without a service worker, as on a plain http address, only a reload needs the network.
navigator.serviceWorker?.register("offline.js").catch(() => undefined);
