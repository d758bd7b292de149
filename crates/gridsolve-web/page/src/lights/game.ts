// One moment of play: the board, the presses so far and what is known of the best plan.

import type { Found } from "../protocol.ts";
import { type Level, placesOf, played, rowsOf } from "./level.ts";

export interface Plan extends Pick<Found, "answer" | "bound"> {
  /** How often to press each button; or, on an impossible board, each light's weight. */
  numbers: number[];
}

export interface Game {
  level: Level;
  isSolved: boolean;
  presses: number;
  /** Null until it has been found. */
  plan: Plan | null;
}

export const IMPOSSIBLE = -1;

export function begin(level: Level): Game {
  return { ...played(level), presses: 0, plan: null };
}

export function planOf({ answer, bound, saved }: Found, level: Level): Plan {
  const rows = rowsOf((saved?.plan ?? saved?.certificate) as string[]);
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
    presses: game.presses + 1,
    plan: rest(game.plan, button),
  };
}

// A press changes no certificate, and what is left of a shortest plan is shortest. Any other press
// takes a new search.
function rest(plan: Plan | null, button: number): Plan | null {
  if (plan?.answer === IMPOSSIBLE) return plan;
  const left = plan?.numbers[button];
  if (!plan || !left) return null;
  const bound = plan.bound === null ? null : Math.max(0, plan.bound - 1);
  return { answer: plan.answer - 1, bound, numbers: plan.numbers.with(button, left - 1) };
}
