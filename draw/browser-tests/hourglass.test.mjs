// The page of `quader hourglass --html`, in Chromium. Its clock is faked, so nothing is timed.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, open, quader } from "./browser.mjs";

const browser = await launch();
after(() => browser.close());

/** Runs `check` on the page for a command line, which must then have no complaints. */
async function withPage(commandLine, check, options) {
  quader("hourglass", ...commandLine.split(" "), "--html", "plan.html");
  const { page, complaints } = await open(browser, "plan.html", options);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await check(page);
  assert.deepEqual(complaints, []);
  await page.close();
}

/** The time, the time measured and the sand left in each glass, as the page shows them. */
async function shown(page) {
  const [time, measured] = await page.locator("#time, #measured").allTextContents();
  return [time, measured, ...(await page.locator(".left").allTextContents())];
}

/** The heights of the sand drawn in the upper and lower bulb of each glass. */
function sandHeights(page) {
  return page.locator(".sand").evaluateAll((paths) => paths.map((path) => path.getBBox().height));
}

test("stepping visits each moment of the plan, and Back and Restart return", () =>
  withPage("4 7 --target 9", async (page) => {
    assert.equal(await page.title(), "Measure 9 minutes with glasses of 4 and 7 minutes");
    assert.deepEqual(await shown(page), ["0", "0", "0", "0"]);
    await page.selectOption("#speed", "8");
    for (const [time, small, large, instruction] of [
      ["4", "0", "3", "turn the 4-glass"],
      ["7", "1", "0", "turn the 7-glass"],
      ["8", "0", "6", "turn the 7-glass"],
      ["9", "0", "0", "END: 9 minutes measured"],
    ]) {
      await page.click("#step");
      await page.clock.runFor(600);
      assert.deepEqual(await shown(page), [time, time, small, large]);
      assert.equal(await page.textContent("#instruction"), instruction);
      assert.equal(await page.textContent("[aria-current] td"), time);
    }
    await page.click("#back");
    assert.equal(await page.textContent("#time"), "8");
    await page.click("#restart");
    assert.equal(await page.textContent("#time"), "0");
  }));

