// The page's answers, plans and messages are the command's.

import assert from "node:assert/strict";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { close, command, output, scratch, Tab } from "./driver.js";

after(close);

const flags = (rules) =>
  Object.entries(rules).map(([name, value]) =>
    value === true ? `--${name}` : `--${name}=${value}`,
  );

/** Each case is the options of `gen`, and the rules. */
const CASES = {
  atelier: [
    ...["random", "saturating", "white-heavy", "harmful", "ties"].map((family) => [
      `--family ${family} --size 40`,
    ]),
    ["--size 10", { picks: "5", weights: "100,0,3,9" }],
    ["--size 600"],
  ],
  crosses: [
    ...["random", "dense", "open", "touching", "interlocking"].map((family) => [
      `--family ${family} --size 15`,
    ]),
    ["--size 1"],
    ["--family near-full --size 700x333"],
    ["--family open --size 40000x1"],
    ["--family scattered --size 2000"],
  ],
  lights: [
    // Nullities of 0, 16, 32, 40 and 46, on either side of a 32-bit word.
    ...[18, 19, 39, 61, 119].map((side) => [`--size ${side}`]),
    ["--size 79 --family all-lit"],
    ["--size 159 --presses 60"],
    ["--size 5 --family unsolvable"],
    ["--size 1000"],
    ["--size 120 --holes 10"],
    ["--size 15", { wrap: true }],
    ["--size 13", { press: "lines" }],
    ["--size 14", { press: "square" }],
    ["--size 17", { colours: "3" }],
    ["--size 9 --family random", { colours: "12" }],
    ["--size 4", { colours: "6", hex: true }],
    ["--size 4", { colours: "4", uniform: true }],
  ],
  counters: ["advent", "twins", "huge", "nudged"].map((family) => [`--family ${family}`]),
};

for (const [puzzle, cases] of Object.entries(CASES)) {
  test(`${puzzle}: the saved puzzle, plan and picture are the command's`, () =>
    Tab.with(`#${puzzle}`, async (tab) => {
      for (const [shape, rules = {}] of cases) {
        const input = output(["gen", puzzle, ...shape.split(" "), ...flags(rules)]);
        const expected = output(
          ["solve", puzzle, "--json", "--svg=command.svg", ...flags(rules)],
          input,
        );
        await tab.open(Buffer.from(input), "", rules);
        const { answer } = JSON.parse(expected);
        const headline =
          answer < 0
            ? /^No solution$/
            : new RegExp(`\\b${answer.toLocaleString("en")}\\b.*: proven`);
        assert.match(await tab.text("headline"), headline, shape);

        const file = await tab.save("puzzle");
        const advice = (await tab.text("saved")).split(": gridsolve ")[1];
        assert.equal(output(`${advice} --json`), expected, `${file} of ${shape}`);
        assert.equal(await tab.saved("plan"), expected, shape);
        const picture = readFileSync(join(scratch, "command.svg"), "utf8");
        assert.equal(await tab.saved("picture"), picture, shape);
      }
    }));
}

test("every judge's form gives the judge's output", async () => {
  for (const puzzle of Object.keys(CASES)) {
    await Tab.with(`#${puzzle}`, async (tab) => {
      await tab.part("open").click();
      const judges = await tab
        .part("kind")
        .locator("optgroup option")
        .evaluateAll((all) => all.map((one) => one.value));
      assert.ok(judges.length > 0);
      for (const judge of judges) {
        const input = judge === "flip" ? "3x2:e2a619577,b4" : output(`gen ${judge} --seed 3`);
        await tab.open(input, judge);
        assert.equal(await tab.text("output"), output(`solve ${judge}`, input), judge);
      }
    });
  }
});

test("a large board's options do not pass to the next board", () =>
  Tab.with("", async (tab) => {
    await tab.open(Buffer.from(output("gen lights --size 101 --wrap")), "", { wrap: true });
    await tab.click("new");
    assert.equal(await tab.text("headline"), "Turn every light off");
  }));

