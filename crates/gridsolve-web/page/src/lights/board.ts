// Draws a level: its lights, its goal pattern and any buttons that stand apart from the lights.

import { element, part, range } from "../dom.ts";
import { type Face, Grid, type Handlers } from "../grid/grid.ts";
import { type Layer, nextLight } from "./cursor.ts";
import { lightFace, priceInWords, times, withPresses, withPrice, withWeight } from "./faces.ts";
import type { Game, Marks } from "./game.ts";
import {
  arrange,
  canTapLights,
  hasButtonsOnLights,
  type Price,
  playingOf,
  pricesOf,
  spotsOf,
} from "./level.ts";

function withCursor(faces: Face[][], { level, cursor }: Game): Face[][] {
  const spots = spotsOf(level);
  const { row = -1, col = -1 } = spots[nextLight(spots, cursor)] ?? {};
  const [cells, face] = [faces[row], faces[row]?.[col]];
  if (!cells || !face) return faces;
  return faces.with(row, cells.with(col, { ...face, look: `${face.look} cursor` }));
}

export class Board {
  readonly #grids: Record<Layer, Grid>;
  #wiring = "";

  constructor(
    private readonly root: HTMLElement,
    handlers: (layer: Layer) => Handlers,
    private readonly press: (button: number) => void,
  ) {
    this.#grids = {
      lights: new Grid(part(root, "board"), "Lights", handlers("lights")),
      target: new Grid(part(root, "target"), "Goal pattern", handlers("target")),
    };
  }

  draw(game: Game, marks: Marks, hasCursor: boolean): void {
    const { level, tiling } = game;
    const { lights, target, colours } = level;
    const drawLayer = (layer: Layer, faces: Face[][]): void => {
      const isTyped = hasCursor && layer === game.cursor.layer;
      this.#grids[layer].draw(isTyped ? withCursor(faces, game) : faces, tiling);
    };
    const isOnLights = hasButtonsOnLights(level);
    const isTapped = canTapLights(level);
    const presses = arrange(level, isOnLights ? marks.presses : []);
    const weights = arrange(level, marks.weights);
    const prices = pricesOf(level);
    const numbers = arrange(level, range(lights.flat().length));
    const faces = lights.map((cells, row) =>
      cells.map((cell, col) => {
        const price = isTapped ? prices[numbers[row]?.[col] ?? -1] : undefined;
        const pressed = withPresses(
          withPrice(lightFace(cell, colours), price),
          presses[row]?.[col] ?? 0,
        );
        return withWeight(pressed, weights[row]?.[col] ?? 0, colours);
      }),
    );
    drawLayer("lights", faces);
    part(this.root, "board").classList.toggle("numbered", level.isList);
    part(this.root, "board").classList.toggle("inert", !isTapped);
    part(this.root, "goal").hidden = !Array.isArray(target);
    if (Array.isArray(target)) {
      const goal = target.map((row) => row.map((cell) => lightFace(cell, colours)));
      drawLayer("target", goal);
    }

    const listed = range(isOnLights ? 0 : prices.length).map((button) =>
      playingOf(level).moves(button),
    );
    this.#drawButtons(listed, marks.presses, prices);
  }

  scrollToCursor(): void {
    this.root.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #drawButtons(buttons: number[][], presses: number[], prices: Price[]): void {
    const holder = part(this.root, "buttons");
    // Only a new wiring makes new buttons, so that a pressed one keeps the focus.
    if (this.#wiring !== JSON.stringify(buttons)) {
      this.#wiring = JSON.stringify(buttons);
      holder.replaceChildren(...buttons.map((moved, button) => this.#button(moved, button)));
    }
    for (const [button, words] of holder.querySelectorAll("small span").entries()) {
      const price = prices[button];
      words.textContent = price ? priceInWords(price) : "";
    }
    for (const [button, badge] of holder.querySelectorAll("b").entries()) {
      const count = presses[button] ?? 0;
      badge.hidden = count === 0;
      badge.textContent = String(count);
      badge.ariaLabel = `, press ${times(count)}`;
    }
  }

  #button(moved: number[], button: number): Node {
    const moves = moved.length
      ? `moves ${moved.map((light) => light + 1).join(", ")}`
      : "moves nothing";
    const words = [
      `Button ${button + 1}`,
      element("small", {}, ` ${moves}`, element("span", {})),
      element("b", { role: "img" }),
    ];
    const made = element("button", { type: "button" }, ...words);
    made.addEventListener("click", () => this.press(button));
    return made;
  }
}
