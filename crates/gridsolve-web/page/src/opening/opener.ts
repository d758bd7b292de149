// The dialogue that takes a text or a file, and keeps one that was refused.

import { GridsolveError } from "../../../package/src/error.ts";
import type { Desk } from "../desk/desk.ts";
import { element, field, onClick, part } from "../dom.ts";
import { pastedLink } from "../keeping/link.ts";
import type { Data, Options, Puzzle } from "../solving/protocol.ts";
import { isAdvent, readAdvent } from "./advent.ts";
import { type Content, dataOf, headOf, textOf } from "./content.ts";
import { explain, point, rulesOfReplay } from "./fault.ts";
import { Form } from "./form.ts";
import {
  EACH,
  type Offer,
  ONE,
  offers,
  openAs,
  openIfItFits,
  PLAN,
  type Reading,
  takesRules,
} from "./readings.ts";

const BAD_LINK =
  "This link is damaged, or only a part of it was copied. Here is the puzzle that it holds.";

/** How a level or a pack starts. */
const LEVEL = /^[\s[]*\{/m;

/** What was entered, and neither opened nor cancelled. */
export interface Draft extends Reading {
  text: string;
  isShown: boolean;
}

export interface Tabs {
  /** Shows a puzzle's tab. */
  visit(puzzle: Puzzle): Promise<Desk>;
  /** Makes it ready, without showing it. */
  prepare(puzzle: Puzzle): Promise<Desk>;
}

export class Opener {
  onChange: () => void = () => {};
  readonly #root: HTMLFormElement;
  readonly #form: Form;
  #desk: Desk | undefined;
  #hasDraft = false;
  /** Abandons what is being read. */
  #reading = new AbortController();

  constructor(
    private readonly dialog: HTMLDialogElement,
    private readonly tabs: Tabs,
  ) {
    this.#root = part(dialog, "form");
    this.#form = new Form(this.#root);
    const chooser = part<HTMLInputElement>(dialog, "chooser");
    onClick(dialog, { cancel: () => this.#close(), choose: () => chooser.click() });
    dialog.addEventListener("cancel", () => this.#reading.abort());
    dialog.addEventListener("close", () => this.onChange());
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      chooser.value = "";
      if (file && this.#desk) this.take(this.#desk, file);
    });
    this.#root.addEventListener("input", () => this.#keepDraft());
    this.#root.addEventListener("submit", () => this.#submit());
  }

  get draft(): Draft | undefined {
    if (!this.#hasDraft || !this.#desk) return undefined;
    const { box, kind, rules } = this.#form;
    return { puzzle: this.#desk.puzzle, kind, rules, text: box.value, isShown: this.dialog.open };
  }

  resume(desk: Desk, { text, kind, rules, isShown }: Draft): void {
    this.#prepare(desk, text);
    this.#form.kind = kind;
    this.#form.rules = rules;
    if (isShown) this.dialog.showModal();
    this.#keepDraft();
  }

  show(desk: Desk): void {
    if (!this.#hasDraft || desk !== this.#desk) this.#prepare(desk, desk.now?.text ?? "");
    this.dialog.showModal();
    this.#form.box.select();
  }

  /** Opens a text or a file at once, and shows the dialogue only if that fails. */
  take(desk: Desk, content: Content): void {
    const signal = this.#startReading();
    void desk.actions.bring(() => {
      if (this.dialog.open) this.#form.content = content;
      else this.#prepare(desk, content);
      return this.#open(desk, signal);
    });
  }

  /** The same for a link, whose options need not be ones that the dialogue has. */
  async follow(desk: Desk, text: string, options: Options): Promise<void> {
    this.#prepare(desk, text, options);
    this.#form.kind = options.judge ?? ("each" in options ? EACH : ONE);
    const open = (): Promise<void> => desk.open(text, options, "linked", this.#startReading());
    await this.#attempt(desk, this.#form.rules, open, BAD_LINK);
  }

  #startReading(): AbortSignal {
    this.#reading.abort();
    this.#reading = new AbortController();
    return this.#reading.signal;
  }

  #keepDraft(): void {
    this.#hasDraft = true;
    this.onChange();
  }

  #close(): void {
    this.#reading.abort();
    this.#hasDraft = false;
    this.dialog.close();
  }

  #prepare(desk: Desk, content: Content, rules: Options = desk.rules): void {
    this.#desk = desk;
    this.#hasDraft = false;
    this.#form.prepare(desk.puzzle, content, rules);
    part(this.dialog, "fault").replaceChildren();
  }

  #submit(): void {
    const desk = this.#desk;
    const signal = this.#startReading();
    void desk?.actions.bring(() => this.#open(desk, signal));
  }

  /** Chooses how to read what the form holds. A level or a machine brings its own rules. */
  async #open(desk: Desk, signal: AbortSignal): Promise<void> {
    const { content, kind, ownRules } = this.#form;
    const head = await headOf(content);
    const link = pastedLink(head);
    if (link !== undefined) {
      this.#close();
      location.hash = link;
      return;
    }
    const rules = isAdvent(head) || LEVEL.test(head) ? ownRules : this.#form.rules;
    await this.#attempt(desk, rules, async () => {
      const data = await dataOf(content);
      const reading = { puzzle: desk.puzzle, kind, rules };
      if (takesRules(kind) && isAdvent(head) && Object.keys(rules).length === 0) {
        await this.#openAdvent(desk, data, head, signal);
      } else if (takesRules(kind) && "like" in rules && !("like" in ownRules)) {
        await openIfItFits(desk, data, reading, ownRules, signal);
      } else {
        await openAs(desk, data, reading, signal);
      }
    });
  }

  /** It goes to both tabs, so that neither shows the sums of an older input. */
  async #openAdvent(desk: Desk, data: Data, head: string, signal: AbortSignal): Promise<void> {
    const inputs = await readAdvent(desk.jobs, data, head, signal);
    const puzzles = inputs.map(({ source }) => source.puzzle);
    for (const input of inputs) {
      const own =
        input.source.puzzle === desk.puzzle ? desk : await this.tabs.prepare(input.source.puzzle);
      const visit = (): Promise<void> => own.visit(input, "opened", signal);
      await (own === desk ? visit() : own.actions.override(visit));
    }
    const shown = puzzles.includes(desk.puzzle)
      ? desk
      : await this.tabs.visit(puzzles[0] as Puzzle);
    part(shown.root, "status").scrollIntoView({ block: "nearest" });
  }

  async #attempt(desk: Desk, rules: Options, open: () => Promise<void>, lead = ""): Promise<void> {
    const submit = field(this.#root, "open");
    submit.textContent = "Reading…";
    try {
      await open();
      this.#close();
    } catch (error) {
      if (!(error instanceof GridsolveError)) throw error;
      await this.#refuse(desk, rules, error, lead);
    } finally {
      submit.textContent = "Open";
    }
  }

  async #refuse(desk: Desk, rules: Options, fault: GridsolveError, lead: string): Promise<void> {
    const form = this.#form;
    const text = await textOf(form.content);
    if (text !== undefined) form.content = text;
    if (!this.dialog.open) this.dialog.showModal();
    this.#keepDraft();
    const shown = part(this.dialog, "fault");
    const advice = form.kind === PLAN ? rulesOfReplay(desk) : "";
    shown.replaceChildren(element("p", {}, lead), ...explain(fault), element("p", {}, advice));
    form.disclose(fault.options);
    if (text === undefined) return;
    if (fault.line && fault.column) point(form.box, fault.line, fault.column);
    const fitting = await offers(desk.jobs, text, { puzzle: desk.puzzle, kind: form.kind, rules });
    shown.append(...fitting.map((offer) => this.#button(offer, text)));
  }

  /** It opens the very reading that was found to fit. */
  #button(offer: Offer, text: string): Node {
    const { puzzle, kind, rules, label } = offer;
    const attributes = { type: "button", "data-part": "offer" };
    const button = element("button", attributes, `Open it as ${label}`);
    button.addEventListener("click", async () => {
      const desk = await this.tabs.visit(puzzle);
      const signal = this.#startReading();
      this.#prepare(desk, text, rules);
      this.#form.kind = kind;
      await desk.actions.bring(() =>
        this.#attempt(desk, rules, () => openAs(desk, text, offer, signal)),
      );
    });
    return button;
  }
}
