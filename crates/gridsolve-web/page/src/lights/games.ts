// The set-ups of real games, as in the manual's recipes.

import { hexagon, type Level, PLAIN, rectangle, reshape, writeLevel } from "./level.ts";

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
const MACHINE = [[0, 1], [1, 3], [2], [0, 2, 4], [3, 4], [1, 2, 3]];

export const CLASSIC = game(rectangle(5, 5), {});

export const GAMES: Record<string, Level> = {
  "Lights Out, or Flip": CLASSIC,
  "Mini Lights Out": game(rectangle(4, 4), { wrap: true }),
  "Lights Out 2000": game(rectangle(5, 5), { colours: 3 }),
  "Exponential Idle, squares": game(rectangle(4, 4), { colours: 4, press: "square" }),
  "Exponential Idle, hexagon": game(hexagon(4), { colours: 6, hex: true }),
  "Genshin Impact, cubes": game([5], {
    colours: 4,
    target: "uniform",
    buttons: CUBES,
    isList: true,
  }),
  "Advent of Code machine": game([5], { buttons: MACHINE, isList: true }),
};

/** The name of the game that has this level's shape and rules, or an empty one. */
export function gameOf(level: Level): string {
  const lights = level.lights.map((row) => row.map((cell) => (cell === null ? null : 0)));
  const blank = writeLevel({ ...level, lights });
  return Object.entries(GAMES).find(([, game]) => writeLevel(game) === blank)?.[0] ?? "";
}
