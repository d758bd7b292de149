// What the browser keeps of a game, beside its board. This is a stored format.

import type { Tiling } from "../grid/place.ts";
import type { Cursor } from "./cursor.ts";
import { begin, type Game, type Mode, type Plan } from "./game.ts";
import { type Level, readLevel, writeLevel } from "./level.ts";

export interface Memo {
  /** The level before the first press. */
  start: string;
  presses: number;
  spent?: number | null;
  underLocks?: Level["underLocks"];
  plan: Plan | null;
  tiling: Tiling;
  cursor: Cursor;
  mode: Mode;
  /** The level that "Your own set-up" brings back. */
  own: string | null;
}

export function memoOf(game: Game, mode: Mode, own: Game | undefined): Memo {
  const { start, presses, spent, plan, tiling, cursor } = game;
  const { underLocks } = start;
  const ownLevel = own ? writeLevel(own.level) : null;
  return {
    start: writeLevel(start),
    presses,
    spent,
    underLocks,
    plan,
    tiling,
    cursor,
    mode,
    own: ownLevel,
  };
}

export function resumed(game: Game, memo: Memo): Game {
  const { presses, spent = presses ? null : 0, underLocks = null, plan, tiling, cursor } = memo;
  const start = { ...(readLevel(memo.start) ?? game.start), underLocks };
  return {
    ...game,
    level: { ...game.level, underLocks },
    start,
    presses,
    spent,
    plan,
    tiling,
    cursor,
  };
}

export function ownGame({ own }: Memo): Game | undefined {
  const level = readLevel(own);
  return level ? begin(level) : undefined;
}
