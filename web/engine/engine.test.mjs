// Runs the engine in Node, where it has no thread, clock or file of its own.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { env } from "node:process";
import { test } from "node:test";
import { TextDecoder, TextEncoder } from "node:util";

const compiled = await WebAssembly.compile(await readFile(env.QUADER_WASM));

/** The messages of one query. `goesOn` sees each, and may stop the search. */
const ask = (query, goesOn) => send({ query }, goesOn);

async function send(line, goesOn = () => true) {
  const request = new TextEncoder().encode(JSON.stringify(line));
  const messages = [];
  const bytes = (start, length) => new Uint8Array(exports.memory.buffer, start, length);
  const quader = {
    milliseconds: () => performance.now(),
    receive: (start) => bytes(start, request.length).set(request),
    attach() {},
    deliver(start, length) {
      messages.push(JSON.parse(new TextDecoder().decode(bytes(start, length))));
      return Number(goesOn(messages.at(-1)));
    },
  };
  const { exports } = await WebAssembly.instantiate(compiled, { quader });
  exports.run(request.length);
  return messages;
}

const soma = { puzzle: "soma" };

test("a count has its progress and its answer", async () => {
  const messages = await ask({ puzzle: soma, goal: { count: {} } });
  assert.equal(messages.at(-2).progress.share, 1);
  assert.deepEqual([messages.at(-1).answer.solutions, messages.at(-1).answer.total], [240, 11520]);
});

test("a listing gives each solution, and stops when it is told to", async () => {
  const all = await ask({ puzzle: soma, goal: { list: {} } });
  assert.equal(all.filter((message) => message.solution?.pieces.length === 7).length, 240);
  const some = await ask({ puzzle: soma, goal: { list: {} } }, (it) => it.solution?.solution < 3);
  assert.deepEqual([some.length, some.at(-1).answer.end], [4, "cancelled"]);
});

test("a lock is taken apart", async () => {
  const query = { puzzle: { puzzle: "lock-34" }, goal: { count: {} }, options: { take_apart: true } };
  assert.deepEqual((await ask(query)).at(-1).answer.levels, { 34: 1 });
});

test("shards and families need no file", async () => {
  const shard = await ask({ puzzle: soma, goal: { count: { shard: [0, 1] } } });
  assert.equal(shard.at(-1).answer.part.total, "11520");
  const goal = { batch: { family: { boxes: ["2x1..5"] } } };
  const rows = await ask({ puzzle: { pieces: "dominoes", copies: "any" }, goal });
  assert.deepEqual(rows.flatMap((it) => it.rows ?? []).map((row) => row.total), [1, 2, 3, 5, 8]);
});

test("a deadline ends a search that no machine could finish", async () => {
  const puzzle = { pieces: "pentominoes", copies: 3, box: "10x18" };
  const messages = await ask({ puzzle, goal: { count: {} }, options: { timeout: 0.2 } });
  assert.equal(messages.at(-1).answer.end, "deadline");
});

test("a faulty query gets its cause", async () => {
  assert.match((await ask({ puzzle: soma, goal: { cuont: {} } }))[0].error, /cuont/);
});

test("a best packing has its linear program, which reads the page's clock", async () => {
  const puzzle = { pieces: "pentomino:X", box: "8x8" };
  const { answer } = (await ask({ puzzle, goal: { best: "most" } })).at(-1);
  assert.deepEqual([answer.value, answer.bound, answer.proven], [8, 8, true]);
});

test("simd128 gives what its portable twin gives, alone and in the kernels", async () => {
  assert.deepEqual((await send({ twins: {} }))[0].answer, [["portable", true], ["simd128", true]]);
  for (const kernel of ["sweep", "sliced"]) {
    for (const isa of ["portable", "simd128"]) {
      const { answer } = (await ask({ puzzle: soma, goal: { count: {} }, options: { kernel, isa } })).at(-1);
      assert.deepEqual([answer.total, answer.isa], [11520, isa]);
    }
  }
});
