// One job at a time, on a worker that is started when it is needed and replaced when it fails.

import { type ErrorKind, GridsolveError, type Wording } from "./error.ts";
import type { Outcome } from "./messages.ts";
import { startThread, type Thread } from "./thread.ts";
import type { Progress } from "./types.ts";

/** How long a search has to notice a stop. It notices only once it has a plan. */
const PATIENCE_MS = 3000;

export type Watch = (progress: Progress) => void;

interface Running {
  watch: Watch;
  finish: (outcome: Outcome) => void;
  timers: number[];
}

function fatal(message: string, kind: ErrorKind = "refused"): Outcome {
  return { fault: { kind, parts: [message] }, isFatal: true };
}

export class Runner<Request> {
  #thread: Thread | undefined;
  #running: Running | undefined;

  /** `script` is the worker's, which calls `serve`. */
  constructor(
    private readonly script: string,
    private readonly word?: Wording,
  ) {}

  /** The job before must have ended. */
  async run(request: Request, watch: Watch): Promise<unknown> {
    const outcome = await new Promise<Outcome>((finish) => {
      this.#running = { watch, finish, timers: [] };
      try {
        this.#thread ??= this.#start();
        this.#thread.post(request);
      } catch (error) {
        this.#fail((error as Error).message);
      }
    });
    if ("fault" in outcome) throw new GridsolveError(outcome.fault, this.word);
    return outcome.result;
  }

  /** Has a search return its best plan so far. If it does not in time, its worker is ended. */
  stop(patience: number = PATIENCE_MS): void {
    if (!this.#running) return;
    this.#thread?.stop();
    const end = (): void => this.#finish(fatal("stopped before any plan was found", "stopped"));
    this.#running.timers.push(setTimeout(end, patience));
  }

  #start(): Thread {
    return startThread(this.script, {
      hear: (reply) =>
        "progress" in reply ? this.#running?.watch(reply.progress) : this.#finish(reply),
      fail: (cause) => this.#fail(cause),
    });
  }

  #fail(cause: string | undefined): void {
    this.#finish(fatal(`the solver failed: ${cause || "the browser did not start it"}`));
  }

  #finish(outcome: Outcome): void {
    const running = this.#running;
    this.#running = undefined;
    this.#thread?.rest();
    if ("fault" in outcome && outcome.isFatal) {
      this.#thread?.end();
      this.#thread = undefined;
    }
    for (const timer of running?.timers ?? []) clearTimeout(timer);
    running?.finish(outcome);
  }
}
