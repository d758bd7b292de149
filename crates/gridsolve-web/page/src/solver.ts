// One worker for one puzzle. A new job takes the place of the one before.

import script from "../../generated/page-worker.txt";
import { GridsolveError } from "../../package/src/error.ts";
import { Runner, type Watch } from "../../package/src/runner.ts";
import { forKit, labelOf } from "./catalogue.ts";
import type { Data, Job, Puzzle, Request, Results, Source, Text } from "./protocol.ts";

/** How long an abandoned job has to notice, before its worker is ended. */
const PATIENCE_MS = 250;

/** Nobody is waiting for this job any more. */
export class Abandoned extends Error {}

const read = new WeakMap<Blob, ArrayBuffer>();

/** In WebKit a worker of a page on disk cannot read a file, so the page does. */
async function loaded(data: Data): Promise<Text["data"]> {
  if (typeof data === "string") return data;
  const bytes =
    read.get(data) ??
    (await data.arrayBuffer().catch((error: Error) => {
      throw new GridsolveError({ parts: [`the file could not be read: ${error.message}`] });
    }));
  read.set(data, bytes);
  return bytes;
}

export class Solver {
  readonly #runner = new Runner<Job>(script, labelOf);
  /** Settles when the worker is free. */
  #free: Promise<unknown> = Promise.resolve();
  /** The source that the worker is known to hold. */
  #held: Source | undefined;
  #latest = 0;

  constructor(private readonly puzzle: Puzzle) {}

  async ask<R extends Request>(request: R, watch: Watch): Promise<Results[R["task"]]> {
    this.abandon();
    const ticket = this.#latest;
    const isWanted = (): boolean => ticket === this.#latest;
    await this.#free;
    const job = await this.#jobOf(request);
    if (!isWanted()) throw new Abandoned();

    const source = "source" in request ? request.source : this.#held;
    this.#held = undefined;
    const result = this.#runner.run(job, (progress) => isWanted() && watch(progress));
    const hold = (): void => {
      this.#held = source;
    };
    this.#free = result.then(hold, () => {});
    await this.#free;
    if (!isWanted()) throw new Abandoned();
    return (await result) as Results[R["task"]];
  }

  /** Has a search return its best plan so far. */
  stop(): void {
    this.#runner.stop();
  }

  abandon(): void {
    this.#latest += 1;
    this.#runner.stop(PATIENCE_MS);
  }

  async #jobOf(request: Request): Promise<Job> {
    const { puzzle } = this;
    if (!("source" in request)) return { puzzle, ...request };
    const { source, ...question } = request;
    const text =
      source === this.#held
        ? undefined
        : { data: await loaded(source.data), options: forKit(source.options) };
    if (question.task !== "check") return { puzzle, ...question, text };
    return { puzzle, ...question, text, plan: await loaded(question.plan) };
  }
}
