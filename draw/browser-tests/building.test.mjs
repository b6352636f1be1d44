// Putting a solution together in the viewer: piece by piece, by moves, and as a challenge.

import assert from "node:assert/strict";
import { test } from "node:test";
import { quader } from "./browser.mjs";
import { DESKTOP, pageOf, painted, press, visit } from "./viewer.mjs";

const STEPS = {
  above: [0, 0, 1], below: [0, 0, -1],
  "the right": [1, 0, 0], "the left": [-1, 0, 0], "the front": [0, 1, 0], "the back": [0, -1, 0],
};

/** The cells of each piece of each solution that `solve` lists, by the piece's name. */
function listed(...args) {
  const lines = quader("solve", ...args, "--json").trim().split("\n");
  return lines.map((line) => new Map(JSON.parse(line).pieces.map(({ name, cells }) => [name, cells])));
}

const shifted = (cells, step, times) => cells.map((cell) => cell.map((v, i) => v + step[i] * times));

function assertClear(cells, others, step, distance) {
  const taken = new Set(others.map(String));
  for (let far = 1; far <= distance; far++) {
    assert.ok(!shifted(cells, step, far).some((cell) => taken.has(String(cell))), "the way is blocked");
  }
}

test("each piece can slide in as the page says, for c't solutions that need a side", () => {
  quader("view", "ct", "--limit", "40", "--output", "ct.html");
  const solutions = listed("ct", "--limit", "40");
  const key = quader("solve", "ct", "--limit", "1").matchAll(/^(\w+): (.*)$/gm);
  const names = new Map([...key].map(([, label, name]) => [label, name]));
  return visit("ct.html", DESKTOP, async (page) => {
    const told = await page.evaluate(() => {
      const click = (label) => document.querySelector(`[aria-label="${label}"]`).click();
      return Array.from({ length: 40 }, () => {
        const sentences = Array.from({ length: 11 }, () => {
          click("Remove a piece");
          return document.getElementById("instruction").textContent;
        });
        click("Next solution");
        return sentences.reverse();
      });
    });
    assert.ok(told.flat().some((sentence) => /from the/.test(sentence)));
    told.forEach((sentences, index) => {
      const placed = [];
      for (const sentence of sentences) {
        const [, label, way] = sentence.match(/^Slide (\w+) in from ([^.]*)\./) ?? sentence.match(/^(\w+) goes/);
        const cells = solutions[index].get(names.get(label) ?? label);
        if (placed.length > 0) assertClear(cells, placed, STEPS[way], 5);
        placed.push(...cells);
      }
    });
  });
});

test("a sealed piece is not offered piece by piece", () => {
  const shell = "###|###|###\n###|#.#|###\n###|###|###";
  return visit(pageOf("sealed", `box 3x3x3\npiece C\n${shell}\npiece M\n#`), DESKTOP, async (page) => {
    assert.ok(await page.isHidden("#steps"));
    assert.match(await page.innerText("#no-order"), /--take-apart/);
    const whole = await painted(page);
    await page.keyboard.press(",");
    assert.deepEqual(await painted(page), whole);
  });
});

