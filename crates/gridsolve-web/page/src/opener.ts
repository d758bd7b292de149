// The dialogue that takes a text or a file, and marks the place where it is wrong.

import { judges } from "../generated/kit.js";
import type { Arrival, Desk } from "./desk.ts";
import { element, field, onClick, part } from "./dom.ts";
import type { Fault, Options, Puzzle } from "./protocol.ts";
import { Abandoned, Refusal } from "./solver.ts";

/** A longer text would make the text box slow, so it is kept as a file. */
const MOST_SHOWN = 1 << 20;
const [EACH, PLAN] = ["--each", "check"];

export class Opener {
  readonly #form: HTMLFormElement;
  readonly #text: HTMLTextAreaElement;
  readonly #kind: HTMLSelectElement;
  readonly #judges: Record<Puzzle, [string, string][]> = JSON.parse(judges());
  #desk: Desk | undefined;
  #file: Blob | undefined;

  constructor(private readonly dialog: HTMLDialogElement) {
    this.#form = part(dialog, "form");
    this.#text = part(dialog, "text");
    this.#kind = part(dialog, "kind");
    const chooser = part<HTMLInputElement>(dialog, "chooser");
    onClick(dialog, { cancel: () => dialog.close(), choose: () => chooser.click() });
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
    this.#prepare(desk, desk.text ?? "", desk.lastingRules);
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

  #prepare(desk: Desk, data: string | File, options: Options): void {
    this.#desk = desk;
    this.#form.reset();
    const option = (value: string, name: string): Node => element("option", { value }, name);
    const ofJudges = this.#judges[desk.puzzle].map(([name, problem]) => option(name, problem));
    this.#kind.replaceChildren(
      option("", "One puzzle"),
      option(EACH, "Several puzzles, or a pack (--each)"),
      option(PLAN, "A saved plan, to check on this puzzle"),
      element("optgroup", { label: "A judge's input" }, ...ofJudges),
    );
    this.#kind.value = options.judge ?? ("each" in options ? EACH : "");
    for (const input of this.#form.querySelectorAll<HTMLInputElement>("fieldset [name]")) {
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
    if (file !== undefined) this.#text.value = file instanceof File ? "" : file;
    part(this.dialog, "chosen").textContent = file instanceof File ? file.name : "";
  }

  #showRules(): void {
    const takesRules = ["", EACH].includes(this.#kind.value);
    for (const rules of this.#form.querySelectorAll("fieldset")) {
      rules.disabled = !(takesRules && rules.name === this.#desk?.puzzle);
      (rules.parentElement as HTMLElement).hidden = rules.disabled;
    }
  }

  #options(): Options {
    const kind = this.#kind.value;
    const given = [...new FormData(this.#form)].filter(([, value]) => String(value).trim() !== "");
    const rules = Object.fromEntries(given) as Options;
    if (kind === "") return rules;
    return kind === EACH ? { ...rules, each: "" } : { judge: kind };
  }

  async #open(options: Options, arrival: Arrival): Promise<void> {
    const data = this.#file ?? this.#text.value;
    const submit = field(this.#form, "open");
    submit.textContent = "Reading…";
    try {
      if (this.#kind.value === PLAN) await this.#desk?.check(data);
      else await this.#desk?.open(data, options, arrival);
      this.dialog.close();
    } catch (error) {
      if (error instanceof Refusal) this.#refuse(error.fault);
      else if (!(error instanceof Abandoned)) throw error;
    } finally {
      submit.textContent = "Open";
    }
  }

  #refuse({ message, place, excerpt, notes = [] }: Fault): void {
    if (!this.dialog.open) this.dialog.showModal();
    const shown: Node[] = notes.map((note) => element("p", { class: "quiet" }, `Note: ${note}`));
    shown.push(element("p", { "data-part": "message" }, message));
    if (excerpt) {
      const [letters, at] = [[...excerpt[0]], excerpt[1]];
      const [before, after] = [
        letters.slice(0, at).join("").padEnd(at),
        letters.slice(at + 1).join(""),
      ];
      shown.push(element("pre", {}, before, element("mark", {}, letters[at] ?? " "), after));
    }
    part(this.dialog, "fault").replaceChildren(...shown);
    // The message may ask for one of the options.
    for (const rules of this.#form.querySelectorAll("details"))
      rules.open ||= message.includes("--");
    if (place && !this.#file) this.#select(...place);
  }

  #select(line: number, column: number): void {
    const lines = this.#text.value.split("\n");
    const letters = [...(lines[line - 1] ?? "")];
    const start = [...lines.slice(0, line - 1), letters.slice(0, column - 1).join("")].join(
      "\n",
    ).length;
    this.#text.setSelectionRange(start, start + (letters[column - 1]?.length ?? 0));
    // Focusing anew scrolls to the selection.
    this.#text.blur();
    this.#text.focus();
  }
}
