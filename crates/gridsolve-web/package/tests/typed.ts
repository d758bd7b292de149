// Only type-checked, against the installed package.

import { check, generate, Level, solve, survey } from "gridsolve";

const pack = await generate("lights", { size: "5", presses: [3, 6] });
const result = await solve("lights", pack[0], { timeLimit: "2s", onProgress: ({ best }) => best });
const results = await solve("lights", pack, { each: true });

export const numbers: (number | null)[] = [
  await check("lights", pack[0], result),
  results[0].answer,
  (await survey("lights", { like: pack[0] })).lights,
  new Level([[1, 0]], { colours: 3 }).hint(),
  new Level(pack[0], { plan: result.plan }).hint({ timeLimit: "1s" }),
  new Level(pack[0]).remaining,
];

// @ts-expect-error: there is no such option.
await solve("lights", "1", { colour: 3 });
// @ts-expect-error: a number is no input.
await solve("lights", 1);
