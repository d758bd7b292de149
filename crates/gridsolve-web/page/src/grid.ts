// A board of buttons, for a pointer, a finger or the arrow keys.

import { element, range } from "./dom.ts";

export interface Face {
  /** Class names. */
  look: string;
  text: string;
  /** For a screen reader, after the cell's place. */
  label: string;
  /** In the corner. */
  badge?: string;
  /** In the opposite corner. */
  tag?: string;
  /** How far round its colours the cell is, from 0 to 1. */
  turn?: number;
}

export interface Place {
  row: number;
  col: number;
}

export interface Handlers {
  tap(place: Place): void;
  /** The pointer has been dragged from `start` over `places`. */
  drag?(places: Place[], start: Place): void;
  /** Returns whether it took the key, after which the focus moves on. */
  type?(place: Place, key: string): boolean;
  /** Enter has followed what was typed. */
  finish?(): void;
}

/** Hexagons lie in rows, or stand with each of those rows as a column. */
export type Tiling = "square" | "hex" | "standing";

/** The same place as it is seen. */
export function seen({ row, col }: Place, tiling: Tiling): string {
  if (tiling === "standing") return `column ${row + 1}, cell ${col + 1}`;
  return `row ${row + 1}, column ${col + 1}`;
}

const TURNED_KEYS: Record<string, string> = {
  ArrowUp: "ArrowLeft",
  ArrowDown: "ArrowRight",
  ArrowLeft: "ArrowUp",
  ArrowRight: "ArrowDown",
};

/** The places on the way, without `from`. */
function line(from: Place, to: Place): Place[] {
  const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col));
  return range(steps).map((step) => ({
    row: from.row + Math.round(((to.row - from.row) * (step + 1)) / steps),
    col: from.col + Math.round(((to.col - from.col) * (step + 1)) / steps),
  }));
}

/** Laying out more new cells than this would hold up an answer, so they wait a few frames for it. */
const MOST_AT_ONCE = 150;
const WAIT_MS = 50;

function lengths(rows: unknown[][]): string {
  return rows.map((row) => row.length).join();
}

export class Grid {
  #timer: number | undefined;
  #cells: HTMLButtonElement[][] = [];
  #tiling: Tiling = "square";
  #stroke: { start: Place; last: Place } | undefined;
  #wasDragged = false;
  /** The cell that took the last key, while nothing else has been done. */
  #typed: Place | undefined;

