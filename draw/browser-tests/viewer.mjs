// What the tests of the viewer share. They judge a page by what the browser paints.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { launch, open, quader, scratch } from "./browser.mjs";

export const DESKTOP = { viewport: { width: 1100, height: 720 }, reducedMotion: "reduce" };
export const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

let browser;
before(async () => {
  browser = await launch();
  quader("view", "soma", "--output", "soma.html");
});
after(() => browser.close());

/** Runs `check` on a page, which must neither complain nor fetch anything. */
export async function visit(file, options, check) {
  const { page, complaints } = await open(browser, file, options);
  await check(page);
  assert.deepEqual(complaints, []);
  await page.close();
}

export function pageOf(name, puzzle, ...flags) {
  writeFileSync(join(scratch, `${name}.txt`), puzzle);
  quader("view", `${name}.txt`, "--output", `${name}.html`, ...flags);
  return `${name}.html`;
}

/** A canvas's digest, its opaque area, and the labels of the pieces whose top colour it shows. */
export function painted(page, selector = "#stage") {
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
      // The sheen of a moving piece may round a channel the other way.
      const isNear = (pixel) => swatch.style.backgroundColor.match(/\d+/g).every((it, i) => Math.abs(((pixel >>> (8 * i)) & 255) - it) <= 2);
      return [...counts].some(([pixel, count]) => count > 30 && isNear(pixel));
    };
    const list = canvas.closest("#pieces-view") ? "#shelf" : "#legend";
    const swatches = [...document.querySelectorAll(`${list} .swatch`)];
    return { digest, area, labels: swatches.filter(shows).map((s) => s.textContent).sort() };
  });
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function typeNumber(page, text) {
  await page.focus("#number");
  for (const key of ["Control+a", "Backspace", ...text, "Enter"]) await page.keyboard.press(key);
}
