// An input of Advent of Code 2025 day 10.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, output, PHONE, Tab } from "./driver.js";

after(close);

const MACHINE = "[.##.] (3) (1,3) (2) (2,3) (0,2) (0,1) {3,5,4,7}\n";
const MANY = Array.from({ length: 100 }, (_, seed) => output(`gen aoc2025-10 --seed ${seed}`))
  .join("")
  .split("\n")
  .slice(0, 200);

test("both sums are the headline, on any tab and under any rules", async () => {
  for (const input of [MACHINE, MANY.join("\r\n")]) {
    const [first, second] = ["aoc2025-10", "aoc2025-10-2"].map((judge) =>
      output(`solve ${judge}`, input).trim(),
    );
    for (const puzzle of ["lights", "counters", "crosses"]) {
      await Tab.with(`#${puzzle}`, async (tab) => {
        if (puzzle === "lights") await tab.choose("Lights Out 2000");
        await tab.paste(input);
        await tab.part("headline").getByText(`Part 1: ${first} · Part 2: ${second}`).waitFor();
        assert.match(await tab.text("detail"), /^This machine: \d+ press/);
        assert.equal(await tab.page.locator("dialog[open]").count(), 0);
      });
    }
  }
});

test("a typo is marked on its own line", async () => {
  assert.equal(MANY.length, 200);
  for (const puzzle of ["lights", "counters"]) {
    for (const [right, wrong] of ["({", "{?", "]?", "#x"]) {
      await Tab.with(`#${puzzle}`, async (tab) => {
        await tab.paste(MANY.with(199, MANY[199].replace(right, wrong)).join("\n"));
        assert.match(await tab.text("message"), /^line 200, /);
      });
    }
  }
});

test("the presses are text of the page's own size on a phone", () =>
  Tab.with(
    "#counters",
    async (tab) => {
      await tab.paste(MACHINE);
      const cells = tab.part("presses").locator("td:last-child");
      const { plan } = JSON.parse(output("solve counters --json", MACHINE));
      assert.deepEqual((await cells.allTextContents()).map(Number), plan);
      assert.equal(await cells.first().evaluate((cell) => getComputedStyle(cell).fontSize), "16px");
    },
    PHONE,
  ));

test("a machine without a solution still opens", () =>
  Tab.with("#counters", async (tab) => {
    await tab.paste("[##] (0,1) {1,2}");
    const headline = "Part 1: 1 · Part 2: no answer, as line 1 has no solution";
    assert.equal(await tab.text("headline"), headline);
    assert.notEqual(await tab.text("sign"), "✓");
    assert.match(await tab.text("detail"), /^This machine: No solution/);
  }));

test("a title or a fence is no obstacle, and both tabs get the input", async () => {
  const sums = "Part 1: 2 · Part 2: 10";
  for (const input of [`Day 10\n${MACHINE}`, `\`\`\`text\n${MACHINE}\`\`\`\n`]) {
    await Tab.with("#counters", async (tab) => {
      await tab.paste("[#] (0) {7}");
      await tab.visit("crosses");
      await tab.paste(input);
      for (const puzzle of ["lights", "counters"]) {
        await tab.visit(puzzle);
        await tab.part("headline").getByText(sums).waitFor();
      }
      await tab.paste(input);
      assert.equal(await tab.text("headline"), sums);
    });
  }
});
