// Puts requests to the engine. Each runs in a worker, so the page never waits for one.

import type { Message, Task } from "./worker";

export const CORES = Math.min(navigator.hardwareConcurrency || 1, 16);

/** An edit and its drawing each find a worker ready. */
const SPARES = 3;
/** A request that is no longer wanted may end by itself within this time, which spares its worker. */
const GRACE_MILLISECONDS = 150;

export interface Asking<Event> {
  /** What the request is about. */
  file?: string | Uint8Array;
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
}

export interface Reply<Answer> {
  answer: Answer;
  /** Empty unless the request makes a file. */
  file: Message["file"];
}

const compiled = fetch("engine.gzip").then(async ({ body }) => {
  const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
});
// Workers are started from a copy, as the page may be offline by then.
const script = fetch("worker.js").then(async (response) => URL.createObjectURL(await response.blob()));
const idle: Worker[] = [];

async function start(): Promise<Worker> {
  const worker = new Worker(await script);
  worker.postMessage({ module: await compiled } satisfies Task);
  return worker;
}

function release(worker: Worker, isSpent: boolean): void {
  worker.onmessage = null;
  if (isSpent || idle.length >= Math.max(SPARES, CORES)) worker.terminate();
  else idle.push(worker);
  if (isSpent && idle.length < SPARES) void start().then((fresh) => idle.unshift(fresh));
}

/** Fails with the engine's message, or with the reason of the `signal`. */
export async function ask<Answer, Event = never>(request: object, asking: Asking<Event> = {}): Promise<Reply<Answer>> {
  const { file = "", signal, onEvent } = asking;
  const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);
  const [line, rest] = [encoded(`${JSON.stringify(request)}\n`), typeof file === "string" ? encoded(file) : file];
  const bytes = new Uint8Array(line.length + rest.length);
  bytes.set(line);
  bytes.set(rest, line.length);

  const module = await compiled;
  signal?.throwIfAborted();
  const worker = idle.pop() ?? (await start());
  return new Promise((resolve, reject) => {
    let timer = 0;
    const abandon = (): void => {
      reject(signal?.reason);
      timer = setTimeout(() => release(worker, true), GRACE_MILLISECONDS);
    };
    worker.onerror = () => reject(new Error("the engine could not be started"));
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      const message = JSON.parse(data.line);
      if (!("answer" in message || "error" in message)) return signal?.aborted || onEvent?.(message);
      clearTimeout(timer);
      signal?.removeEventListener("abort", abandon);
      release(worker, data.isSpent);
      if ("error" in message) reject(new Error(message.error.replace(/^the puzzle(, line \d+)?: /, "")));
      else resolve({ answer: message.answer, file: data.file });
    };
    worker.postMessage({ module, request: bytes } satisfies Task, [bytes.buffer]);
    if (signal?.aborted) abandon();
    else signal?.addEventListener("abort", abandon);
  });
}
