// An input of Advent of Code 2025 day 10, which is a lights puzzle and a counters puzzle on each line.

import type { Desk } from "../desk/desk.ts";
import { part } from "../dom.ts";
import type { Data, Options, Puzzle } from "../solving/protocol.ts";

const PART_1 = { judge: "aoc2025-10" };
const PART_2 = { judge: "aoc2025-10-2" };
/** A judge refuses such a machine, but it is no typo. */
const UNSOLVABLE = "cannot be solved";
const MACHINE = /^\s*\[[.#]+\]\s*\(\d/m;

export function isAdvent(head: string): boolean {
  return MACHINE.test(head);
}

/** Whether this puzzle's tab can show the input. Part 2 needs the targets in braces. */
export function showsAdvent(puzzle: Puzzle, head: string): boolean {
  return puzzle === "lights" || (puzzle === "counters" && head.includes("{"));
}

export async function openAdvent(
  desk: Desk,
  data: Data,
  head: string,
  signal: AbortSignal,
): Promise<void> {
  const firstCase = (puzzle: Puzzle, options: Options) => ({
    source: { puzzle, data, options },
    at: 0,
  });
  const sum = async (puzzle: Puzzle, judge: Options): Promise<string> => {
    const output = await desk.jobs
      .ask({ task: "output", ...firstCase(puzzle, judge) }, signal)
      .catch((error: Error) => (error.message.includes(UNSOLVABLE) ? null : Promise.reject(error)));
    return output?.trim() ?? "no answer";
  };
  let sums = `Part 1: ${await sum("lights", PART_1)}`;
  if (showsAdvent("counters", head)) sums += ` · Part 2: ${await sum("counters", PART_2)}`;
  const first = firstCase(desk.puzzle, desk.puzzle === "lights" ? PART_1 : { each: "" });
  await desk.visit({ ...first, output: null, sums }, "opened", signal);
  part(desk.root, "status").scrollIntoView({ block: "nearest" });
}
