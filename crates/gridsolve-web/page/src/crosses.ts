// Draw a board, and see its best pair of crosses.

import type { Desk } from "./desk/desk.ts";
import { Entry } from "./desk/entry.ts";
import type { Change, Moment } from "./desk/history.ts";
import type { Words } from "./desk/status.ts";
import type { View } from "./desk/view.ts";
import { figure, onClick, part, range } from "./dom.ts";
import { type Face, Grid } from "./grid/grid.ts";
import { isSame, type Place } from "./grid/place.ts";
import { MOST_SIDE } from "./solving/protocol.ts";
import { verdict } from "./verdict.ts";

const FIRST_SIDE = 11;

function face(isOpen: boolean, cross: string): Face {
  if (!isOpen) return { look: "blocked", text: "", label: "blocked" };
  const label = cross ? `open, in cross ${cross}` : "open";
  return { look: cross ? `cross-${cross}` : "open", text: cross, label };
}

/** Whether each cell is open. */
type Open = boolean[][];
type Size = Record<"rows" | "cols", number>;

export class Crosses implements View<Open> {
  readonly entry: Entry;
  readonly #grid: Grid;

  constructor(private readonly desk: Desk<Open>) {
    const { root, actions } = desk;
    this.#grid = new Grid(part(root, "board"), "Board", {
      tap: (place) => actions.do(() => this.#paint([place], !this.#isOpen(place), "edit")),
      drag: (places, start) => actions.do(() => this.#paint(places, this.#isOpen(start))),
    });
    this.entry = new Entry(part(root, "size"), ({ name, valueAsNumber }) =>
      this.#fill((place) => this.#isOpen(place), { ...this.#size(), [name]: valueAsNumber }),
    );
    actions.onClick({
      "open-all": () => this.#fill(() => true),
      "block-all": () => this.#fill(() => false),
      random: () => this.start(),
    });
    onClick(root, { scroll: () => this.#setDrawing(false), draw: () => this.#setDrawing(true) });
  }

  start(): Promise<void> {
    const { rows, cols } = this.#size();
    return this.desk.make({ family: "dense", size: [rows, cols] });
  }

  read(text: string | null): Open | null {
    const rows = text?.trim().split("\n").slice(1) ?? [];
    if (Math.max(rows.length, rows[0]?.length ?? Infinity) > MOST_SIDE) return null;
    return rows.map((row) => [...row].map((cell) => cell === "#"));
  }

  draw({ drawn, found }: Moment<Open>): Words | null {
    this.entry.show(drawn ? this.#size() : { rows: "", cols: "" });
    // A board that is not drawn cannot be cut or grown, only replaced.
    for (const input of this.entry.form.querySelectorAll("input")) input.disabled = !drawn;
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

  /** That of the board, if it is drawn. */
  #size(): Size {
    const open = this.desk.drawn;
    return { rows: open?.length ?? FIRST_SIDE, cols: open?.[0]?.length ?? FIRST_SIDE };
  }

  /** Whether a finger on the board draws, or scrolls. */
  #setDrawing(isDrawing: boolean): void {
    const { root } = this.desk;
    part(root, "board").classList.toggle("drawing", isDrawing);
    part(root, "draw").ariaPressed = String(isDrawing);
    part(root, "scroll").ariaPressed = String(!isDrawing);
  }

  #isOpen({ row, col }: Place): boolean {
    return this.desk.drawn?.[row]?.[col] ?? true;
  }

  /** The cells of one stroke are one edit. */
  #paint(places: Place[], isOpen: boolean, change?: Change): void {
    const changes = ({ row, col }: Place): boolean => this.desk.drawn?.[row]?.[col] === !isOpen;
    if (!this.desk.drawn || !places.some(changes)) return;
    const isPainted = (cell: Place): boolean => places.some((place) => isSame(place, cell));
    const open = this.desk.drawn.map((cells, row) =>
      cells.map((cell, col) => (isPainted({ row, col }) ? isOpen : cell)),
    );
    this.#edit(open, change);
  }

  #fill(isOpen: (place: Place) => boolean, { rows, cols }: Size = this.#size()): void {
    const open = range(rows).map((row) => range(cols).map((col) => isOpen({ row, col })));
    this.#edit(open, "edit");
  }

  #edit(open: Open, change: Change | undefined): void {
    const rows = open.map((row) => row.map((isOpen) => (isOpen ? "#" : ".")).join(""));
    this.desk.change(`${rows.length} ${rows[0]?.length}\n${rows.join("\n")}\n`, open, change);
  }
}
