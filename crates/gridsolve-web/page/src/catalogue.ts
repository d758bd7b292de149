// The kit's judges and options, and the fields that are made from those.

import { CATALOGUE, type Control, type Listing } from "../../package/src/catalogue.ts";
import { element } from "./dom.ts";
import { type Options, PUZZLES, type Puzzle, type Reading } from "./protocol.ts";

const LABELS: Options = { each: "Several puzzles", judge: "A judge's input" };

export function listingOf(puzzle: Puzzle): Listing {
  return CATALOGUE.puzzles[puzzle] as Listing;
}

function controlOf(option: string): Control | undefined {
  const controls = Object.values(CATALOGUE.jobs).flat();
  return controls.find(({ name, alias }) => option === name || option === alias);
}

/** What the page's messages call an option. */
export function labelOf(option: string): string {
  return `“${controlOf(option)?.label ?? LABELS[option] ?? option}”`;
}

/** In a form or a link, any value sets a flag. */
export function forKit(options: Options): string {
  const isFlag = (name: string): boolean => name === "each" || controlOf(name)?.kind === "flag";
  const values = Object.entries(options).map(([name, text]) => [name, isFlag(name) || text]);
  return JSON.stringify(Object.fromEntries(values));
}

export function fieldOf({ name, label, help, kind, usual }: Control): HTMLLabelElement {
  if (kind === "flag") {
    const box = element("input", { name, type: "checkbox" });
    return element("label", { class: "check", title: help }, box, ` ${label}`);
  }
  const input = element(kind === "puzzle" ? "textarea" : "input", {
    name,
    placeholder: usual ?? "",
    inputmode: kind === "number" ? "numeric" : "text",
    autocapitalize: "off",
    spellcheck: "false",
  });
  return element("label", { title: help }, `${label} `, input);
}

export const EACH = "--each";
export const PLAN = "check";

export function optionsOf(kind: string, rules: Options): Options {
  if (kind === "") return rules;
  return kind === EACH ? { ...rules, each: "" } : { judge: kind };
}

/** Every way to read a text without rules, those of `first` before the others. */
export function readings(first: Puzzle): Reading[] {
  const of = (puzzle: Puzzle): Reading[] => {
    const kinds = [
      ["", `one ${puzzle} puzzle`],
      [EACH, `several ${puzzle} puzzles`],
      ...listingOf(puzzle).judges,
    ];
    return kinds.map(([kind = "", label = ""]) => ({
      puzzle,
      kind,
      label,
      options: forKit(optionsOf(kind, {})),
    }));
  };
  return [first, ...PUZZLES.filter((puzzle) => puzzle !== first)].flatMap(of);
}

/** The reading of a text that is a saved plan. */
export function asPlan(text: string, usual: Puzzle): Reading | undefined {
  try {
    const saved = JSON.parse(text);
    const puzzle = PUZZLES.find((name) => name === saved.puzzle) ?? usual;
    const label = `a saved plan, to check on the ${puzzle} puzzle`;
    return "plan" in saved ? { puzzle, kind: PLAN, label, options: "{}" } : undefined;
  } catch {
    return undefined;
  }
}
