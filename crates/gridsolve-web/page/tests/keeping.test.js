// Only the user's own request ends a search or discards a board, and Undo brings the board back.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { close, link, output, scratch, Tab } from "./driver.js";

after(close);

const LONG = output("gen lights --size 31 --wrap --json");
const ALL_LIT = link("lights", "111\n111\n111");

const searching = (tab) => tab.part("standing").getByText("Best so far").waitFor();
const presses = async (tab) => Number.parseInt(await tab.text("headline"), 10);

test("a search outlives a saved puzzle and a refused text, and its plan a wrong press", () =>
  Tab.with("", async (tab) => {
    await tab.submit(LONG);
    await searching(tab);
    await tab.save("puzzle");
    await tab.submit("1?1");
    await tab.part("message").waitFor();
    await tab.part("cancel").click();
    const [plan] = await Promise.all([
      tab.save("plan"),
      tab
        .part("saved")
        .getByText("when you stop it")
        .waitFor()
        .then(() => tab.click("stop")),
    ]);
    assert.match(await tab.text("headline"), /not proven shortest$/);
    const before = await presses(tab);
    assert.equal(output(["check", "lights", "lights.json", plan]), `${before}\n`);

    await tab.page.locator(".cell:not(.marked)").first().click();
    assert.equal(await presses(tab), before + 1);
    const files = [await tab.save("puzzle"), await tab.save("plan")];
    assert.equal(output(["check", "lights", ...files]), `${before + 1}\n`);
  }));

test("saving a plan does not show it", () =>
  Tab.with(ALL_LIT, async (tab) => {
    assert.equal(JSON.parse(readFileSync(join(scratch, await tab.save("plan")))).answer, 5);
    assert.equal(await tab.page.locator(".marked").count(), 0);
  }));

test("a board that was replaced comes back", () =>
  Tab.with(ALL_LIT, async (tab) => {
    await tab.tap(0, 0);
    const own = await tab.cells();
    await tab.part("games").selectOption("Flip");
    await tab.settled();
    await tab.part("games").selectOption("");
    assert.deepEqual(await tab.cells(), own);
    await tab.click("new");
    await tab.click("undo");
    assert.deepEqual(await tab.cells(), own);

    await tab.open(Buffer.from(output("gen lights --size 101")));
    const large = await tab.text("headline");
    await tab.part("edit").click({ force: true });
    assert.equal(await tab.text("headline"), large);
    await tab.click("undo");
    assert.deepEqual(await tab.cells(), own);
  }));

test("a reload in mid-game keeps the starting board", () =>
  Tab.with(ALL_LIT, async (tab) => {
    await tab.tap(1, 1);
    await tab.page.waitForURL(/101/);
    await tab.page.reload();
    await tab.ready();
    assert.equal(await tab.text("detail"), "1 press so far.");
    await tab.click("restart");
    assert.deepEqual(await tab.cells(), Array(9).fill("on"));
  }));

test("a level's name is shown, and is saved with its meta after a press", () => {
  const meta = '"meta":{"z":123456789012345678901234567890, "a":1.10}';
  return Tab.with(link("lights", `{"name":"<i>One","lights":["11","11"],${meta}}`), async (tab) => {
    await tab.tap(0, 0);
    assert.equal(await tab.text("name"), "<i>One");
    const saved = readFileSync(join(scratch, await tab.save("puzzle")), "utf8");
    assert.equal(saved, `{"name":"<i>One","lights":["00","01"],${meta}}\n`);
  });
});

test("a refused file is there to mend, even after Escape", () =>
  Tab.with("", async (tab) => {
    const text = `${"111\n".repeat(60)}1?1\n${"111\n".repeat(60)}`;
    await tab.open(Buffer.from(text));
    const scrolled = await tab.part("text").evaluate((box) => box.scrollTop / box.scrollHeight);
    assert.ok(scrolled > 0.4 && scrolled < 0.5, `${scrolled}`);
    await tab.page.keyboard.press("Escape");
    await tab.part("open").click();
    assert.equal(await tab.part("text").inputValue(), text);
  }));

test("Escape ends a reading", () =>
  Tab.with(ALL_LIT, async (tab) => {
    await tab.part("open").click();
    await tab.part("text").fill("10\n01\n");
    // In one step, since a real key could come after the reading has ended.
    await tab.part("form").evaluate((form) => {
      form.requestSubmit();
      form.parentElement.requestClose();
    });
    await tab.settled();
    assert.deepEqual(await tab.cells(), Array(9).fill("on"));
  }));

test("a worker that cannot start is reported", () =>
  Tab.with("", async (tab) => {
    await tab.page.evaluate(() => {
      const Real = Worker;
      globalThis.Worker = () => new Real(URL.createObjectURL(new Blob()).replace(/.$/, "x"));
    });
    await tab.page.locator("[data-part=tab-crosses]").click();
    await tab.part("detail").getByText("solver failed").waitFor();
  }));
