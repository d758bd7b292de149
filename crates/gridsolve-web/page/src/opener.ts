// The dialogue that takes a text or a file, and keeps one that was refused.

import { GridsolveError } from "../../package/src/error.ts";
import { asPlan, EACH, fieldOf, listingOf, optionsOf, PLAN, readings } from "./catalogue.ts";
import type { Arrival, Desk } from "./desk.ts";
import { element, field, onClick, part } from "./dom.ts";
import { explain, point } from "./fault.ts";
import type { Options, Puzzle, Reading } from "./protocol.ts";
import { Abandoned } from "./solver.ts";

/** A longer text would make the text box slow, so it is kept as a file. */
const MOST_SHOWN = 1 << 20;
const BAD_LINK =
  "This link is damaged, or only a part of it was copied. Here is the puzzle that it holds.";

/** Undefined for a file that the text box cannot hold as it is. */
async function textOf(data: string | Blob): Promise<string | undefined> {
  if (typeof data === "string") return data;
  if (data.size > MOST_SHOWN) return undefined;
  const text = await data.text();
  return text.includes("\0") || text.includes("\ufffd") ? undefined : text;
}

export class Opener {
  readonly #form: HTMLFormElement;
  readonly #text: HTMLTextAreaElement;
  readonly #kind: HTMLSelectElement;
  readonly #rules: HTMLFieldSetElement;
  #desk: Desk | undefined;
  #file: Blob | undefined;
  /** Whether the form holds something that was entered, and neither opened nor cancelled. */
  #hasDraft = false;

