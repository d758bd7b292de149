// Long searches in Node.

import assert from "node:assert/strict";
import { test } from "node:test";
import { check, generate, solve } from "gridsolve";

/** Its proof takes minutes. */
const [LONG] = await generate("lights", { size: 31, wrap: true });
const effort = "1h";

async function assertUnproven(result) {
  assert.equal(result.optimal, false);
  assert.equal(await check("lights", LONG, result), result.answer);
}

test("a time limit gives the best plan so far", async () => {
  await assertUnproven(await solve("lights", LONG, { timeLimit: "500ms" }));
});

test("so does a signal, and the plan is as good as the last report", async () => {
  const stopper = new AbortController();
  let last;
  const onProgress = (progress) => {
    last = progress;
    stopper.abort();
  };
  const result = await solve("lights", LONG, { effort, signal: stopper.signal, onProgress });
  await assertUnproven(result);
  assert.ok(result.answer <= last.best && result.bound >= last.bound);
});

test("a signal rejects what has no plan", async () => {
  await assert.rejects(solve("lights", "1", { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });
  const endless = { like: LONG, presses: [300, 400], count: 100_000 };
  const signal = AbortSignal.timeout(300);
  await assert.rejects(generate("lights", { ...endless, signal }), { name: "TimeoutError" });
});

test("a listener that throws ends its search", async () => {
  const onProgress = () => assert.fail("mine");
  await assert.rejects(solve("lights", LONG, { effort, onProgress }), /mine/);
});

test("many calls at once each get their own result", async () => {
  const sizes = Array.from({ length: 40 }, (_, at) => at + 1);
  const packs = await Promise.all(sizes.map((size) => generate("lights", { size })));
  assert.deepEqual(
    packs.map(([level]) => level.lights.length),
    sizes,
  );
});