test("Play turns the glasses and drains the sand, Pause holds it, and it stops at the end", () =>
  withPage("4 7 --target 9", async (page) => {
    await page.click("#play");
    await page.clock.runFor(350);
    assert.match(await page.getAttribute(".body", "transform"), /^rotate\((7|8|9)\d\b/);
    await page.clock.runFor(650);
    const early = await sandHeights(page);
    await page.clock.runFor(1000);
    const late = await sandHeights(page);
    assert.ok(late[0] < early[0] && late[1] > early[1], `${early} then ${late}`);

    await page.getByRole("button", { name: "Pause" }).click();
    const paused = await shown(page);
    assert.equal(await page.textContent("#waiting"), "then wait until the 4-glass runs out");
    assert.ok(Math.abs(Number(paused[0]) + Number(paused[2]) - 4) < 0.11, `${paused}`);
    await page.clock.runFor(2000);
    assert.deepEqual(await shown(page), paused);

    await page.selectOption("#speed", "8");
    await page.getByRole("button", { name: "Play" }).click();
    await page.clock.runFor(2000);
    assert.deepEqual(await shown(page), ["9", "9", "0", "0"]);
    assert.equal(await page.textContent("#play"), "Play");
  }));

test("keys, rows and the slider move through a preparation, with fractions kept exact", () =>
  withPage(
    "4/3 7/3 --target 1 --prep",
    async (page) => {
      assert.equal(await page.textContent("#measured"), "not yet");
      assert.deepEqual(await page.locator(".measuring td:first-child").allTextContents(), ["4/3", "7/3"]);
      await page.keyboard.press("ArrowRight");
      assert.deepEqual(await shown(page), ["4/3", "0", "0", "1"]);
      await page.keyboard.press("End");
      assert.deepEqual(await shown(page), ["7/3", "1", "0", "0"]);
      await page.click("tbody tr");
      assert.equal(await page.textContent("#time"), "0");
      await page.fill("#position", "1");
      assert.equal(await page.textContent("#time"), "4/3");
    },
    { reducedMotion: "reduce" },
  ));

test("a repeat shows its first and last runs, and fits a phone", () =>
  withPage(
    "1001 1000 --target 500 --prep --memory-limit 0",
    async (page) => {
      assert.match(await page.textContent("#summary"), /not shortest/);
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
      assert.ok((await page.locator("#position").boundingBox()).height >= 44);
      for (const [position, run, turning] of [["0.2", 1, 0], ["0.35", 2, 1], ["0.68", 500, 1], ["0.9", 500, 0]]) {
        await page.fill("#position", position);
        assert.deepEqual([await page.textContent("#run"), await page.locator(".to-turn").count()], [`Run ${run} of 500`, turning]);
      }
      await page.selectOption("#speed", "8");
      await page.click("#step");
      await page.clock.runFor(500);
      assert.deepEqual(await shown(page), ["500000", "0", "500", "0"]);
    },
    { viewport: { width: 360, height: 740 } },
  ));

test("the empty plan has nothing to play", () =>
  withPage("5 --target 0", async (page) => {
    await page.click("#play");
    await page.clock.runFor(100);
    assert.deepEqual(await shown(page), ["0", "0", "0"]);
    assert.match(await page.textContent("#instruction"), /nothing to do/);
  }));

test("Space presses the button that has the focus, and else plays and pauses", () =>
  withPage("4 7 --target 9", async (page) => {
    await page.fill("#position", "2");
    await page.focus("#back");
    await page.keyboard.press("Space");
    assert.deepEqual([await page.inputValue("#position"), await page.textContent("#play")], ["1", "Play"]);
    for (const control of ["#play", "#speed", "#position"]) {
      await page.focus(control);
      for (const label of ["Pause", "Play"]) {
        await page.keyboard.press("Space");
        await page.clock.runFor(100);
        assert.equal(await page.textContent("#play"), label, control);
      }
    }
  }));

test("an instruction stays long enough to be read, however short its wait", () =>
  withPage("4 7 --target 9", async (page) => {
    await page.fill("#position", "3");
    await page.click("#play");
    await page.clock.runFor(2400);
    assert.equal(await page.textContent("#instruction"), "turn the 7-glass");
  }));

test("the slider stops within a wait", () =>
  withPage("4 7 --target 9", async (page) => {
    await page.fill("#position", "1.6");
    const time = Number(await page.textContent("#time"));
    assert.ok(time > 4 && time < 7, `${time}`);
    assert.equal(await page.inputValue("#position"), "1.6");
  }));

test("a third is measured as 1/3", () =>
  withPage("4/3 7/3 --target 1/3 --prep", async (page) => {
    await page.keyboard.press("End");
    assert.deepEqual(await shown(page), ["8/3", "1/3", "0", "0"]);
  }));

for (const glasses of ["11 13 17 19 23", "3 5 7 11 13 17 19 23 29 31 37 41"]) {
  test(`on a phone the numbers of ${glasses} stand under their headings`, () =>
    withPage(
      `${glasses} --target 1 --prep`,
      async (page) => {
        const rows = await page.locator("tr").evaluateAll((all) =>
          all.map((row) => [...row.children].slice(0, -1).map((cell) => cell.getBoundingClientRect())),
        );
        for (const row of rows) {
          assert.deepEqual(row.map((cell) => cell.x), rows[0].map((cell) => cell.x));
          assert.equal(new Set(row.map((cell) => cell.y)).size, 1);
        }
        assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
      },
      { viewport: { width: 360, height: 740 } },
    ));
}

test("an impossible puzzle replaces the page with the reason", () =>
  withPage("4 7 --target 5", async (page) => {
    assert.match(await page.textContent("h1"), /^No plan for 5 minutes/);
    assert.match(await page.textContent("#summary"), /none runs out at 5 minutes/);
  }));
