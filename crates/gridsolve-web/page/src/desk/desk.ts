// What the puzzles share: one model, which the view draws, and every way in which it changes.

import { inWords } from "../catalogue.ts";
import { onClick, part, setUsable } from "../dom.ts";
import { Jobs } from "../solving/jobs.ts";
import type { Case, Data, Found, Options, Order, Puzzle } from "../solving/protocol.ts";
import { better } from "../solving/shadow.ts";
import { isAbandoned } from "../solving/solver.ts";
import { Actions } from "./actions.ts";
import { type Change, History, type Input, type Moment, type Origin } from "./history.ts";
import { Preview } from "./preview.ts";
import { Status } from "./status.ts";
import type { Arrival, View } from "./view.ts";

/** An input that has not been read yet. */
type Unread = Omit<Input, "cases">;

/** The options that are rules of the puzzle, and not of the text that it came in. */
function rulesIn({ judge: _judge, each: _each, lit: _lit, ...rules }: Options): Options {
  return rules;
}

function edited({ name, input }: Origin, change: Change | undefined): Origin {
  if (change === "swap") return { name: null, notes: [], input: null, isEdited: true };
  return { name, notes: [], input: input && input.cases > 1 ? input : null, isEdited: true };
}

export class Desk<Drawn = unknown> {
  readonly actions: Actions;
  readonly jobs: Jobs;
  readonly view: View<Drawn>;
  /** Called whenever the model, or the way that it is shown, may have changed. */
  onChange: () => void = () => {};

  readonly #status: Status;
  readonly #preview: Preview;
  readonly #history = new History<Drawn>();
  /** Abandons the jobs that are only for the present moment. */
  #present = new AbortController();

