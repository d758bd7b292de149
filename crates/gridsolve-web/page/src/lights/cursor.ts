// Where the next typed digit goes.

import { isSame, type Place } from "../grid/place.ts";
import { type Level, type Spot, spotsOf } from "./level.ts";

export type Layer = "lights" | "target";

export interface Cursor {
  layer: Layer;
  /** How many cells are behind it, in reading order and with the holes. */
  next: number;
  /** The first cell that Enter skipped, while it is behind the cursor. */
  gap: number | null;
  /** Why a key was refused. It stands through later keys, since a quick typist looks up late. */
  slip: string;
}

export const FIRST: Cursor = { layer: "lights", next: 0, gap: null, slip: "" };

/** The number of the spot that a digit would fill, or -1 on a full board. */
export function nextLight(spots: Spot[], { next }: Cursor): number {
  return spots.findIndex(({ cell }, at) => at >= next && cell !== null);
}

export function cursorAt(level: Level, layer: Layer, place: Place): Cursor {
  return { ...FIRST, layer, next: spotsOf(level).findIndex((spot) => isSame(spot, place)) };
}
