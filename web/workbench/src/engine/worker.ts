// Runs one request after the other in the engine.

export interface Task {
  module: WebAssembly.Module;
  /** None only makes the engine ready. */
  request?: Uint8Array;
}

/** A line of the engine. The last has an `answer` or an `error`, and may have a file. */
export interface Message {
  line: string;
  file: Uint8Array<ArrayBuffer>[];
  /** Whether the worker has failed, or holds so much memory that it should end. */
  isSpent: boolean;
}

const PROGRESS_MILLISECONDS = 100;
const MOST_KEPT_BYTES = 100e6;

let engine: { memory: WebAssembly.Memory; run(length: number): void };
let [current, file, lastProgress]: [Uint8Array, Message["file"], number] = [new Uint8Array(), [], 0];

const bytes = (start: number, length: number): Uint8Array => new Uint8Array(engine.memory.buffer, start >>> 0, length);

function deliver(start: number, length: number): number {
  const line = new TextDecoder().decode(bytes(start, length));
  if (line.startsWith('{"progress"')) {
    if (performance.now() < lastProgress + PROGRESS_MILLISECONDS) return 1;
    lastProgress = performance.now();
  }
  postMessage({ line, file: file.splice(0), isSpent: engine.memory.buffer.byteLength > MOST_KEPT_BYTES } satisfies Message);
  return 1;
}

const quader = {
  milliseconds: () => performance.now(),
  receive: (start: number) => bytes(start, current.length).set(current),
  attach: (start: number, length: number) => file.push(new Uint8Array(bytes(start, length))),
  deliver,
};

onmessage = ({ data: { module, request } }: MessageEvent<Task>) => {
  try {
    engine ??= new WebAssembly.Instance(module, { quader }).exports as unknown as typeof engine;
    if (!request) return;
    [current, file] = [request, []];
    engine.run(request.length);
  } catch (fault) {
    const line = JSON.stringify({ error: `the engine has stopped, most likely for lack of memory (${fault})` });
    postMessage({ line, file: [], isSpent: true } satisfies Message);
  }
};
