// One worker, which does one job at a time. A new job takes the place of the one before.

import keeper from "../generated/keeper.txt";
import script from "../generated/worker.txt";
import type {
  Data,
  Fault,
  Job,
  Outcome,
  Progress,
  Puzzle,
  Reply,
  Request,
  Results,
  Start,
} from "./protocol.ts";
import { addressOf } from "./signal.ts";

/** How long a job has to notice a stop, before its worker is ended. */
const PATIENCE_MS = { stopped: 3000, abandoned: 250 };
const STOPPED: Outcome = { fault: { message: "stopped before any plan was found" }, isFatal: true };
const SCRIPT = `data:text/javascript,${encodeURIComponent(script)}`;
const PROBE = addressOf();

export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** Nobody is waiting for this job any more. */
export class Abandoned extends Error {}

interface Running {
  watch: (progress: Progress) => void;
  done: Promise<Outcome>;
  finish: (outcome: Outcome) => void;
  /** The addresses that it may be watching. */
  signals: string[];
  isStopped: boolean;
}

interface Started {
  worker: Worker;
  keeper: MessagePort;
}

const read = new WeakMap<Blob, ArrayBuffer>();

/** In WebKit a worker of a page on disk cannot read a file, so the page does. */
async function loaded(data: Data): Promise<Data> {
  if (!(data instanceof Blob)) return data;
  const bytes =
    read.get(data) ??
    (await data.arrayBuffer().catch((error: Error) => {
      throw new Refusal({ message: `the file could not be read: ${error.message}` });
    }));
  read.set(data, bytes);
  return bytes;
}

async function withBytes(request: Request): Promise<Request> {
  if (!("source" in request)) return request;
  const source = { ...request.source, data: await loaded(request.source.data) };
  if (request.task !== "check") return { ...request, source };
  return { ...request, source, plan: await loaded(request.plan) };
}

function broken(cause: string | undefined): Outcome {
  const message = `the page's solver failed: ${cause || "the browser did not start it"}`;
  return { fault: { message }, isFatal: true };
}

export class Solver {
  /** Undefined before the first job, and after a worker has been ended. */
  #started: Started | undefined;
  #running: Running | undefined;
  #latest = 0;

  constructor(
    private readonly module: ArrayBuffer,
    private readonly puzzle: Puzzle,
  ) {}

  async ask<R extends Request>(asked: R, watch: Running["watch"]): Promise<Results[R["task"]]> {
    this.abandon();
    const ticket = this.#latest;
    const request = await withBytes(asked);
    await this.#running?.done;
    if (ticket !== this.#latest) throw new Abandoned();

    let finish: Running["finish"] = () => {};
    const done = new Promise<Outcome>((resolve) => {
      finish = resolve;
    });
    const signal = addressOf();
    this.#running = { watch, done, finish, signals: [signal], isStopped: false };
    try {
      this.#started ??= this.#start();
      this.#started.worker.postMessage({ puzzle: this.puzzle, request, signal } satisfies Job);
    } catch (error) {
      this.#finish(broken((error as Error).message));
    }
    const outcome = await done;
    if (ticket !== this.#latest) throw new Abandoned();
    if ("fault" in outcome) throw new Refusal(outcome.fault);
    return outcome.result as Results[R["task"]];
  }

  /** Has a search return its best plan so far. */
  stop(patience: number = PATIENCE_MS.stopped): void {
    const running = this.#running;
    if (!running) return;
    running.isStopped = true;
    this.#revoke(running);
    setTimeout(() => this.#running === running && this.#finish(STOPPED), patience);
  }

  abandon(): void {
    this.#latest += 1;
    if (this.#running) this.#running.watch = () => {};
    this.stop(PATIENCE_MS.abandoned);
  }

  #start(): Started {
    const worker = new Worker(SCRIPT);
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => this.#hear(data);
    worker.onerror = ({ message }: ErrorEvent): void => this.#finish(broken(message));
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ module: this.module, keeper, probe: PROBE } satisfies Start, [port2]);
    return { worker, keeper: port1 };
  }

  #hear(reply: Reply): void {
    const running = this.#running;
    if (!running) return;
    if ("progress" in reply) {
      running.watch(reply.progress);
    } else if ("signal" in reply) {
      running.signals.push(reply.signal);
      if (running.isStopped) this.#revoke(running);
    } else {
      this.#finish(reply);
    }
  }

  #revoke({ signals }: Running): void {
    const [own, ...workers] = signals;
    if (own) URL.revokeObjectURL(own);
    for (const signal of workers) this.#started?.keeper.postMessage(signal);
  }

  #finish(outcome: Outcome): void {
    const running = this.#running;
    if (running) this.#revoke(running);
    if (this.#started && "fault" in outcome && outcome.isFatal) {
      this.#started.worker.onmessage = null;
      this.#started.worker.terminate();
      this.#started = undefined;
    }
    this.#running = undefined;
    running?.finish(outcome);
  }
}
