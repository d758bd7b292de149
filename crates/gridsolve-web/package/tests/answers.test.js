// The package gives what the command gives.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { check, GridsolveError, generate, Level, solve, survey } from "gridsolve";
import { command, objects } from "./command.js";

const RULES = [
  ["atelier", "--picks 2 --weights 1,2,3,4", { picks: 2, weights: [1, 2, 3, 4] }],
  ["crosses", "", {}],
  ["counters", "", {}],
  ["lights", "", { wrap: false, press: undefined }],
  ["lights", "--colours 3 --wrap", { colors: 3, wrap: true }],
  ["lights", "--hex --uniform", { hex: true, uniform: true }],
];

for (const [puzzle, flags, options] of RULES) {
  test(`${puzzle} ${flags}`, async () => {
    for (const seed of [0, 1, 2]) {
      const text = command(`gen ${puzzle} ${flags} --size 4 --seed ${seed}`);
      const result = await solve(puzzle, text, options);
      assert.deepEqual([result], objects(`solve ${puzzle} ${flags}`, text));
      assert.deepEqual(
        await solve(puzzle, Buffer.from(`\ufeff${text}`, "utf16le"), options),
        result,
      );
      assert.equal(await check(puzzle, text, result, options), result.answer);

      const [made] = await generate(puzzle, { size: 4, seed, ...options });
      assert.deepEqual(await solve(puzzle, made, typeof made === "string" ? options : {}), result);
    }
  });
}

test("every judge", async () => {
  const judges = command("judges").match(/^[a-z0-9-]+/gm);
  assert.ok(judges.length > 15);
  for (const judge of judges) {
    const [text] = judge === "flip" ? ["3x2:e2a619577,b4"] : await generate(judge, { seed: 1 });
    const { output, cases, ...only } = await solve(judge, text);
    assert.equal(output, command(`solve ${judge}`, text));
    assert.deepEqual(cases ?? [only], objects(`solve ${judge}`, text));
  }
});

test("a pack and a survey", async () => {
  const pack = await generate("lights", { size: "5", presses: "3..6" });
  assert.deepEqual(pack, objects("gen lights --size 5 --presses 3..6"));
  const results = await solve("lights", pack, { each: true });
  assert.deepEqual(await check("lights", pack, results, { each: true }), [3, 4, 5, 6]);
  assert.deepEqual([await survey("lights", { size: 4 })], objects("survey lights --size 4"));
});

test("rows may be strings, numbers, booleans or typed arrays", async () => {
  const rows = ["110", "011"];
  const numbers = rows.map((row) => [...row].map(Number));
  const booleans = numbers.map((row) => row.map(Boolean));
  for (const puzzle of ["lights", "crosses"]) {
    const expected = await solve(puzzle, rows.join("\n"));
    for (const value of [rows, numbers, booleans, numbers.map((row) => Uint8Array.from(row))]) {
      assert.deepEqual(await solve(puzzle, value), expected);
    }
  }
});

test("a refusal has its cause, and in a text its place", async () => {
  for (const text of ["101\n107", Buffer.from("101\n107")]) {
    const error = await solve("lights", text).catch((error) => error);
    assert.ok(error instanceof GridsolveError && error instanceof Error);
    assert.deepEqual([error.line, error.column], [2, 3]);
  }
  await assert.rejects(solve("lights", "1", { timeLimit: "soon" }), /`timeLimit`: expected a time/);
  await assert.rejects(solve("lights", "1", { colour: 3 }), /no option `colour`/);
  await assert.rejects(check("lights", "1", { plan: ["0"] }), /illegal plan/);
  // JSON would make each of these a hole, or an option that was not given.
  for (const cell of [undefined, Number.NaN]) {
    await assert.rejects(solve("lights", [[1, cell]]), TypeError);
  }
  await assert.rejects(solve("lights", "1", { colours: Number.NaN }), TypeError);
  await assert.rejects(solve("lights"), TypeError);
});

test("hints solve a level by a shortest way, even after a wrong press", async () => {
  for (const options of [{ size: 5 }, { size: 3, hex: true, colours: 6 }]) {
    const level = new Level((await generate("lights", { ...options, presses: 7 }))[0]);
    level.hint();
    level.press(0);
    const { answer } = await solve("lights", level);
    for (let press = 0; press < answer; press++) level.press(level.hint());
    assert.ok(level.solved);
    assert.equal(level.hint(), null);
  }
});

