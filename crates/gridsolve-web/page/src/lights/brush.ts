// What a tap does to a cell while the board is being edited.

import { element, range } from "../dom.ts";
import type { Place } from "../grid.ts";
import type { Layer } from "./board.ts";
import type { Cell, Level } from "./level.ts";

/** Undefined where the level has no such layer. */
export function cellAt(level: Level, layer: Layer, { row, col }: Place): Cell | undefined {
  const rows = level[layer];
  return Array.isArray(rows) ? rows[row]?.[col] : undefined;
}

/** A hole is in the lights and in the goal pattern alike. */
export function painted(level: Level, layer: Layer, at: Place, cell: Cell): Level {
  const paint = (rows: Cell[][], name: Layer): Cell[][] => {
    const old = cellAt(level, name, at) ?? 0;
    return rows.with(
      at.row,
      (rows[at.row] ?? []).with(at.col, name === layer || cell === null ? cell : old),
    );
  };
  const { lights, target } = level;
  return {
    ...level,
    lights: paint(lights, "lights"),
    target: Array.isArray(target) ? paint(target, "target") : target,
  };
}

/** A wiring counts its lights without the holes, so a new hole would rewire it. */
export function canPaint(level: Level, old: Cell | undefined, cell: Cell): boolean {
  if (old === undefined || (cell ?? 0) >= level.colours) return false;
  return level.buttons === null || (old !== null && cell !== null);
}

export class Brush {
  #offered = "";

  constructor(private readonly root: HTMLElement) {}

  offer({ colours, buttons }: Level): void {
    const tools = [["next", colours === 2 ? "On or off" : "Next colour"]];
    if (colours > 2) tools.push(...range(colours).map((colour) => [`${colour}`, `${colour}`]));
    if (!buttons) tools.push(["hole", "Hole"]);
    if (this.#offered === tools.join()) return;
    this.#offered = tools.join();
    const choice = ([value = "", name = ""]: string[]): Node => {
      const input = element("input", { type: "radio", name: "brush", value });
      input.checked = value === "next";
      return element("label", {}, input, element("span", {}, name));
    };
    this.root.replaceChildren(...tools.map(choice));
  }

  /** What a cell becomes. */
  apply(old: Cell, colours: number): Cell {
    const tool = this.root.querySelector<HTMLInputElement>(":checked")?.value;
    if (tool === "hole") return old === null ? 0 : null;
    return tool === "next" ? ((old ?? -1) + 1) % colours : Number(tool);
  }
}
