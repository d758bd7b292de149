// The address: #OPTION=VALUE&…&PUZZLE=TEXT, percent-encoded, where the text and the options are the
// command's. This is a stored format: every later page must open what this one writes.

import type { Moment } from "../desk/history.ts";
import { type Options, PUZZLES, type Puzzle } from "../solving/protocol.ts";

const LONGEST = 8000;

export interface Link {
  puzzle: Puzzle;
  /** Null where the link only names a tab. */
  text: string | null;
  options: Options;
}

/** Null where the puzzle is too long for an address. */
export function linkTo({ puzzle, text, rules }: Moment<unknown>): string | null {
  if (text === null) return null;
  // The text comes last, so that a link that is cut off cannot lose its rules and still open.
  const hash = `#${new URLSearchParams({ ...rules, [puzzle.source.puzzle]: text.trimEnd() })}`;
  return hash.length <= LONGEST ? hash : null;
}

/** Null where the address names no puzzle. */
export function readLink(hash: string): Link | null {
  const pairs = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const puzzle = PUZZLES.find((name) => name in pairs);
  if (!puzzle) return null;
  const { [puzzle]: text = "", ...options } = pairs;
  return { puzzle, text: hash === `#${puzzle}` ? null : text, options };
}

/** The end of a text that is one of the page's links, from its `#`. */
export function pastedLink(text: string): string | undefined {
  const hash = /^[^\s#]*(#\S+)$/.exec(text.trim())?.[1];
  return hash !== undefined && readLink(hash) ? hash : undefined;
}