test("a level refuses what is no button, and has no hint if it is impossible", () => {
  const level = new Level("1 2\n1 0");
  for (const button of [-1, 2, 0.5, null, 2 ** 32])
    assert.throws(() => level.press(button), RangeError);
  assert.deepEqual(level.lights, [1, 0]);
  assert.equal(level.hint(), null);
  assert.throws(() => new Level([[2]]), GridsolveError);
});

for (const page of ["README.md", "docs/packages.md", "crates/gridsolve-web/package/README.md"]) {
  test(`the examples of ${page} print what their comments say`, () => {
    const manual = readFileSync(join(process.env.CHECKOUT, page), "utf8");
    const examples = [...manual.matchAll(/```js\n(.*?)```/gs)];
    assert.ok(examples.length > 0);
    for (const [, input] of examples) {
      const printed = execFileSync("node", ["--input-type=module"], { input, encoding: "utf8" });
      const said = [...input.matchAll(/^console\.log.*; \/\/ (.*\n)/gm)].map((match) => match[1]);
      assert.equal(printed, said.join(""));
    }
  });
}

test("an option is never rounded or ignored", async () => {
  await assert.rejects(generate("lights", { seed: 2 ** 60 }), /seed/);
  const asText = await generate("lights", { seed: "1152921504606846976" });
  assert.deepEqual(await generate("lights", { seed: 2n ** 60n }), asText);
  await assert.rejects(solve("lights", "1", new Map([["colours", 3]])), TypeError);
});

function followHints(level, costs) {
  let paid = 0;
  for (let button = level.hint(); button !== null; button = level.hint()) {
    paid += costs?.[button] ?? 1;
    level.press(button);
  }
  assert.deepEqual([level.solved, level.remaining, level.optimal], [true, 0, true]);
  return paid;
}

test("hints go by costs and limits", () => {
  const stored = { lights: [1, 1], buttons: [[0, 1], [0], [1]], costs: [5, 1, 1] };
  const level = new Level({ ...stored, limits: [1, 1, null] });
  assert.deepEqual([level.remaining, level.optimal], [2, true]);
  level.press(0);
  assert.throws(() => level.press(0), /limit/);
  level.press(1);
  assert.deepEqual([level.hint(), level.remaining, level.optimal], [null, null, true]);
  assert.equal(followHints(new Level(stored, { plan: [1, 0, 0] }), stored.costs), 2);
  assert.throws(() => new Level(stored, { plan: [0, 0, 1] }), /illegal plan/);
});

test("hints keep to par on a wiring with many spare buttons", async () => {
  const cells = Array.from({ length: 25 }, (_, cell) => cell);
  const isNear = (a, b) =>
    Math.abs((a % 5) - (b % 5)) + Math.abs(((a / 5) | 0) - ((b / 5) | 0)) <= 1;
  const pluses = cells.map((cell) => cells.filter((other) => isNear(cell, other)));
  const buttons = [...pluses, ...cells.map((cell) => [cell])];
  const like = { lights: cells.map(() => 0), colours: 3, buttons };
  for (const stored of await generate("lights", { like, presses: [3, 10] })) {
    const { answer, plan } = await solve("lights", stored.lights, { like });
    const searching = new Level(stored);
    searching.hint({ timeLimit: "1min" });
    assert.deepEqual([searching.remaining, searching.optimal], [answer, true]);
    assert.equal(followHints(searching), answer);
    assert.equal(followHints(new Level(stored, { plan })), answer);
  }
});

test("a level tells a game its cells, its wiring and what can be pressed", () => {
  const limits = [
    [null, 0],
    [1, null],
  ];
  const level = new Level({ lights: ["_1", "10"], limits });
  assert.deepEqual(level.cellOf(1), { row: 1, col: 0 });
  assert.deepEqual(
    [level.lightAt(1, 1), level.lightAt(0, 0), level.lightAt(2, 0)],
    [2, null, null],
  );
  assert.deepEqual(level.moves(1), [1, 2]);
  assert.deepEqual(
    [0, 1, 2].map((button) => level.canPress(button)),
    [false, true, true],
  );
  level.press(1);
  assert.equal(level.canPress(1), false);
  assert.throws(() => level.moves(3), RangeError);
});
