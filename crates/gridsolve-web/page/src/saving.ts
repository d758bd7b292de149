// Files that the command opens, and the line that opens them.

import type { Control } from "../../package/src/catalogue.ts";
import { listingOf } from "./catalogue.ts";
import { element } from "./dom.ts";
import type { Options, Puzzle, Saved } from "./protocol.ts";

/** The options that are rules of the puzzle, and not of the text that it came in. */
export function rulesOf({ judge: _judge, each: _each, lit: _lit, ...rules }: Options): Options {
  return rules;
}

function flags(puzzle: Puzzle, options: Options): string {
  const rules = rulesOf(options);
  const flag = ({ name, kind }: Control): string => {
    const value = rules[name];
    if (value === undefined) return "";
    if (kind === "flag") return ` --${name}`;
    return kind === "puzzle" ? ` --${name} FILE` : ` --${name}=${value.replace(/[^\w,:+-]/g, "")}`;
  };
  return listingOf(puzzle).controls.map(flag).join("");
}

/** Hands the file to the browser, and returns a sentence about it. */
export async function download(
  puzzle: Puzzle,
  what: Saved,
  file: Blob,
  options: Options,
): Promise<string> {
  const isLevel = (await file.slice(0, 1).text()) === "{";
  const names = { puzzle: isLevel ? ".json" : ".txt", plan: "-plan.json", picture: ".svg" };
  const name = puzzle + names[what as keyof typeof names];
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (what === "picture") return `Saved ${name}.`;
  if (what === "plan") return `Saved ${name}, which gridsolve check replays on the saved puzzle.`;
  return `Saved ${name}. To solve it: gridsolve solve ${puzzle} ${name}${isLevel ? "" : flags(puzzle, options)}`;
}
