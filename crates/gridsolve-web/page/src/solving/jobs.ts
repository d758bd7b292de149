// A puzzle's search, and the other jobs beside it. No job ends another.

import type { Watch } from "../../../package/src/runner.ts";
import type { Progress } from "../../../package/src/types.ts";
import type { Case, Found, Request, Results } from "./protocol.ts";
import { Shadow } from "./shadow.ts";
import { Solver } from "./solver.ts";

export interface Watcher {
  setBusy(isBusy: boolean): void;
  watch(progress: Progress): void;
}

interface Search {
  request: Request;
  found: Promise<Found>;
}

export class Jobs {
  readonly #main = new Solver();
  /** It works only while the main one searches, so that a large file is usually read once. */
  readonly #spare = new Solver();
  readonly #shadow = new Shadow();
  /** The jobs that somebody is waiting for. */
  readonly #awaited = new Set<Request>();
  #search: Search | undefined;

  constructor(private readonly watcher: Watcher) {}

  /** Joins the search if it is running. `keep` is given its best plan from time to time. */
  search(present: Case, signal: AbortSignal, keep: (found: Found) => void): Promise<Found> {
    if (this.#running) return this.#running.found;
    const ended = new AbortController();
    const request = { task: "solve", ...present } as const;
    const repeat = this.#shadow.follow(present, AbortSignal.any([signal, ended.signal]), keep);
    const watch = (progress: Progress): void => {
      this.watcher.watch(progress);
      repeat(progress.best);
    };
    this.#search = {
      request,
      found: this.ask(request, signal, watch).finally(() => ended.abort()),
    };
    return this.#search.found;
  }

  /** Without a `signal`, a job is never abandoned. */
  async ask<R extends Request>(
    request: R,
    signal?: AbortSignal,
    watch: Watch = () => {},
  ): Promise<Results[R["task"]]> {
    const solver = this.#running ? this.#spare : this.#main;

    const end = (): void => {
      this.#awaited.delete(request);
      this.watcher.setBusy(this.#awaited.size > 0);
    };
    signal?.addEventListener("abort", end);
    this.#awaited.add(request);
    this.watcher.setBusy(true);
    try {
      return (await solver.ask(request, signal, watch)) as Results[R["task"]];
    } finally {
      signal?.removeEventListener("abort", end);
      end();
    }
  }

  stop(): void {
    if (!this.#running) this.#spare.stop();
    this.#main.stop();
  }

  get #running(): Search | undefined {
    return this.#search && this.#awaited.has(this.#search.request) ? this.#search : undefined;
  }
}
