// A level of lights that is being played.

import { Game } from "../../generated/kit.js";
import type { CheckOptions } from "../../generated/options.ts";
import { attempt } from "./error.ts";
import type { Input, StoredLevel } from "./types.ts";
import { bytesOf, optionsOf, pack } from "./values.ts";
import "./wasm.ts";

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

  /** Takes what `solve("lights", …)` takes. */
  constructor(input: Input, options: CheckOptions = {}) {
    const { data, isValue } = pack(input);
    this.#game = attempt(() => new Game(optionsOf(options), bytesOf(data), isValue));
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

  press(button: number): void {
    if (!Number.isInteger(button) || button < 0 || button >= this.buttons) {
      throw new RangeError(`found ${button}, expected a button from 0 to ${this.buttons - 1}`);
    }
    attempt(() => this.#game.press(button));
  }

  /**
   * A button to press, or null if the level is solved or cannot be. Hints always lead to the goal,
   * and by a shortest way where half a frame proves one.
   */
  hint(): number | null {
    return attempt(() => this.#game.hint()) ?? null;
  }

  /** The level as it stands, in the form that is saved. */
  toJSON(): StoredLevel {
    return JSON.parse(attempt(() => this.#game.level()));
  }
}