  constructor(
    private readonly root: HTMLElement,
    name: string,
    private readonly handlers: Handlers,
  ) {
    root.role = "grid";
    root.ariaLabel = name;
    root.addEventListener("click", ({ target, detail }) => {
      const place = placeOf(target);
      if (place && !(detail > 0 && this.#wasDragged)) handlers.tap(place);
    });
    root.addEventListener("pointerdown", ({ target, pointerType }) => {
      const scrolls = pointerType === "touch" && !root.classList.contains("fits");
      const start = scrolls ? undefined : placeOf(target);
      this.#stroke = start && { start, last: start };
      this.#wasDragged = false;
      this.#typed = undefined;
    });
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => {
        this.#stroke = undefined;
      });
    }
    // A finger must be able to scroll a board that is wider than its frame.
    const frame = root.parentElement as HTMLElement;
    const measure = new ResizeObserver(() => {
      root.classList.toggle("fits", frame.scrollWidth <= frame.clientWidth);
    });
    measure.observe(root);
    measure.observe(frame);
    root.addEventListener("pointermove", (event) => this.#drag(event));
    root.addEventListener("keydown", (event) => this.#key(event));
    root.addEventListener("focusin", ({ target }) => {
      root.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
      (target as HTMLElement).tabIndex = 0;
    });
  }

  draw(faces: Face[][], tiling: Tiling): void {
    clearTimeout(this.#timer);
    if (lengths(faces) === lengths(this.#cells) || faces.flat().length <= MOST_AT_ONCE) {
      this.#paint(faces, tiling);
    } else {
      this.root.ariaBusy = "true";
      this.#timer = setTimeout(() => this.#paint(faces, tiling), WAIT_MS);
    }
  }

  #paint(faces: Face[][], tiling: Tiling): void {
    this.root.ariaBusy = "false";
    if (lengths(faces) !== lengths(this.#cells)) this.#build(faces);
    this.#tiling = tiling;
    this.root.classList.toggle("hex", tiling !== "square");
    this.root.classList.toggle("standing", tiling === "standing");
    for (const [row, cells] of faces.entries()) {
      for (const [col, { look, text, label, badge = "", tag = "", turn }] of cells.entries()) {
        const cell = this.#cells[row]?.[col];
        const place = faces.length > 1 ? seen({ row, col }, tiling) : `cell ${col + 1}`;
        const state = [look, place, label, badge, turn].join();
        if (!cell || cell.dataset.state === state) continue;
        cell.dataset.state = state;
        cell.className = `cell ${look}`;
        cell.ariaLabel = `${place}: ${label}`;
        if (turn !== undefined) cell.style.setProperty("--turn", String(turn));
        cell.replaceChildren(
          element("span", {}, text),
          ...(badge ? [element("b", {}, badge)] : []),
          ...(tag ? [element("i", {}, tag)] : []),
        );
      }
    }
  }

  #build(faces: Face[][]): void {
    const button = (row: number, col: number): HTMLButtonElement =>
      element("button", {
        type: "button",
        tabindex: row + col ? "-1" : "0",
        "data-at": `${row},${col}`,
      });
    this.#cells = faces.map((cells, row) => cells.map((_, col) => button(row, col)));
    const held = (cell: Node): Node => element("div", { role: "gridcell" }, cell);
    const rows = this.#cells.map((cells) => element("div", { role: "row" }, ...cells.map(held)));
    this.root.replaceChildren(...rows);
    this.root.style.setProperty("--rows", String(faces.length));
    this.root.style.setProperty("--cols", String(Math.max(...faces.map((row) => row.length))));
  }

  #drag({ buttons, clientX, clientY }: PointerEvent): void {
    const stroke = this.#stroke;
    if (!stroke || buttons !== 1 || !this.handlers.drag) return;
    const place = placeOf(document.elementFromPoint(clientX, clientY));
    if (!place || (place.row === stroke.last.row && place.col === stroke.last.col)) return;
    if (!this.#wasDragged) this.handlers.tap(stroke.start);
    this.#wasDragged = true;
    this.handlers.drag(line(stroke.last, place), stroke.start);
    stroke.last = place;
  }

  /** Takes a key that was typed elsewhere, from the first cell on. */
  typeFirst(key: string): void {
    this.#type({ row: 0, col: 0 }, key);
  }

  #key(event: KeyboardEvent): void {
    const place = placeOf(event.target);
    if (!place || event.ctrlKey || event.metaKey || event.altKey) return;
    const typed = this.#typed;
    this.#typed = undefined;
    if (event.key === "Enter" && typed) this.handlers.finish?.();
    else if (event.key === "Backspace") this.#erase(typed ?? this.#before(place));
    else if (!this.#move(place, event.key) && !this.#type(place, event.key)) return;
    event.preventDefault();
  }

  #move({ row, col }: Place, key: string): boolean {
    const moves: Record<string, Place> = {
      ArrowUp: { row: row - 1, col },
      ArrowDown: { row: row + 1, col },
      ArrowLeft: { row, col: Math.max(0, col - 1) },
      ArrowRight: { row, col: col + 1 },
      Home: { row, col: 0 },
      End: { row, col: Infinity },
    };
    const to = moves[(this.#tiling === "standing" && TURNED_KEYS[key]) || key];
    if (to) this.#focus(to);
    return to !== undefined;
  }

  #type(place: Place, key: string): boolean {
    if (!this.handlers.type?.(place, key)) return false;
    const { row, col } = place;
    this.#focus(this.#cells[row]?.[col + 1] ? { row, col: col + 1 } : { row: row + 1, col: 0 });
    this.#typed = place;
    return true;
  }

  #erase(place: Place): void {
    if (this.handlers.type?.(place, "0")) this.#focus(place);
  }

  #before({ row, col }: Place): Place {
    const above = this.#cells[row - 1];
    if (col === 0 && above) return { row: row - 1, col: above.length - 1 };
    return { row, col: Math.max(0, col - 1) };
  }

  #focus({ row, col }: Place): void {
    const cells = this.#cells[row];
    (cells?.[col] ?? cells?.at(-1))?.focus();
  }
}

function placeOf(target: EventTarget | null): Place | undefined {
  const at = (target as Element | null)?.closest<HTMLElement>("[data-at]")?.dataset.at;
  const [row, col] = at?.split(",").map(Number) ?? [];
  return row === undefined || col === undefined ? undefined : { row, col };
}