test("a challenge opens with the pieces, and reveals one at a time", () => {
  quader("view", "soma", "--challenge", "--output", "challenge.html");
  return visit("challenge.html", DESKTOP, async (page) => {
    assert.ok((await painted(page, "#target")).area > 0);
    assert.ok((await page.isHidden("#gallery-tab")) && (await page.isHidden("#next")));
    assert.match(await page.innerText("#task"), /fill the target/);
    await press(page, "Hints");
    assert.equal((await painted(page)).area, 0);
    for (const revealed of [1, 2, 3]) {
      await press(page, "Reveal a piece");
      const layers = await Promise.all([0, 1, 2].map((z) => painted(page, `#plans canvas >> nth=${z}`)));
      assert.equal(new Set(layers.flatMap(({ labels }) => labels)).size, revealed);
    }
    await press(page, "Reset view");
    await page.waitForURL(/#1-p3$/);
    await page.reload();
    assert.match(await page.textContent("#steps-value"), /^3 of 7/);
  });
});

const drawing = (middle) => `####|####|####\n####|${middle}|##.#\n####|####|####`;
const LATCH = `target\n${drawing("##.#")}\npiece C\n${drawing("#..#")}\npiece M\n#`;

test("the moves go forwards and backwards, each with a sentence", () =>
  visit(pageOf("latch", LATCH, "--take-apart"), DESKTOP, async (page) => {
    assert.match(await page.textContent("#instruction"), /^Level 2/);
    assert.ok((await page.isHidden("#steps")) && (await page.isHidden("#no-order")));
    const steps = [
      ["m", "1. Slide M to the right by 1 cell."],
      ["m", "2. Slide M up and out."],
      ["b", "2, backwards. Slide M in from above."],
      ["b", "1, backwards. Slide M to the left by 1 cell."],
    ];
    // Look down the hole.
    for (let turn = 0; turn < 7; turn++) await page.keyboard.press("ArrowDown");
    const pictures = [await painted(page)];
    for (const [key, sentence] of steps) {
      await page.keyboard.press(key);
      assert.equal(await page.textContent("#instruction"), sentence);
      pictures.push(await painted(page));
    }
    // The cube is hidden, comes under the hole, is out, and goes back.
    assert.deepEqual(pictures.map(({ labels }) => labels.includes("M")), [false, true, true, true, false]);
    assert.notEqual(pictures[2].digest, pictures[1].digest);
  }));

test("the moves play by themselves in either direction", () =>
  visit(pageOf("latch", LATCH, "--take-apart"), { viewport: DESKTOP.viewport }, async (page) => {
    await press(page, "Take apart");
    await page.locator("#moves-value", { hasText: "2 of 2" }).waitFor();
    await press(page, "Put together");
    await page.locator("#moves-value", { hasText: "0 of 2" }).waitFor();
    assert.equal(await page.locator('#playback [aria-pressed="true"]').count(), 0);
  }));

test("a turn has a sentence, is played along its path and ends on the grid", () => {
  quader("view", "lock-30", "--take-apart", "--output", "turn.html");
  const { with_turns: way } = JSON.parse(quader("solve", "lock-30", "--take-apart", "--json"));
  return visit("turn.html", { viewport: DESKTOP.viewport }, async (page) => {
    assert.match(await page.textContent("#instruction"), /^Level 10t.*gap of 0.01 mm.*level is 30/);
    const written = JSON.parse(await page.textContent("#puzzle")).entries[0][2].moves[8].turn.path;
    assert.deepEqual(written, way.moves[8].turn.path);
    const jump = async (move) => {
      await page.locator("#moves").fill(String(move));
      // The picture glides to its new size.
      await page.waitForTimeout(1000);
      return (await painted(page)).digest;
    };
    const [after, , before] = [await jump(9), await jump(0), await jump(8)];
    await page.keyboard.press("m");
    assert.match(await page.textContent("#instruction"), /^9\. Turn C a quarter clockwise, seen from the right/);
    const seen = new Set([before]);
    const deadline = Date.now() + 20_000;
    while (!seen.has(after) && Date.now() < deadline) seen.add((await painted(page)).digest);
    assert.ok(seen.has(after) && seen.size > 3);
  });
});

test("the layers follow the moves, which outlast exploding, a reset and a reload", () => {
  quader("view", "lock-34", "--take-apart", "--output", "lock.html");
  return visit("lock.html", DESKTOP, async (page) => {
    const plans = () => Promise.all([0, 2, 4].map((z) => painted(page, `#plans canvas >> nth=${z}`)));
    const atStart = await plans();
    await page.locator("#moves").fill("17");
    assert.notDeepEqual(await plans(), atStart);
    const moved = await painted(page);
    await page.locator("#stage").focus();
    for (const key of ["e", "Shift+ArrowLeft"]) {
      await page.keyboard.press(key);
      assert.notDeepEqual(await painted(page), moved);
      await press(page, "Reset view");
      assert.deepEqual(await painted(page), moved);
    }
    await page.waitForURL(/#1-m17$/);
    await page.reload();
    assert.deepEqual(await painted(page), moved);
  });
});

test("the last piece has a sentence, and a group that comes off is announced", () => {
  quader("view", "burr", "--pieces", "notchable:52,615,792,960,975,992", "--take-apart", "--output", "burr.html");
  return visit("soma.html", DESKTOP, async (page) => {
    for (const key of ",.") await page.keyboard.press(key);
    assert.match(await page.textContent("#instruction"), /^Slide \w in from/);
  }).then(() => visit("burr.html", DESKTOP, async (page) => {
    const sentences = JSON.parse(await page.textContent("#puzzle")).entries[0][2].moves.map(({ forth }) => forth);
    assert.match(sentences.join("\n"), /Put them aside[^]*Take up \d+/);
  }));
});
