// What the three puzzles share: the present puzzle and the file that it came from, its solver, its
// status, its files and its link.

import { figure, onClick, part, setUsable } from "./dom.ts";
import { writeLink } from "./link.ts";
import type { Case, Found, Options, Order, Puzzle, Request, Results, Saved } from "./protocol.ts";
import { download, rulesOf } from "./saving.ts";
import { Abandoned, Refusal, Solver } from "./solver.ts";
import { Status, type Words } from "./status.ts";

const MOST_BYTES = 256 << 20;

/** How a puzzle came: one from a link or a button may be meant for playing, and not for solving. */
export type Arrival = "opened" | "linked" | "made" | "turned";

/** What is particular to one puzzle. */
export interface View {
  /** Whether it shows the rules that a text does not hold, so that they may pass to the next one. */
  readonly showsRules?: boolean;
  /** Shows its first puzzle. */
  start(): Promise<void>;
  /** Takes a puzzle, whose text is null if it is large. */
  load(text: string | null, arrival: Arrival): { isDrawn: boolean; wantsPlan: boolean };
  /** Draws a plan, and says what it is. */
  show(found: Found): Words;
}

let sources = 0;

function caseOf(data: string | Blob, options: Options): Case {
  if ((typeof data === "string" ? data.length : data.size) > MOST_BYTES) {
    const message = "the page takes up to 256 MiB; the gridsolve command takes larger files";
    throw new Refusal({ message });
  }
  return { source: { id: ++sources, data, options }, at: 0 };
}

export class Desk {
  readonly status: Status;
  readonly view: View;
  /** The present puzzle in its clean form, unless it is large. */
  text: string | null = null;
  /** The rules that the text does not hold. */
  rules: Options = {};
  onChange: () => void = () => {};

  readonly #solver: Solver;
  #present: Case | undefined;
  #file: (Case & { cases: number }) | undefined;
  #isSolved = false;

