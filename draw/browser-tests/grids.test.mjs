// The viewer on grids other than cubes, judged by the areas that it paints.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, pageOf, painted, press, visit } from "./viewer.mjs";

/** The share of the box round a picture that is opaque. */
async function filledShare(page, selector) {
  const { area } = await painted(page, selector);
  const box = await page.locator(selector).evaluate((canvas) => {
    const { width, height } = canvas;
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, width, height).data.buffer);
    const [columns, rows] = [new Set(), new Set()];
    pixels.forEach((pixel, at) => pixel >>> 24 === 255 && columns.add(at % width) && rows.add(Math.floor(at / width)));
    return columns.size * rows.size;
  });
  return area / box;
}

for (const [grid, share] of [["cubes", 1], ["hexagons", 3 / 4], ["triangles", 1 / 2], ["spheres", Math.PI / 4]]) {
  test(`one cell of ${grid} has its own outline, and can be picked`, () =>
    visit(pageOf(grid, `grid ${grid}\ntarget\ncells 0,0,0\npiece A\ncells 0,0,0`), DESKTOP, async (page) => {
      assert.ok(Math.abs((await filledShare(page, "#stage")) - share) < 0.02);
      await page.locator("#stage").click({ position: { x: 5, y: 5 } });
      assert.equal(await page.locator('#legend [aria-pressed="true"]').count(), 0);
      await page.locator("#stage").click();
      assert.equal(await page.locator('#legend [aria-pressed="true"]').count(), 1);
    }));
}

test("a tetrahedron inside its four corners shows once they are hidden", () => {
  const corners = "2,0,0 0,2,0 0,0,2 2,2,2";
  const puzzle = `grid tetra-octa\ntarget\ncells 1,1,1 ${corners}\npiece C\ncells ${corners}\npiece T\ncells 1,1,1`;
  return visit(pageOf("tetra", puzzle), DESKTOP, async (page) => {
    const cube = await painted(page);
    assert.deepEqual(cube.labels, ["C"]);
    await page.getByTitle("Show C").uncheck();
    const { area } = await painted(page);
    assert.ok(area > cube.area * 0.4 && area < cube.area * 0.8);
    await press(page, "Reset view");
    assert.deepEqual(await painted(page), cube);
  });
});
