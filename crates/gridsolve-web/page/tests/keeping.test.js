// Only the user's own request ends a search or discards a board, and Undo brings the board back.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ALL_LIT, close, link, output, Tab } from "./driver.js";

after(close);

const LONG = output("gen lights --size 31 --wrap --json");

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
    assert.equal(JSON.parse(await tab.saved("plan")).answer, 5);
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

test("a level's name is shown, and is saved with its meta after a press", () => {
  const meta = '"meta":{"z":123456789012345678901234567890, "a":1.10}';
  return Tab.with(link("lights", `{"name":"<i>One","lights":["11","11"],${meta}}`), async (tab) => {
    await tab.tap(0, 0);
    assert.equal(await tab.text("name"), "<i>One");
    const saved = await tab.saved("puzzle");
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
    await tab.part("problem").getByText("solver failed").waitFor();
  }));

test("the plan that is saved is the one shown, also on a board too large to draw", () =>
  Tab.with("", async (tab) => {
    await tab.submit(Buffer.from(output("gen lights --size 159")));
    await searching(tab);
    await tab.click("stop");
    const headline = await tab.text("headline");
    const plan = await tab.saved("plan");
    assert.ok(headline.startsWith(JSON.parse(plan).answer.toLocaleString("en")));
    const steps = [
      () => tab.paste("1?1").then(() => tab.click("cancel")),
      () => tab.paste("11\n11").then(() => tab.click("undo")),
      () => tab.open(plan, "check").then(() => tab.click("undo")),
      () => tab.reload(),
    ];
    for (const step of steps) {
      await step();
      assert.equal(await tab.saved("plan"), plan, String(step));
      assert.equal(await tab.text("headline"), headline);
      await tab.part("preview").waitFor();
    }
    await tab.open(plan, "check");
    assert.deepEqual(JSON.parse(await tab.saved("plan")).plan, JSON.parse(plan).plan);
  }));

test("every save that is asked for during a search is made, and the picture is shown", () =>
  Tab.with("", async (tab) => {
    const names = [];
    tab.page.on("download", (download) => names.push(download.suggestedFilename()));
    await tab.submit(Buffer.from(output("gen lights --size 159")));
    await searching(tab);
    for (const name of ["save-plan", "save-picture", "stop"]) await tab.part(name).click();
    while (names.length < 2) await tab.page.waitForEvent("download");
    assert.deepEqual(names.sort(), ["lights-plan.json", "lights.svg"]);
    await tab.part("preview").waitFor();
  }));

test("a save that loses its puzzle says so", () =>
  Tab.with("", async (tab) => {
    await tab.submit(LONG);
    await searching(tab);
    await tab.part("save-plan").click();
    await tab.click("undo");
    await tab.part("saved").getByText("was not saved").waitFor();
  }));

test("after a stop before the first plan, the search can be started again", () =>
  Tab.with("#crosses", async (tab) => {
    await tab.page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      // The next search never answers, as one that has no plan yet.
      Worker.prototype.postMessage = function (message, ...rest) {
        if (message.request?.task === "solve") Worker.prototype.postMessage = post;
        else post.call(this, message, ...rest);
      };
    });
    await tab.part("open-all").click();
    await tab.click("stop");
    assert.equal(await tab.text("headline"), "No plan was found");
    await tab.click("retry");
    assert.match(await tab.text("headline"), /proven best$/);
  }));
