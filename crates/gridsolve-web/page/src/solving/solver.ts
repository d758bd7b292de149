// One worker, which does its jobs in the order that they were asked.

import script from "../../../generated/page-worker.txt";
import { Runner, type Watch } from "../../../package/src/runner.ts";
import { forKit, labelOf } from "../catalogue.ts";
import type { Job, Request, Source } from "./protocol.ts";

/** How long an abandoned job has to notice, before its worker is ended. */
const PATIENCE_MS = 250;

/** Whether a job failed only because nobody was waiting for it any more. */
export function isAbandoned(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

export class Solver {
  readonly #runner = new Runner<Job>(script, labelOf);
  /** Settles when the worker is free. */
  #free: Promise<unknown> = Promise.resolve();
  /** The source that the worker is known to hold. */
  #held: Source | undefined;

  ask(request: Request, signal: AbortSignal | undefined, watch: Watch): Promise<unknown> {
    const result = this.#free.then(() => this.#run(request, signal, watch));
    this.#free = result.catch(() => {});
    return result;
  }

  /** Has a search return its best plan so far. */
  stop(): void {
    this.#runner.stop();
  }

  async #run(request: Request, signal: AbortSignal | undefined, watch: Watch): Promise<unknown> {
    signal?.throwIfAborted();
    const job = this.#jobOf(request);
    const source = "source" in request ? request.source : this.#held;
    const abandon = (): void => this.#runner.stop(PATIENCE_MS);
    signal?.addEventListener("abort", abandon);
    this.#held = undefined;
    try {
      const result = await this.#runner.run(job, (progress) => signal?.aborted || watch(progress));
      this.#held = source;
      return result;
    } finally {
      signal?.removeEventListener("abort", abandon);
      signal?.throwIfAborted();
    }
  }

  #jobOf(request: Request): Job {
    if (!("source" in request)) return request;
    const { source, ...question } = request;
    const text = source === this.#held ? undefined : { ...source, options: forKit(source.options) };
    return { ...question, text };
  }
}
