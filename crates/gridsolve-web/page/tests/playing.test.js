// Using each view as a person would.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ALL_LIT, close, link, output, Tab } from "./driver.js";

after(close);

async function followMarks(tab) {
  const marked = tab.page.locator(".cell.marked, .buttons button:has(b:not([hidden]))");
  while ((await marked.count()) > 0) await marked.first().click();
}

test("it opens on a board that can be played, and undone", () =>
  Tab.with("", async (tab) => {
    const before = await tab.cells();
    assert.equal(before.length, 25);
    await tab.tap(0, 0);
    const changed = (await tab.cells()).flatMap((cell, at) => (cell === before[at] ? [] : [at]));
    assert.deepEqual(changed, [0, 1, 5]);
    await tab.click("undo");
    assert.deepEqual(await tab.cells(), before);
    await tab.tap(1, 1);
    await tab.tap(2, 3);
    await tab.click("restart");
    assert.deepEqual(await tab.cells(), before);
  }));

test("in every game, each difficulty is harder, and the marks solve it", () =>
  Tab.with("", async (tab) => {
    const games = await tab.part("games").locator("option:not([value])").allTextContents();
    assert.ok(games.length >= 5);
    for (const game of games) {
      await tab.part("games").selectOption(game);
      await tab.settled();
      const answers = [];
      for (const difficulty of ["hard", "medium", "easy"]) {
        await tab.part("difficulty").selectOption(difficulty);
        await tab.click("new");
        await tab.click("solve");
        answers.push(
          Number((await tab.text("headline")).match(/^(\d+) press(es)?: proven shortest/)[1]),
        );
      }
      assert.ok(answers[0] > answers[2] && answers[1] >= answers[2], `${game}: ${answers}`);
      assert.equal(await tab.part("games").inputValue(), game);
      await followMarks(tab);
      assert.match(await tab.text("headline"), new RegExp(`^Solved in ${answers[2]} press`), game);
    }
  }));

test("the marks follow a right press and a wrong one", () =>
  Tab.with(ALL_LIT, async (tab) => {
    assert.equal(await tab.page.locator(".marked").count(), 0);
    await tab.click("solve");
    await tab.tap(0, 0);
    assert.equal(await tab.text("headline"), "4 presses: proven shortest");
    await tab.tap(0, 1);
    assert.equal(await tab.text("headline"), "5 presses: proven shortest");
    assert.match((await tab.cells())[1], /press once$/);
  }));

test("a hint shows one press, until it is made", () =>
  Tab.with(ALL_LIT, async (tab) => {
    await tab.click("hint");
    assert.equal(await tab.text("headline"), "Hint: press row 1, column 1 once");
    assert.equal(await tab.page.locator(".marked").count(), 1);
    await tab.tap(0, 0);
    assert.equal(await tab.page.locator(".marked").count(), 0);
  }));

test("an edited board that is impossible shows the command's certificate", () =>
  Tab.with("", async (tab) => {
    await tab.click("edit");
    await tab.click("clear");
    await tab.tap(0, 0);
    assert.deepEqual(await tab.cells(), ["on", ...Array(24).fill("off")]);
    await tab.click("solve");
    assert.equal(await tab.text("headline"), "No solution");
    const { certificate } = JSON.parse(
      output("solve lights --json", `10000\n${"00000\n".repeat(4)}`),
    );
    assert.equal(
      (await tab.cells()).map((cell) => Number(cell.endsWith("marked"))).join(""),
      certificate.join(""),
    );
  }));

test("a set-up is chosen freely, with holes and a goal pattern", () =>
  Tab.with("", async (tab) => {
    await tab.click("edit");
    await tab.click("clear");
    for (const [name, value] of Object.entries({
      rows: "2",
      cols: "3",
      colours: "5",
      press: "square",
      wrap: true,
      goal: "pattern",
    })) {
      await tab.set(name, value);
    }
    await tab.tap(0, 0);
    await tab.page.getByRole("radio", { name: "4" }).check();
    await tab.tap(1, 0, "target");
    await tab.page.getByRole("radio", { name: "Hole" }).check();
    await tab.tap(1, 2);
    await tab.click("open");
    const level = {
      lights: ["100", "00_"],
      colours: 5,
      wrap: true,
      press: "square",
      target: ["000", "40_"],
    };
    assert.deepEqual(JSON.parse(await tab.part("text").inputValue()), level);
    await tab.click("cancel");
    await tab.set("press", "offsets");
    await tab.set("offsets", "sideways");
    await tab
      .part("refusal")
      .getByText(/^Offsets: /)
      .waitFor();
  }));

