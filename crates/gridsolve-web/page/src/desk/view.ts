// What is particular to one puzzle. A view keeps no puzzle of its own, but draws the desk's.

import type { Found, Kept, Options } from "../solving/protocol.ts";
import type { Entry } from "./entry.ts";
import type { Change, Moment } from "./history.ts";
import type { Words } from "./status.ts";

/** How a puzzle came: one from a link or a button may be meant for playing, and not for solving. */
export type Arrival = "opened" | "linked" | "made" | "turned";

export interface View<Drawn> {
  /** Its fields. */
  readonly entry?: Entry;
  /** Opens its first puzzle. */
  start(): Promise<void>;
  /** What to draw a new puzzle from, or null if it cannot be drawn. A large one has no text. */
  read(text: string | null, arrival: Arrival): Drawn | null;
  /** Draws a moment, and says what is known of it. Null asks for a search. */
  draw(now: Moment<Drawn>): Words | null;
  /** The rules that a moment's text holds, as options. */
  rules?(now: Moment<Drawn>): Options;
  /** Those of them that a board of another shape can take. */
  looseRules?(now: Moment<Drawn>): Options;
  /** Every rule in force, where the options do not name them all. */
  rulesInWords?(now: Moment<Drawn>): string;
  /** Takes a plan into what is drawn. */
  learn?(drawn: Drawn, found: Found): Drawn;
  /** A plan that it has kept up through moves. */
  kept?(drawn: Drawn): Kept | undefined;
  canUndo?(change: Change): boolean;
  /** Another puzzle is about to come back. */
  onReturn?(): void;
  /** What a reload must bring back, beside the puzzle and its plan. It is part of a stored format. */
  memo?(drawn: Drawn): unknown;
  resume?(drawn: Drawn, memo: unknown): Drawn;
}
