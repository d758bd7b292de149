// A level as the page holds it, to and from the stored form. What a press does is the kit's to say.

import { Level as Playing } from "../../../package/src/level.ts";
import { range } from "../dom.ts";
import type { Place } from "../grid/place.ts";
import { MOST_SIDE } from "../solving/protocol.ts";

/** Null is a hole. */
export type Cell = number | null;

export interface Level {
  lights: Cell[][];
  colours: number;
  wrap: boolean;
  press: string;
  hex: boolean;
  /** For each button, the lights that it moves; or null where each cell is one. */
  buttons: number[][] | null;
  /** Null is all off, and `lit` is all 1. */
  target: Cell[][] | "uniform" | "lit" | null;
  /** In the places of the lights, or one row where the buttons are listed. */
  costs: Cell[][] | null;
  /** Likewise. Here null is no limit, and 0 is locked. */
  limits: Cell[][] | null;
  /** Likewise, the limits that locks stand over. They come back when a button is freed, and are not saved. */
  underLocks: Cell[][] | null;
  /** Whether the lights are one flat list. */
  isList: boolean;
  name: string | null;
  /** As JSON, since a number of its maker's may be too long for JavaScript. */
  meta: string | null;
}

export const PLAIN: Omit<Level, "lights"> = {
  colours: 2,
  wrap: false,
  press: "plus",
  hex: false,
  buttons: null,
  target: null,
  costs: null,
  limits: null,
  underLocks: null,
  isList: false,
  name: null,
  meta: null,
};

/** With more, a colour may have two digits. */
export const MOST_ONE_DIGIT_COLOURS = 10;
const MOST_BUTTONS = 100;
/** The kit writes this field last, and no string can hold these bare quotes. */
const META = ',"meta":';

type Stored = (string | Cell | Cell[])[];

function isList(stored: Stored): boolean {
  return stored.every((item) => item === null || typeof item === "number");
}

/** Rows of digits, rows of numbers or a flat list, as levels and plans have them. */
export function rowsOf(stored: Stored): Cell[][] {
  if (isList(stored)) return [stored as Cell[]];
  const digits = (row: string): Cell[] =>
    [...row].map((cell) => (cell === "_" ? null : Number(cell)));
  return stored.map((row) => (typeof row === "string" ? digits(row) : (row as Cell[])));
}

/** A row of a matrix as a list of lights. */
function listed(row: number[]): number[] {
  return row.flatMap((steps, light) => range(steps).map(() => light));
}

/** Lists that name a light twice could be taken for a matrix, so they are written as one. */
function wiringOf(level: Level): object {
  const { buttons } = level;
  if (!buttons?.some((moved) => new Set(moved).size < moved.length)) {
    return { buttons: buttons ?? undefined };
  }
  const lights = range(countOf(level));
  const row = (moved: number[]): number[] =>
    lights.map((light) => moved.filter((own) => own === light).length);
  return { matrix: buttons.map(row) };
}

/** Costs or limits in the level's present shape. */
function fitted({ lights, buttons }: Level, rows: Cell[][] | null, usual: Cell): Cell[][] {
  const shape: unknown[][] = buttons ? [buttons] : lights;
  return shape.map((cells, row) => cells.map((_, col) => rows?.[row]?.[col] ?? usual));
}

function savedPrices(level: Level, rows: Cell[][], usual: Cell): unknown {
  return level.buttons ? fitted(level, rows, usual)[0] : fitted(level, rows, usual);
}

export interface Price {
  /** Null where the level has no costs. */
  cost: number | null;
  limit: number | null;
}

/** Where each button's cost and limit stand. */
function pricePlaces(level: Level): Place[] {
  return level.buttons?.map((_, col) => ({ row: 0, col })) ?? placesOf(level);
}

/** By button. */
export function pricesOf(level: Level): Price[] {
  return pricePlaces(level).map(({ row, col }) => ({
    cost: level.costs && (level.costs[row]?.[col] ?? 1),
    limit: level.limits?.[row]?.[col] ?? null,
  }));
}

/** Locks a button, or frees it. */
export function withLockTurned(level: Level, button: number): Level {
  const { row, col } = pricePlaces(level)[button] as Place;
  const put = (rows: Cell[][] | null, cell: Cell): Cell[][] =>
    fitted(level, rows, null).map((cells, own) => (own === row ? cells.with(col, cell) : cells));
  const limit = level.limits?.[row]?.[col] ?? null;
  if (limit === 0)
    return { ...level, limits: put(level.limits, level.underLocks?.[row]?.[col] ?? null) };
  return { ...level, limits: put(level.limits, 0), underLocks: put(level.underLocks, limit) };
}

/** Without the costs and limits that a new size or a hole has left with no button. */
export function trimmed(level: Level): Level {
  const hasButton = (row: number, col: number): boolean =>
    level.buttons !== null || level.lights[row]?.[col] !== null;
  const trim = (rows: Cell[][] | null): Cell[][] | null => {
    if (!rows) return null;
    const kept = fitted(level, rows, null).map((cells, row) =>
      cells.map((cell, col) => (hasButton(row, col) ? cell : null)),
    );
    return kept.flat().some((cell) => cell !== null) ? kept : null;
  };
  return {
    ...level,
    costs: trim(level.costs),
    limits: trim(level.limits),
    underLocks: trim(level.underLocks),
  };
}

function goalOf(rows: Cell[][]): Level["target"] {
  return rows.flat().every((cell) => cell === 1 || cell === null) ? "lit" : rows;
}

