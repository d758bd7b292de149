// The values that go in and come out. Their fields are those of the command's JSON.

/** A colour from 0, or a symbol. Null is a hole. */
export type Cell = number | boolean | string | null;

/** Rows such as `["101", "010"]` or `[[1, 0, 1], [0, 1, 0]]`, or one flat list. */
export type Rows = readonly (Cell | ArrayLike<Cell>)[];

/** A level of lights or a machine with counters, as the command saves it. */
export interface StoredLevel {
  lights?: Rows;
  name?: string;
  [field: string]: unknown;
}

/** The command's text, as a string or as bytes; or a level, a list of rows or a `Level`. */
export type Input = string | Uint8Array | StoredLevel | Rows | { toJSON(): unknown };

export interface Result {
  puzzle: string;
  name?: string;
  /** The plan's presses or score, and -1 where there is no plan. */
  answer: number;
  /** Whether the answer is proven. */
  optimal: boolean;
  /** False where the answer is proven, but a longer search might give another plan for it. */
  least?: false;
  /** No plan does better. */
  bound: number;
  /** Where the level has costs, and so `answer` and `bound` are costs. */
  presses?: number;
  nullity?: number;
  /** A string past 2^53. */
  shortest_plans?: number | string;
  plan: string[] | number[] | number[][] | Record<string, number>[] | null;
  /** Why there is no plan. */
  certificate?: string[] | number[] | number[][];
  /** What a right program prints for a judge's input. */
  output?: string;
  /** Where a judge's input can have several cases. If it has, only they have a plan and a bound. */
  cases?: Result[];
  notes?: string[];
}

export interface Survey {
  lights: number;
  buttons: number;
  /** How many boards can be solved, as the exponent of each prime. */
  solvable: Record<string, number>;
  /** How many plans each of those has, in the same form. */
  solutions: Record<string, number>;
  nullity?: number;
  quiet_patterns?: (string[] | number[] | number[][])[];
  /** How many boards need 0, 1, 2… presses. Strings past 2^53. */
  depths?: (number | string)[];
  hardest?: StoredLevel;
  notes?: string[];
}

export interface Progress {
  /** The answer of the best plan so far. */
  best: number;
  bound: number;
  /** These two are known while a proof of known length runs. */
  percentDone: number | null;
  secondsLeft: number | null;
}
