// A level of lights that is being played.

import { Game } from "../../generated/kit.js";
import type { CheckOptions } from "../../generated/options.ts";
import { attempt } from "./error.ts";
import type { Input, Result, StoredLevel } from "./types.ts";
import { bytesOf, optionsOf, pack, toJson } from "./values.ts";
import "./wasm.ts";

export interface LevelOptions extends CheckOptions {
  /** A plan that solves the level, as a result has it. The hints follow it, unless they find a cheaper one. */
  plan?: Result["plan"] | undefined;
}

export interface HintOptions {
  /** How long to search, such as `"500ms"`, or a number of seconds (default: 100 ms) */
  timeLimit?: string | number | undefined;
}

/** Both count from 0. */
export interface Place {
  row: number;
  col: number;
}

function admit(what: string, number: number, count: number): number {
  if (Number.isInteger(number) && number >= 0 && number < count) return number;
  throw new RangeError(`found ${number}, expected ${what} from 0 to ${count - 1}`);
}

/**
 * A level of lights. Nothing here is asynchronous, and nothing needs freeing.
 *
 * Lights count from 0 in reading order, without the holes. So do buttons, unless the level lists its own.
 *
 * ```js
 * const level = new Level(["010", "111", "010"]);
 * level.press(level.hint()); // the centre, 4
 * level.solved; // true
 * ```
 */
export class Level {
  readonly #game: Game;
  #places: Place[] | undefined;

  /** Takes what `solve("lights", …)` takes. */
  constructor(input: Input, options: LevelOptions = {}) {
    const { data, isValue } = pack(input);
    const rules = optionsOf(options, ["plan"]);
    const plan = options.plan ? toJson(options.plan) : undefined;
    this.#game = attempt(() => new Game(rules, bytesOf(data), isValue, plan));
  }

  /** Each light's colour. */
  get lights(): number[] {
    return [...this.#game.lights()];
  }

  get colours(): number {
    return this.#game.colours();
  }

  /** How many buttons there are. */
  get buttons(): number {
    return this.#game.buttons();
  }

  /** Whether it is at its goal. */
  get solved(): boolean {
    return this.#game.is_solved();
  }

  /** What the plan that the hints follow still costs, or null if the level cannot be solved. */
  get remaining(): number | null {
    return attempt(() => this.#game.remaining()) ?? null;
  }

  /** Whether `remaining` is proven to be the least. */
  get optimal(): boolean {
    return attempt(() => this.#game.is_optimal());
  }

  /** The cell of a light. The lights of a flat list stand in row 0. */
  cellOf(light: number): Place {
    const places = this.#allPlaces();
    return { ...(places[admit("a light", light, places.length)] as Place) };
  }

  /** The light in a cell, or null at a hole and off the board. */
  lightAt(row: number, col: number): number | null {
    const light = this.#allPlaces().findIndex((place) => place.row === row && place.col === col);
    return light < 0 ? null : light;
  }

  /** The lights that a button moves. One that is listed twice moves on by two. */
  moves(button: number): number[] {
    return [...this.#game.moves(this.#button(button))];
  }

  /** False if the button is locked, or its limit is used up. */
  canPress(button: number): boolean {
    return this.#game.can_press(this.#button(button));
  }

  /** Throws unless the button can be pressed. */
  press(button: number): void {
    attempt(() => this.#game.press(this.#button(button)));
  }

  /**
   * A button to press, or null if the level is solved or cannot be. Hints always lead to the goal,
   * and by a cheapest way where `optimal` is true.
   */
  hint(options: HintOptions = {}): number | null {
    const given = optionsOf(options);
    return attempt(() => this.#game.hint(given)) ?? null;
  }

  /** The level as it stands, in the form that is saved. */
  toJSON(): StoredLevel {
    return JSON.parse(attempt(() => this.#game.level()));
  }

  #button(button: number): number {
    return admit("a button", button, this.buttons);
  }

  #allPlaces(): Place[] {
    if (this.#places) return this.#places;
    const pairs = this.#game.places();
    const place = (_: unknown, light: number): Place => ({
      row: pairs[2 * light] as number,
      col: pairs[2 * light + 1] as number,
    });
    this.#places = Array.from({ length: pairs.length / 2 }, place);
    return this.#places;
  }
}
