// The pictures and controls of the page that `quader view` writes.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isFirefox, quader, scratch } from "./browser.mjs";
import { DESKTOP, PHONE, pageOf, painted, press, typeNumber, visit } from "./viewer.mjs";

test("the stage and the layers show the solution that solve prints", () =>
  visit("soma.html", DESKTOP, async (page) => {
    await page.goto(`${page.url()}#7`);
    const { pieces } = JSON.parse(quader("solve", "soma", "--json", "--limit", "1000").split("\n")[6]);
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
      await press(page, "Reset view");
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
      await typeNumber(page, typed);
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
      await page.getByRole("button", { name: tab, exact: true })[isFirefox ? "click" : "tap"]();
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
    }
    // Only Chromium can be made dark and sent fingers.
    if (isFirefox) return;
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
    assert.equal((await painted(page, "#cards canvas >> nth=0")).labels.length, 32);
    await press(page, "Next page");
    assert.equal(await page.textContent("#page"), "61–120");
    await typeNumber(page, "10000");
    assert.equal(await page.locator("#cards canvas:visible").count(), 40);
    assert.ok((await page.locator("*").count()) < 600);
    await press(page, "Solution 9999");
    assert.equal(await page.inputValue("#number"), "9999");
    assert.equal((await painted(page)).labels.length, 32);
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
    assert.deepEqual(await page.locator("h1, bdi").allTextContents(), [title, name, name, name]);
    assert.equal(await page.locator("b").count(), 0);
    assert.ok((await painted(page)).area > 0);
  });
});

test("a puzzle without a solution shows its pieces and the reason", () =>
  visit(pageOf("none", "box 2x2\npiece I\n###\npiece M\n#"), DESKTOP, async (page) => {
    assert.match(await page.getByRole("alert").innerText(), /^No solution\s+\w+/);
    const size = (selector) => page.locator(selector).evaluate((it) => parseFloat(getComputedStyle(it).fontSize));
    assert.ok((await size("#failure h2")) > (await size("h1")));
    assert.deepEqual((await painted(page, '[aria-label="Piece I"]')).labels, ["I"]);
    assert.ok(await page.isHidden("#next"));
  }));

test("each copy has the label that solve prints and its own shade, and can be picked or hidden", () =>
  visit(pageOf("ys", "box 5x10\npiece Y copies 10\n####\n.#..", "--limit", "1"), DESKTOP, async (page) => {
    await press(page, "Solution");
    const all = Array.from({ length: 10 }, (_, copy) => `Y${copy + 1}`).sort();
    assert.deepEqual((await painted(page)).labels, all);
    const rows = quader("solve", "ys.txt", "--limit", "1").trim().split("\n").slice(1);
    const box = await page.locator("#stage").boundingBox();
    // The cell in the middle column of the second row.
    await page.mouse.click(box.x + box.width / 2, box.y + box.height * 0.17);
    const label = rows[1].split(/ +/)[2];
    assert.deepEqual((await painted(page)).labels, [label]);
    await page.getByTitle(`Show ${label}`, { exact: true }).uncheck();
    assert.deepEqual((await painted(page)).labels, all.filter((other) => other !== label));
  }));

test("copies of several pieces all differ in shade", () =>
  visit(pageOf("two", "box 2x9\npiece D copies 3\n##\npiece M copies 12\n#", "--limit", "1"), DESKTOP, async (page) => {
    const shades = await page.locator("#legend .swatch").evaluateAll((all) => all.map((one) => one.style.background));
    assert.equal(new Set(shades).size, 15);
  }));

test("cells show their colours on the target, the pieces and the solution", () => {
  const rules = "colour 1 on 1\ncolour 3 on 3\ntarget\n13(4)\npiece D\n13\npiece M\n#";
  const [black, red] = ["#26262b", "#d7191c"];
  return visit(pageOf("colours", rules), DESKTOP, async (page) => {
    await press(page, "Solution");
    assert.deepEqual(await leftToRight(page, "#stage", [red, black]), [black, red]);
    await press(page, "Pieces");
    for (const picture of ["#target", '[aria-label="Piece D"]']) {
      assert.deepEqual(await leftToRight(page, picture, [red, black]), [black, red]);
    }
    assert.deepEqual(await leftToRight(page, '[aria-label="Piece M"]', [red, black]), []);
    assert.match(await page.textContent("#colours"), /3on a piece, it may lie on colour 3 or/);
  });
});

/** Those of `colours` that a canvas shows, by their leftmost pixel. */
async function leftToRight(page, selector, colours) {
  await painted(page, selector);
  return page.locator(selector).evaluate((canvas, colours) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const columns = colours.map((colour) => {
      const wanted = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
      const found = [];
      for (let at = 0; at < data.length; at += 4) {
        if (wanted.every((channel, i) => data[at + i] === channel)) found.push((at / 4) % canvas.width);
      }
      return { colour, found: found.sort((a, b) => a - b) };
    });
    const shown = columns.filter(({ found }) => found.length > 200);
    return shown.sort((a, b) => a.found[100] - b.found[100]).map(({ colour }) => colour);
  }, colours);
}

test("an empty cell of a flat solution has an outline", () =>
  visit(pageOf("spare", "target\n##+\npiece D\n##"), DESKTOP, async (page) => {
    await painted(page);
    const alpha = await page.locator("#stage").evaluate((canvas) => {
      const row = canvas.getContext("2d").getImageData(canvas.width * 0.8, canvas.height / 2, canvas.width * 0.2, 1);
      return Math.max(...row.data.filter((_, at) => at % 4 === 3));
    });
    assert.ok(alpha > 100 && alpha < 255, String(alpha));
  }));

test("the page says which layer is the bottom, and names a BurrTools file", () => {
  pageOf("g", 'puzzle "g"\nbox 2x2x2\npiece O copies 2\n##\n##');
  quader("convert", "g.txt", "Two Slabs.xmpuzzle");
  quader("view", "Two Slabs.xmpuzzle", "--output", "slabs.html");
  return visit("slabs.html", DESKTOP, async (page) => {
    assert.equal(await page.title(), "Two Slabs: g");
    assert.deepEqual(await page.locator("#plans button").allTextContents(), ["Layer 1, bottom", "Layer 2, top"]);
  });
});

test("long names are shown whole", () => {
  const long = "the_very_long_and_winding_name_of_a_piece_in_a_puzzle_";
  const puzzle = `puzzle "${long.repeat(2)}"\nbox 2x2\npiece "${long}1"\n##\npiece "${long}2"\n##`;
  return visit(pageOf("long", puzzle), DESKTOP, async (page) => {
    for (const tab of ["Solution", "Pieces"]) {
      await press(page, tab);
      const whole = await page.locator("h1, bdi:visible").evaluateAll((names) =>
        names.map((name) => name.scrollWidth <= name.clientWidth && name.getBoundingClientRect().right < innerWidth));
      assert.deepEqual(whole, [true, true, true]);
    }
  });
});