test("five cubes are entered by ticks and by keyboard", () =>
  Tab.with("", async (tab) => {
    await tab.click("edit");
    for (const [name, value] of Object.entries({ shape: "wired", colours: "4", goal: "uniform" }))
      await tab.set(name, value);
    for (const [button, light] of ["13", "21", "23", "31", "35", "43", "45", "53"]) {
      await tab.page.getByLabel(`Button ${button} moves light ${light}`).check();
    }
    await tab.cell(0, 0).focus();
    await tab.page.keyboard.type("30212");
    await tab.click("solve");
    assert.equal(await tab.text("headline"), "6 presses: proven shortest");
    await followMarks(tab);
    assert.equal(await tab.text("headline"), "Solved in 6 presses");
  }));

test("the board is one stop for Tab, and the arrows and Enter play it", () =>
  Tab.with(link("lights", "010\n111\n010"), async (tab) => {
    await tab.part("edit").focus();
    for (const key of ["Tab", "ArrowRight", "ArrowDown", "Enter", "Tab"])
      await tab.page.keyboard.press(key);
    assert.equal(await tab.text("headline"), "Solved in 1 press");
    assert.equal(await tab.page.locator(":focus").textContent(), "Solve");
  }));

test("the best crosses change as cells are tapped and dragged over", () =>
  Tab.with("#crosses", async (tab) => {
    await tab.set("rows", "3");
    await tab.set("cols", "6");
    await tab.click("open-all");
    assert.equal(await tab.text("headline"), "Product 25: proven best");
    assert.equal((await tab.cells()).filter((cell) => cell.includes("in cross")).length, 10);
    await tab.tap(0, 1);
    assert.equal(await tab.text("headline"), "Product 5: proven best");
    await tab.cell(0, 2).hover();
    await tab.page.mouse.down();
    for (const col of [3, 4]) await tab.cell(0, col).hover();
    await tab.page.mouse.up();
    await tab.settled();
    assert.deepEqual((await tab.cells()).slice(1, 5), Array(4).fill("blocked"));
    assert.equal(await tab.text("headline"), "Product 1: proven best");
  }));

test("atelier steps through the sample to its score", () =>
  Tab.with("#atelier", async (tab) => {
    assert.equal(await tab.text("headline"), "Score 634: proven best");
    assert.equal(await tab.text("step"), "Step 1 of 3");
    await tab.click("forward");
    await tab.click("forward");
    assert.equal(
      await tab.part("panels").locator("caption").last().textContent(),
      "kiln, scoring 634",
    );
    assert.match(await tab.text("move"), /^Ingredient \d, (not )?turned/);
  }));

test("no view is wider than a phone, and every control has a name", async () => {
  const phone = { viewport: { width: 320, height: 640 }, hasTouch: true };
  for (const hash of [
    "",
    "#crosses",
    "#atelier",
    "#counters",
    link("lights", output("gen lights --size 30")),
  ]) {
    const use = async (tab) => {
      if (hash === "") await tab.click("edit");
      assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 320, hash);
      assert.doesNotMatch(
        await tab.page.locator("body").ariaSnapshot(),
        /- (button|combobox|spinbutton|textbox|checkbox|radio)(?! ")/,
      );
    };
    await Tab.with(hash, use, phone);
  }
});

test("costs are shown and minimised, and a locked cell cannot be pressed", () => {
  const costs = [
    [1, 1, 9],
    [1, 1, 1],
  ];
  const level = {
    lights: ["011", "001"],
    costs,
    limits: [
      [null, null, null],
      [null, 1, null],
    ],
  };
  return Tab.with(link("lights", level), async (tab) => {
    assert.deepEqual((await tab.cells()).slice(2, 5), [
      "on, costs 9",
      "off, costs 1",
      "off, costs 1, limit 1",
    ]);
    await tab.click("solve");
    assert.equal(await tab.text("headline"), "Cost 3: proven cheapest");

    await tab.click("edit");
    await tab.part("brushes").getByText("Lock").click();
    await tab.tap(0, 0);
    await tab.click("play");
    const locked = await tab.cells();
    assert.equal(locked[0], "off, locked");
    await tab.tap(0, 0);
    assert.deepEqual(await tab.cells(), locked);
    await tab.tap(1, 1);
    assert.equal((await tab.cells())[4], "on, locked");
    await tab.click("restart");
    await tab.click("solve");
    await followMarks(tab);
    assert.match(await tab.text("headline"), /^Solved in/);
  });
});
