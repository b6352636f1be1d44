// The workbench's main jobs, as a user does them. $WORKBENCH is the folder of the built site.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { isFirefox, launch, quader, scratch } from "../../../draw/browser-tests/browser.mjs";
import { serve } from "../site.mjs";

let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), serve(process.env.WORKBENCH)])));
after(() => Promise.all([browser.close(), server.stop()]));

/** Runs `check` on a first visit. No page may fail, or ask another place for anything. */
async function visit(check, options = { viewport: { width: 1280, height: 800 } }) {
  const [context, complaints] = [await browser.newContext(options), []];
  const open = async (address = server.address) => {
    const page = await context.newPage();
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("dialog", (dialog) => complaints.push(dialog.message()));
    page.on("request", (request) => request.url().includes(server.address) || /^(blob|data):/.test(request.url()) || complaints.push(request.url()));
    await page.goto(address);
    return page;
  };
  const page = await open();
  await says(page, "240 solutions");
  await check(page, open, context);
  assert.deepEqual(complaints, []);
  await context.close();
}

const says = (page, words, where = "#verdict") => page.locator(where, { hasText: words }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const cell = (page, at) => page.locator(`#layers [data-at="${at}"]`);

async function choose(page, menu, name) {
  await page.locator("summary", { hasText: menu }).click();
  await press(page, name);
}

async function type(page, label, text) {
  // Firefox reports no change for a text that a script has filled in.
  await page.getByLabel(label, { exact: true }).selectText();
  await page.keyboard.type(text);
  await page.keyboard.press("Tab");
}

/** Drops a file of the scratch folder, which gets `text` first if that is given. */
function drop(page, name, text) {
  if (text !== undefined) writeFileSync(join(scratch, name), text);
  return page.evaluate(([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, [name, [...readFileSync(join(scratch, name))]]);
}

/** What a click on a download would save. */
async function saved(page, act) {
  await page.evaluate(() => {
    const [blobs, address] = [new Map(), URL.createObjectURL];
    URL.createObjectURL = (blob) => ((it) => (blobs.set(it, blob), it))(address(blob));
    window.download = new Promise((resolve) => (HTMLAnchorElement.prototype.click = function () { resolve(blobs.get(this.href)); }));
  });
  await act();
  return Buffer.from(await page.evaluate(async () => [...new Uint8Array(await (await window.download).arrayBuffer())]));
}

test("the answer follows each click, and Undo, Redo, a reload and a second tab lose nothing", () =>
  visit(async (page, open) => {
    await says(page, "240 come apart by slides, at level 1");
    await cell(page, "0,0,2").click();
    await says(page, "No solution");
    await says(page, "The target has 26 cells, and the pieces have 27");
    await page.keyboard.press("Control+z");
    await says(page, "240 solutions");
    await press(page, "Redo");
    await says(page, "26 cells");
    await page.reload();
    await says(page, "26 cells");

    const second = await open();
    await cell(second, "0,0,2").focus();
    for (const key of ["ArrowRight", "Space"]) await second.keyboard.press(key);
    await says(page, "25 cells");
    await choose(second, "New", "Hexagons");
    await page.locator("#files option", { hasText: "Untitled" }).waitFor({ state: "attached" });
    await page.reload();
    await says(page, "25 cells");
  }));

test("a puzzle is drawn from nothing with mirrors, copies, colours and rotations", () =>
  visit(async (page) => {
    await choose(page, "New", "Squares");
    await says(page, "Add a piece");
    for (const change of ["More width", "Less width"]) await press(page, change);
    assert.equal(await page.getByRole("button", { name: "Less width" }).getAttribute("aria-disabled"), "true");
    assert.equal(await page.locator("#layers .filled").count(), 20);
    await page.getByLabel("Mirror left and right").check();
    for (const y of [0, 3]) await cell(page, `0,${y},0`).click();
    await says(page, "The target has 16 cells");
    await page.getByLabel("Mirror left and right").uncheck();
    await press(page, "Add a piece");
    for (const at of ["0,0,0", "1,0,0"]) await cell(page, at).click();
    await type(page, "Copies", "many");
    await says(page, "no number of copies", "#notice");
    await type(page, "Copies", "8");
    await press(page, "Rotate");
    await page.locator('[aria-label="0, 1 in layer 1: filled"]').waitFor();
    await press(page, "Colour 1");
    await cell(page, "0,1,0").click();

    writeFileSync(join(scratch, "drawn.quader"), await saved(page, () => choose(page, "File", "Text (.quader)")));
    const { solutions, total } = JSON.parse(quader("count", "drawn.quader", "--json"));
    assert.ok(total > 0 && total % 2 ** 8 === 0);
    await says(page, `${solutions.toLocaleString("en")} solutions`);
  }));

test("a box comes and goes, a deleted puzzle comes back, and a full storage is told", () =>
  visit(async (page) => {
    await press(page, "Put a box around it");
    await press(page, "Colour 1");
    await cell(page, "2,2,2").click();
    await page.locator('[aria-label$="optional, colour 1"]').waitFor();
    await press(page, "Remove");
    await says(page, "The target has 27 cells");
    await choose(page, "File", "Delete this puzzle");
    await page.reload();
    await choose(page, "File", "Bring back Soma cube");
    await says(page, "The target has 27 cells");
    await page.evaluate(() => void (Storage.prototype.setItem = () => { throw new Error("full"); }));
    await drop(page, "small.txt", "box 2x1\npiece A\n##");
    await says(page, "1 solution");
    await says(page, "storage is full", "#unkept");
  }));

test("its counts are those of the command line on every kind of puzzle", () =>
  visit(async (page) => {
    quader("convert", "burr", "--pieces", "notchable:52,615,792,960,975,992", "burr.xmpuzzle");
    quader("convert", "--pieces", "trominoes", "--box", "3x2", "--copies", "any", "-o", "cover.dlx");
    const files = {
      "burr.xmpuzzle": undefined,
      "cover.dlx": undefined,
      "hexagons.json": '{"pieces": "3-hexes", "copies": "any", "box": "3x4"}',
      "triangles.json": '{"pieces": "3-iamonds", "copies": "any", "box": "3x3"}',
      "prisms.json": '{"grid": "prisms", "pieces": "2-iamonds", "copies": "any", "box": "2x2x2"}',
      "balls.txt": "grid spheres\nbox 2x2x2\npiece A copies 4\n##",
      "colours.txt": "holes 1\ntarget\n121\n212\n12+\npiece D copies 0-4\n12",
      "tiling.json": '{"pieces": "dominoes", "copies": "any", "box": "2x90"}',
      "slot.txt": "bevel 0.5\ncavity 3x2x2 wall 0.3\nopening top 2x1\npiece S\n##.\n.##",
    };
    for (const [name, text] of Object.entries(files)) {
      await drop(page, name, text);
      const { solutions_exact: solutions, puzzle } = JSON.parse(quader("count", name, "--json"));
      await page.waitForFunction((name) => document.querySelector("#settings input").value === name, puzzle);
      await page.locator('#verdict[aria-busy="false"] h2', { hasText: new RegExp(`^${BigInt(solutions).toLocaleString("en")} solution`) }).waitFor();
    }
    await says(page, "2 come apart with turns");
    await press(page, "Piece Box");
    await press(page, "Opening");
    await cell(page, "3,1,3").click();
    await says(page, "by slides");
  }));

test("bad input loses nothing, names stay text, and a link holds the whole puzzle", () =>
  visit(async (page, open) => {
    await drop(page, "bad.txt", "box 2x2\npiece A copies lots\n#");
    await says(page, "bad.txt, line 2", "#notice");
    await says(page, "240 solutions");
    const name = "<img src=x onerror=alert(1)></script>";
    await drop(page, "odd.txt", `puzzle ${name}\ngap 0.3\nbox 3x2\npiece "${name}" copies 3\n##`);
    await says(page, "2 solutions");
    await choose(page, "File", "Copy a link");
    const link = await page.getByLabel("Link").inputValue();
    await choose(page, "File", "Delete this puzzle");
    await says(page, "240 solutions");

    const second = await open(link);
    await says(second, "2 solutions");
    assert.deepEqual([await second.getByLabel("Puzzle name").inputValue(), await second.getByLabel("Gap").inputValue()], [name, "0.3"]);
    assert.equal(await second.locator("main img").count(), 0);
    await says(await open(link.slice(0, -20)), "cut short", "#notice");
  }));

test("solutions are sorted and played, and hints, the best packing and designs are at hand", () =>
  visit(async (page) => {
    const inner = async () => (await saved(page, () => press(page, "Save this page"))).toString();
    await drop(page, "box.txt", "cavity 3x2x2\nopening top 2x1\npiece D\n##");
    await says(page, "to 3");
    await press(page, "Solutions");
    await page.getByLabel("Show").selectOption("level");
    await page.locator("progress").waitFor({ state: "detached" });
    assert.match(await inner(), /"entries":\[\[\[0,1\],\[\],\{"level":"3"/);
    // Firefox's driver cannot reach into a sandboxed frame.
    if (!isFirefox) {
      await page.frameLocator("iframe").getByRole("button", { name: "Next move" }).click();
      await page.frameLocator("iframe").locator("#instruction", { hasText: "1. Slide D" }).waitFor();
    }
    await page.getByLabel("Show").selectOption("hints");
    await says(page, "one piece at a time", "main");
    await page.getByLabel("Show").selectOption("most");
    await says(page, "6 pieces, and no packing is better", "main");

    await choose(page, "New", "Cubes");
    await press(page, "Design");
    await page.getByLabel("Goal").selectOption("unique");
    await type(page, "Seconds", "100");
    await page.locator("#designer").getByRole("button", { name: "Design" }).click();
    await page.getByRole("button", { name: "Keep and open" }).first().waitFor();
    await press(page, "Stop");
    await page.getByRole("button", { name: "Keep and open" }).first().click();
    await says(page, "1 comes apart");
  }));

test("a long count is shared among the cores, and one that is too long can be stopped", () =>
  visit(async (page) => {
    await drop(page, "long.json", '{"pieces": "pentominoes", "box": "10x6"}');
    await says(page, "2,339 solutions");
    await drop(page, "endless.json", '{"pieces": "pentominoes", "copies": 2, "box": "4x5x6"}');
    await press(page, "Stop");
    await says(page, "No answer yet");
    await page.getByLabel("Puzzle", { exact: true }).selectOption({ label: "Soma cube" });
    await says(page, "240 solutions");
  }));

test("riddles are solved and explained, and go on a worksheet", () =>
  visit(async (page) => {
    await press(page, "Riddles");
    await says(page, "9567 + 1085 = 10652", "#reasoning");
    assert.ok((await page.locator("#reasoning li").count()) > 5);
    await press(page, "Add to the worksheet");
    await press(page, "Show the sheet");
    await page.getByRole("button", { name: "Print" }).waitFor();
    assert.match((await saved(page, () => press(page, "Save"))).toString(), /Find the digits.*9567/s);
    await page.locator("textarea").fill("A + = B");
    await press(page, "Solve");
    await page.locator("#riddles .fault").waitFor();
    await press(page, "Hourglasses");
    await page.getByTitle("The plan").waitFor();
    await press(page, "Timing");
    await says(page, "141 s", "table");
  }));

test("on a dark phone nothing overflows, a finger draws, and no network is needed", { skip: isFirefox }, () =>
  visit(async (page, _, context) => {
    await page.evaluate(() => navigator.serviceWorker.ready);
    await context.setOffline(true);
    await page.reload();
    await cell(page, "1,1,0").tap();
    await says(page, "26 cells");
    for (const tab of ["Solutions", "Design", "Riddles", "Timing", "Draw"]) {
      await page.locator("nav").getByRole("button", { name: tab }).click();
      if (tab === "Timing") await page.locator("#timing table").waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, tab);
    }
  }, { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true, colorScheme: "dark" }));
