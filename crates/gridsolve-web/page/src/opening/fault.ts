// Shows why a text was refused, and where.

import type { GridsolveError } from "../../../package/src/error.ts";
import { listingOf } from "../catalogue.ts";
import type { Desk } from "../desk/desk.ts";
import { element } from "../dom.ts";

export function explain({ message, excerpt, notes }: GridsolveError): Node[] {
  const shown: Node[] = notes.map((note) => element("p", { class: "quiet" }, `Note: ${note}`));
  shown.push(element("p", { "data-part": "message" }, message));
  if (!excerpt) return shown;
  const [line, at] = excerpt;
  const letters = [...line];
  const before = letters.slice(0, at).join("").padEnd(at);
  const after = letters.slice(at + 1).join("");
  return [...shown, element("pre", {}, before, element("mark", {}, letters[at] ?? " "), after)];
}

/** A plan does not hold the rules that it was made under, and neither does atelier's text. */
export function rulesOfReplay({ puzzle, rules }: Desk): string {
  if (puzzle !== "atelier") return "";
  const set = listingOf(puzzle).controls.map(
    ({ name, label, usual }) => `“${label}” ${rules[name] ?? usual}`,
  );
  return `It was replayed with ${set.join(" and ")}. If it was made with others, set those first.`;
}

/** Selects a character, and scrolls it to the middle. Lines and columns count from 1. */
export function point(box: HTMLTextAreaElement, line: number, column: number): void {
  const lines = box.value.split("\n");
  const letters = [...(lines[line - 1] ?? "")];
  const before = [...lines.slice(0, line - 1), letters.slice(0, column - 1).join("")];
  const start = before.join("\n").length;
  box.focus();
  box.setSelectionRange(start, start + (letters[column - 1]?.length ?? 0));
  // The box wraps no line, and its letters have one width.
  const widest = lines.reduce((most, { length }) => Math.max(most, length), 1);
  box.scrollTop = (box.scrollHeight * (line - 0.5)) / lines.length - box.clientHeight / 2;
  box.scrollLeft = (box.scrollWidth * (column - 0.5)) / widest - box.clientWidth / 2;
}
