// A board of buttons, for a pointer, a finger or the arrow keys.

import { element } from "../dom.ts";
import { type Place, placeOf, seen, type Tiling } from "./place.ts";
import { Stroke, type StrokeHandlers } from "./stroke.ts";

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

export interface Handlers extends Partial<StrokeHandlers> {
  tap(place: Place): void;
  /** The keyboard has come to a cell. */
  visit?(place: Place): void;
}

const TURNED_KEYS: Record<string, string> = {
  ArrowUp: "ArrowLeft",
  ArrowDown: "ArrowRight",
  ArrowLeft: "ArrowUp",
  ArrowRight: "ArrowDown",
};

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
  #focused: EventTarget | null = null;

  constructor(
    private readonly root: HTMLElement,
    name: string,
    private readonly handlers: Handlers,
  ) {
    root.role = "grid";
    root.ariaLabel = name;
    // While a board is typed it has the focus itself, so that no key presses a cell.
    root.tabIndex = -1;
    const { tap, drag } = handlers;
    const stroke = drag && new Stroke(root, { tap, drag });
    root.addEventListener("click", ({ target, detail }) => {
      const place = placeOf(target);
      if (place && !(detail > 0 && stroke?.wasDragged)) tap(place);
    });
    root.addEventListener("keydown", (event) => this.#move(event));
    root.addEventListener("focusin", ({ target }) => this.#onFocus(target as HTMLElement));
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

  #onFocus(target: HTMLElement): void {
    const place = placeOf(target);
    // The focus also comes back to its cell when the window does.
    const isNew = target !== this.#focused;
    this.#focused = target;
    if (!place) return;
    this.root.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    target.tabIndex = 0;
    if (isNew && target.matches(":focus-visible")) this.handlers.visit?.(place);
  }

  #move(event: KeyboardEvent): void {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    const from = placeOf(target) ?? placeOf(this.root.querySelector(".cursor"));
    const { row, col } = from ?? { row: 0, col: 0 };
    const moves: Record<string, Place> = {
      ArrowUp: { row: row - 1, col },
      ArrowDown: { row: row + 1, col },
      ArrowLeft: { row, col: Math.max(0, col - 1) },
      ArrowRight: { row, col: col + 1 },
      Home: { row, col: 0 },
      End: { row, col: Infinity },
    };
    const to = moves[(this.#tiling === "standing" && TURNED_KEYS[key]) || key];
    if (!to) return;
    event.preventDefault();
    const cells = this.#cells[to.row];
    (cells?.[to.col] ?? cells?.at(-1))?.focus();
  }
}
