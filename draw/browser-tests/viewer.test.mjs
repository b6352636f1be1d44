// The page that `quader view` writes, judged by what Chromium paints.

import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch, open, quader, scratch } from "./browser.mjs";

const DESKTOP = { viewport: { width: 1100, height: 720 }, reducedMotion: "reduce" };
const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

let browser;
before(async () => {
  browser = await launch();
  quader("view", "soma", "--output", "soma.html");
});
after(() => browser.close());

/** Runs `check` on a page, which must neither complain nor fetch anything. */
async function visit(file, options, check) {
  const { page, complaints } = await open(browser, file, options);
  await check(page);
  assert.deepEqual(complaints, []);
  await page.close();
}

function pageOf(name, puzzle, ...flags) {
  writeFileSync(join(scratch, `${name}.txt`), puzzle);
  quader("view", `${name}.txt`, "--output", `${name}.html`, ...flags);
  return `${name}.html`;
}

/** A canvas's digest, its opaque area, and the labels of the pieces whose top colour it shows. */
function painted(page, selector = "#stage") {
  return page.locator(selector).evaluate(async (canvas) => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    let [digest, area] = [0, 0];
    const counts = new Map();
    for (const pixel of new Uint32Array(data.buffer)) {
      digest = (Math.imul(digest, 31) + pixel) | 0;
      if (pixel >>> 24 !== 255) continue;
      area++;
      counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
    }
    const shows = (swatch) => {
      const [red, green, blue] = swatch.style.backgroundColor.match(/\d+/g);
      return counts.get(new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0]) > 30;
    };
    const swatches = [...document.querySelectorAll("#legend .swatch")];
    return { digest, area, labels: swatches.filter(shows).map((s) => s.textContent).sort() };
  });
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("the stage and the layers show the solution that solve prints", () =>
  visit("soma.html", DESKTOP, async (page) => {
    await page.goto(`${page.url()}#7`);
    const { pieces } = JSON.parse(quader("solve", "soma", "--json").split("\n")[6]);
    for (const z of [2, 1, 0]) {
      const inLayer = pieces.filter(({ cells }) => cells.some((cell) => cell[2] === z));
      const names = inLayer.map(({ name }) => name).sort();
      assert.deepEqual((await painted(page, `#plans canvas >> nth=${z}`)).labels, names);
      assert.deepEqual((await painted(page)).labels, names);
      await press(page, "Remove a layer");
    }
    await press(page, "Show up to layer 2");
    assert.equal(await page.textContent("#layers-value"), "2 of 3");
  }));

test("mouse and keys turn, zoom and explode, and Reset undoes it", () =>
  visit("soma.html", DESKTOP, async (page) => {
    const home = await painted(page);
    const drag = async () => {
      await page.mouse.move(400, 300);
      await page.mouse.down();
      await page.mouse.move(470, 320, { steps: 2 });
      await page.mouse.up();
    };
    const wheel = async () => {
      await page.mouse.move(400, 300);
      await page.mouse.wheel(0, 300);
    };
    const key = (name) => () => page.keyboard.press(name);
    const differs = ({ digest, area }) => digest !== home.digest && area > 0;
    const shrinks = ({ area }) => area > 0 && area < home.area * 0.9;
    const actions = [
      [drag, differs],
      [key("ArrowLeft"), differs],
      [key("ArrowUp"), differs],
      [wheel, shrinks],
      [key("-"), shrinks],
      [() => press(page, "Zoom in"), ({ area }) => area > home.area * 1.1],
      [key("e"), ({ labels }) => labels.length === 7],
      [() => press(page, "Explode more"), differs],
    ];
    for (const [index, [act, holds]] of actions.entries()) {
      await act();
      assert.ok(holds(await painted(page)), `action ${index}`);
      await press(page, "Reset");
      assert.deepEqual(await painted(page), home);
    }
  }));

test("pieces are added one by one, from the bottom layer up", () =>
  visit("soma.html", DESKTOP, async (page) => {
    const bottom = (await painted(page, "#plans canvas >> nth=0")).labels;
    await page.locator("#steps").fill("0");
    assert.equal((await painted(page)).area, 0);
    await press(page, "Add a piece");
    // This lifts the veil of the missing pieces, which tints the colours.
    await press(page, "Explode more");
    const { labels } = await painted(page);
    assert.ok(labels.length === 1 && bottom.includes(labels[0]));
    assert.equal(await page.textContent("#steps-value"), `1 of 7: ${labels[0]}`);
  }));

test("a piece can be highlighted or hidden", () =>
  visit("soma.html", DESKTOP, async (page) => {
    await painted(page);
    await page.mouse.click(400, 300);
    assert.equal(await page.locator('#legend [aria-pressed="true"]').count(), 1);
    await page.keyboard.press("Escape");
    await page.keyboard.press("e");
    await press(page, "Highlight T");
    const highlighted = await painted(page);
    assert.ok(highlighted.labels.every((label) => label === "T") && highlighted.area > 0);
    await page.getByTitle("Show T").uncheck();
    assert.deepEqual((await painted(page)).labels, [..."ABLPVZ"]);
  }));

