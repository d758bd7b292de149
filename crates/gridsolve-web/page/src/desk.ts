// What the puzzles share: their history, their jobs, their status, their files and their link.

import { GridsolveError } from "../../package/src/error.ts";
import { onClick, part, setUsable } from "./dom.ts";
import { type Change, History, type Moment } from "./history.ts";
import { Jobs } from "./jobs.ts";
import { writeLink } from "./link.ts";
import type {
  Case,
  Data,
  Found,
  Kept,
  Options,
  Order,
  Puzzle,
  Reading,
  Saved,
} from "./protocol.ts";
import { download, rulesOf } from "./saving.ts";
import { Abandoned } from "./solver.ts";
import { Status, type Words } from "./status.ts";

const MOST_BYTES = 256 << 20;
const SOLVING: Words = { kind: "plain", headline: "Solving…", detail: "" };

/** How a puzzle came: one from a link or a button may be meant for playing, and not for solving. */
export type Arrival = "opened" | "linked" | "made" | "turned";

/** What is particular to one puzzle. It keeps no puzzle of its own, but draws the desk's. */
export interface View<Drawn> {
  /** Whether it shows the rules that a text does not hold, so that they may pass to the next one. */
  readonly showsRules?: boolean;
  /** Opens its first puzzle. */
  start(): Promise<void>;
  /** What to draw a new puzzle from, or null if it cannot be drawn. A large one has no text. */
  read(text: string | null, arrival: Arrival): Drawn | null;
  /** Draws a moment, and says what is known of it. Null asks for a search. */
  draw(now: Moment<Drawn>): Words | null;
  /** Takes a plan into what is drawn. */
  learn?(drawn: Drawn, found: Found): Drawn;
  /** A plan that it has kept up through moves. */
  kept?(drawn: Drawn): Kept | undefined;
  canUndo?(change: Change): boolean;
  /** Another puzzle is about to come back. */
  onReturn?(): void;
  /** What a reload must bring back, beside the link. */
  memo?(drawn: Drawn): unknown;
  resume?(drawn: Drawn, memo: unknown): Drawn;
}

function caseOf(data: Data, options: Options): Case {
  if ((typeof data === "string" ? data.length : data.size) > MOST_BYTES) {
    const message = "the page takes up to 256 MiB; the gridsolve command takes larger files";
    throw new GridsolveError({ parts: [message] });
  }
  return { source: { data, options }, at: 0 };
}

export class Desk<Drawn = unknown> {
  readonly status: Status;
  readonly view: View<Drawn>;
  onChange: () => void = () => {};

  readonly #jobs: Jobs;
  readonly #history = new History<Drawn>();

