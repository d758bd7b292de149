// Draw a board, and see its best pair of crosses.

import type { Desk, View } from "./desk.ts";
import { field, figure, onClick, part, range } from "./dom.ts";
import { onEntry } from "./entry.ts";
import { type Face, Grid, type Place } from "./grid.ts";
import type { Change, Moment } from "./history.ts";
import { MOST_SIDE } from "./protocol.ts";
import type { Words } from "./status.ts";
import { verdict } from "./verdict.ts";

const FIRST_SIDE = 11;

function face(isOpen: boolean, cross: string): Face {
  if (!isOpen) return { look: "blocked", text: "", label: "blocked" };
  const label = cross ? `open, in cross ${cross}` : "open";
  return { look: cross ? `cross-${cross}` : "open", text: cross, label };
}

/** Whether each cell is open. */
type Open = boolean[][];

export class Crosses implements View<Open> {
  readonly #grid: Grid;
  readonly #size: HTMLFormElement;

  constructor(private readonly desk: Desk<Open>) {
    this.#grid = new Grid(part(desk.root, "board"), "Board", {
      tap: (place) => this.#paint([place], !this.#isOpen(place), "edit"),
      drag: (places, start) => this.#paint(places, this.#isOpen(start)),
    });
    this.#size = part(desk.root, "size");
    onEntry(this.#size, () => this.#fill((place) => this.#isOpen(place)));
    onClick(desk.root, {
      "open-all": () => this.#fill(() => true),
      "block-all": () => this.#fill(() => false),
      random: () => this.#size.reportValidity() && desk.attempt(this.#random(...this.#sides())),
    });
  }

  start(): Promise<void> {
    return this.#random(FIRST_SIDE, FIRST_SIDE);
  }

  read(text: string | null): Open | null {
    const rows = text?.trim().split("\n").slice(1) ?? [];
    if (Math.max(rows.length, rows[0]?.length ?? Infinity) > MOST_SIDE) return null;
    return rows.map((row) => [...row].map((cell) => cell === "#"));
  }

  draw({ drawn, found }: Moment<Open>): Words | null {
    // A result must not take back what is being typed.
    if (!found || !this.#size.contains(document.activeElement)) this.#showSize(drawn);
    const section = found?.sections[0];
    const crosses = section?.panels[0]?.rows ?? [];
    const faces = (drawn ?? []).map((cells, row) =>
      cells.map((isOpen, col) => face(isOpen, crosses[row]?.[col] ?? "")),
    );
    this.#grid.draw(faces, "square");
    if (!found) return null;
    const detail = [section?.heading.replace(" x ", " × "), ...found.notes.slice(0, 2)].join(". ");
    return verdict(found, `Product ${figure(found.answer)}`, "best", `${detail}.`);
  }

  #showSize(open: Open | null): void {
    field(this.#size, "rows").value = String(open?.length ?? "");
    field(this.#size, "cols").value = String(open?.[0]?.length ?? "");
  }

  #random(rows: number, cols: number): Promise<void> {
    return this.desk.make({ family: "dense", size: [rows, cols] });
  }

  #sides(): [number, number] {
    return [field(this.#size, "rows").valueAsNumber, field(this.#size, "cols").valueAsNumber];
  }

  #isOpen({ row, col }: Place): boolean {
    return this.desk.drawn?.[row]?.[col] ?? true;
  }

  /** The cells of one stroke are one edit. */
  #paint(places: Place[], isOpen: boolean, change?: Change): void {
    if (!this.desk.drawn || places.every((place) => this.#isOpen(place) === isOpen)) return;
    const isPainted = (row: number, col: number): boolean =>
      places.some((place) => place.row === row && place.col === col);
    const open = this.desk.drawn.map((cells, row) =>
      cells.map((cell, col) => (isPainted(row, col) ? isOpen : cell)),
    );
    this.#edit(open, change);
  }

  #fill(isOpen: (place: Place) => boolean): void {
    if (!this.#size.reportValidity()) return;
    const [rows, cols] = this.#sides();
    const open = range(rows).map((row) => range(cols).map((col) => isOpen({ row, col })));
    this.#edit(open, "edit");
  }

  #edit(open: Open, change: Change | undefined): void {
    const rows = open.map((row) => row.map((isOpen) => (isOpen ? "#" : ".")).join(""));
    this.desk.change(`${rows.length} ${rows[0]?.length}\n${rows.join("\n")}\n`, open, change);
  }
}
