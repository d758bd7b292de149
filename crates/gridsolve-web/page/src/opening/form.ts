// The dialogue's fields: what is to be opened, what it holds, and the rules for a bare board.

import { fieldOf, inWords, listingOf } from "../catalogue.ts";
import { element, part } from "../dom.ts";
import type { Options, Puzzle } from "../solving/protocol.ts";
import { type Content, MOST_SHOWN } from "./content.ts";
import { EACH, ONE, PLAN, takesRules } from "./readings.ts";

export class Form {
  readonly box: HTMLTextAreaElement;
  readonly #kind: HTMLSelectElement;
  readonly #controls: HTMLFieldSetElement;
  readonly #disclosure: HTMLDetailsElement;
  #file: File | undefined;
  /** The rules that were set when the form was filled in. */
  #inherited: Options = {};

  constructor(private readonly root: HTMLFormElement) {
    this.box = part(root, "text");
    this.#kind = part(root, "kind");
    this.#controls = part(root, "controls");
    this.#disclosure = part(root, "disclosure");
    this.box.addEventListener("input", () => this.#hold(undefined));
    this.box.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (pasted.length <= MOST_SHOWN) return;
      event.preventDefault();
      this.content = pasted;
    });
    this.#kind.addEventListener("change", () => this.#showRules());
    this.#controls.addEventListener("input", () => this.#showRules());
  }

  prepare(puzzle: Puzzle, content: Content, inherited: Options): void {
    const option = (value: string, name: string): Node => element("option", { value }, name);
    const { judges, controls } = listingOf(puzzle);
    const ofJudges = judges.map(([name, problem]) => option(name, problem));
    this.#kind.replaceChildren(
      option(ONE, "One puzzle"),
      option(EACH, "Several puzzles, or a pack"),
      option(PLAN, "A saved plan, to check on this puzzle"),
      element("optgroup", { label: "A judge's input" }, ...ofJudges),
    );
    this.#controls.replaceChildren(...controls.map(fieldOf));
    this.content = content;
    this.rules = inherited;
    this.#inherited = this.rules;
  }

  get content(): Content {
    return this.#file ?? this.box.value;
  }

  set content(content: Content) {
    const isLong = typeof content === "string" && content.length > MOST_SHOWN;
    const held = isLong ? new File([content], "the pasted text") : content;
    this.box.value = typeof held === "string" ? held : "";
    this.#hold(typeof held === "string" ? undefined : held);
  }

  get kind(): string {
    return this.#kind.value;
  }

  set kind(kind: string) {
    this.#kind.value = kind;
    this.#showRules();
  }

  get rules(): Options {
    const entry = ({ name, type, value, checked }: HTMLInputElement): string[][] => {
      const isGiven = type === "checkbox" ? checked : value.trim() !== "";
      return isGiven ? [[name, value]] : [];
    };
    return Object.fromEntries(this.#inputs().flatMap(entry));
  }

  set rules(rules: Options) {
    for (const input of this.#inputs()) {
      if (input.type === "checkbox") input.checked = input.name in rules;
      else input.value = rules[input.name] ?? "";
    }
    this.#showRules();
  }

  /** The rules that the user has entered here. */
  get ownRules(): Options {
    const isOwn = ([name, value]: [string, string]): boolean => this.#inherited[name] !== value;
    return Object.fromEntries(Object.entries(this.rules).filter(isOwn));
  }

  /** Shows the rules, if any of these is among them. */
  disclose(options: string[]): void {
    this.#disclosure.open ||= this.#inputs().some(({ name }) => options.includes(name));
  }

  #inputs(): HTMLInputElement[] {
    return [...this.#controls.querySelectorAll<HTMLInputElement>("[name]")];
  }

  #hold(file: File | undefined): void {
    this.#file = file;
    part(this.root, "chosen").textContent = file?.name ?? "";
  }

  #showRules(): void {
    this.#disclosure.hidden = !takesRules(this.kind) || this.#controls.childElementCount === 0;
    part(this.root, "summary").textContent = inWords(this.rules) || "the usual ones";
  }
}