test("a message calls options by their labels", () =>
  Tab.with("", async (tab) => {
    await tab.open("111\n111\n111\n", "", { hex: true, wrap: true });
    assert.match(await tab.text("message"), /“Hexagon”.*“Wrap”|“Wrap”.*“Hexagon”/);
    assert.doesNotMatch(await tab.text("message"), /--/);
  }));

test("a pack is paged through", () =>
  Tab.with("", async (tab) => {
    await tab.open(output("gen lights --size 4 --colours 3 --presses 2..4 --json"), "--each");
    for (const presses of [2, 3, 4]) {
      assert.equal(await tab.text("case"), `Puzzle ${presses - 1} of 3`);
      assert.equal(await tab.text("headline"), `${presses} presses: proven shortest`);
      if (presses < 4) await tab.click("later");
    }
  }));

test("a file as people save it reads like the clean one", () =>
  Tab.with("", async (tab) => {
    for (const encoding of ["utf8", "utf16le"]) {
      await tab.open(Buffer.from("\ufeff3\r\n1\u00a01 1 \r\n1 1 1\r\n1\t1 1", encoding));
      assert.equal(await tab.text("headline"), "5 presses: proven shortest");
      await tab.click("new");
    }
  }));

test("bad input gets the command's message, with its place marked", async () => {
  const bad = [
    ["lights", "3\n0 1 0\n1 7 1\n0 1 0\n", "7"],
    ["lights", '{"lights":["01","10"],"colurs":3}'],
    ["crosses", "2 3\n###\n#é#\n", "é"],
    ["atelier", "3\n1 2 3 4\n1 2 99 4\n", "9"],
  ];
  for (const [puzzle, input, marked] of bad) {
    await Tab.with(`#${puzzle}`, async (tab) => {
      const before = await tab.text("headline");
      await tab.open(input);
      const [expected] = command(`solve ${puzzle}`, input).error.split("\n");
      const worded = expected.replace("--colours", "“Colours”");
      assert.equal(`error: <stdin>, ${await tab.text("message")}`, worded);
      assert.equal(await tab.text("headline"), before);
      if (!marked) return;
      assert.equal(await tab.page.locator("mark").textContent(), marked);
      const selected = (box) => box.value.slice(box.selectionStart, box.selectionEnd);
      assert.equal(await tab.part("text").evaluate(selected), marked);
    });
  }
});

test("a saved plan is replayed, and a wrong one refused", () =>
  Tab.with("", async (tab) => {
    await tab.open("111\n111\n111");
    await tab.open('{"plan":["101","010","101"]}', "check");
    assert.equal(await tab.text("headline"), "5 presses: the plan is legal");
    await tab.open('{"plan":["101","010","100"]}', "check");
    assert.match(await tab.text("message"), /^illegal plan: /);
  }));

test("a file past the limit is refused unread", () =>
  Tab.with("", async (tab) => {
    const path = join(scratch, "huge.txt");
    writeFileSync(path, "");
    truncateSync(path, (256 << 20) + 1);
    await tab.open({ path });
    assert.match(await tab.text("message"), /up to 256 MiB/);
  }));

test("a long search shows its standing, and stopping keeps its plan", async () => {
  for (const rules of ["--size=31 --wrap", "--size=23 --colours=8", "--size=29 --colours=61"]) {
    await Tab.with("", async (tab) => {
      await tab.submit(output(`gen lights ${rules} --json`));
      await tab
        .part("standing")
        .getByText(/Best so far [\d,]+, bound/)
        .waitFor();
      await tab.click("stop");
      const [, presses] = (await tab.text("headline")).match(
        /^([\d,]+) presses: not proven shortest$/,
      );
      assert.match(
        await tab.text("detail"),
        /^No plan has fewer presses than [\d,]+, a gap of [\d,]+\./,
      );
      const files = [await tab.save("puzzle"), await tab.save("plan")];
      assert.equal(output(["check", "lights", ...files]), `${presses.replace(",", "")}\n`);
    });
  }
});