test("previous, next, random and a typed number choose a solution", () =>
  visit("soma.html", DESKTOP, async (page) => {
    const number = () => page.inputValue("#number");
    const first = await painted(page);
    await press(page, "Previous solution");
    assert.equal(await number(), "240");
    assert.notEqual((await painted(page)).digest, first.digest);
    await press(page, "Next solution");
    assert.deepEqual(await painted(page), first);
    await press(page, "Random");
    assert.notEqual(await number(), "1");
    for (const [typed, shown] of [["999", "240"], ["-4", "1"], ["17", "17"], ["", "17"]]) {
      await page.fill("#number", typed);
      await page.keyboard.press("Enter");
      assert.equal(await number(), shown);
    }
    await page.waitForURL(/#17$/);
    await page.reload();
    assert.equal(await number(), "17");
  }));

test("the pieces stand beside the target in their own colours", () =>
  visit("soma.html", DESKTOP, async (page) => {
    await press(page, "Pieces");
    assert.ok((await painted(page, "#target")).area > 0);
    for (const name of "VB") {
      assert.deepEqual((await painted(page, `[aria-label="Piece ${name}"]`)).labels, [name]);
    }
  }));

test("on a dark phone nothing overflows, and fingers turn and pinch", () =>
  visit("soma.html", { ...PHONE, colorScheme: "dark" }, async (page) => {
    for (const tab of ["Pieces", "Gallery", "Solution"]) {
      await page.getByRole("button", { name: tab, exact: true }).tap();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.ok(background.match(/\d+/g).every((channel) => channel < 60));

    const screen = await page.context().newCDPSession(page);
    const swipe = async (from, to) => {
      for (const [type, xs] of [["touchStart", from], ["touchMove", to], ["touchEnd", []]]) {
        const touchPoints = xs.map((x, id) => ({ x, y: 320, id }));
        await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      return painted(page);
    };
    const home = await painted(page);
    const turned = await swipe([150], [210]);
    assert.notEqual(turned.digest, home.digest);
    assert.ok((await swipe([80, 280], [130, 230])).area < turned.area / 2);
  }));

test("10,000 flat solutions open as a gallery that holds one page at a time", () => {
  const file = pageOf("dominoes", "box 8x8\npiece D copies 32\n##", "--limit", "10000");
  assert.ok(statSync(join(scratch, file)).size < 2e6);
  return visit(file, DESKTOP, async (page) => {
    assert.deepEqual((await painted(page, "#cards canvas >> nth=0")).labels, ["D"]);
    await press(page, "Next page");
    assert.equal(await page.textContent("#page"), "61–120");
    await page.fill("#number", "10000");
    await page.keyboard.press("Enter");
    assert.equal(await page.locator("#cards canvas:visible").count(), 40);
    assert.ok((await page.locator("*").count()) < 500);
    await press(page, "Solution 9999");
    assert.equal(await page.inputValue("#number"), "9999");
    assert.deepEqual((await painted(page)).labels, ["D"]);
  });
});

test("pieces with the same centre still come apart", () => {
  const shell = "###|###|###\n###|#.#|###\n###|###|###";
  const file = pageOf("cage", `box 3x3x3\npiece C\n${shell}\npiece M\n#`);
  return visit(file, DESKTOP, async (page) => {
    assert.deepEqual((await painted(page)).labels, ["C"]);
    await page.keyboard.press("e");
    const seen = new Set((await painted(page)).labels);
    for (let turn = 0; turn < 12; turn++) await page.keyboard.press("ArrowLeft");
    for (const label of (await painted(page)).labels) seen.add(label);
    assert.deepEqual([...seen].sort(), ["C", "M"]);
  });
});

test("names stay text", () => {
  const [title, name] = ["<!--<script>{{script}}", "</script><b>"];
  const file = pageOf("names", `puzzle "${title}"\nbox 2x2x2\npiece "${name}" copies 2\n##\n##`);
  return visit(file, DESKTOP, async (page) => {
    assert.equal(await page.title(), title);
    assert.deepEqual(await page.locator("h1, bdi").allTextContents(), [title, name, name]);
    assert.equal(await page.locator("b").count(), 0);
    assert.ok((await painted(page)).area > 0);
  });
});

test("a puzzle without a solution shows its pieces and the reason", () =>
  visit(pageOf("none", "box 2x2\npiece I\n###\npiece M\n#"), DESKTOP, async (page) => {
    assert.match(await page.textContent("#summary"), /no solution: ./);
    assert.deepEqual((await painted(page, '[aria-label="Piece I"]')).labels, ["I"]);
    assert.ok(await page.isHidden("#next"));
  }));
