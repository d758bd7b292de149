// Runs the solvers. Its first message is the WebAssembly, and each later one a job.

import { Input, initSync, make, report_panics } from "../generated/kit.js";
import type { Found, Job, Outcome, Puzzle, Reply, Results, Source } from "./protocol.ts";

/** A search that ends sooner is neither shown nor asked to stop. */
const QUIET_MS = 100;
const NO_MEMORY =
  "this puzzle needs more memory than the browser gives; the gridsolve command takes larger ones";

let held: { id: number; input: Input } | undefined;
let running = { signal: "", start: 0 };
let panic: string | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

function answers(address: string): boolean {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
    return true;
  } catch {
    return false;
  }
}

Object.assign(globalThis, {
  host: {
    progress(progress: string): boolean {
      if (performance.now() - running.start < QUIET_MS) return false;
      reply({ progress: JSON.parse(progress) });
      // See keeper.ts. A browser that lets no blob answer must not seem to say stop.
      return !answers(running.signal) && answers(location.href);
    },
    panicked(message: string): void {
      panic = message;
    },
  },
});

async function bytesOf(data: string | Blob): Promise<Uint8Array> {
  if (typeof data === "string") return new TextEncoder().encode(data);
  return new Uint8Array(await data.arrayBuffer());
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

async function work({ puzzle, request }: Job): Promise<Results[keyof Results]> {
  if (request.task === "make") {
    const seed = Math.floor(Math.random() * 2 ** 32);
    return make(puzzle, JSON.stringify({ seed, ...request.order }));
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
      return new Blob([input.save(request.at, request.what) as Uint8Array<ArrayBuffer>]);
  }
}

function failure(thrown: unknown): Outcome {
  if (typeof thrown === "string") return { fault: JSON.parse(thrown), isFatal: false };
  const isMemory = thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError;
  const cause = panic ?? (isMemory ? undefined : String(thrown));
  return { fault: { message: cause ? `the page failed: ${cause}` : NO_MEMORY }, isFatal: true };
}

self.onmessage = ({ data }: MessageEvent<ArrayBuffer | (Job & { signal: string })>): void => {
  if (data instanceof ArrayBuffer) {
    initSync({ module: data });
    report_panics();
  } else {
    running = { signal: data.signal, start: performance.now() };
    work(data).then(
      (result) => reply({ result }),
      (thrown) => reply(failure(thrown)),
    );
  }
};
