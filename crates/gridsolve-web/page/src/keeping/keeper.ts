// Keeps a desk's present moment in the browser, and brings it back.

import type { Desk } from "../desk/desk.ts";
import type { Input, Moment } from "../desk/history.ts";
import { part } from "../dom.ts";
import type { Data, Found, Options } from "../solving/protocol.ts";
import { forget, load, save, visits } from "./store.ts";
import type { Visits } from "./visits.ts";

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
    /** Whether that is only the best so far, of a search that had not ended. */
    isInterim?: boolean;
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

type Loaded = Partial<Stored> & { seen?: { time: number } };

function stored({ puzzle, origin, found, interim }: Moment<unknown>, memo: unknown): Stored {
  const { input, isEdited } = origin;
  const best = found ?? interim;
  const place = ({ source, ...rest }: Input) => ({ ...rest, options: source.options });
  return {
    state: {
      version: 1,
      input: input && place(input),
      isEdited,
      bound: best?.bound ?? null,
      isInterim: !found,
      memo,
    },
    input: input?.source.data ?? null,
    board: puzzle.source === input?.source ? null : puzzle.source.data,
    plan: best?.json ?? null,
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
  /** When the present was last given to it. A record that is older has missed a change. */
  time = 0;

  constructor(
    private readonly desk: Desk,
    private readonly visits: Visits,
  ) {
    this.#warning = part(desk.root, "unkept");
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
    const visit = this.visits.of(puzzle);
    this.#written = parts;
    this.time = Math.max(Date.now(), this.time + 1);
    this.#countWrites(1);
    try {
      await save(puzzle, visit, due, this.time);
      // A later write may have left out a part that could not be stored.
      if (this.#written === parts) this.#warning.hidden = true;
    } catch {
      this.#warning.hidden = false;
      this.#written = {};
      // What is there is no longer this puzzle.
      await forget(puzzle, visit).catch(() => {});
    }
    removeEventListener("beforeunload", stay);
    this.#countWrites(-1);
  }

  /** Leaves the present record as it is, and keeps what comes next in a new one. */
  leave(): void {
    this.visits.choose(this.desk.puzzle);
    this.#written = {};
  }

  /** Goes on with a visit, and says whether it has a record that is not older than `since`. */
  async resume(wanted: string, since = 0): Promise<boolean> {
    const { puzzle, now } = this.desk;
    const visit = await this.visits.adopt(puzzle, wanted);
    if (now && visit === this.visits.of(puzzle)) return true;
    const record = await this.#load(visit);
    if (!record.state || (record.seen?.time ?? 0) < since) return false;
    const moment = await this.#momentOf(record as Stored);
    this.visits.choose(puzzle, visit);
    this.#written = record;
    this.desk.enter(moment, "swap");
    return true;
  }

  /** Shows what a visit left, or else the latest of any window, and goes on in the present visit. */
  async borrow(visit?: string): Promise<void> {
    const lender = visit ?? (await visits(this.desk.puzzle).catch(() => []))[0];
    const record = lender === undefined ? {} : await this.#load(lender);
    if (record.state) this.desk.enter(await this.#momentOf(record as Stored));
  }

  async #load(visit: string): Promise<Loaded> {
    const record: Loaded = await load(this.desk.puzzle, visit).catch(() => ({}));
    return record.state?.version === 1 ? record : {};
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
    const best = plan === null ? null : await this.#replayed(read, plan, state.bound);
    return {
      ...read,
      origin: { ...read.origin, input, isEdited: state.isEdited },
      drawn: (read.drawn && state.memo && desk.view.resume?.(read.drawn, state.memo)) || read.drawn,
      found: state.isInterim ? null : best,
      interim: state.isInterim ? best : null,
    };
  }

  async #replayed(now: Moment<unknown>, plan: string, bound: number | null): Promise<Found | null> {
    const replay = this.desk.jobs.ask({ task: "check", plan, bound, ...now.puzzle });
    // Without its plan the puzzle is only solved again.
    return await replay.then((found) => ({ ...found, json: plan })).catch(() => null);
  }
}
