// A level's rules as the command's options, for a bare board to take.

import type { Options } from "../solving/protocol.ts";
import { blank, type Level, PLAIN, writeLevel } from "./level.ts";

export function rulesOf(level: Level): Options {
  // These belong to a board of one shape, and no other option holds them.
  if (level.buttons || level.costs || level.limits) return { like: writeLevel(blank(level)) };
  const { colours, wrap, press, hex, target } = level;
  const rules: Options = {};
  if (colours !== PLAIN.colours) rules.colours = String(colours);
  if (press !== PLAIN.press) rules.press = press;
  if (wrap) rules.wrap = "on";
  if (hex) rules.hex = "on";
  if (target === "uniform") rules.uniform = "on";
  else if (target) rules.target = JSON.stringify(target === "lit" ? [[1]] : target);
  return rules;
}
