// The dialogue that takes a text or a file, and keeps one that was refused.

import { GridsolveError } from "../../../package/src/error.ts";
import type { Desk } from "../desk/desk.ts";
import { element, field, onClick, part } from "../dom.ts";
import type { Options, Puzzle } from "../solving/protocol.ts";
import { isAdvent, openAdvent, showsAdvent } from "./advent.ts";
import { type Content, dataOf, headOf, textOf } from "./content.ts";
import { explain, point, rulesOfReplay } from "./fault.ts";
import { Form } from "./form.ts";
import {
  EACH,
  type Offer,
  ONE,
  offers,
  optionsOf,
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

export class Opener {
  onChange: () => void = () => {};
  readonly #root: HTMLFormElement;
  readonly #form: Form;
  #desk: Desk | undefined;
  #hasDraft = false;
  /** Abandons what is being read. */
  #reading = new AbortController();

  /** `visit` shows a puzzle's tab. */
  constructor(
    private readonly dialog: HTMLDialogElement,
    private readonly visit: (puzzle: Puzzle) => Promise<Desk>,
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
    void desk.actions.do(() => {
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
    void desk?.actions.do(() => this.#open(desk, signal));
  }

  /** A bare board takes the rules that are set. A level or a machine brings its own. */
  async #open(desk: Desk, signal: AbortSignal): Promise<void> {
    const { content, kind, ownRules } = this.#form;
    const head = await headOf(content);
    const isMachine = isAdvent(head);
    const rules = isMachine || LEVEL.test(head) ? ownRules : this.#form.rules;
    const isDay10 = isMachine && takesRules(kind) && Object.keys(rules).length === 0;
    if (isDay10 && !showsAdvent(desk.puzzle, head)) {
      this.#close();
      return this.take(await this.visit("lights"), content);
    }
    await this.#attempt(desk, rules, async () => {
      const data = await dataOf(content);
      if (kind === PLAN) await desk.check(data, signal);
      else if (isDay10) await openAdvent(desk, data, head, signal);
      else await desk.open(data, optionsOf({ puzzle: desk.puzzle, kind, rules }), "opened", signal);
    });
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

  #button({ puzzle, kind, rules, label }: Offer, text: string): Node {
    const attributes = { type: "button", "data-part": "offer" };
    const button = element("button", attributes, `Open it as ${label}`);
    button.addEventListener("click", async () => {
      const desk = await this.visit(puzzle);
      if (desk === this.#desk) this.#form.rules = rules;
      else this.#prepare(desk, text);
      this.#form.kind = kind;
      this.#submit();
    });
    return button;
  }
}