  /** `visit` shows a puzzle's tab. */
  constructor(
    private readonly dialog: HTMLDialogElement,
    private readonly visit: (puzzle: Puzzle) => Promise<Desk>,
  ) {
    this.#form = part(dialog, "form");
    this.#text = part(dialog, "text");
    this.#kind = part(dialog, "kind");
    this.#rules = part(dialog, "controls");
    const chooser = part<HTMLInputElement>(dialog, "chooser");
    onClick(dialog, { cancel: () => this.#cancel(), choose: () => chooser.click() });
    dialog.addEventListener("cancel", () => this.#desk?.stopReading());
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      chooser.value = "";
      if (file && this.#desk) void this.take(this.#desk, file);
    });
    this.#text.addEventListener("input", () => this.#hold(undefined));
    this.#text.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (pasted.length <= MOST_SHOWN) return;
      event.preventDefault();
      this.#hold(pasted);
    });
    this.#kind.addEventListener("change", () => this.#showRules());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#open(this.#options(), "opened");
    });
  }

  show(desk: Desk): void {
    if (!this.#hasDraft || desk !== this.#desk) {
      this.#prepare(desk, desk.now?.text ?? "", desk.lastingRules);
      this.#hasDraft = false;
    }
    this.dialog.showModal();
    this.#text.select();
  }

  /** Opens a text or a file at once, and shows the dialogue only if that fails. */
  async take(desk: Desk, data: string | File): Promise<void> {
    if (this.dialog.open) this.#hold(data);
    else this.#prepare(desk, data, desk.lastingRules);
    await this.#open(this.#options(), "opened");
  }

  /** The same for a link, whose options need not be ones that the dialogue has. */
  async follow(desk: Desk, text: string, options: Options): Promise<void> {
    this.#prepare(desk, text, options);
    await this.#open(options, "linked");
  }

  #cancel(): void {
    this.#desk?.stopReading();
    this.#close();
  }

  #close(): void {
    this.#hasDraft = false;
    this.dialog.close();
  }

  #prepare(desk: Desk, data: string | File, options: Options): void {
    this.#desk = desk;
    const option = (value: string, name: string): Node => element("option", { value }, name);
    const { judges, controls } = listingOf(desk.puzzle);
    const ofJudges = judges.map(([name, problem]) => option(name, problem));
    this.#kind.replaceChildren(
      option("", "One puzzle"),
      option(EACH, "Several puzzles, or a pack"),
      option(PLAN, "A saved plan, to check on this puzzle"),
      element("optgroup", { label: "A judge's input" }, ...ofJudges),
    );
    this.#kind.value = options.judge ?? ("each" in options ? EACH : "");
    this.#rules.replaceChildren(...controls.map(fieldOf));
    for (const input of this.#rules.querySelectorAll<HTMLInputElement>("[name]")) {
      if (input.type === "checkbox") input.checked = input.name in options;
      else input.value = options[input.name] ?? "";
    }
    this.#hold(data);
    this.#showRules();
    part(this.dialog, "fault").replaceChildren();
  }

  /** Undefined leaves the text box as the input. */
  #hold(data: string | File | undefined): void {
    const isLong = typeof data === "string" && data.length > MOST_SHOWN;
    const file = isLong ? new File([data], "the pasted text") : data;
    this.#file = file instanceof File ? file : undefined;
    this.#hasDraft = true;
    if (file !== undefined) this.#text.value = file instanceof File ? "" : file;
    part(this.dialog, "chosen").textContent = file instanceof File ? file.name : "";
  }

  #showRules(): void {
    const takesRules = ["", EACH].includes(this.#kind.value);
    this.#rules.disabled = !takesRules || this.#rules.childElementCount === 0;
    part(this.dialog, "disclosure").hidden = this.#rules.disabled;
  }

  #options(): Options {
    const given = [...new FormData(this.#form)].filter(([, value]) => String(value).trim() !== "");
    return optionsOf(this.#kind.value, Object.fromEntries(given) as Options);
  }

  async #open(options: Options, arrival: Arrival): Promise<void> {
    const desk = this.#desk;
    if (!desk) return;
    const data = this.#file ?? this.#text.value;
    const submit = field(this.#form, "open");
    submit.textContent = "Reading…";
    this.#form.ariaBusy = "true";
    try {
      if (this.#kind.value === PLAN) await desk.check(data);
      else await desk.open(data, options, arrival);
      this.#close();
    } catch (error) {
      if (error instanceof GridsolveError) await this.#refuse(desk, error, arrival);
      else if (!(error instanceof Abandoned)) throw error;
    } finally {
      submit.textContent = "Open";
      this.#form.ariaBusy = "false";
    }
  }

  async #refuse(desk: Desk, fault: GridsolveError, arrival: Arrival): Promise<void> {
    const text = await textOf(this.#file ?? this.#text.value);
    if (text !== undefined) this.#hold(text);
    if (!this.dialog.open) this.dialog.showModal();
    const shown = part(this.dialog, "fault");
    const lead = arrival === "linked" ? [element("p", {}, BAD_LINK)] : [];
    shown.replaceChildren(...lead, ...explain(fault), ...this.#rulesOfReplay(desk));
    const namesRule = fault.options.some((name) => this.#rules.elements.namedItem(name));
    part<HTMLDetailsElement>(this.dialog, "disclosure").open ||= namesRule;
    if (text === undefined) return;
    if (fault.line && fault.column) point(this.#text, fault.line, fault.column);
    shown.append(...(await this.#fitting(desk, text)).map((reading) => this.#offer(reading, text)));
  }

  /** A plan does not hold the rules that it was made under. */
  #rulesOfReplay({ puzzle, view, lastingRules }: Desk): Node[] {
    if (this.#kind.value !== PLAN || !view.showsRules) return [];
    const rules = listingOf(puzzle).controls.map(
      ({ name, label, usual }) => `“${label}” ${lastingRules[name] ?? usual}`,
    );
    const advice = `It was replayed with ${rules.join(" and ")}. If it was made with others, set those first.`;
    return [element("p", {}, advice)];
  }

  /** The other readings under which the text is good. */
  async #fitting(desk: Desk, text: string): Promise<Reading[]> {
    const isOther = ({ puzzle, kind }: Reading): boolean =>
      puzzle !== desk.puzzle || kind !== this.#kind.value;
    const plan = asPlan(text, desk.puzzle);
    if (plan) return [plan].filter(isOther);
    // The refusal stands without them.
    return await desk.fit(text, readings(desk.puzzle).filter(isOther)).catch(() => []);
  }

  #offer({ puzzle, kind, label }: Reading, text: string): Node {
    const button = element(
      "button",
      { type: "button", "data-part": "offer" },
      `Open it as ${label}`,
    );
    button.addEventListener("click", async () => {
      this.#form.ariaBusy = "true";
      this.#prepare(await this.visit(puzzle), text, {});
      this.#kind.value = kind;
      this.#showRules();
      await this.#open(this.#options(), "opened");
    });
    return button;
  }
}