  constructor(
    readonly puzzle: Puzzle,
    readonly root: HTMLElement,
    module: ArrayBuffer,
    makeView: (desk: Desk) => View,
  ) {
    for (const slot of root.querySelectorAll<HTMLElement>("[data-template]")) {
      const template = document.getElementById(slot.dataset.template ?? "") as HTMLTemplateElement;
      slot.replaceWith(template.content.cloneNode(true));
    }
    this.#solver = new Solver(module, puzzle);
    this.status = new Status(root);
    this.view = makeView(this);
    onClick(root, {
      stop: () => this.#solver.stop(),
      earlier: () => this.attempt(this.#turn(-1)),
      later: () => this.attempt(this.#turn(1)),
      "save-puzzle": () => this.attempt(this.#save("puzzle")),
      "save-plan": () => this.attempt(this.#save("plan")),
      "save-picture": () => this.attempt(this.#save("picture")),
      "copy-link": () => this.#copyLink(),
    });
  }

  get link(): string | null {
    const { puzzle, text, rules } = this;
    return text === null ? null : writeLink({ puzzle, text, options: rules });
  }

  get lastingRules(): Options {
    return this.view.showsRules ? this.rules : {};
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

  /** Fails if the input is bad, and leaves the present puzzle as it is. Does not wait for a plan. */
  async open(data: string | Blob, options: Options, arrival: Arrival): Promise<void> {
    await this.#visit(caseOf(data, options), arrival);
  }

  /** Reads the present puzzle again under other rules. */
  async setRules(rules: Options): Promise<void> {
    const { source, at } = this.#present ?? caseOf("", {});
    const each: Options = "each" in source.options ? { each: "" } : {};
    await this.#visit({ ...caseOf(source.data, { ...each, ...rules }), at }, "turned");
  }

  async make(order: Order): Promise<void> {
    await this.open(await this.#ask({ task: "make", order }), this.lastingRules, "made");
  }

  /** The view has changed the puzzle. A move of the game stays within the file; an edit leaves it. */
  change(text: string, how: "move" | "edit"): void {
    this.#solver.abandon();
    this.status.setBusy(false);
    if (how === "edit") this.#showFile(undefined, [], null);
    this.rules = this.lastingRules;
    this.#take(caseOf(text, this.rules), text, true);
  }

  async solve(): Promise<void> {
    const present = this.#present;
    if (!present) return;
    const found = await this.#ask({ task: "solve", ...present });
    this.#isSolved = true;
    this.status.say(this.view.show(found), found.milliseconds);
    if (this.root.dataset.drawn === "true") return;
    const picture = await this.#ask({ task: "save", what: "preview", ...present });
    const image = part<HTMLImageElement>(this.root, "preview");
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" }));
    image.alt = [found.sections[0]?.heading, ...found.notes].join(". ");
    image.hidden = false;
  }

  /** Replays a saved plan on the present puzzle. */
  async check(plan: string | Blob): Promise<void> {
    if (!this.#present) return;
    const { data } = caseOf(plan, {}).source;
    const found = await this.#ask({ task: "check", plan: data, ...this.#present });
    this.#isSolved = false;
    part(this.root, "preview").hidden = true;
    this.status.say(this.view.show(found));
  }

  async #ask<R extends Request>(request: R): Promise<Results[R["task"]]> {
    this.status.setBusy(true);
    try {
      const result = await this.#solver.ask(request, (progress) => this.status.watch(progress));
      this.status.setBusy(false);
      return result;
    } catch (error) {
      // Whatever took an abandoned job's place has set the status.
      if (!(error instanceof Abandoned)) this.status.setBusy(false);
      throw error;
    }
  }

  async #visit(visited: Case, arrival: Arrival): Promise<void> {
    const { cases, notes, text, output } = await this.#ask({ task: "view", ...visited });
    const isSameFile = visited.source === this.#file?.source;
    const shownOutput = isSameFile ? part(this.root, "output").textContent || null : output;
    this.#showFile({ ...visited, cases }, notes, shownOutput);
    this.rules = text?.startsWith("{") ? {} : rulesOf(visited.source.options);
    this.status.say({ kind: "plain", headline: "Solving…", detail: "" });
    const { isDrawn, wantsPlan } = this.view.load(text, arrival);
    this.#take(visited, text, isDrawn);
    if (wantsPlan) void this.attempt(this.solve());
  }

  #take(present: Case, text: string | null, isDrawn: boolean): void {
    this.#present = present;
    this.#isSolved = false;
    this.text = text;
    this.root.dataset.drawn = String(isDrawn);
    part(this.root, "preview").hidden = true;
    part(this.root, "saved").textContent = "";
    this.onChange();
  }

  #showFile(
    file: (Case & { cases: number }) | undefined,
    notes: string[],
    output: string | null,
  ): void {
    this.#file = file;
    const { at, cases } = file ?? { at: 0, cases: 1 };
    part(this.root, "cases").hidden = cases === 1;
    part(this.root, "case").textContent = `Puzzle ${figure(at + 1)} of ${figure(cases)}`;
    setUsable(part(this.root, "earlier"), at > 0);
    setUsable(part(this.root, "later"), at + 1 < cases);
    part(this.root, "notes").textContent = notes
      .slice(0, 5)
      .map((note) => `Note: ${note}`)
      .join("\n");
    part(this.root, "judged").hidden = output === null;
    part(this.root, "output").textContent = output;
  }

  async #turn(step: number): Promise<void> {
    const file = this.#file;
    if (!file || file.at + step < 0 || file.at + step >= file.cases) return;
    await this.#visit({ source: file.source, at: file.at + step }, "turned");
  }

  async #save(what: Saved): Promise<void> {
    // What is saved is what is shown.
    if (what !== "puzzle" && !this.#isSolved) await this.solve();
    if (!this.#present) return;
    const file = await this.#ask({ task: "save", what, ...this.#present });
    part(this.root, "saved").textContent = await download(this.puzzle, what, file, this.rules);
  }

  async #copyLink(): Promise<void> {
    const [{ link }, said] = [this, part(this.root, "saved")];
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
