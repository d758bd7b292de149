// All that the package exports. Every later release keeps it.

export type {
  CheckOptions,
  GenerateOptions,
  Name,
  SolveOptions,
  SurveyOptions,
} from "../../generated/options.ts";
export { check, generate, solve, survey } from "./calls.ts";
export { type ErrorKind, GridsolveError } from "./error.ts";
export { type HintOptions, Level, type LevelOptions, type Place } from "./level.ts";
export type { Cell, Input, Progress, Result, Rows, StoredLevel, Survey } from "./types.ts";
