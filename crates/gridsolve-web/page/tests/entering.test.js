// Input does what it seems to do, and a text under the wrong heading is offered the right one.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ALL_LIT, close, link, output, Tab } from "./driver.js";

after(close);

const OPEN = link("crosses", `5 5\n${"#####\n".repeat(5)}`);

test("Undo in play leaves the edits and the marks", () =>
  Tab.with(ALL_LIT, async (tab) => {
    await tab.click("edit");
    await tab.tap(0, 0);
    await tab.click("play");
    const edited = await tab.cells();
    await tab.tap(1, 1);
    await tab.click("hint");
    await tab.click("undo");
    assert.equal(await tab.page.locator(".marked").count(), 1);
    await tab.page.keyboard.press("Control+z");
    assert.deepEqual(
      (await tab.cells()).map((cell) => cell.split(",")[0]),
      edited,
    );
  }));

test("the first click after a typed size counts", () =>
  Tab.with(OPEN, async (tab) => {
    await tab.page.locator("section:not([hidden]) [name=rows]").fill("9");
    await tab.cell(3, 3).click({ delay: 100 });
    await tab.settled();
    assert.equal((await tab.cells()).length, 45);
    assert.deepEqual(await tab.blocked(), [18]);
  }));

test("a fast drag paints every cell and is undone whole, and one from outside paints none", () =>
  Tab.with(OPEN, async (tab) => {
    const { mouse, keyboard } = tab.page;
    await tab.cell(0, 0).hover();
    await mouse.down();
    await tab.cell(0, 4).hover();
    await mouse.up();
    await mouse.move(1, 1);
    await mouse.down();
    await tab.cell(2, 2).hover();
    await mouse.up();
    await tab.settled();
    assert.deepEqual(await tab.blocked(), [0, 1, 2, 3, 4]);
    await keyboard.press("Control+z");
    await tab.settled();
    assert.deepEqual(await tab.blocked(), []);
  }));

test("every difficulty makes a level under `lines` in four colours", () =>
  Tab.with(
    link("lights", output("gen lights --size 9 --colours 4 --press lines --json")),
    async (tab) => {
      for (const difficulty of ["easy", "medium"]) {
        await tab.part("difficulty").selectOption(difficulty);
        await tab.click("new");
        assert.equal(await tab.text("headline"), "Bring every light to 0", difficulty);
      }
    },
  ));

test("the reading that fits is one click away", async () => {
  const texts = [
    ["3x2:e2a619577,b4", /^2 presses/],
    [output("gen uva10309"), /^\d+ press|^No solution/],
    [output("gen atelier"), /^Score/],
    ['{"plan":["101","010","101"]}', /^5 presses: the plan is legal/],
  ];
  for (const [text, headline] of texts) {
    await Tab.with(ALL_LIT, async (tab) => {
      await tab.open(text);
      assert.doesNotMatch(await tab.part("offer").first().textContent(), /`/);
      await tab.part("offer").first().click();
      await tab.settled();
      assert.match(await tab.text("headline"), headline);
    });
  }
});

test("pasted text wins over a picture of it", () =>
  Tab.with("", async (tab) => {
    await tab.page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "1\t1\n1\t1\n");
      clipboardData.items.add(new File(["x"], "image.png", { type: "image/png" }));
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    await tab.settled();
    assert.equal(await tab.text("headline"), "4 presses: proven shortest");
  }));

test("a refused plan names the rules", () =>
  Tab.with("#atelier", async (tab) => {
    await tab.open(output("solve atelier --picks 2 --json", output("gen atelier")), "check");
    assert.match(await tab.text("fault"), /“Picks” 3 and “Weights” 7,5,3,2/);
  }));
