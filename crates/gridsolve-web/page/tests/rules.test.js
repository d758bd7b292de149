// A bare board takes the rules that are set, whether it is typed or pasted. A level brings its own.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, link, output, PHONE, Tab } from "./driver.js";

after(close);

const FLIP = "11111\n11011\n10001\n11011\n11111\n";

/** The level on the screen, as it is saved. */
const level = async (tab) => JSON.parse(await tab.saved("puzzle"));

test("a board of each game is copied in by typing and by pasting, on a phone", () =>
  Tab.with(
    "",
    async (tab) => {
      const games = await tab.part("games").locator("option:not([value])").allTextContents();
      for (const game of games) {
        await tab.choose(game);
        const made = await level(tab);
        const rows = typeof made.lights[0] === "string" ? made.lights : [made.lights.join("")];
        const headline = new RegExp(
          `^${output("solve lights", JSON.stringify(made)).trim()} press`,
        );
        const ways = [(text) => tab.type(text), (text) => tab.paste(text)];
        for (const enter of ways) {
          await tab.click("edit");
          await tab.click("clear");
          await enter(`${rows.join("\n")}\n`);
          assert.match(await tab.text("headline"), headline, `${game}, ${enter}`);
          assert.deepEqual(await level(tab), made);
          assert.equal(await tab.part("games").inputValue(), game);
        }
      }
    },
    PHONE,
  ));

test("the dialogue names the rules, which a board of any size takes and a level does not", () =>
  Tab.with("", async (tab) => {
    const open = async (text) => {
      await tab.click("open");
      assert.equal(await tab.text("summary"), "Goal all on");
      await tab.part("text").fill(text);
      await tab.page.locator("dialog [type=submit]").click();
      await tab.settled();
    };
    await tab.choose("Flip");
    await open(FLIP);
    assert.equal(await tab.text("headline"), "1 press: proven shortest");
    await open(`${"1".repeat(120)}\n`.repeat(120));
    assert.equal(await tab.text("headline"), "0 presses: proven shortest");
    assert.equal(await tab.text("notes"), "Rules: Goal all on");
    await open("00\n00");
    assert.equal(await tab.text("headline"), "4 presses: proven shortest");
    await open(JSON.stringify({ lights: FLIP.trim().split("\n") }));
    assert.equal(await tab.text("headline"), "14 presses: proven shortest");
  }));

test("a goal pattern, own offsets, costs and locks pass to a pasted board", async () => {
  const rules = [
    { colours: 3, press: "0,0:0,1", target: ["12", "0_"] },
    { target: ["10", "0_"], wrap: true },
    {
      colours: 12,
      target: [
        [11, 0],
        [3, null],
      ],
    },
    {
      costs: [
        [1, 2],
        [3, 1],
      ],
      limits: [
        [0, null],
        [null, null],
      ],
    },
  ];
  for (const rule of rules) {
    await Tab.with(
      link("lights", {
        lights: [
          [0, 1],
          [0, null],
        ],
        ...rule,
      }),
      async (tab) => {
        const { lights: _, ...before } = await level(tab);
        await tab.paste("1 1\n1 _\n");
        const { lights, ...after } = await level(tab);
        assert.equal(lights.flat().join(""), rule.colours === 12 ? "111" : "111_");
        assert.deepEqual(after, before);
      },
    );
  }
});

test("an offer keeps the rules, and a wiring that does not fit is dropped", async () => {
  await Tab.with("", async (tab) => {
    await tab.choose("Mini Lights Out");
    await tab.paste(output("gen lights --size 4 --wrap --seed 1").repeat(2));
    await tab
      .part("offer")
      .getByText(/several lights puzzles$/)
      .click();
    await tab.settled();
    assert.equal((await level(tab)).wrap, true);

    await tab.choose("Genshin Impact, cubes");
    await tab.paste(FLIP);

    assert.equal(await tab.text("headline"), "14 presses: proven shortest");
  });
  await Tab.with("#atelier", async (tab) => {
    await tab.set("picks", "2");
    await tab.paste(output("gen atelier").repeat(2));
    await tab.part("offer").first().click();
    await tab.settled();
    assert.equal(await tab.text("step"), "Step 1 of 2");
  });
});

test("Ctrl+V works straight after choosing a game or a brush", () =>
  Tab.with(
    "",
    async (tab) => {
      await tab.page.evaluate((text) => navigator.clipboard.writeText(text), FLIP);
      await tab.choose("Flip");
      for (const control of [tab.part("games"), tab.page.getByRole("radio", { name: "Hole" })]) {
        await tab.click("edit");
        await control.focus();
        await tab.press("Control+v");
        assert.equal(await tab.text("headline"), "1 press: proven shortest");
      }
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

test("every rule in force is named beside the answer", () =>
  Tab.with(link("lights", { lights: ["10", "00"], wrap: true }), async (tab) => {
    await tab.paste("111\n111\n111");
    assert.equal(await tab.text("headline"), "3 presses: proven shortest");
    assert.match(await tab.text("notes"), /wrap/i);
  }));

test("a lock is named, and neither it nor its brush outlives its cell", () =>
  Tab.with(link("lights", "111\n111\n111"), async (tab) => {
    const lock = tab.page.getByRole("radio", { name: "Lock" });
    await tab.click("edit");
    await tab.part("brushes").getByText("Lock").click();
    await tab.tap(2, 2);
    assert.match(await tab.text("notes"), /1 locked/);
    await tab.set("rows", "2");
    assert.equal((await level(tab)).limits, undefined);
    await tab.choose("Genshin Impact, cubes");
    assert.equal(await lock.isChecked(), false);
  }));

test("an edit gives the limits back, and freeing a cell keeps its own", () => {
  const limits = [
    [1, 1],
    [1, 1],
  ];
  return Tab.with(link("lights", { lights: ["11", "11"], limits }), async (tab) => {
    await tab.tap(0, 0);
    await tab.tap(0, 1);
    await tab.click("edit");
    await tab.part("brushes").getByText("Lock").click();
    for (const _ of [1, 2]) await tab.tap(1, 1);
    assert.deepEqual((await level(tab)).limits, limits);
  });
});

test("a plain board does not inherit a wiring that it does not fit", async () => {
  for (const wired of ["[.##.] (3) (1,3) (2) (2,3) (0,2) (0,1) {3,5,4,7}", "3x2:e2a619577,b4"]) {
    await Tab.with("", async (tab) => {
      await tab.paste(wired);
      await tab.paste("3\n1 1 1\n1 1 1\n1 1 1");
      assert.equal(await tab.text("headline"), "5 presses: proven shortest");
    });
  }
});
