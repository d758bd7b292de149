// What passes between the page and its workers.

export const PUZZLES = ["lights", "crosses", "atelier", "counters"] as const;
export type Puzzle = (typeof PUZZLES)[number];

/** The most cells a side that the page draws itself. */
export const MOST_SIDE = 50;

/** The answer of a puzzle that has no plan. */
export const IMPOSSIBLE = -1;

/** The command's options, by their names without the dashes. */
export type Options = Record<string, string>;

export type Data = string | ArrayBuffer;

/** A text or a file, and how to read it. */
export interface Source {
  puzzle: Puzzle;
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
}

export interface Panel {
  title: string;
  rows: string[][];
}

export interface Found {
  answer: number;
  /** Null for a saved plan that was only replayed. */
  bound: number | null;
  /** Whether the answer is what the presses cost, and not their number. */
  isCost: boolean;
  /** The labels of the kit's picture. */
  sections: { heading: string; panels: Panel[] }[];
  notes: string[];
  /** The plan's file. */
  json: string;
  /** How long the search took, if there was one. */
  milliseconds?: number;
}

export interface Order {
  family: string;
  size?: [number, number | null];
  like?: string;
  difficulty?: string;
}

/** A plan as `gridsolve check` reads it, and what is proven beside it. */
export type Kept = Pick<Found, "json" | "bound">;

/** What is asked of a case. */
type Question =
  | { task: "view" | "output" | "file" }
  | { task: "solve"; seconds?: number }
  | { task: "check"; plan: Data; bound: number | null }
  | { task: "draw"; plan: string; isPreview: boolean };

type Make = { task: "make"; puzzle: Puzzle; order: Order };

export type Request = (Question & Case) | Make;

export interface Results {
  view: Viewed;
  /** What a right program prints for a judge's whole input, if that is proven. */
  output: string | null;
  solve: Found;
  check: Found;
  file: Blob;
  draw: Blob;
  make: string;
}

/** A source, with its options as JSON. */
export interface Text extends Omit<Source, "options"> {
  options: string;
}

/** A request as the worker gets it. Without a `text`, it is about the last one. */
export type Job = (Question & { at: number; text: Text | undefined }) | Make;
