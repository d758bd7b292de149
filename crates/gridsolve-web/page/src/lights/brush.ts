// What a tap does to a cell while the board is being edited.

import { element, range } from "../dom.ts";
import type { Place } from "../grid/place.ts";
import type { Layer } from "./cursor.ts";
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

const MOST_COLOURS = 64;

function choice(value: string, name: string): Node {
  const input = element("input", { type: "radio", name: "brush", value });
  return element("label", {}, input, element("span", {}, name));
}

export class Brush {
  /** The tools are made once, so that a click outlives a change of the level. */
  constructor(private readonly root: HTMLElement) {
    const colours = range(MOST_COLOURS).map((colour) => choice(`${colour}`, `${colour}`));
    root.append(choice("next", ""), ...colours, choice("hole", "Hole"), choice("lock", "Lock"));
  }

  offer(level: Level): void {
    const { colours, buttons } = level;
    const fits: Record<string, boolean> = { next: true, hole: !buttons, lock: canTapLights(level) };
    for (const input of this.root.querySelectorAll("input")) {
      const isOffered = fits[input.value] ?? (colours > 2 && Number(input.value) < colours);
      (input.parentElement as HTMLElement).hidden = !isOffered;
      input.checked &&= isOffered;
    }
    const next = this.root.querySelector("input") as HTMLInputElement;
    next.checked ||= this.#tool === undefined;
    (next.nextSibling as Node).textContent = colours === 2 ? "On or off" : "Next colour";
  }

  /** A tool must not wait unseen for the next board. */
  putDown(): void {
    (this.root.querySelector("input") as HTMLInputElement).checked = true;
  }

  get #tool(): string | undefined {
    return this.root.querySelector<HTMLInputElement>(":checked")?.value;
  }

  /** Whether a tap locks or frees a cell's button, and leaves its light alone. */
  get locks(): boolean {
    return this.#tool === "lock";
  }

  /** Whether a tap sets a light, as a digit would. */
  get colours(): boolean {
    return !this.locks && this.#tool !== "hole";
  }

  /** What a cell becomes. */
  apply(old: Cell, colours: number): Cell {
    const tool = this.#tool;
    if (tool === "hole") return old === null ? 0 : null;
    return tool === "next" ? ((old ?? -1) + 1) % colours : Number(tool);
  }
}
