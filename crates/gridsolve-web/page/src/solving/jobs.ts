// A puzzle's search, and the other jobs beside it. No job ends another.

import type { Progress } from "../../../package/src/types.ts";
import type { Case, Found, Request, Results } from "./protocol.ts";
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
  /** The jobs that somebody is waiting for. */
  readonly #awaited = new Set<Request>();
  #search: Search | undefined;

  constructor(private readonly watcher: Watcher) {}

  /** Joins the search if it is running. */
  search(present: Case, signal: AbortSignal): Promise<Found> {
    const request = { task: "solve", ...present } as const;
    const search = this.#running ?? { request, found: this.ask(request, signal) };
    this.#search = search;
    return search.found;
  }

  /** Without a `signal`, a job is never abandoned. */
  async ask<R extends Request>(request: R, signal?: AbortSignal): Promise<Results[R["task"]]> {
    const solver = this.#running ? this.#spare : this.#main;
    const watch = (progress: Progress): unknown =>
      request.task === "solve" && this.watcher.watch(progress);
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
