// What each key does to a board that is being typed in.

import { seen } from "../grid/place.ts";
import { canPaint, painted } from "./brush.ts";
import { type Cursor, nextLight } from "./cursor.ts";
import type { Game } from "./game.ts";
import { type Level, MOST_ONE_DIGIT_COLOURS, type Spot, spotsOf } from "./level.ts";

/** A key that stands for a cell. */
export const CELL_KEY = /^[\d_]$/;

export interface Typed {
  /** Where the key was an edit. */
  level?: Level;
  cursor: Cursor;
}

/** Whether Enter would solve: every light has been passed, and no key was amiss. */
export function isFull({ level, cursor }: Game): boolean {
  return cursor.gap === null && cursor.slip === "" && nextLight(spotsOf(level), cursor) < 0;
}

export function type(game: Game, key: string): Typed {
  const spots = spotsOf(game.level);
  if (key === "Enter") return endRow(game, spots);
  return key === "Backspace" ? erase(game, spots) : fill(game, spots, key);
}

function endRow({ cursor, tiling }: Game, spots: Spot[]): Typed {
  const here = spots[cursor.next];
  if (!here || here.col === 0) return { cursor };
  const next = spots.findLastIndex(({ row }) => row === here.row) + 1;
  const light = nextLight(spots, cursor);
  const skipped = light < next ? spots[light] : undefined;
  if (!skipped) return { cursor: { ...cursor, next } };
  const slip = cursor.slip || `Enter came before ${seen(skipped, tiling)} was typed`;
  return { cursor: { ...cursor, next, gap: cursor.gap ?? light, slip } };
}

function erase({ level, cursor }: Game, spots: Spot[]): Typed {
  const next = spots.findLastIndex(({ cell }, at) => at < cursor.next && cell !== null);
  const spot = spots[next];
  if (!spot) return { cursor: { ...cursor, next: 0, slip: "" } };
  const isMended = cursor.gap === null || next <= cursor.gap;
  const mended = isMended ? { gap: null, slip: "" } : {};
  return { level: painted(level, cursor.layer, spot, 0), cursor: { ...cursor, next, ...mended } };
}

/** A digit skips holes. `_` makes a hole, or passes one, so that rows may be typed with or without them. */
function fill({ level, cursor, tiling }: Game, spots: Spot[], key: string): Typed {
  const refuse = (slip: string): Typed => ({ cursor: { ...cursor, slip } });
  if (level.colours > MOST_ONE_DIGIT_COLOURS) return refuse("These colours are tapped or pasted");
  const at = key === "_" ? cursor.next : nextLight(spots, cursor);
  const spot = spots[at];
  if (!spot) return refuse(`“${key}” came after the last light`);
  const passed = { ...cursor, next: at + 1 };
  if (spot.cell === null) return { cursor: passed };
  const cell = key === "_" ? null : Number(key);
  if (!CELL_KEY.test(key) || !canPaint(level, spot.cell, cell)) {
    return refuse(`“${key}” does not fit in ${seen(spot, tiling)}`);
  }
  return { level: painted(level, cursor.layer, spot, cell), cursor: passed };
}
