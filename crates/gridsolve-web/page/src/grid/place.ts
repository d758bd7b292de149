// Where a cell is.

export interface Place {
  row: number;
  col: number;
}

/** Hexagons lie in rows, or stand with each of those rows as a column. */
export type Tiling = "square" | "hex" | "standing";

/** The same place as it is seen. */
export function seen({ row, col }: Place, tiling: Tiling): string {
  if (tiling === "standing") return `column ${row + 1}, cell ${col + 1}`;
  return `row ${row + 1}, column ${col + 1}`;
}

export function isSame(one: Place, other: Place): boolean {
  return one.row === other.row && one.col === other.col;
}

export function placeOf(target: EventTarget | null): Place | undefined {
  const at = (target as Element | null)?.closest<HTMLElement>("[data-at]")?.dataset.at;
  const [row, col] = at?.split(",").map(Number) ?? [];
  return row === undefined || col === undefined ? undefined : { row, col };
}
