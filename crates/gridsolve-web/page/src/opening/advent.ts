// An input of Advent of Code 2025 day 10, which is a lights puzzle and a counters puzzle on each line.

import { GridsolveError } from "../../../package/src/error.ts";
import type { Input } from "../desk/history.ts";
import type { Jobs } from "../solving/jobs.ts";
import type { Data, Source } from "../solving/protocol.ts";

const MACHINE = /^\s*\[[.#]+\]\s*\(\d/m;

export function isAdvent(head: string): boolean {
  return MACHINE.test(head);
}

interface Part {
  sum: string;
  flaw?: Input["flaw"];
  /** Why its judge refuses the input. */
  refusal?: GridsolveError;
}

async function solvePart(jobs: Jobs, source: Source, signal: AbortSignal): Promise<Part> {
  try {
    const output = await jobs.ask({ task: "output", source, at: 0 }, signal);
    return output === null ? { sum: "not proven", flaw: "open" } : { sum: output.trim() };
  } catch (error) {
    if (!(error instanceof GridsolveError && error.kind === "unsolvable")) throw error;
    return {
      sum: `no answer, as line ${error.line} has no solution`,
      flaw: "impossible",
      refusal: error,
    };
  }
}

/** What each tab that can show the input is to open. Part 2 needs the targets in braces. */
export async function readAdvent(
  jobs: Jobs,
  data: Data,
  head: string,
  signal: AbortSignal,
): Promise<Omit<Input, "cases">[]> {
  const lights: Source = { puzzle: "lights", data, options: { judge: "aoc2025-10" } };
  const counters: Source = { puzzle: "counters", data, options: { each: "" } };
  const first = await solvePart(jobs, lights, signal);
  const parts = [first];
  const sources = first.refusal ? [] : [lights];
  if (head.includes("{")) {
    parts.push(await solvePart(jobs, { ...counters, options: { judge: "aoc2025-10-2" } }, signal));
    sources.push(counters);
  }
  if (sources.length === 0) throw first.refusal;
  const sums = parts.map(({ sum }, at) => `Part ${at + 1}: ${sum}`).join(" · ");
  const flaw = parts.find((part) => part.flaw)?.flaw;
  return sources.map((source) => ({ source, at: 0, output: null, sums, flaw }));
}
