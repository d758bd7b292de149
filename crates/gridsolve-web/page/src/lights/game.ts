// One moment of play: the board, the presses so far and what is known of the best plan.

import type { Tiling } from "../grid/place.ts";
import { type Found, IMPOSSIBLE, type Kept } from "../solving/protocol.ts";
import { type Cursor, FIRST } from "./cursor.ts";
import { tilingOf } from "./games.ts";
import { arrange, type Level, placesOf, played, pricesOf, rowsOf, trimmed } from "./level.ts";

export interface Plan extends Pick<Found, "answer" | "bound"> {
  /** How often to press each button; or, on an impossible board, each light's weight. */
  numbers: number[];
}

/** Under `hint` and `plan` the game is played with one press marked, or all. */
export type Mode = "edit" | "play" | "hint" | "plan";

export interface Game {
  level: Level;
  /** The board before the first press. */
  start: Level;
  isSolved: boolean;
  presses: number;
  /** What those have cost, if that is known. */
  spent: number | null;
  /** Null until it has been found. */
  plan: Plan | null;
  tiling: Tiling;
  cursor: Cursor;
}

/** After an edit of the game `before`, a hexagon lies as it did. */
export function begin(given: Level, before?: Game | null): Game {
  const level = trimmed(given);
  const tiling = level.hex && before?.level.hex ? before.tiling : tilingOf(level);
  return {
    ...played(level),
    start: level,
    presses: 0,
    spent: 0,
    plan: null,
    tiling,
    cursor: FIRST,
  };
}

/** What an edit starts from: the lights as they stand, under the limits that no press has used up. */
export function editable(game: Game): Game {
  return { ...game, level: { ...game.level, limits: game.start.limits } };
}

export function planOf({ answer, bound, json }: Found, level: Level): Plan {
  const { plan, certificate } = JSON.parse(json);
  const rows = rowsOf(plan ?? certificate ?? []);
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

/** Either may be empty. */
export interface Marks {
  presses: number[];
  weights: number[];
}

export function marksOf({ plan }: Game, mode: Mode): Marks {
  if (!plan || mode === "edit" || mode === "play") return { presses: [], weights: [] };
  if (plan.answer === IMPOSSIBLE) return { presses: [], weights: plan.numbers };
  const hint = hinted(plan);
  const shown = (count: number, button: number): number =>
    mode === "plan" || button === hint ? count : 0;
  return { presses: plan.numbers.map(shown), weights: [] };
}

export function press(game: Game, button: number): Game {
  return {
    ...game,
    ...played(game.level, button),
    presses: game.presses + 1,
    spent: game.spent === null ? null : game.spent + (pricesOf(game.level)[button]?.cost ?? 1),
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
  return { json, bound: plan.bound };
}
