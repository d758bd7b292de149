// Step through the plan: each ingredient as it is turned, and the kiln after it.

import statement from "../../../gridsolve-atelier/samples/statement.in";
import type { Desk } from "./desk/desk.ts";
import { Entry } from "./desk/entry.ts";
import type { Moment } from "./desk/history.ts";
import type { Words } from "./desk/status.ts";
import type { View } from "./desk/view.ts";
import { element, figure, onClick, part, range, setUsable } from "./dom.ts";
import type { Found, Options, Panel } from "./solving/protocol.ts";
import { verdict } from "./verdict.ts";

const MOST_LISTED = 30;
const USUAL: Options = { picks: "3", weights: "7,5,3,2" };
const COLOURS: Record<string, string> = {
  R: "red",
  B: "blue",
  G: "green",
  Y: "yellow",
  W: "white",
};

/** Each label is a number and a colour's letter, such as `+3R`, or empty. */
function table({ title, rows }: Panel): HTMLTableElement {
  const cell = (label: string): Node => {
    const [number, letter] = [label.slice(0, -1), label.slice(-1)];
    const colour = COLOURS[letter];
    if (!colour) return element("td", { "aria-label": "not covered" });
    const attributes = { class: colour, "aria-label": `${number} ${colour}` };
    return element("td", attributes, number, element("small", {}, letter));
  };
  const lines = rows.map((row) => element("tr", {}, ...row.map(cell)));
  return element("table", { class: "tiles" }, element("caption", {}, title), ...lines);
}

/** In a clean text each ingredient is sixteen effects and then sixteen colours. */
function ingredientsOf(text: string): Panel[] {
  const [count, ...words] = text.trim().split(/\s+/);
  const label = (at: number): string =>
    `${Number(words[at]) < 0 ? "" : "+"}${words[at]}${words[at + 16]}`;
  return range(Number(count)).map((number) => ({
    title: `Ingredient ${number + 1}`,
    rows: range(4).map((row) => range(4).map((col) => label(32 * number + 4 * row + col))),
  }));
}

/** It draws the ingredients, where they are few. */
export class Atelier implements View<Panel[]> {
  readonly entry: Entry;
  /** The plan that is being stepped through. */
  #found: Found | null = null;
  #step = 0;

  constructor(private readonly desk: Desk<Panel[]>) {
    const setRule = ({ name, value }: HTMLInputElement): Promise<void> => {
      const rules = Object.entries({ ...desk.rules, [name]: value });
      return desk.setRules(Object.fromEntries(rules.filter(([rule, set]) => set !== USUAL[rule])));
    };
    this.entry = new Entry(part(desk.root, "rules"), setRule, "picks");
    part(desk.root, "shelf").addEventListener("toggle", () => this.#drawShelf());
    onClick(desk.root, {
      sample: () => desk.actions.bring(() => this.start()),
      random: () => desk.actions.bring(() => desk.make({ family: "random" }, desk.rules)),
    });
    desk.actions.onClick({
      back: () => this.#drawStep(this.#step - 1),
      forward: () => this.#drawStep(this.#step + 1),
    });
  }

  start(): Promise<void> {
    return this.desk.open(statement, this.desk.rules, "made");
  }

  read(text: string | null): Panel[] {
    const all = text === null ? [] : ingredientsOf(text);
    return all.length <= MOST_LISTED ? all : [];
  }

  draw({ found, rules }: Moment<Panel[]>): Words | null {
    this.entry.show({ ...USUAL, ...rules });
    if (found !== this.#found) this.#step = 0;
    this.#found = found;
    this.#drawStep(this.#step);
    if (!found) return null;
    const sum = found.notes[0]?.replace("Score: ", "").replaceAll(" x ", " × ");
    return verdict(found, `Score ${figure(found.answer)}`, "best", `By colour: ${sum}.`);
  }

  #drawStep(wanted: number): void {
    const { root } = this.desk;
    const sections = this.#found?.sections ?? [];
    this.#step = Math.max(0, Math.min(wanted, sections.length - 1));
    const section = sections[this.#step];
    part(root, "stepper").hidden = !section;
    part(root, "step").textContent = `Step ${this.#step + 1} of ${sections.length}`;
    part(root, "move").textContent = section?.heading.replace(/^\d+\. /, "") ?? "";
    part(root, "panels").replaceChildren(...(section?.panels ?? []).map(table));
    setUsable(part(root, "back"), this.#step > 0);
    setUsable(part(root, "forward"), this.#step + 1 < sections.length);
    this.#drawShelf();
  }

  #drawShelf(): void {
    const shelf = part<HTMLDetailsElement>(this.desk.root, "shelf");
    const ingredients = this.desk.drawn ?? [];
    shelf.hidden = ingredients.length === 0;
    if (!shelf.open) return;
    const plan: { ingredient: number }[] = this.#found ? JSON.parse(this.#found.json).plan : [];
    const listed = (panel: Panel, number: number): Node => {
      const step = plan.findIndex(({ ingredient }) => ingredient === number);
      const made = table(
        step < 0 ? panel : { ...panel, title: `${panel.title}: step ${step + 1}` },
      );
      made.classList.toggle("chosen", step === this.#step);
      return made;
    };
    part(shelf, "ingredients").replaceChildren(...ingredients.map(listed));
  }
}
