// What passes between the page and its workers.

export const PUZZLES = ["lights", "crosses", "atelier", "counters"] as const;
export type Puzzle = (typeof PUZZLES)[number];

/** The most cells a side that the page draws itself. */
export const MOST_SIDE = 50;

/** The answer of a puzzle that has no plan. */
export const IMPOSSIBLE = -1;

/** The command's options, by their names without the dashes. */
export type Options = Record<string, string>;

export type Data = string | Blob;

/** A text or a file, and how to read it. */
export interface Source {
  data: Data;
  options: Options;
}

/** One case of a source. */
export interface Case {
  source: Source;
  at: number;
}

export interface Viewed {
  cases: number;
  name: string | null;
  notes: string[];
  /** In its clean form, unless it is too large. */
  text: string | null;
  /** What a right program prints for the whole source. It comes with a judge's first case. */
  output: string | null;
}

export interface Panel {
  title: string;
  rows: string[][];
}

export interface Found {
  answer: number;
  /** Null for a saved plan that was only replayed. */
  bound: number | null;
  /** The labels of the kit's picture. */
  sections: { heading: string; panels: Panel[] }[];
  notes: string[];
  /** The fields of the plan's JSON, unless it is too large. */
  saved?: { plan: unknown; certificate?: unknown; presses?: number };
  milliseconds: number;
}

export interface Order {
  family: string;
  size?: [number, number | null];
  like?: string;
  difficulty?: string;
}

export type Saved = "puzzle" | "plan" | "picture" | "preview";

/** A plan as `gridsolve check` reads it, and what is proven beside it. */
export interface Kept {
  json: string;
  bound: number;
}

/** One way to read a text. `kind` is a choice of the dialogue's "It holds". */
export interface Reading {
  puzzle: Puzzle;
  kind: string;
  label: string;
  /** As JSON. */
  options: string;
}

/** What is asked of a case. */
type Question<Plan> =
  | { task: "view" }
  | { task: "solve" }
  | { task: "check"; plan: Plan }
  | { task: "save"; what: Saved; kept?: Kept | undefined };

export type Request =
  | (Question<Data> & Case)
  | { task: "make"; order: Order }
  | { task: "fit"; text: string; readings: Reading[] };

export interface Results {
  view: Viewed;
  solve: Found;
  check: Found;
  save: Blob;
  make: string;
  /** The first few readings under which the text is good. */
  fit: Reading[];
}

/** A text, and the JSON of its options. */
export interface Text {
  data: string | ArrayBuffer;
  options: string;
}

/** A request as the worker gets it. Without a `text`, it is about the last one. */
export type Job = { puzzle: Puzzle } & (
  | (Question<Text["data"]> & { at: number; text: Text | undefined })
  | { task: "make"; order: Order }
  | { task: "fit"; text: string; readings: Reading[] }
);
