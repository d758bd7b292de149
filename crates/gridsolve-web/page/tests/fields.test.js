// The fields and the model agree: an action commits what is typed, or stops at its error.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, link, output, Tab } from "./driver.js";

after(close);

test("a refused field stops every action, until it is mended or discarded", () =>
  Tab.with(link("lights", "111\n111\n111"), async (tab) => {
    await tab.click("edit");
    await tab.set("press", "offsets");
    const refused = { offsets: "0,0;0,1", rows: "60", colours: "" };
    for (const [name, value] of Object.entries(refused)) {
      const before = await tab.field(name).inputValue();
      await tab.field(name).fill(value);
      for (const action of ["solve", "play", "open", "save-plan"]) {
        await tab.click(action);
        assert.equal(await tab.text("headline"), "Editing", action);
        assert.match(await tab.text("refusal"), new RegExp(`^${name}: (?!line|\`)`, "i"));
        assert.equal(await tab.page.locator(":focus").inputValue(), value);
      }
      await (name === "rows" ? tab.click("undo") : tab.press("Escape"));
      assert.equal(await tab.field(name).inputValue(), before);
      assert.equal(await tab.text("refusal"), "");
    }
    await tab.field("offsets").fill("0,0");
    await tab.click("solve");
    assert.equal(await tab.text("headline"), "9 presses: proven shortest");
  }));

test("typed weights reach a new input, a saved plan and a link", () =>
  Tab.with(
    "#atelier",
    async (tab) => {
      await tab.field("weights").fill("1,2,3,4");
      await tab.click("random");
      assert.equal(await tab.field("weights").inputValue(), "1,2,3,4");
      const input = await tab.saved("puzzle");
      await tab.field("weights").fill("9,0,0,1");
      assert.equal(
        await tab.saved("plan"),
        output("solve atelier --json --weights 9,0,0,1", input),
      );
      await tab.field("weights").fill("5,5,5,5");
      await tab.click("copy-link");
      await tab.part("saved").getByText("Link copied").waitFor();
      const copied = await tab.page.evaluate(() => navigator.clipboard.readText());
      assert.match(copied, /#weights=5%2C5%2C5%2C5&atelier=/);
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

test("refused weights leave the score where it is", () =>
  Tab.with("#atelier", async (tab) => {
    await tab.field("weights").fill("7,5");
    await tab.click("random");
    assert.equal(await tab.text("headline"), "Score 634: proven best");
    assert.match(await tab.text("refusal"), /^Weights/);
    assert.doesNotMatch(await tab.text("refusal"), /line 1/);
  }));

test("the click on a brush after typed colours counts", () =>
  Tab.with("", async (tab) => {
    await tab.click("edit");
    await tab.field("colours").fill("3");
    await tab.part("brushes").getByText("Hole").click({ delay: 100 });
    await tab.tap(0, 0);
    assert.equal((await tab.cells())[0], "hole");
    assert.match((await tab.cells())[1], /^colour/);
  }));

test("Undo redraws every field", async () => {
  const changes = { atelier: ["picks", "4", "3"], crosses: ["rows", "3", "11"] };
  for (const [puzzle, [name, value, before]] of Object.entries(changes)) {
    await Tab.with(`#${puzzle}`, async (tab) => {
      const headline = await tab.text("headline");
      for (const undo of [() => tab.click("undo"), () => tab.press("Control+z")]) {
        await tab.set(name, value);
        await tab.settled();
        await tab.field(name).focus();
        await undo();
        assert.equal(await tab.field(name).inputValue(), before);
        assert.equal(await tab.text("headline"), headline);
      }
    });
  }
});

test("a board too large to draw cannot be resized away", () =>
  Tab.with("#crosses", async (tab) => {
    await tab.open(output("gen crosses --size 60"));
    assert.equal(await tab.field("rows").inputValue(), "");
    assert.equal(await tab.field("rows").isDisabled(), true);
  }));

test("too many picks wait for an input that has the ingredients", () =>
  Tab.with(link("atelier", output("gen atelier --size 4")), async (tab) => {
    await tab.set("picks", "5");
    await tab.click("random");
    await tab.part("step").getByText("Step 1 of 5").waitFor();
    assert.equal(await tab.text("refusal"), "");
  }));
