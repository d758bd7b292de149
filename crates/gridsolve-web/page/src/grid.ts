// A board of buttons, for a pointer, a finger or the arrow keys.

import { element } from "./dom.ts";

export interface Face {
  /** Class names. */
  look: string;
  text: string;
  /** For a screen reader, after the cell's place. */
  label: string;
  /** In the corner. */
  badge?: string;
  /** How far round its colours the cell is, from 0 to 1. */
  turn?: number;
}

export interface Place {
  row: number;
  col: number;
}

export interface Handlers {
  tap(place: Place): void;
  /** The pointer has been dragged from `start` onto `place`. */
  drag?(place: Place, start: Place): void;
  /** Returns whether it took the key, after which the focus moves on. */
  type?(place: Place, key: string): boolean;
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
  #stroke: { start: Place; last: Place } | undefined;

  constructor(
    private readonly root: HTMLElement,
    name: string,
    private readonly handlers: Handlers,
  ) {
    root.role = "grid";
    root.ariaLabel = name;
    root.addEventListener("click", ({ target, detail }) => {
      const place = placeOf(target);
      const wasDragged = detail > 0 && this.#stroke?.last !== this.#stroke?.start;
      if (place && !wasDragged) handlers.tap(place);
    });
    root.addEventListener("pointerdown", ({ target }) => {
      const start = placeOf(target);
      this.#stroke = start && { start, last: start };
    });
    root.addEventListener("pointermove", (event) => this.#drag(event));
    root.addEventListener("keydown", (event) => this.#key(event));
    root.addEventListener("focusin", ({ target }) => {
      root.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
      (target as HTMLElement).tabIndex = 0;
    });
  }

  draw(faces: Face[][], isHex: boolean): void {
    clearTimeout(this.#timer);
    if (lengths(faces) === lengths(this.#cells) || faces.flat().length <= MOST_AT_ONCE) {
      this.#paint(faces, isHex);
    } else {
      this.root.ariaBusy = "true";
      this.#timer = setTimeout(() => this.#paint(faces, isHex), WAIT_MS);
    }
  }

  #paint(faces: Face[][], isHex: boolean): void {
    this.root.ariaBusy = "false";
    if (lengths(faces) !== lengths(this.#cells)) this.#build(faces);
    this.root.classList.toggle("hex", isHex);
    for (const [row, cells] of faces.entries()) {
      for (const [col, { look, text, label, badge = "", turn }] of cells.entries()) {
        const cell = this.#cells[row]?.[col];
        const place = faces.length > 1 ? `Row ${row + 1}, column ${col + 1}` : `Cell ${col + 1}`;
        const state = [look, label, badge, turn].join();
        if (!cell || cell.dataset.state === state) continue;
        cell.dataset.state = state;
        cell.className = `cell ${look}`;
        cell.ariaLabel = `${place}: ${label}`;
        if (turn !== undefined) cell.style.setProperty("--turn", String(turn));
        cell.replaceChildren(
          element("span", {}, text),
          ...(badge ? [element("b", {}, badge)] : []),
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
    if (stroke.last === stroke.start) this.handlers.tap(stroke.start);
    stroke.last = place;
    this.handlers.drag(place, stroke.start);
  }

  #key(event: KeyboardEvent): void {
    const place = placeOf(event.target);
    if (!place || event.ctrlKey || event.metaKey || event.altKey) return;
    const { row, col } = place;
    const width = this.#cells[row]?.length ?? 0;
    const moves: Record<string, [number, number]> = {
      ArrowUp: [row - 1, col],
      ArrowDown: [row + 1, col],
      ArrowLeft: [row, Math.max(0, col - 1)],
      ArrowRight: [row, col + 1],
      Home: [row, 0],
      End: [row, width],
    };
    const onward: [number, number] = col + 1 < width ? [row, col + 1] : [row + 1, 0];
    const to = moves[event.key] ?? (this.handlers.type?.(place, event.key) ? onward : undefined);
    if (!to) return;
    event.preventDefault();
    const cells = this.#cells[to[0]];
    (cells?.[to[1]] ?? cells?.at(-1))?.focus();
  }
}

function placeOf(target: EventTarget | null): Place | undefined {
  const at = (target as Element | null)?.closest<HTMLElement>("[data-at]")?.dataset.at;
  const [row, col] = at?.split(",").map(Number) ?? [];
  return row === undefined || col === undefined ? undefined : { row, col };
}
