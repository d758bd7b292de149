// The one model of the present puzzle, and of those that Undo brings back.

import type { Case, Found, Options } from "../solving/protocol.ts";

/** Older ones are forgotten, since each may hold a file. */
const MOST_MOMENTS = 1000;

/** A move plays the puzzle or replays a plan, an edit changes it, and a swap puts another in its place. */
export type Change = "move" | "edit" | "swap";

/** A text or a file that was opened, and the case of it that was turned to. */
export interface Input extends Case {
  cases: number;
  /** What a right program prints, where it is a judge's. */
  output: string | null;
  /** The answers to both parts, where it is Advent of Code's. */
  sums: string | null;
  /** Where a part has no answer, or no proven one. */
  flaw?: "impossible" | "open" | undefined;
}

export interface Origin {
  name: string | null;
  notes: string[];
  /** After an edit it is kept only for its other cases. */
  input: Input | null;
  isEdited: boolean;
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
  /** Its plan: what its search ended with, or what was replayed. */
  found: Found | null;
  /** The best plan of a search that has not ended. */
  interim: Found | null;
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
