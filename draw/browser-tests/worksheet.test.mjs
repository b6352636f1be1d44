// The page of `--worksheet`, on the screen and printed. Poppler's pdftotext reads the print.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { isFirefox, launch, open, quader, scratch } from "./browser.mjs";

const browser = await launch();
after(() => browser.close());

const prints = { skip: isFirefox && "driven from here, Firefox does not print on paper of the size asked for" };

/** Runs `check` on the worksheet of a command, whose `list.txt` holds `lines`. */
async function withSheet(commandLine, lines, check, options) {
  writeFileSync(join(scratch, "list.txt"), lines.join("\n"));
  quader(...commandLine.split(" "), "--worksheet", "sheet.html");
  const { page, complaints } = await open(browser, "sheet.html", options);
  await check(page);
  assert.deepEqual(complaints, []);
  await page.close();
}

/** The text of each printed page, with single spaces. */
async function printed(page, format) {
  const text = execFileSync("pdftotext", ["-", "-"], { input: await page.pdf({ format }), encoding: "utf8" });
  return text.split("\f").slice(0, -1).map((sheet) => sheet.replace(/\s+/g, " "));
}

/** How many things reach out of their riddle's frame. */
function overflowing(page) {
  return page.locator("#riddles li *").evaluateAll((all) =>
    all.filter((element) => {
      const [inner, outer] = [element, element.closest("li")].map((box) => box.getBoundingClientRect());
      return inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom;
    }).length,
  );
}

test("riddles print on one page, and their answers with the reasoning after it", prints, () =>
  withSheet("cryptarithm --file list.txt", ["SEND+MORE=MONEY", "TO+GO=OUT", "ABCD*4=DCBA"], async (page) => {
    for (const format of ["A4", "Letter"]) {
      const [riddles, ...pages] = await printed(page, format);
      const answers = pages.join(" ");
      assert.doesNotMatch(riddles, /Answers|9567|2178/);
      assert.match(answers, /^ ?Answers.*9567 \+ 1085 = 10652.*So M = 1/);
      assert.match(answers, /2178 × 4 = 8712/);
    }
  }));

test("places stand in their columns, and blanks are boxes", () =>
  withSheet("cryptarithm --file list.txt", ["🍎🍌+🍎=🍌🍒🍒", "?1?*3?2=?3?|3?2?|?2?5=1?8?30"], async (page) => {
    const centres = await page.locator("#riddles li").first().locator(".place").evaluateAll((all) =>
      all.map((place) => Math.round(place.getBoundingClientRect().x)),
    );
    // Two places, then + and one, then three.
    assert.deepEqual([centres[1], centres[3], centres[0]], [centres[6], centres[6], centres[5]]);
    assert.equal(await page.locator("#riddles .blank").count(), 11);
    assert.match(await page.locator(".answer").last().textContent(), /^415 × 382 = 158530$/);
    assert.equal(await page.locator("article").last().locator(".calculation").first().getByText("p", { exact: true }).count(), 1);
  }));

test("riddles stand as they were typed, and each digit that is found shows the sum with its carries", () =>
  withSheet("cryptarithm --file list.txt", ["?7?-2?8=317", "(AB+C)*3=1?1", "🍎+🍎+🍎=30; 🍎+🍌+🍌=18; 🍌-🥥=2", "TO+GO=OUT"], async (page) => {
    const [difference, bracket, fruit] = await page.locator("#riddles li").all();
    assert.deepEqual([await difference.locator(".calculation .blank").count(), await bracket.locator(".blank").count()], [3, 1]);
    assert.match(await bracket.innerText(), /\(AB \+ C\) × 3 = 1/);
    assert.match(await fruit.innerText(), /whole number/);
    assert.match(await page.locator(".answer").nth(2).innerText(), /^10 \+ 10 \+ 10 = 30; 10 \+ 4 \+ 4 = 18; 4 − 2 = 2$/);
    const found = page.locator("article").last().locator("li", { hasText: /So [TOGU]\s=/ });
    assert.deepEqual([await found.count(), await found.filter({ has: page.locator(".carry") }).count()], [3, 3]);
    assert.doesNotMatch(await found.first().locator("p").textContent(), / [=+] /);
  }));

for (const [command, lines] of [
  ["cryptarithm --file list.txt", ["THREE+THREE+TWO+TWO+ONE=ELEVEN", ...Array(11).fill("COUNT-COIN=SNUB")]],
  ["hourglass --generate --steps 5 --prep --count 12", []],
]) {
  test(`twelve riddles of ${command} take three pages`, prints, () =>
    withSheet(command, lines, async (page) => {
      await page.emulateMedia({ media: "print" });
      assert.equal(await page.locator("#riddles li").count(), 12);
      assert.equal(await overflowing(page), 0);
      assert.match((await printed(page, "Letter"))[3], /^ ?Answers/);
    }, { viewport: { width: 688, height: 1000 } }));
}

test("an hourglass sheet reasons each turn, and fits a phone", () =>
  withSheet("hourglass --file list.txt", ["4 7 -> 9", "6 10 -> 3", "1:30 2:20 -> 3:10"], async (page) => {
    assert.equal((await page.textContent("#riddles")).match(/Can you measure (9|3|3:10) minutes/g).length, 3);
    const answers = await page.textContent("#answers");
    assert.match(answers, /At 8, .* has 6 left: turn the 7-glass. The 7-glass now runs for 1\./);
    assert.match(answers, /cannot be done.*multiple of 2 minutes/s);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth), 0);
    assert.equal(await overflowing(page), 0);
  }, { viewport: { width: 360, height: 740 } }));
