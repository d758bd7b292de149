// The one model of the present puzzle, and of those that Undo brings back.

import type { Case, Found, Options } from "./protocol.ts";

/** Older ones are forgotten, since each may hold a file. */
const MOST_MOMENTS = 1000;

/** A move plays the puzzle, an edit changes it, and a swap puts another in its place. */
export type Change = "move" | "edit" | "swap";

/** The input that a puzzle came in. */
export interface Origin {
  name: string | null;
  notes: string[];
  /** What a right program prints, where it is a judge's. */
  output: string | null;
  /** Null once the puzzle has been edited. */
  file: (Case & { cases: number }) | null;
}

export interface Moment<Drawn> {
  puzzle: Case;
  /** In its clean form, unless it is large. */
  text: string | null;
  /** The rules that the text does not hold. */
  rules: Options;
  origin: Origin;
  /** What the view draws it from. Null for a puzzle that is only shown as a picture. */
  drawn: Drawn | null;
  /** What its search ended with. */
  found: Found | null;
}

export class History<Drawn> {
  #now: Moment<Drawn> | undefined;
  /** Each with the change that ended it. */
  #past: { moment: Moment<Drawn>; change: Change }[] = [];

  get now(): Moment<Drawn> | undefined {
    return this.#now;
  }

  /** The change that Undo would take back. */
  get lastChange(): Change | undefined {
    return this.#past.at(-1)?.change;
  }

  /** Without a `change`, it is part of the last one. */
  advance(moment: Moment<Drawn>, change?: Change): void {
    if (this.#now && change) this.#past.push({ moment: this.#now, change });
    if (this.#past.length > MOST_MOMENTS) this.#past.shift();
    this.#now = moment;
  }

  undo(): void {
    this.#now = this.#past.pop()?.moment ?? this.#now;
  }
}
