// Runs the solvers. Its first message is the WebAssembly, and each later one a job.

import { Input, initSync, make, report_panics } from "../generated/kit.js";
import type {
  Data,
  Found,
  Job,
  Outcome,
  Puzzle,
  Reading,
  Reply,
  Results,
  Source,
  Start,
} from "./protocol.ts";
import { addressFrom, answers, startKeeper } from "./signal.ts";

/** A search that ends sooner is neither shown nor asked to stop. */
const QUIET_MS = 100;
const MOST_OFFERED = 3;
const NO_MEMORY =
  "this puzzle needs more memory than the browser gives; the gridsolve command takes larger ones";

let held: { id: number; input: Input } | undefined;
let running = { signal: "", start: 0 };
let panic: string | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

Object.assign(globalThis, {
  host: {
    progress(progress: string): boolean {
      if (performance.now() - running.start < QUIET_MS) return false;
      reply({ progress: JSON.parse(progress) });
      return !answers(running.signal);
    },
    panicked(message: string): void {
      panic = message;
    },
  },
});

async function bytesOf(data: Data): Promise<Uint8Array> {
  if (typeof data === "string") return new TextEncoder().encode(data);
  return new Uint8Array(data instanceof Blob ? await data.arrayBuffer() : data);
}

async function inputOf(puzzle: Puzzle, { id, data, options }: Source): Promise<Input> {
  if (held?.id !== id) {
    const input = new Input(puzzle, JSON.stringify(options), await bytesOf(data));
    held?.input.free();
    held = { id, input };
  }
  return held.input;
}

function timed(find: () => string): Found {
  const start = performance.now();
  const found = find();
  return { milliseconds: performance.now() - start, ...JSON.parse(found) };
}

function fits(bytes: Uint8Array, { puzzle, options }: Reading): boolean {
  try {
    new Input(puzzle, JSON.stringify(options), bytes).free();
    return true;
  } catch (thrown) {
    if (typeof thrown === "string") return false;
    throw thrown;
  }
}

async function work({ puzzle, request }: Job): Promise<Results[keyof Results]> {
  if (request.task === "make") {
    const seed = Math.floor(Math.random() * 2 ** 32);
    return make(puzzle, JSON.stringify({ seed, ...request.order }));
  }
  if (request.task === "fit") {
    const bytes = await bytesOf(request.text);
    return request.readings.filter((reading) => fits(bytes, reading)).slice(0, MOST_OFFERED);
  }
  const input = await inputOf(puzzle, request.source);
  switch (request.task) {
    case "view":
      return JSON.parse(input.view(request.at));
    case "solve":
      return timed(() => input.solve(request.at));
    case "check": {
      const plan = await bytesOf(request.plan);
      return timed(() => input.check(request.at, plan));
    }
    case "save":
      if (request.kept) input.adopt(request.at, request.kept.json, request.kept.bound);
      return new Blob([input.save(request.at, request.what) as Uint8Array<ArrayBuffer>]);
  }
}

function failure(thrown: unknown): Outcome {
  if (typeof thrown === "string") return { fault: JSON.parse(thrown), isFatal: false };
  const isMemory = thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError;
  const cause = panic ?? (isMemory ? undefined : String(thrown));
  return { fault: { message: cause ? `the page failed: ${cause}` : NO_MEMORY }, isFatal: true };
}

async function run(job: Job, keeper: Worker | undefined): Promise<Outcome> {
  const signal = keeper ? await addressFrom(keeper) : job.signal;
  running = { signal, start: performance.now() };
  if (keeper) reply({ signal });
  return { result: await work(job) };
}

self.onmessage = ({ data: start, ports }: MessageEvent<Start>): void => {
  const keeper = startKeeper(start, ports[0] as MessagePort);
  initSync({ module: start.module });
  report_panics();
  self.onmessage = ({ data: job }: MessageEvent<Job>): void => {
    void run(job, keeper).catch(failure).then(reply);
  };
};
