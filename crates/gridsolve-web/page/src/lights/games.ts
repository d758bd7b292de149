// The set-ups of real games, as in the manual's recipes.

import type { Tiling } from "../grid/place.ts";
import { blank, hexagon, type Level, PLAIN, rectangle, reshape, writeLevel } from "./level.ts";

function game(lengths: number[], rules: Partial<Level>): Level {
  return { ...PLAIN, lights: reshape([], lengths, 2), ...rules };
}

const CUBES = [
  [0, 2],
  [0, 1, 2],
  [0, 2, 4],
  [2, 3, 4],
  [2, 4],
];
const MACHINE = [
  [0, 1, 4],
  [1, 3, 5, 6],
  [2, 7],
  [0, 2, 4, 5],
  [3, 4],
  [1, 2, 3, 7],
  [0, 6, 7],
  [2, 5],
  [1, 4, 5, 6, 7],
];
const ARROWS = game(hexagon(4), { colours: 6, hex: true });

export const CLASSIC = game(rectangle(5, 5), {});

export const GAMES: Record<string, Level> = {
  "Lights Out": CLASSIC,
  Flip: game(rectangle(5, 5), { target: "lit" }),
  "Mini Lights Out": game(rectangle(4, 4), { wrap: true }),
  "Lights Out 2000": game(rectangle(5, 5), { colours: 3 }),
  "Exponential Idle, squares": game(rectangle(4, 4), { colours: 4, press: "square" }),
  "Exponential Idle, hexagon": ARROWS,
  "Genshin Impact, cubes": game([5], {
    colours: 4,
    target: "uniform",
    buttons: CUBES,
    isList: true,
  }),
  "Advent of Code machine": game([8], { buttons: MACHINE, isList: true }),
};

/** The name of the game that has this level's shape and rules, or an empty one. */
export function gameOf(level: Level): string {
  const rules = writeLevel(blank(level));
  return Object.entries(GAMES).find(([, game]) => writeLevel(game) === rules)?.[0] ?? "";
}

/** A hexagon stands where it does in its game, whatever its holes. */
export function tilingOf({ hex, colours, lights }: Level): Tiling {
  if (!hex) return "square";
  return colours === ARROWS.colours && lights.length === ARROWS.lights.length ? "standing" : "hex";
}
