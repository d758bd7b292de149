// A finger on the crosses board, through the browser's own touch events.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, link, PHONE, Tab } from "./driver.js";

after(close);

const STEPS = 8;

function onPhone(side, use) {
  const board = `${side} ${side}\n${`${"#".repeat(side)}\n`.repeat(side)}`;
  return Tab.with(link("crosses", board), use, PHONE);
}

async function centre(tab, row, col) {
  const { x, y, width, height } = await tab.cell(row, col).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function swipe(tab, start, ...way) {
  const session = await tab.page.context().newCDPSession(tab.page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", start);
  for (const [leg, to] of way.entries()) {
    const from = way[leg - 1] ?? start;
    for (let step = 1; step <= STEPS; step++) {
      const along = (axis) => from[axis] + ((to[axis] - from[axis]) * step) / STEPS;
      await touch("touchMove", { x: along("x"), y: along("y") });
    }
  }
  await touch("touchEnd");
  await tab.settled();
}

test("a swipe scrolls and never edits, while a tap does", async () => {
  for (const side of [8, 30]) {
    await onPhone(side, async (tab) => {
      await tab.cell(1, 1).tap();
      await swipe(tab, await centre(tab, 5, 7), await centre(tab, 5, 0));
      const start = await centre(tab, 7, 7);
      await swipe(tab, { x: 180, y: start.y }, { x: 200, y: start.y - 110 });
      await tab.page.waitForFunction(() => scrollY > 0);
      assert.deepEqual(await tab.blocked(), [side + 1]);
    });
  }
});

test("under Draw a stroke paints in any direction, on a board of any width", async () => {
  for (const side of [8, 30]) {
    await onPhone(side, async (tab) => {
      await tab.part("draw").tap();
      await swipe(tab, await centre(tab, 3, 0), await centre(tab, 0, 0), await centre(tab, 0, 3));
      assert.deepEqual(await tab.blocked(), [0, 1, 2, 3, side, 2 * side, 3 * side]);
      assert.equal(await tab.page.evaluate(() => scrollY), 0);
      await tab.click("undo");
      assert.deepEqual(await tab.blocked(), []);
    });
  }
});

test("a stroke that leaves the board paints only what it touched", () =>
  onPhone(8, async (tab) => {
    await tab.part("draw").tap();
    const [from, to] = [await centre(tab, 0, 1), await centre(tab, 0, 6)];
    await swipe(tab, from, { ...from, y: from.y - 60 }, { ...to, y: to.y - 60 }, to);
    assert.deepEqual(await tab.blocked(), [1, 6]);
  }));
