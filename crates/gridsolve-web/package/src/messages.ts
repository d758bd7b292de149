// What passes between a thread and its worker.

import type { Fault } from "./error.ts";
import type { Progress } from "./types.ts";

/** A worker's first message. */
export interface Start {
  module: ArrayBuffer;
  /** In a browser, where the message also brings a port to the keeper; see signal.ts. */
  keeper?: { script: string; probe: string };
}

/** To stop a job, this address is revoked, or this shared number is set. */
export type Signal = string | Int32Array;

export interface Job<Request> {
  request: Request;
  signal: Signal;
}

/** After a fatal fault the worker is of no more use. */
export type Outcome = { result: unknown } | { fault: Fault; isFatal: boolean };

export type Reply = Outcome | { progress: Progress } | { signal: string };

/** One of the package's four functions. The options are JSON. */
export type Request = { puzzle: string; options: string } & (
  | { job: "generate" | "survey" }
  | { job: "solve"; data: string | Uint8Array; isValue: boolean }
  | { job: "check"; data: string | Uint8Array; isValue: boolean; result: string }
);
