// The four functions.

import { solve_at_once } from "../../generated/kit.js";
import type {
  CheckOptions,
  GenerateOptions,
  Name,
  SolveOptions,
  SurveyOptions,
} from "../../generated/options.ts";
import { attempt } from "./error.ts";
import { run, type Watching } from "./pool.ts";
import type { Input, Result, StoredLevel, Survey } from "./types.ts";
import { optionsOf, pack, toJson } from "./values.ts";

/** A longer input is not even copied into this thread's WebAssembly. */
const MOST_AT_ONCE = 1 << 14;

type Claim = Partial<Result> | string;
type Stoppable = Pick<Watching, "signal">;

function unpack<T>(reply: string): T {
  const [result, notes] = JSON.parse(reply);
  if (notes.length > 0 && typeof result === "object") result.notes = notes;
  return result;
}

/**
 * Finds the best plan. A time limit or a signal gives the best so far, with `optimal` false.
 *
 * ```js
 * const { answer, plan } = await solve("lights", ["111", "111", "111"]); // 5
 * ```
 */
export function solve(
  puzzle: Name,
  input: Input | readonly Input[],
  options: SolveOptions & Watching & { each: true },
): Promise<Result[] & { notes?: string[] }>;
export function solve(
  puzzle: Name,
  input: Input,
  options?: SolveOptions & Watching,
): Promise<Result>;
export async function solve(puzzle: Name, input: unknown, given: Watching = {}): Promise<unknown> {
  given.signal?.throwIfAborted();
  const name = String(puzzle);
  const options = optionsOf(given);
  const { data, isValue } = pack(input as Input);
  const isSmall = typeof data === "string" && data.length <= MOST_AT_ONCE;
  const reply = isSmall ? attempt(() => solve_at_once(name, options, data, isValue)) : undefined;
  return unpack(
    reply ?? (await run({ job: "solve", puzzle: name, options, data, isValue }, given)),
  );
}

/** Replays a result, and gives its score. Rejects with the reason if its plan is illegal. */
export function check(
  puzzle: Name,
  input: Input | readonly Input[],
  results: readonly Partial<Result>[],
  options: CheckOptions & Stoppable & { each: true },
): Promise<number[]>;
export function check(
  puzzle: Name,
  input: Input,
  result: Claim,
  options?: CheckOptions & Stoppable,
): Promise<number>;
export async function check(
  puzzle: Name,
  input: unknown,
  claim: unknown,
  given: Stoppable = {},
): Promise<unknown> {
  const result = typeof claim === "string" ? claim : toJson(claim);
  const call = { puzzle: String(puzzle), options: optionsOf(given) };
  return unpack(await run({ job: "check", ...call, ...pack(input as Input), result }, given));
}

/** Makes inputs: levels for lights and counters, and texts for the others and for judges. */
export function generate(
  puzzle: "lights" | "counters",
  options?: GenerateOptions & Stoppable & { judge?: undefined },
): Promise<StoredLevel[] & { notes?: string[] }>;
export function generate(
  puzzle: Name,
  options?: GenerateOptions & Stoppable,
): Promise<(string | StoredLevel)[] & { notes?: string[] }>;
export async function generate(puzzle: Name, given: Stoppable = {}): Promise<unknown> {
  const options = optionsOf(given);
  return unpack(await run({ job: "generate", puzzle: String(puzzle), options }, given));
}

/** Says what is true of every board under some rules. */
export async function survey(puzzle: Name, given: SurveyOptions & Stoppable = {}): Promise<Survey> {
  const options = optionsOf(given);
  return unpack(await run({ job: "survey", puzzle: String(puzzle), options }, given));
}