  constructor(
    readonly puzzle: Puzzle,
    readonly root: HTMLElement,
    makeView: (desk: Desk<Drawn>) => View<Drawn>,
  ) {
    for (const slot of root.querySelectorAll<HTMLElement>("[data-template]")) {
      const template = document.getElementById(slot.dataset.template ?? "") as HTMLTemplateElement;
      slot.replaceWith(template.content.cloneNode(true));
    }
    this.#status = new Status(root);
    this.actions = new Actions(root);
    this.jobs = new Jobs(this.#status);
    this.#preview = new Preview(part(root, "preview"), this.jobs);
    this.view = makeView(this);
    if (this.view.entry) this.actions.follow(this.view.entry);
    onClick(root, { stop: () => this.jobs.stop(), undo: () => this.undo() });
    this.actions.onClick({
      retry: () => this.draw(),
      earlier: () => this.#turn(-1),
      later: () => this.#turn(1),
    });
  }

  get now(): Moment<Drawn> | undefined {
    return this.#history.now;
  }

  get drawn(): Drawn | null {
    return this.now?.drawn ?? null;
  }

  /** The rules that are set, which a bare board takes. */
  get rules(): Options {
    const { now } = this;
    return now ? { ...now.rules, ...this.view.rules?.(now) } : {};
  }

  caseOf(data: Data, options: Options): Case {
    return { source: { puzzle: this.puzzle, data, options }, at: 0 };
  }

  /** Fails if the input is bad, and leaves the present puzzle and its search as they are. */
  async open(data: Data, options: Options, arrival: Arrival, signal?: AbortSignal): Promise<void> {
    const first = this.caseOf(data, options);
    const output = options.judge ? await this.jobs.ask({ task: "output", ...first }, signal) : null;
    await this.visit({ ...first, output, sums: null }, arrival, signal);
  }

  async visit(input: Unread, arrival: Arrival, signal?: AbortSignal): Promise<void> {
    this.enter(await this.read(input, arrival, signal), "swap");
  }

  /** Says something more of the input that has just been opened. */
  note(note: string): void {
    const { now } = this;
    if (!now) return;
    this.#history.advance({
      ...now,
      origin: { ...now.origin, notes: [note, ...now.origin.notes] },
    });
    this.draw();
  }

  /** The first moment of one case of an input. */
  async read(input: Unread, arrival: Arrival, signal?: AbortSignal): Promise<Moment<Drawn>> {
    const puzzle = { source: input.source, at: input.at };
    const { cases, name, notes, text } = await this.jobs.ask({ task: "view", ...puzzle }, signal);
    const origin = { name, notes, input: { ...input, cases }, isEdited: false };
    const rules = text?.startsWith("{") ? {} : rulesIn(puzzle.source.options);
    return {
      puzzle,
      text,
      rules,
      origin,
      drawn: this.view.read(text, arrival),
      found: null,
      interim: null,
    };
  }

  /** Reads the present puzzle again under other rules. */
  async setRules(rules: Options): Promise<void> {
    if (!this.now) return;
    const { source, at } = this.now.puzzle;
    const each: Options = "each" in source.options ? { each: "" } : {};
    const ruled = this.caseOf(source.data, { ...each, ...rules });
    await this.visit({ ...ruled, at, output: null, sums: null }, "turned");
  }

  async make(order: Order, rules: Options = {}): Promise<void> {
    const text = await this.jobs.ask({ task: "make", puzzle: this.puzzle, order });
    await this.open(text, rules, "made");
  }

  /** The view has changed the puzzle. Without a `change`, this is more of the last one. */
  change(text: string, drawn: Drawn, change?: Change): void {
    if (!this.now) return;
    const origin = change === "move" ? this.now.origin : edited(this.now.origin, change);
    const puzzle = this.caseOf(text, {});
    this.enter({ puzzle, text, rules: {}, origin, drawn, found: null, interim: null }, change);
  }

  /** The view draws the same puzzle otherwise. */
  amend(drawn: Drawn): void {
    if (this.now) this.#history.advance({ ...this.now, drawn });
    this.draw();
  }

  /** Replays a saved plan on the present puzzle. */
  async check(plan: Data, signal: AbortSignal): Promise<void> {
    const { now } = this;
    if (!now) return;
    const found = await this.jobs.ask({ task: "check", plan, bound: null, ...now.puzzle }, signal);
    this.enter(this.#learnt(this.now ?? now, found), "move");
  }

  enter(moment: Moment<Drawn>, change?: Change): void {
    this.#history.advance(moment, change);
    this.#arrive();
  }

  /** What a field has refused is the last change, though the model never had it. */
  undo(): void {
    const undo = (): void => {
      if (!this.#canUndo()) return;
      if (this.#history.lastChange === "swap") this.view.onReturn?.();
      this.#history.undo();
      this.#arrive();
    };
    void this.actions.do(undo, () => this.view.entry?.discard());
  }

  /** Shows the present, and searches if the view wants a plan. */
  draw(): void {
    const { now, root } = this;
    if (!now) return;
    root.dataset.drawn = String(now.drawn !== null);
    setUsable(part(root, "undo"), this.#canUndo());
    const words = this.view.draw(now);
    this.#status.show(now, words, this.view.rulesInWords?.(now) ?? inWords(this.rules));
    this.actions.beside(this.#preview.show(now, this.#present.signal));
    if (!words) void this.#solve(now);
    this.onChange();
  }

  /** The present puzzle's plan. There is a search only if the model has none, and it shows nothing. */
  async plan(): Promise<Found> {
    const now = this.now as Moment<Drawn>;
    if (now.found) return now.found;
    const kept = now.drawn && this.view.kept?.(now.drawn);
    if (kept) {
      const { json: plan, bound } = kept;
      return await this.jobs.ask({ task: "check", plan, bound, ...now.puzzle });
    }
    const found = await this.#search(now);
    this.onChange();
    return found;
  }

  #canUndo(): boolean {
    const change = this.#history.lastChange;
    return change !== undefined && (this.view.canUndo?.(change) ?? true);
  }

  #learnt(moment: Moment<Drawn>, found: Found): Moment<Drawn> {
    const { drawn } = moment;
    return { ...moment, drawn: drawn && (this.view.learn?.(drawn, found) ?? drawn), found };
  }

  async #search(now: Moment<Drawn>): Promise<Found> {
    const keep = (found: Found): void => {
      const present = this.now ?? now;
      this.#history.advance({ ...present, interim: better(present.interim, found) });
      this.onChange();
    };
    const orInterim = (error: unknown): Promise<Found> | Found =>
      (!isAbandoned(error) && this.now?.interim) || Promise.reject(error);
    const last = await this.jobs.search(now.puzzle, this.#present.signal, keep).catch(orInterim);
    const found = better(this.now?.interim ?? null, last);
    this.#history.advance(this.#learnt(this.now ?? now, found));
    return found;
  }

  async #solve(now: Moment<Drawn>): Promise<void> {
    try {
      await this.#search(now);
      this.draw();
    } catch (error) {
      if (!isAbandoned(error)) this.#status.offerRetry((error as Error).message);
    }
  }

  /** The present is another moment, so its jobs are for a past one. */
  #arrive(): void {
    this.#present.abort();
    this.#present = new AbortController();
    part(this.root, "saved").textContent = "";
    this.draw();
  }

  async #turn(step: number): Promise<void> {
    const input = this.now?.origin.input;
    if (!input || input.at + step < 0 || input.at + step >= input.cases) return;
    await this.visit({ ...input, at: input.at + step }, "turned");
  }
}
