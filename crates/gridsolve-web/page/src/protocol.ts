// What passes between the page, its workers and the WebAssembly.

export const PUZZLES = ["lights", "crosses", "atelier", "counters"] as const;
export type Puzzle = (typeof PUZZLES)[number];

/** The most cells a side that the page draws itself. */
export const MOST_SIDE = 50;

/** The answer of a puzzle that has no plan. */
export const IMPOSSIBLE = -1;

/** The command's options, by their names without the dashes. */
export type Options = Record<string, string>;

/** An option, as the kit declares it. */
export interface Control {
  name: string;
  label: string;
  help: string;
  kind: "flag" | "number" | "puzzle" | "text";
  usual: string | null;
}

export interface Listing {
  /** Each one's name, and its problem. */
  judges: [string, string][];
  controls: Control[];
}

/** A file becomes its bytes on the way to a worker. */
export type Data = string | Blob | ArrayBuffer;

/** A text or a file, and how to read it. The worker reads each `id` once. */
export interface Source {
  id: number;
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
  saved?: { plan: unknown; certificate?: unknown };
  milliseconds: number;
}

export interface Progress {
  best: number;
  bound: number;
  percent: number | null;
  seconds: number | null;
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
  options: Options;
}

export type Request =
  | ({ task: "view" } & Case)
  | ({ task: "solve" } & Case)
  | ({ task: "check"; plan: Data } & Case)
  | ({ task: "save"; what: Saved; kept?: Kept | undefined } & Case)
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

/** A worker's first message. It comes with a port to its keeper; see signal.ts. */
export interface Start {
  module: ArrayBuffer;
  keeper: string;
  /** A blob's address that the page never revokes. */
  probe: string;
}

export interface Job {
  puzzle: Puzzle;
  request: Request;
  /** The page revokes this address to stop the job. */
  signal: string;
}

export interface Fault {
  message: string;
  /** The names of the options that the message speaks of. */
  options?: string[];
  /** A line and a column, from 1. */
  place?: [number, number];
  /** The line around the place, and how many characters precede it. */
  excerpt?: [string, number] | null;
  notes?: string[];
}

export type Outcome = { result: Results[keyof Results] } | { fault: Fault; isFatal: boolean };
export type Reply = Outcome | { progress: Progress } | { signal: string };
