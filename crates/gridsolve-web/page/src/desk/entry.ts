// A form whose fields show the model. What is typed stays until the model has taken it, or it is discarded.

import { field, part } from "../dom.ts";

type Value = string | number | boolean;

/** What the kit says before the cause of a fault: its place in a text, or the name of an option. */
const PLACE = /^.*?: (?=found|expected)|^line \d+, column \d+: /;

function valueIn(input: HTMLInputElement): string {
  return input.type === "checkbox" ? String(input.checked) : input.value;
}

export class Entry {
  readonly #refusal: HTMLElement;
  /** The fields that differ from the model. */
  readonly #typed = new Set<HTMLInputElement>();
  #model: Record<string, Value> = {};

  /** `apply` changes the model to agree with a field, or throws. */
  constructor(
    readonly form: HTMLFormElement,
    private readonly apply: (input: HTMLInputElement) => unknown,
    /** The field whose value may be refused for this puzzle, and suit the next. */
    private readonly patient?: string,
  ) {
    this.#refusal = part(form, "refusal");
    for (const type of ["input", "change"]) {
      form.addEventListener(type, ({ target }) => this.#typed.add(target as HTMLInputElement));
    }
    form.addEventListener("keydown", ({ key }) => key === "Escape" && this.discard());
  }

  /** Whether all that is typed may wait for the next puzzle. */
  get mayWait(): boolean {
    return [...this.#typed].every(({ name, validity }) => name === this.patient && validity.valid);
  }

  show(model: Record<string, Value>): void {
    this.#model = model;
    for (const [name, value] of Object.entries(model)) {
      const input = field(this.form, name);
      if (this.#typed.has(input)) continue;
      input.ariaInvalid = null;
      if (typeof value === "boolean") input.checked = value;
      else if (input.value !== String(value)) input.value = String(value);
    }
  }

  /** Returns whether the model now agrees with every field. */
  async commit(): Promise<boolean> {
    const refusals = new Map<HTMLInputElement, string>();
    for (const input of [...this.#typed]) {
      await this.#take(input).catch(({ message }: Error) => refusals.set(input, message));
    }
    for (const input of refusals.keys()) {
      input.ariaInvalid = "true";
      if (!input.closest("label")?.hidden) continue;
      // Another field has made this one needless.
      refusals.delete(input);
      this.#typed.delete(input);
    }
    const said = [...refusals].map(([input, message]) => {
      const name = input.closest("label")?.firstChild?.textContent?.split(", as ")[0]?.trim();
      return `${name}: ${message.replace(PLACE, "")}`;
    });
    this.#refusal.textContent = said.join("\n");
    this.show(this.#model);
    return refusals.size === 0;
  }

  /** Takes the user to what was refused. */
  point(): void {
    [...this.#typed][0]?.focus();
    this.#refusal.scrollIntoView({ block: "nearest" });
  }

  discard(): void {
    this.#typed.clear();
    this.#refusal.textContent = "";
    this.show(this.#model);
  }

  async #take(input: HTMLInputElement): Promise<void> {
    const value = valueIn(input);
    if (value !== String(this.#model[input.name])) {
      if (!input.validity.valid) throw new Error(input.validationMessage);
      await this.apply(input);
    }
    if (valueIn(input) === value) this.#typed.delete(input);
  }
}
