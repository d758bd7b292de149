// The inside of a worker. Its first message is the WebAssembly, and each later one a job.

import { initSync, report_panics } from "../../generated/kit.js";
import type { Job, Outcome, Reply, Signal, Start } from "./messages.ts";
import { addressFrom, answers, startKeeper } from "./signal.ts";

/** A search that ends sooner is neither shown nor asked to stop. */
const QUIET_MS = 100;
const NO_MEMORY =
  "this puzzle needs more memory than WebAssembly is given; the gridsolve command takes larger ones";

/** Node's worker has no `self`, and one made up for it would hide the clock from the solvers. */
const port = (globalThis as { port?: typeof self }).port ?? self;

let running: { signal: Signal; start: number } = { signal: "", start: 0 };
let panic: string | undefined;

function reply(message: Reply): void {
  port.postMessage(message);
}

/** What `host.rs` calls. */
const host = {
  progress(progress: string): boolean {
    const { signal, start } = running;
    if (performance.now() - start < QUIET_MS) return false;
    reply({ progress: JSON.parse(progress) });
    return typeof signal === "string" ? !answers(signal) : Atomics.load(signal, 0) === 1;
  },
  panicked(message: string): void {
    panic = message;
  },
};

function failure(thrown: unknown): Outcome {
  if (typeof thrown === "string") return { fault: JSON.parse(thrown), isFatal: false };
  const isMemory = thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError;
  const cause = panic ?? (isMemory ? undefined : String(thrown));
  return { fault: { parts: [cause ? `the solver failed: ${cause}` : NO_MEMORY] }, isFatal: true };
}

export function serve<Request>(work: (request: Request) => unknown): void {
  async function run(job: Job<Request>, keeper: Worker | undefined): Promise<Outcome> {
    const kept = keeper && (await addressFrom(keeper));
    running = { signal: kept ?? job.signal, start: performance.now() };
    if (kept) reply({ signal: kept });
    return { result: work(job.request) };
  }

  Object.assign(globalThis, { host });
  port.onmessage = ({ data: start, ports }: MessageEvent<Start>): void => {
    const keeper = start.keeper && startKeeper(start.keeper, ports[0] as MessagePort);
    initSync({ module: start.module });
    report_panics();
    port.onmessage = ({ data: job }: MessageEvent<Job<Request>>): void => {
      void run(job, keeper).catch(failure).then(reply);
    };
  };
}
