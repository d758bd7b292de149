// One worker, which does one job at a time. A new job takes the place of the one before.

import keeper from "../generated/keeper.txt";
import script from "../generated/worker.txt";
import type { Fault, Job, Outcome, Progress, Puzzle, Reply, Request, Results } from "./protocol.ts";

/** How long a job has to notice a stop, before its worker is ended. */
const PATIENCE_MS = { stopped: 3000, abandoned: 250 };
const STOPPED: Outcome = { fault: { message: "stopped before any plan was found" }, isFatal: true };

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
}

export class Solver {
  #worker: Worker;
  #running: Running | undefined;
  #latest = 0;

  constructor(
    private readonly module: ArrayBuffer,
    private readonly puzzle: Puzzle,
  ) {
    this.#worker = this.#start();
  }

  async ask<R extends Request>(request: R, watch: Running["watch"]): Promise<Results[R["task"]]> {
    this.abandon();
    const ticket = this.#latest;
    await this.#running?.done;
    if (ticket !== this.#latest) throw new Abandoned();

    let finish: Running["finish"] = () => {};
    const done = new Promise<Outcome>((resolve) => {
      finish = resolve;
    });
    this.#running = { watch, done, finish };
    this.#worker.postMessage({ puzzle: this.puzzle, request } satisfies Job);
    const outcome = await done;
    if (ticket !== this.#latest) throw new Abandoned();
    if ("fault" in outcome) throw new Refusal(outcome.fault);
    return outcome.result as Results[R["task"]];
  }

  /** Has a search return its best plan so far. */
  stop(patience: number = PATIENCE_MS.stopped): void {
    const running = this.#running;
    if (!running) return;
    this.#worker.postMessage("stop");
    setTimeout(() => this.#running === running && this.#finish(STOPPED), patience);
  }

  abandon(): void {
    this.#latest += 1;
    if (this.#running) this.#running.watch = () => {};
    this.stop(PATIENCE_MS.abandoned);
  }

  #start(): Worker {
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(keeper)}`);
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if ("progress" in data) this.#running?.watch(data.progress);
      else this.#finish(data);
    };
    worker.onerror = ({ message }: ErrorEvent): void =>
      this.#finish({ fault: { message: `the page failed: ${message}` }, isFatal: true });
    worker.postMessage({ script, module: this.module });
    return worker;
  }

  #finish(outcome: Outcome): void {
    const running = this.#running;
    if (!running) return;
    if ("fault" in outcome && outcome.isFatal) {
      this.#worker.onmessage = null;
      this.#worker.terminate();
      this.#worker = this.#start();
    }
    this.#running = undefined;
    running.finish(outcome);
  }
}
