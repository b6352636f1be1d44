// Puzzles in and out: files, pasted text and links.

import { ask } from "./engine/ask";
import { type Form, type Puzzle, fileOf, fromForm } from "./puzzle";

const MOST_PROBLEMS = 200;
/** quader reads no larger file. */
const MOST_BYTES = 64 << 20;
const LINK = "#puzzle=";

export interface Opened {
  puzzles: Puzzle[];
  notes: string[];
}

export async function read(name: string, file: string | Uint8Array): Promise<Opened> {
  const { answer } = await ask<{ puzzle: Form | null; notes: string[] }[]>({ read: { name } }, { file });
  const [puzzles, notes] = [answer.flatMap((it) => (it.puzzle ? fromForm(it.puzzle) : [])), answer.flatMap((it) => it.notes)];
  if (puzzles.length === 0) throw new Error(notes[0]);
  if (puzzles.length > MOST_PROBLEMS) throw new Error(`${name} has ${puzzles.length} problems; the workbench takes up to ${MOST_PROBLEMS}`);
  return { puzzles, notes: [...new Set(notes)] };
}

export const readOne = async (text: string): Promise<Puzzle> => (await read("the puzzle", text)).puzzles[0];

export async function readFile(file: File): Promise<Opened> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than 64 MiB`);
  const { puzzles, notes } = await read(file.name, new Uint8Array(await file.arrayBuffer()));
  // BurrTools calls most problems "Problem".
  const named = (it: Puzzle): Puzzle => (/^problem\W*\d*$/i.test(it.name) ? { ...it, name: `${file.name.replace(/\.\w+$/, "")}: ${it.name}` } : it);
  if (puzzles.length > 1) notes.push(`each of the ${puzzles.length} problems of ${file.name} is kept, and saved, as a puzzle of its own`);
  return { puzzles: puzzles.map(named), notes };
}

export function download(parts: BlobPart[], stem: string, extension: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.download = `${stem.replace(/[^\p{L}\p{N}_-]+/gu, "-").slice(0, 80) || "puzzle"}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Returns what else the user should know. */
export async function save(puzzle: Puzzle, format: string): Promise<string[]> {
  const { answer, file } = await ask<string[]>({ write: { format } }, { file: fileOf(puzzle) });
  download(file, puzzle.name, format);
  return answer;
}

/** The puzzle is a gzipped file in the part of the address that browsers send to no server. */
export async function linkTo(puzzle: Puzzle): Promise<string> {
  const { file } = await ask({ write: { format: puzzle.cover === undefined ? "json" : "dlx" } }, { file: fileOf(puzzle) });
  const packed = await new Response(new Blob(file).stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const digits = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return location.href.split("#")[0] + LINK + digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export const isLink = (address: string): boolean => /^\S*#puzzle=\S*$/.test(address.trim());

export async function readLink(address: string): Promise<Opened> {
  try {
    const digits = address.trim().split(LINK)[1].replaceAll("-", "+").replaceAll("_", "/");
    return await read("the link", Uint8Array.from(atob(digits), (letter) => letter.charCodeAt(0)));
  } catch (cause) {
    throw new Error("this link holds no whole puzzle; it may have been cut short", { cause });
  }
}
