// What the user asks of one puzzle is done in the order asked, and only once the fields are committed.

import { onClick, part } from "../dom.ts";
import { isAbandoned } from "../solving/solver.ts";
import { afterClick } from "./click.ts";
import type { Entry } from "./entry.ts";

type Action = () => unknown;

export class Actions {
  #entry: Entry | undefined;
  #last: Promise<void> = Promise.resolve();

  constructor(private readonly root: HTMLElement) {}

  follow(entry: Entry): void {
    this.#entry = entry;
    entry.form.addEventListener("change", ({ target }) => afterClick(target, () => this.commit()));
  }

  /** Does an action, unless a field is refused. Then it does `otherwise`, which is to point at that field. */
  do(action: Action, otherwise: Action = () => this.#entry?.point()): Promise<void> {
    return this.#queue(async () => {
      const isCommitted = (await this.#entry?.commit()) ?? true;
      this.report("");
      await (isCommitted ? action() : otherwise());
    });
  }

  /** Does an action that brings another puzzle. A field that only this one refuses waits for that. */
  bring(action: Action): Promise<void> {
    return this.do(action, async () => {
      if (!this.#entry?.mayWait) return this.#entry?.point();
      await action();
      await this.#entry.commit();
    });
  }

  /** Does an action without what is typed. */
  override(action: Action): Promise<void> {
    return this.#queue(() => {
      this.#entry?.discard();
      return action();
    });
  }

  commit(): Promise<void> {
    return this.#queue(() => this.#entry?.commit());
  }

  onClick(actions: Record<string, Action>): void {
    for (const [name, action] of Object.entries(actions)) {
      onClick(this.root, { [name]: () => this.do(action) });
    }
  }

  /** Says why `work` failed, if it does. Later actions do not wait for it. */
  beside(work: Promise<unknown>): void {
    void this.#attempt(() => work);
  }

  /** A problem stands beside the answer, until the next action. */
  report(problem: string): void {
    part(this.root, "problem").textContent = problem;
  }

  #queue(action: Action): Promise<void> {
    this.root.ariaBusy = "true";
    const done = this.#last.then(async () => {
      await this.#attempt(action);
      if (this.#last === done) this.root.ariaBusy = "false";
    });
    this.#last = done;
    return done;
  }

  async #attempt(action: Action): Promise<void> {
    try {
      await action();
    } catch (error) {
      if (!isAbandoned(error)) this.report(`That did not work: ${(error as Error).message}`);
    }
  }
}
