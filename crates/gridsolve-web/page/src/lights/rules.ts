// A level's rules: as the command's options, for a bare board to take, and in words.

import { ALL_ON, inWords } from "../catalogue.ts";
import type { Options } from "../solving/protocol.ts";
import { blank, type Level, PLAIN, pricesOf, writeLevel } from "./level.ts";

/** All but the wiring, the costs and the limits. */
function optionsOf({ colours, wrap, press, hex, target }: Level): Options {
  const rules: Options = {};
  if (colours !== PLAIN.colours) rules.colours = String(colours);
  if (press !== PLAIN.press) rules.press = press;
  if (wrap) rules.wrap = "on";
  if (hex) rules.hex = "on";
  if (target === "uniform") rules.uniform = "on";
  else if (target) rules.target = target === "lit" ? ALL_ON : JSON.stringify(target);
  return rules;
}

export function rulesOf(level: Level): Options {
  // These belong to a board of one shape, and no other option holds them.
  const hasOwnShape = level.buttons || level.costs || level.limits;
  return hasOwnShape ? { like: writeLevel(blank(level)) } : optionsOf(level);
}

/** For a board that the level's shape does not fit. The rules of a wiring go with it. */
export function looseRulesOf(level: Level): Options {
  if (level.buttons) return {};
  return optionsOf({ ...level, target: Array.isArray(level.target) ? null : level.target });
}

export function rulesInWords(level: Level): string {
  const limits = level.limits ? pricesOf(level).map(({ limit }) => limit) : [];
  const locked = limits.filter((limit) => limit === 0).length;
  const named = [
    level.buttons && "Own wiring",
    inWords(optionsOf(level)),
    level.costs && "Costs",
    limits.some(Boolean) && "Limits",
    locked > 0 && `${locked} locked`,
  ];
  return named.filter(Boolean).join(", ");
}
