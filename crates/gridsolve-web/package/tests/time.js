// Prints the package's times.

import assert from "node:assert/strict";
import { generate, Level, solve } from "gridsolve";

const ROUNDS = 15;
const levels = await generate("lights", { size: 5, family: "solvable", count: 2000 });
const lists = levels.map(({ lights }) => lights.map((row) => [...row].map(Number)));
const sums = [];

async function time(name, inputs, work) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    let sum = 0;
    for (const input of inputs) sum += await work(input);
    times.push(performance.now() - start);
    sums.push(sum);
  }
  const median = times.sort((a, b) => a - b)[ROUNDS >> 1];
  console.log(`${name}: ${((1000 * median) / inputs.length).toFixed(1)} µs`);
}

function playOut(input) {
  const level = new Level(input);
  let presses = 0;
  for (; !level.solved; presses++) level.press(level.hint());
  return presses;
}

const answer = async (input) => (await solve("lights", input)).answer;
await time("5x5 from a level", levels, answer);
await time("5x5 from lists", lists, answer);
await time("5x5 played to its end by hints", levels, playOut);
assert.equal(new Set(sums).size, 1);
