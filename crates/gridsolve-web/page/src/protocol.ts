// What passes between the page, its workers and the WebAssembly.

export const PUZZLES = ["lights", "crosses", "atelier"] as const;
export type Puzzle = (typeof PUZZLES)[number];

/** The most cells a side that the page draws itself. */
export const MOST_SIDE = 50;

/** The command's options, by their names without the dashes. */
export type Options = Record<string, string>;

/** A text or a file, and how to read it. The worker reads each `id` once. */
export interface Source {
  id: number;
  data: string | Blob;
  options: Options;
}

/** One case of a source. */
export interface Case {
  source: Source;
  at: number;
}

export interface Viewed {
  cases: number;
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

export type Request =
  | ({ task: "view" | "solve" } & Case)
  | ({ task: "check"; plan: string | Blob } & Case)
  | ({ task: "save"; what: Saved } & Case)
  | { task: "make"; order: Order };

export interface Results {
  view: Viewed;
  solve: Found;
  check: Found;
  save: Blob;
  make: string;
}

/** The solving worker's script, and the bytes of its WebAssembly. */
export interface Start {
  script: string;
  module: ArrayBuffer;
}

export interface Job {
  puzzle: Puzzle;
  request: Request;
}

export type ToKeeper = Job | "stop";

export interface Fault {
  message: string;
  /** A line and a column, from 1. */
  place?: [number, number];
  /** The line around the place, and how many characters precede it. */
  excerpt?: [string, number] | null;
  notes?: string[];
}

export type Outcome = { result: Results[keyof Results] } | { fault: Fault; isFatal: boolean };
export type Reply = Outcome | { progress: Progress };
