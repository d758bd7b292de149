// Keeps a desk's present moment in the browser, and brings it back.

import type { Desk } from "../desk/desk.ts";
import type { Input, Moment } from "../desk/history.ts";
import { part } from "../dom.ts";
import type { Data, Found, Options } from "../solving/protocol.ts";
import { forget, forgetOldest, load, save, visits } from "./store.ts";

/** A write of more bytes than this may not end before the page does. */
const MOST_QUICK = 1 << 20;

/** The parts of a record. This is a stored format. */
type Stored = {
  state: {
    version: 1;
    input: (Omit<Input, "source"> & { options: Options }) | null;
    isEdited: boolean;
    /** What is proven beside `plan`. */
    bound: number | null;
    /** The view's own. */
    memo: unknown;
  };
  /** The text or the file that was opened. */
  input: Data | null;
  /** The puzzle's text, where it has been played or edited. */
  board: Data | null;
  /** The plan's file. */
  plan: string | null;
};

function stored({ puzzle, origin, found }: Moment<unknown>, memo: unknown): Stored {
  const { input, isEdited } = origin;
  const place = ({ source, ...rest }: Input) => ({ ...rest, options: source.options });
  return {
    state: {
      version: 1,
      input: input && place(input),
      isEdited,
      bound: found?.bound ?? null,
      memo,
    },
    input: input?.source.data ?? null,
    board: puzzle.source === input?.source ? null : puzzle.source.data,
    plan: found?.json ?? null,
  };
}

function isLarge(value: unknown): boolean {
  if (typeof value === "string") return value.length > MOST_QUICK;
  return value instanceof ArrayBuffer && value.byteLength > MOST_QUICK;
}

export class Keeper {
  readonly #warning: HTMLElement;
  /** What the store has been given. */
  #written: Partial<Stored> = {};
  #writes = 0;

  constructor(
    private readonly desk: Desk,
    private readonly visit: string,
  ) {
    this.#warning = part(desk.root, "unkept");
    forgetOldest(desk.puzzle).catch(() => {});
  }

  async keep(): Promise<void> {
    const { now, view, puzzle } = this.desk;
    if (!now) return;
    const parts = stored(now, (now.drawn && view.memo?.(now.drawn)) ?? null);
    const isDue = ([name, value]: [string, unknown]): boolean =>
      !isLarge(value) || this.#written[name as keyof Stored] !== value;
    const due = Object.fromEntries(Object.entries(parts).filter(isDue));
    const stay = (event: Event): void => event.preventDefault();
    if (Object.values(due).some(isLarge)) addEventListener("beforeunload", stay);
    this.#written = parts;
    this.#countWrites(1);
    try {
      await save(puzzle, this.visit, due);
      // A later write may have left out a part that could not be stored.
      if (this.#written === parts) this.#warning.hidden = true;
    } catch {
      this.#warning.hidden = false;
      this.#written = {};
      // What is there is no longer this puzzle.
      await forget(puzzle, this.visit).catch(() => {});
    }
    removeEventListener("beforeunload", stay);
    this.#countWrites(-1);
  }

  /** Brings back what a visit left, if it left anything. */
  async restore(visit: string | undefined): Promise<void> {
    if (visit === undefined) return;
    const record: Partial<Stored> = await load(this.desk.puzzle, visit).catch(() => ({}));
    if (visit === this.visit) this.#written = record;
    if (record.state?.version === 1) this.desk.enter(await this.#momentOf(record as Stored));
  }

  async latestVisit(): Promise<string | undefined> {
    return (await visits(this.desk.puzzle).catch(() => []))[0];
  }

  #countWrites(more: number): void {
    this.#writes += more;
    this.#warning.ariaBusy = String(this.#writes > 0);
  }

  async #momentOf({ state, input: data, board, plan }: Stored): Promise<Moment<unknown>> {
    const { desk } = this;
    let input: Input | null = null;
    if (state.input && data !== null) {
      const { options, ...place } = state.input;
      input = { ...place, source: desk.caseOf(data, options).source };
    }
    const present =
      board === null ? input : { ...desk.caseOf(board, {}), output: null, sums: null };
    const read = await desk.read(present as Input, "linked");
    return {
      ...read,
      origin: { ...read.origin, input, isEdited: state.isEdited },
      drawn: (read.drawn && state.memo && desk.view.resume?.(read.drawn, state.memo)) || read.drawn,
      found: plan === null ? null : await this.#replayed(read, plan, state.bound),
    };
  }

  async #replayed(now: Moment<unknown>, plan: string, bound: number | null): Promise<Found | null> {
    const replay = this.desk.jobs.ask({ task: "check", plan, bound, ...now.puzzle });
    // Without its plan the puzzle is only solved again.
    return await replay.then((found) => ({ ...found, json: plan })).catch(() => null);
  }
}