/** Null where the text is not a level. */
export function readLevel(text: string | null): Level | null {
  if (!text?.startsWith("{")) return null;
  const { lights, target = null, matrix, costs, limits, ...rules } = JSON.parse(text);
  return {
    ...PLAIN,
    ...rules,
    ...(matrix && { buttons: matrix.map(listed) }),
    lights: rowsOf(lights),
    target: Array.isArray(target) ? goalOf(rowsOf(target)) : target,
    costs: costs ? rowsOf(costs) : null,
    limits: limits ? rowsOf(limits) : null,
    isList: isList(lights),
    meta: text.includes(META) ? text.trimEnd().slice(text.indexOf(META) + META.length, -1) : null,
  };
}

export function isDrawable(level: Level): boolean {
  const hasFewButtons = hasButtonsOnLights(level) || (level.buttons?.length ?? 0) <= MOST_BUTTONS;
  return hasFewButtons && Math.max(level.lights.length, widthOf(level)) <= MOST_SIDE;
}

export function writeLevel(level: Level): string {
  const { colours, wrap, press, hex } = level;
  const target = level.target === "lit" ? filled(level, 1) : level.target;
  const stored = (rows: Cell[][]): unknown => {
    if (level.isList) return rows[0];
    if (colours > MOST_ONE_DIGIT_COLOURS) return rows;
    return rows.map((row) => row.map((cell) => cell ?? "_").join(""));
  };
  const json = JSON.stringify({
    lights: stored(level.lights),
    colours: colours === PLAIN.colours ? undefined : colours,
    wrap: wrap || undefined,
    press: press === PLAIN.press ? undefined : press,
    hex: hex || undefined,
    ...wiringOf(level),
    target: Array.isArray(target) ? stored(target) : (target ?? undefined),
    costs: level.costs ? savedPrices(level, level.costs, 1) : undefined,
    limits: level.limits ? savedPrices(level, level.limits, null) : undefined,
    name: level.name ?? undefined,
  });
  return level.meta === null ? json : `${json.slice(0, -1)}${META}${level.meta}}`;
}

/** Its shape and its rules alone. */
export function blank(level: Level): Level {
  return { ...level, lights: filled(level, 0), name: null, meta: null };
}

export function widthOf({ lights }: Level): number {
  return lights.reduce((most, { length }) => Math.max(most, length), 0);
}

export interface Spot extends Place {
  cell: Cell;
}

/** Every cell in reading order, with the holes. */
export function spotsOf({ lights }: Level): Spot[] {
  return lights.flatMap((cells, row) => cells.map((cell, col) => ({ row, col, cell })));
}

function start(level: Level): Playing {
  return new Playing(JSON.parse(writeLevel({ ...level, meta: null })));
}

const PLAYING = new WeakMap<Level, Playing>();

/** The level as the package knows it. It must not be pressed. */
export function playingOf(level: Level): Playing {
  const playing = PLAYING.get(level) ?? start(level);
  PLAYING.set(level, playing);
  return playing;
}

/** How many lights there are. */
export function countOf({ lights }: Level): number {
  return lights.flat().filter((cell) => cell !== null).length;
}

/** The lights' places, by their numbers. */
export function placesOf(level: Level): Place[] {
  const playing = playingOf(level);
  return range(countOf(level)).map((light) => playing.cellOf(light));
}

export function hasButtonsOnLights(level: Level): boolean {
  return !level.buttons || (!level.isList && level.buttons.length === countOf(level));
}

/** A row of cubes has its buttons listed, but a player also hits the cubes themselves. */
export function canTapLights(level: Level): boolean {
  if (hasButtonsOnLights(level)) return true;
  const playing = playingOf(level);
  const movesOwn = (button: number): boolean => playing.moves(button).includes(button);
  return playing.buttons === countOf(level) && range(playing.buttons).every(movesOwn);
}

/** Lays out a value for each light as the lights are laid out. */
export function arrange({ lights }: Level, values: number[]): Cell[][] {
  let next = 0;
  return lights.map((row) => row.map((cell) => (cell === null ? null : (values[next++] ?? 0))));
}

/** Its shape, with every light in one colour. */
export function filled({ lights }: Level, colour: number): Cell[][] {
  return lights.map((row) => row.map((cell) => (cell === null ? null : colour)));
}

/** The level after a press of `button`, if there is one. Throws if it is not a level at all. */
export function played(level: Level, button?: number): { level: Level; isSolved: boolean } {
  const playing = start(level);
  if (button !== undefined) playing.press(button);
  const { limits } = level.limits ? playing.toJSON() : { limits: null };
  return {
    level: {
      ...level,
      lights: arrange(level, playing.lights),
      limits: limits ? rowsOf(limits as Stored) : null,
    },
    isSolved: playing.solved,
  };
}

/** Rows of these lengths, which keep the cells of `old` that fit. */
export function reshape(old: Cell[][], lengths: number[], colours: number): Cell[][] {
  const kept = (cell: Cell | undefined): Cell =>
    cell === null ? null : Math.min(cell ?? 0, colours - 1);
  return lengths.map((length, row) => range(length).map((col) => kept(old[row]?.[col])));
}

export function rectangle(rows: number, cols: number): number[] {
  return range(rows).map(() => cols);
}

export function hexagon(side: number): number[] {
  return range(2 * side - 1).map((row) => 2 * side - 1 - Math.abs(row - side + 1));
}
