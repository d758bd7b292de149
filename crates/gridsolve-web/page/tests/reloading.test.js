// A reload loses nothing.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ALL_LIT, close, link, output, Tab } from "./driver.js";

after(close);

const PACK = output("gen lights --size 4 --colours 3 --presses 2..4 --json");

test("every tab comes back, whichever was open", () =>
  Tab.with(ALL_LIT, async (tab) => {
    await tab.tap(1, 1);
    const lights = await tab.cells();
    await tab.visit("crosses");
    await tab.tap(0, 0);
    const crosses = await tab.cells();
    await tab.visit("atelier");
    await tab.set("picks", "2");
    await tab.page.waitForURL(/picks=2/);
    for (const _ of [1, 2]) await tab.reload();
    assert.equal(await tab.text("step"), "Step 1 of 2");
    await tab.visit("crosses");
    assert.deepEqual(await tab.cells(), crosses);
    await tab.visit("lights");
    assert.deepEqual(await tab.cells(), lights);
    assert.equal(await tab.text("detail"), "1 press so far.");
    await tab.click("restart");
    assert.deepEqual(await tab.cells(), Array(9).fill("on"));
  }));

test("a puzzle too long for the address comes back", () =>
  Tab.with("#crosses", async (tab) => {
    const input = output("gen crosses --size 3000");
    await tab.open(Buffer.from(input));
    const headline = await tab.text("headline");
    await tab.reload();
    assert.equal(await tab.text("headline"), headline);
    assert.equal(await tab.text("problem"), "");
    assert.ok((await tab.saved("puzzle")) === input);
  }));

test("the rest of a pack comes back, beside an edit that is half typed", () =>
  Tab.with("", async (tab) => {
    await tab.open(PACK, "--each");
    await tab.click("later");
    await tab.type("21");
    await tab.reload();
    await tab.type("2");
    assert.deepEqual((await tab.cells()).slice(0, 3), ["colour 2", "colour 1", "colour 2"]);
    assert.equal(await tab.text("case"), "Puzzle 2 of 3, edited");
    await tab.click("later");
    await tab.click("solve");
    assert.equal(await tab.text("headline"), "4 presses: proven shortest");
  }));

test("a text in the dialogue comes back", () =>
  Tab.with("", async (tab) => {
    await tab.click("open");
    await tab.part("text").fill("101\n01");
    await tab.page.waitForFunction(() => history.state?.draft);
    await tab.reload();
    assert.equal(await tab.part("text").inputValue(), "101\n01");
  }));

test("two windows keep their own boards, and a third opens on the latest", () =>
  Tab.with(ALL_LIT, async (tab) => {
    await tab.another(link("lights", "10\n00"));
    assert.deepEqual(await (await tab.another("")).cells(), ["on", "off", "off", "off"]);
    await tab.reload();
    assert.deepEqual(await tab.cells(), Array(9).fill("on"));
  }));

test("what the browser would not store is said, and no older puzzle stands in for it", () =>
  Tab.with("#crosses", async (tab) => {
    await tab.page.evaluate(() => {
      IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
    });
    assert.equal(await tab.part("unkept").isVisible(), false);
    await tab.open(output("gen crosses --size 100"));
    assert.equal(await tab.part("unkept").isVisible(), true);
    await tab.page.waitForURL(/#crosses=$/);
    await tab.reload();
    assert.match(await tab.text("problem"), /^That link holds no puzzle/);
  }));

/** A record of format version 1. Every later page must open it: never edit it. */
const STORED = {
  seen: { puzzle: "lights", time: 4e12 },
  input: '{"lights":["1"]}\n{"lights":["11","11"]}\n',
  board: '{"lights":["00","01"]}',
  plan: '{"puzzle":"lights","answer":3,"optimal":true,"bound":3,"nullity":0,"plan":["01","11"]}\n',
  state: {
    version: 1,
    input: { at: 1, cases: 2, output: null, sums: null, options: { each: "" } },
    isEdited: false,
    bound: 3,
    memo: {
      start: '{"lights":["11","11"]}',
      presses: 1,
      plan: { answer: 3, bound: 3, numbers: [0, 1, 1, 1] },
      tiling: "square",
      cursor: { layer: "lights", next: 0, gap: null, slip: "" },
      mode: "plan",
      own: '{"lights":["00","01"]}',
    },
  },
};

test("a stored record opens", () =>
  Tab.with("#crosses", async (tab) => {
    await tab.page.evaluate(async (parts) => {
      const opening = indexedDB.open("gridsolve", 1);
      await new Promise((opened) => opening.addEventListener("success", opened));
      const store = opening.result.transaction("records", "readwrite").objectStore("records");
      for (const [part, value] of Object.entries(parts)) store.put(value, ["lights", "old", part]);
    }, STORED);
    await tab.visit("lights");
    assert.equal(await tab.text("headline"), "3 presses: proven shortest");
    assert.equal(await tab.text("case"), "Puzzle 2 of 2");
    assert.equal(await tab.saved("plan"), STORED.plan);
    await tab.click("restart");
    assert.equal(await tab.text("headline"), "4 presses: proven shortest");
  }));