  constructor(
    readonly puzzle: Puzzle,
    readonly root: HTMLElement,

    makeView: (desk: Desk<Drawn>) => View<Drawn>,
  ) {
    for (const slot of root.querySelectorAll<HTMLElement>("[data-template]")) {
      const template = document.getElementById(slot.dataset.template ?? "") as HTMLTemplateElement;
      slot.replaceWith(template.content.cloneNode(true));
    }
    this.status = new Status(root);
    this.#jobs = new Jobs(puzzle, this.status);
    this.view = makeView(this);
    onClick(root, {
      stop: () => this.#jobs.stop(),
      undo: () => this.undo(),
      earlier: () => this.attempt(this.#turn(-1)),
      later: () => this.attempt(this.#turn(1)),
      "save-puzzle": () => this.attempt(this.#save("puzzle")),
      "save-plan": () => this.attempt(this.#save("plan")),
      "save-picture": () => this.attempt(this.#save("picture")),
      "copy-link": () => this.#copyLink(),
    });
  }

  get now(): Moment<Drawn> | undefined {
    return this.#history.now;
  }

  get drawn(): Drawn | null {
    return this.now?.drawn ?? null;
  }

  get link(): string | null {
    if (!this.now?.text) return null;
    return writeLink({ puzzle: this.puzzle, text: this.now.text, options: this.now.rules });
  }

  get memo(): unknown {
    return this.drawn && this.view.memo?.(this.drawn);
  }

  get lastingRules(): Options {
    return (this.view.showsRules && this.now?.rules) || {};
  }

  /** Says on the page why `work` failed, if it does. */
  async attempt(work: Promise<unknown>): Promise<void> {
    try {
      await work;
    } catch (error) {
      if (error instanceof Abandoned) return;
      const detail = (error as Error).message;
      this.status.say({ kind: "fault", headline: "That did not work", detail });
    }
  }

  /** Fails if the input is bad, and leaves the present puzzle and its search as they are. */
  async open(data: string | Blob, options: Options, arrival: Arrival): Promise<void> {
    await this.#visit(caseOf(data, options), arrival);
  }

  stopReading(): void {
    this.#jobs.abandonErrand();
  }

  /** The readings under which a text is good. */
  fit(text: string, readings: Reading[]): Promise<Reading[]> {
    return this.#jobs.ask({ task: "fit", text, readings });
  }

  /** Reads the present puzzle again under other rules. */
  async setRules(rules: Options): Promise<void> {
    const { source, at } = this.now?.puzzle ?? caseOf("", {});
    const each: Options = "each" in source.options ? { each: "" } : {};
    await this.#visit({ ...caseOf(source.data, { ...each, ...rules }), at }, "turned");
  }

  async make(order: Order): Promise<void> {
    await this.open(await this.#jobs.ask({ task: "make", order }), this.lastingRules, "made");
  }

  /** The view has changed the puzzle. Without a `change`, this is more of the last one. */
  change(text: string, drawn: Drawn, change?: Change): void {
    const before = this.now?.origin;
    const name = change === "swap" ? null : (before?.name ?? null);
    const left = { name, notes: [], output: null, file: null };
    const origin = change === "move" && before ? before : left;
    const rules = this.lastingRules;
    this.#enter({ puzzle: caseOf(text, rules), text, rules, origin, drawn, found: null }, change);
  }

  undo(): void {
    if (!this.#canUndo()) return;
    if (this.#history.lastChange === "swap") this.view.onReturn?.();
    this.#history.undo();
    this.#arrive();
  }

  /** Goes on from what was kept over a reload. */
  resume(memo: unknown): void {
    if (!this.now?.drawn || !memo || !this.view.resume) return;
    this.#history.advance({ ...this.now, drawn: this.view.resume(this.now.drawn, memo) });
    this.draw();
  }

  /** Shows the present, and searches if the view wants a plan. */
  draw(): void {
    const { now, root } = this;
    if (!now) return;
    root.dataset.drawn = String(now.drawn !== null);
    setUsable(part(root, "undo"), this.#canUndo());
    this.status.describe(now.origin);
    const words = this.view.draw(now);
    const isResult = words?.kind !== "plain";
    this.status.say(words ?? SOLVING, isResult ? now.found?.milliseconds : undefined);
    if (!words) void this.attempt(this.#search().then(() => this.#showResult()));
  }

  /** Replays a saved plan on the present puzzle. */
  async check(plan: string | Blob): Promise<void> {
    if (!this.now) return;
    const { data } = caseOf(plan, {}).source;
    const found = await this.#jobs.ask({ task: "check", plan: data, ...this.now.puzzle });
    this.#jobs.abandonAll();
    this.#learn(found);
    this.#arrive();
  }

  #canUndo(): boolean {
    const change = this.#history.lastChange;
    return change !== undefined && (this.view.canUndo?.(change) ?? true);
  }

  #learn(found: Found): void {
    if (!this.now || this.now.found === found) return;
    const { drawn } = this.now;
    const learnt = drawn && (this.view.learn?.(drawn, found) ?? drawn);
    this.#history.advance({ ...this.now, drawn: learnt, found });
  }

  async #search(): Promise<void> {
    if (this.now) this.#learn(await this.#jobs.search(this.now.puzzle));
  }

  async #showResult(): Promise<void> {
    this.draw();
    await this.#showPicture();
  }

  async #showPicture(): Promise<void> {
    const { now } = this;
    if (!now?.found || now.drawn || now.found.bound === null) return;
    const picture = await this.#jobs.ask({ task: "save", what: "preview", ...now.puzzle });
    const image = part<HTMLImageElement>(this.root, "preview");
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" }));
    image.alt = [now.found.sections[0]?.heading, ...now.found.notes].join(". ");
    image.hidden = false;
  }

  async #visit(puzzle: Case, arrival: Arrival): Promise<void> {
    const { cases, name, notes, text, output } = await this.#jobs.ask({ task: "view", ...puzzle });
    const before = this.now?.origin;
    const isSameFile = puzzle.source === before?.file?.source;
    const file = { ...puzzle, cases };
    const origin = { name, notes, output: isSameFile ? before.output : output, file };
    const rules = text?.startsWith("{") ? {} : rulesOf(puzzle.source.options);
    const drawn = this.view.read(text, arrival);
    this.#enter({ puzzle, text, rules, origin, drawn, found: null }, "swap");
  }

  #enter(moment: Moment<Drawn>, change: Change | undefined): void {
    this.#history.advance(moment, change);
    this.#arrive();
  }

  /** The present is another moment, so every job is for a past one. */
  #arrive(): void {
    this.#jobs.abandonAll();
    part(this.root, "preview").hidden = true;
    part(this.root, "saved").textContent = "";
    this.draw();
    this.onChange();
    void this.attempt(this.#showPicture());
  }

  async #turn(step: number): Promise<void> {
    const file = this.now?.origin.file;
    if (!file || file.at + step < 0 || file.at + step >= file.cases) return;
    await this.#visit({ source: file.source, at: file.at + step }, "turned");
  }

  /** Finding a plan for a file does not show it. */
  async #save(what: Saved): Promise<void> {
    const said = part(this.root, "saved");
    const keptPlan = (): Kept | undefined =>
      (this.drawn && this.view.kept?.(this.drawn)) || undefined;
    const hasPlan = typeof this.now?.found?.bound === "number" || keptPlan() !== undefined;
    if (what !== "puzzle" && !hasPlan) {
      said.textContent = "It will be saved when the search ends, or when you stop it.";
      await this.#search();
    }
    if (!this.now) return;
    const kept = what === "puzzle" ? undefined : keptPlan();
    const file = await this.#jobs.ask({ task: "save", what, kept, ...this.now.puzzle });
    said.textContent = await download(this.puzzle, what, file, this.now.rules);
  }

  async #copyLink(): Promise<void> {
    const { link } = this;
    const said = part(this.root, "saved");
    if (link === null) {
      said.textContent = "This puzzle is too large for a link. Save it as a file.";
      return;
    }
    try {
      await navigator.clipboard.writeText(new URL(link, location.href).href);
      said.textContent = "Link copied.";
    } catch {
      said.textContent = "The browser did not allow that. The link is in its address bar.";
    }
  }
}
