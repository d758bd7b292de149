// What a tap does to a cell while the board is being edited.

import { element, range } from "../dom.ts";
import type { Place } from "../grid.ts";
import type { Layer } from "./board.ts";
import { type Cell, canTapLights, type Level } from "./level.ts";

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

  offer(level: Level): void {
    const { colours, buttons } = level;
    const tools = [["next", colours === 2 ? "On or off" : "Next colour"]];
    if (colours > 2) tools.push(...range(colours).map((colour) => [`${colour}`, `${colour}`]));
    if (!buttons) tools.push(["hole", "Hole"]);
    if (canTapLights(level)) tools.push(["lock", "Lock"]);
    if (this.#offered === tools.join()) return;
    this.#offered = tools.join();
    const choice = ([value = "", name = ""]: string[]): Node => {
      const input = element("input", { type: "radio", name: "brush", value });
      input.checked = value === "next";
      return element("label", {}, input, element("span", {}, name));
    };
    this.root.replaceChildren(...tools.map(choice));
  }

  get #tool(): string | undefined {
    return this.root.querySelector<HTMLInputElement>(":checked")?.value;
  }

  /** Whether a tap locks or frees a cell's button, and leaves its light alone. */
  get locks(): boolean {
    return this.#tool === "lock";
  }

  /** What a cell becomes. */
  apply(old: Cell, colours: number): Cell {
    const tool = this.#tool;
    if (tool === "hole") return old === null ? 0 : null;
    return tool === "next" ? ((old ?? -1) + 1) % colours : Number(tool);
  }
}
