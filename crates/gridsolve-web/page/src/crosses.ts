// Draw a board, and see its best pair of crosses.

import type { Desk, View } from "./desk.ts";
import { field, figure, onClick, part, range } from "./dom.ts";
import { type Face, Grid, type Place } from "./grid.ts";
import { type Found, MOST_SIDE } from "./protocol.ts";
import type { Words } from "./status.ts";
import { verdict } from "./verdict.ts";

const FIRST_SIDE = 11;

function face(isOpen: boolean, cross: string): Face {
  if (!isOpen) return { look: "blocked", text: "", label: "blocked" };
  const label = cross ? `open, in cross ${cross}` : "open";
  return { look: cross ? `cross-${cross}` : "open", text: cross, label };
}

export class Crosses implements View {
  readonly #grid: Grid;
  readonly #size: HTMLFormElement;
  /** Empty for a board that is too large to draw. */
  #open: boolean[][] = [];
  #crosses: string[][] = [];

  constructor(private readonly desk: Desk) {
    this.#grid = new Grid(part(desk.root, "board"), "Board", {
      tap: (place) => this.#paint(place, !this.#isOpen(place)),
      drag: (place, start) => this.#paint(place, this.#isOpen(start)),
    });
    this.#size = part(desk.root, "size");
    this.#size.addEventListener("change", () => this.#fill((place) => this.#isOpen(place)));
    onClick(desk.root, {
      "open-all": () => this.#fill(() => true),
      "block-all": () => this.#fill(() => false),
      random: () => this.#size.reportValidity() && desk.attempt(this.#random(...this.#sides())),
    });
  }

  start(): Promise<void> {
    return this.#random(FIRST_SIDE, FIRST_SIDE);
  }

  load(text: string | null): { isDrawn: boolean; wantsPlan: boolean } {
    const rows = text?.trim().split("\n").slice(1) ?? [];
    const [height, width] = [rows.length, rows[0]?.length ?? Infinity];
    const isDrawn = Math.max(height, width) <= MOST_SIDE;
    this.#open = isDrawn ? rows.map((row) => [...row].map((cell) => cell === "#")) : [];
    this.#crosses = [];
    if (isDrawn) {
      field(this.#size, "rows").valueAsNumber = height;
      field(this.#size, "cols").valueAsNumber = width;
    }
    this.#draw();
    return { isDrawn, wantsPlan: true };
  }

  show(found: Found): Words {
    const [section] = found.sections;
    this.#crosses = section?.panels[0]?.rows ?? [];
    this.#draw();
    const detail = [section?.heading.replace(" x ", " × "), ...found.notes.slice(0, 2)].join(". ");
    return verdict(found, `Product ${figure(found.answer)}`, "best", `${detail}.`);
  }

  #random(rows: number, cols: number): Promise<void> {
    return this.desk.make({ family: "dense", size: [rows, cols] });
  }

  #sides(): [number, number] {
    return [field(this.#size, "rows").valueAsNumber, field(this.#size, "cols").valueAsNumber];
  }

  #isOpen({ row, col }: Place): boolean {
    return this.#open[row]?.[col] ?? true;
  }

  #paint(at: Place, isOpen: boolean): void {
    if (this.#isOpen(at) !== isOpen)
      this.#edit(this.#open.with(at.row, (this.#open[at.row] ?? []).with(at.col, isOpen)));
  }

  #fill(isOpen: (place: Place) => boolean): void {
    if (!this.#size.reportValidity()) return;
    const [rows, cols] = this.#sides();
    this.#edit(range(rows).map((row) => range(cols).map((col) => isOpen({ row, col }))));
  }

  #edit(open: boolean[][]): void {
    this.#open = open;
    this.#draw();
    const rows = open.map((row) => row.map((isOpen) => (isOpen ? "#" : ".")).join(""));
    this.desk.change(`${rows.length} ${rows[0]?.length}\n${rows.join("\n")}\n`, "edit");
    void this.desk.attempt(this.desk.solve());
  }

  #draw(): void {
    const faces = this.#open.map((cells, row) =>
      cells.map((isOpen, col) => face(isOpen, this.#crosses[row]?.[col] ?? "")),
    );
    this.#grid.draw(faces, false);
  }
}
