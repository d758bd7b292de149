// The kit's judges and options, and the fields that are made from those.

import { CATALOGUE, type Control, type Listing } from "../../package/src/catalogue.ts";
import { element } from "./dom.ts";
import type { Options, Puzzle } from "./solving/protocol.ts";

const LABELS: Options = { each: "Several puzzles", judge: "A judge's input" };

/** A goal of one cell stands for every cell. */
export const ALL_ON = "[[1]]";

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

/** Such as "Colours 3, Wrap". */
export function inWords(rules: Options): string {
  const word = ([option, value]: [string, string]): string => {
    if (option === "target" && value === ALL_ON) return "Goal all on";
    const { label = option, kind } = controlOf(option) ?? {};
    return kind === "flag" || kind === "puzzle" ? label : `${label} ${value}`;
  };
  return Object.entries(rules).map(word).join(", ");
}
