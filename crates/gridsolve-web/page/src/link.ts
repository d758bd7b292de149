// The address: #PUZZLE=TEXT&OPTION=VALUE&…, percent-encoded, where the text and the options are the
// command's. This is a stored format: every later page must open what this one writes.

import { type Options, PUZZLES, type Puzzle } from "./protocol.ts";

const LONGEST = 8000;

export interface Link {
  puzzle: Puzzle;
  /** Empty where the link only names a puzzle. */
  text: string;
  options: Options;
}

/** Null where the text is too long for an address. */
export function writeLink({ puzzle, text, options }: Link): string | null {
  const hash = `#${new URLSearchParams({ [puzzle]: text.trimEnd(), ...options })}`;
  return hash.length <= LONGEST ? hash : null;
}

/** Null where the address names no puzzle. */
export function readLink(hash: string): Link | null {
  const [first, ...options] = new URLSearchParams(hash.slice(1));
  const puzzle = PUZZLES.find((name) => name === first?.[0]);
  return puzzle && first ? { puzzle, text: first[1], options: Object.fromEntries(options) } : null;
}
