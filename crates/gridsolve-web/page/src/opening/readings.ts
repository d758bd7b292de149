// The ways to read a text, of which those that fit are offered after a refusal.

import { GridsolveError } from "../../../package/src/error.ts";
import { listingOf } from "../catalogue.ts";
import type { Desk } from "../desk/desk.ts";
import type { Jobs } from "../solving/jobs.ts";
import { type Data, type Options, PUZZLES, type Puzzle } from "../solving/protocol.ts";

/** Choices of the dialogue's "It holds". Any other is a judge's name. */
export const ONE = "";
export const EACH = "--each";
export const PLAN = "check";

const MOST_OFFERED = 3;
const MISFIT = "this board does not fit the last one's wiring, costs or limits, so it has none";

export interface Reading {
  puzzle: Puzzle;
  kind: string;
  rules: Options;
}

export interface Offer extends Reading {
  label: string;
}

export function takesRules(kind: string): boolean {
  return kind === ONE || kind === EACH;
}

function optionsOf({ kind, rules }: Reading): Options {
  if (kind === ONE) return rules;
  return kind === EACH ? { ...rules, each: "" } : { judge: kind };
}

export function openAs(
  desk: Desk,
  data: Data,
  reading: Reading,
  signal: AbortSignal,
): Promise<void> {
  if (reading.kind === PLAN) return desk.check(data, signal);
  return desk.open(data, optionsOf(reading), "opened", signal);
}

/** Under the last puzzle's wiring, or else without it. `own` are the rules that the user has entered. */
export async function openIfItFits(
  desk: Desk,
  data: Data,
  reading: Reading,
  own: Options,
  signal: AbortSignal,
): Promise<void> {
  try {
    await openAs(desk, data, reading, signal);
  } catch (misfit) {
    if (!(misfit instanceof GridsolveError && desk.now)) throw misfit;
    const rules = { ...desk.view.looseRules?.(desk.now), ...own };
    await openAs(desk, data, { ...reading, rules }, signal).catch((fault: GridsolveError) => {
      // The reading that got further is the one that was meant.
      throw (fault.line ?? Infinity) > (misfit.line ?? 0) ? fault : misfit;
    });
    desk.note(MISFIT);
  }
}

function bare(puzzle: Puzzle, rules: Options, suffix = ""): Offer[] {
  return [
    { puzzle, kind: ONE, rules, label: `one ${puzzle} puzzle${suffix}` },
    { puzzle, kind: EACH, rules, label: `several ${puzzle} puzzles${suffix}` },
  ];
}

function judged(puzzle: Puzzle): Offer[] {
  return listingOf(puzzle).judges.map(([kind, label]) => ({ puzzle, kind, rules: {}, label }));
}

/** Those that are most like the refused one come first. */
function others({ puzzle, kind, rules }: Reading): Offer[] {
  const hasRules = Object.keys(rules).length > 0;
  const isOther = (offer: Offer): boolean => offer.kind !== kind;
  const usual = hasRules ? bare(puzzle, {}, ", under the usual rules") : [];
  const puzzles = PUZZLES.filter((other) => other !== puzzle);
  return [
    ...bare(puzzle, rules).filter(isOther),
    ...usual,
    ...judged(puzzle).filter(isOther),
    ...puzzles.flatMap((other) => [...bare(other, {}), ...judged(other)]),
  ];
}

function asPlan(text: string, usual: Puzzle): Offer | undefined {
  try {
    const saved = JSON.parse(text);
    const puzzle = PUZZLES.find((name) => name === saved.puzzle) ?? usual;
    const label = `a saved plan, to check on the ${puzzle} puzzle`;
    return "plan" in saved ? { puzzle, kind: PLAN, rules: {}, label } : undefined;
  } catch {
    return undefined;
  }
}

/** The first few other readings under which the text is good. */
export async function offers(jobs: Jobs, text: string, refused: Reading): Promise<Offer[]> {
  const plan = asPlan(text, refused.puzzle);
  if (plan) return plan.puzzle === refused.puzzle && refused.kind === PLAN ? [] : [plan];
  const fitting: Offer[] = [];
  for (const offer of others(refused)) {
    const source = { puzzle: offer.puzzle, data: text, options: optionsOf(offer) };
    const viewed = await jobs.ask({ task: "view", source, at: 0 }).catch(() => null);
    if (viewed) fitting.push(offer);
    if (fitting.length === MOST_OFFERED) break;
  }
  return fitting;
}
