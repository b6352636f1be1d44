// Finding one's way through the viewer: addresses, Back, keys and the focus.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, painted, press, typeNumber, visit } from "./viewer.mjs";

const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? (document.activeElement.id || "nothing"));

test("an address or a number past the ends says so", () =>
  visit("soma.html", DESKTOP, async (page) => {
    const cases = [["5000", "240", /no solution 5000: .* 240.* last/], ["0", "1", /first/], ["x", "1", /names no/]];
    for (const [hash, shown, words] of cases) {
      await page.evaluate((hash) => (location.hash = hash), hash);
      await page.locator("#notice", { hasText: words }).waitFor();
      assert.equal(await page.inputValue("#number"), shown);
    }
    await press(page, "Next solution");
    assert.ok(await page.isHidden("#notice"));
    await typeNumber(page, "241");
    assert.match(await page.textContent("#notice"), /no solution 241/);
  }));

test("Back returns to the gallery where it was, and a reload keeps its page", () =>
  visit("soma.html", DESKTOP, async (page) => {
    await press(page, "Gallery");
    await press(page, "Next page");
    await page.waitForFunction(() => location.hash === "#gallery-61");
    await page.reload();
    assert.equal(await page.innerText("#page"), "61–120");
    const card = page.getByRole("button", { name: "Solution 100" });
    await card.evaluate((card) => card.scrollIntoView({ block: "center" }));
    const place = await page.evaluate(() => scrollY);
    assert.ok(place > 500);
    await card.click();
    assert.ok(await page.isVisible("#stage"));
    assert.match(await focused(page), /^The solution/);
    await page.evaluate(() => history.back());
    await card.waitFor();
    assert.equal(await page.evaluate(() => scrollY), place);
    assert.equal(await focused(page), "Solution 100");
    await page.evaluate(() => history.forward());
    await page.locator("#stage").waitFor();
    assert.equal(await page.inputValue("#number"), "100");
  }));

test("keys work after a typed number, and turn the gallery's page and a piece", () =>
  visit("soma.html", DESKTOP, async (page) => {
    await typeNumber(page, "17");
    await page.keyboard.press("n");
    assert.equal(await page.inputValue("#number"), "18");

    await press(page, "Gallery");
    for (const [key, shown] of [["ArrowLeft", "1–60"], ["ArrowRight", "61–120"], ["PageDown", "121–180"]]) {
      await page.keyboard.press(key);
      assert.equal(await page.innerText("#page"), shown);
    }

    await press(page, "Pieces");
    const pictures = ['[aria-label="Piece V"]', '[aria-label="Piece L"]'];
    const digests = () => Promise.all(pictures.map(async (it) => (await painted(page, it)).digest));
    const before = await digests();
    await page.focus(pictures[0]);
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual((await digests()).map((digest, i) => digest === before[i]), [false, true]);
  }));

test("the focus is always on something that can be seen", async () => {
  for (const [screen, tab] of [[DESKTOP, "Gallery"], [PHONE, "Solution"]]) {
    await visit("soma.html", screen, async (page) => {
      await press(page, tab);
      await page.locator("main button:visible").last().focus();
      for (let step = 0; step < 28; step++) {
        await page.keyboard.press("Shift+Tab");
        const covered = await page.evaluate(() => {
          const { x, y, width, height } = document.activeElement.getBoundingClientRect();
          return !document.activeElement.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        });
        assert.ok(!covered, `${tab}, step ${step}: ${await focused(page)}`);
      }
    });
  }
});
