// One moment of play: the board, the presses so far and what is known of the best plan.

import { type Found, IMPOSSIBLE, type Kept } from "../protocol.ts";
import { arrange, type Level, placesOf, played, pricesOf, rowsOf } from "./level.ts";

export interface Plan extends Pick<Found, "answer" | "bound"> {
  /** How often to press each button; or, on an impossible board, each light's weight. */
  numbers: number[];
}

export interface Game {
  level: Level;
  /** The board before the first press. */
  start: Level;
  isSolved: boolean;
  presses: number;
  /** Null until it has been found. */
  plan: Plan | null;
}

export function begin(level: Level): Game {
  return { ...played(level), start: level, presses: 0, plan: null };
}

export function planOf({ answer, bound, saved }: Found, level: Level): Plan {
  const rows = rowsOf((saved?.plan ?? saved?.certificate ?? []) as string[]);
  const isByButton = level.buttons !== null && answer !== IMPOSSIBLE;
  const numbers = isByButton
    ? rows.flat()
    : placesOf(level).map(({ row, col }) => rows[row]?.[col]);
  return { answer, bound, numbers: numbers.map((number) => number ?? 0) };
}

/** The button that a hint names. */
export function hinted(plan: Plan): number {
  return plan.numbers.findIndex((count) => count > 0);
}

export function press(game: Game, button: number): Game {
  return {
    ...played(game.level, button),
    start: game.start,
    presses: game.presses + 1,
    plan: game.plan && rest(game.plan, button, game.level),
  };
}

// A press changes no certificate, and what is left of a shortest plan is shortest. After any other
// press a proof is sought anew, while a plan without one goes on by taking that press back,
// if the limit allows.
function rest(plan: Plan, button: number, level: Level): Plan | null {
  const { colours } = level;
  const price = pricesOf(level)[button];
  const cost = price?.cost ?? 1;
  if (plan.answer === IMPOSSIBLE) return plan;
  const had = plan.numbers[button] ?? 0;
  if (had === 0 && plan.bound === plan.answer) return null;
  const left = (had + colours - 1) % colours;
  if (left >= (price?.limit ?? Infinity)) return null;
  return {
    answer: plan.answer + cost * (left - had),
    bound: plan.bound === null ? null : Math.max(0, plan.bound - cost),
    numbers: plan.numbers.with(button, left),
  };
}

/** The plan in its stored form. */
export function kept({ level, plan }: Game): Kept | undefined {
  if (!plan || plan.answer === IMPOSSIBLE) return undefined;
  const rows = arrange(level, plan.numbers).map((row) => row.map((count) => count ?? 0));
  const isBoard = level.colours === 2 && !level.hex;
  const onLights = isBoard ? rows.map((row) => row.join("")) : rows;
  const json = JSON.stringify({ plan: level.buttons ? plan.numbers : onLights });
  return { json, bound: plan.bound ?? 0 };
}
