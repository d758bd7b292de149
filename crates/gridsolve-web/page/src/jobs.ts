// A puzzle's search, and the other jobs beside it. Those never end the search.

import type { Progress } from "../../package/src/types.ts";
import type { Case, Found, Puzzle, Request, Results } from "./protocol.ts";
import { Solver } from "./solver.ts";
import type { Status } from "./status.ts";

export class Jobs {
  readonly #main: Solver;
  /** It works only while the main one searches, so that a large file is usually read once. */
  readonly #spare: Solver;
  #search: Promise<Found> | undefined;
  /** The other job, and the solver that has it. */
  #errand: { solver: Solver } | undefined;

  constructor(
    puzzle: Puzzle,
    private readonly status: Status,
  ) {
    this.#main = new Solver(puzzle);
    this.#spare = new Solver(puzzle);
  }

  get isSearching(): boolean {
    return this.#search !== undefined;
  }

  /** Joins the search if it is running. */
  search(present: Case): Promise<Found> {
    if (this.#search) return this.#search;
    const watch = (progress: Progress): void => this.status.watch(progress);
    const search = this.#main.ask({ task: "solve", ...present }, watch).finally(() => {
      if (this.#search === search) this.#search = undefined;
      this.#showBusy();
    });
    this.#search = search;
    this.#showBusy();
    return search;
  }

  /** Takes the place of any other job but the search. */
  async ask<R extends Request>(request: R): Promise<Results[R["task"]]> {
    this.abandonErrand();
    const errand = { solver: this.isSearching ? this.#spare : this.#main };
    this.#errand = errand;
    this.#showBusy();
    try {
      return await errand.solver.ask(request, () => {});
    } finally {
      if (this.#errand === errand) this.#errand = undefined;
      this.#showBusy();
    }
  }

  stop(): void {
    (this.#errand?.solver ?? this.#main).stop();
  }

  abandonErrand(): void {
    // A search may have taken the main solver from it.
    const wasReplaced = this.#errand?.solver === this.#main && this.isSearching;
    if (!wasReplaced) this.#errand?.solver.abandon();
    this.#errand = undefined;
    this.#showBusy();
  }

  abandonAll(): void {
    this.#search = undefined;
    this.#main.abandon();
    this.abandonErrand();
  }

  #showBusy(): void {
    this.status.setBusy(this.isSearching || this.#errand !== undefined);
  }
}
