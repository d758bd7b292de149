// Typing a board.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, link, PHONE, Tab } from "./driver.js";

after(close);

const SIGNS = { on: "1", off: "0", hole: "_" };

const board = async (tab) => (await tab.cells()).map((cell) => SIGNS[cell.split(",")[0]]).join("");
const cursor = (tab) => tab.page.locator(".cursor").getAttribute("data-at");

function editing(lights, use) {
  return Tab.with(link("lights", { lights }), async (tab) => {
    await tab.click("edit");
    await use(tab);
  });
}

test("Undo and Backspace move the cursor back, and the arrows move it on", () =>
  editing(["000", "000"], async (tab) => {
    assert.equal(await cursor(tab), "0,0");
    await tab.type("1011");
    assert.equal(await cursor(tab), "1,1");
    await tab.press("Backspace");
    assert.deepEqual([await cursor(tab), await board(tab)], ["1,0", "101000"]);
    for (const _ of [1, 2]) await tab.press("Control+z");
    await tab.click("undo");
    assert.deepEqual([await cursor(tab), await board(tab)], ["0,2", "100000"]);
    await tab.type("1");
    await tab.press("ArrowRight");
    await tab.type("1");
    assert.equal(await board(tab), "101010");
  }));

test("holes are skipped, whether or not they are typed", async () => {
  for (const keys of ["11\n11\n11", "111111", "_11\n1_1\n11_", "1 1\n1 1\n1 1"]) {
    await editing(["_00", "0_0", "00_"], async (tab) => {
      await tab.type(keys);
      assert.equal(await board(tab), "_111_111_", keys);
      assert.match(await tab.text("detail"), /The board is full/);
    });
  }
});

test("Enter goes to the next row, changes no light, and solves only a full board", () =>
  editing(["000", "000", "000"], async (tab) => {
    await tab.type("111\n\n");
    assert.deepEqual([await cursor(tab), await tab.text("headline")], ["1,0", "Editing"]);
    await tab.type("11\n111\n");
    assert.equal(await tab.text("headline"), "Enter came before row 2, column 3 was typed");
    assert.equal(await board(tab), "111110111");
    for (const _ of [1, 2, 3, 4]) await tab.press("Backspace");
    await tab.type("1\n111\n\n\n");
    assert.equal(await tab.text("headline"), "5 presses: proven shortest");
    assert.equal(await board(tab), "111111111");
  }));

test("it works straight after choosing a game or a brush", () =>
  Tab.with("", async (tab) => {
    await tab.part("games").focus();
    await tab.part("games").selectOption("Flip");
    await tab.type("11111\n11011\n10001\n11011\n11111\n");
    assert.equal(await tab.text("headline"), "1 press: proven shortest");
    await tab.click("edit");
    await tab.part("brushes").getByText("Hole").click();
    await tab.type("00");
    assert.match(await board(tab), /^00111/);
  }));

test("a digit that does not fit is refused, and that is still said after the next", () =>
  editing(["00", "00"], async (tab) => {
    await tab.type("121");
    assert.equal(await tab.text("headline"), "“2” does not fit in row 1, column 2");
    assert.equal(await board(tab), "1100");
    await tab.type("111");
    assert.equal(await tab.text("headline"), "“1” came after the last light");
  }));

test("a hexagon keeps its place on the screen when a hole is made", () =>
  Tab.with("", async (tab) => {
    await tab.click("edit");
    await tab.choose("Exponential Idle, hexagon");
    const before = await tab.cell(0, 1).boundingBox();
    await tab.part("brushes").getByText("Hole").click();
    await tab.tap(0, 1);
    assert.deepEqual(await tab.cell(0, 1).boundingBox(), before);
  }));

test("Flip's answer is on a phone's screen", () =>
  Tab.with(
    "",
    async (tab) => {
      await tab.choose("Flip");
      await tab.click("solve");
      const { y, height } = await tab.part("headline").boundingBox();
      assert.ok(y + height <= PHONE.viewport.height);
      assert.equal(await tab.page.evaluate(() => scrollY), 0);
    },
    PHONE,
  ));

test("Enter does not solve a board that an extra digit has shifted", () =>
  Tab.with("", async (tab) => {
    await tab.choose("Flip");
    await tab.type("11111 111011 10001 11011 11111\n");
    assert.match(await tab.text("headline"), /came after the last light/);
  }));

test("a stray digit leaves a game alone, and Enter acts on the focused cell", () =>
  Tab.with(link("lights", "111\n111\n111"), async (tab) => {
    await tab.tap(1, 1);
    await tab.type("0");
    assert.equal(await board(tab), "101000101");
    assert.equal(await tab.text("detail"), "1 press so far.");
    await tab.click("edit");
    await tab.cell(1, 1).focus();
    await tab.press("Enter");
    assert.deepEqual([await tab.text("headline"), await board(tab)], ["Editing", "101010101"]);
  }));

test("the words tell a button from its presses, and what a solved level cost", () => {
  const level = { lights: [1], colours: 4, buttons: [[0], [0]], costs: [2, 5] };
  return Tab.with(link("lights", level), async (tab) => {
    await tab.click("solve");
    assert.match(await tab.text("detail"), /^Press button 1 three times/);
    for (const _ of [1, 2, 3]) await tab.part("buttons").getByRole("button").first().click();
    await tab.settled();
    assert.equal(await tab.text("headline"), "Solved in 3 presses, at a cost of 6");
  });
});
