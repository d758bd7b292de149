// A drag over a board. A mouse always draws. A finger or a pen scrolls, unless the board has the class `drawing`.

import { range } from "../dom.ts";
import { isSame, type Place, placeOf } from "./place.ts";

/** In pixels: how far apart the pointer's way is sampled, and how far a tap may wander. */
const STEP = 3;
const SLOP = 8;

export interface StrokeHandlers {
  tap(place: Place): void;
  /** The pointer has been dragged over `places`, after a tap on `start`. */
  drag(places: Place[], start: Place): void;
}

export class Stroke {
  /** Whether the last press became a drag, so that its click is no tap. */
  wasDragged = false;
  /** `cell` is where the first cell stood. A field's change may move the board while the pointer is down. */
  #pressed: { start: Place; cell: DOMRect; last: PointerEvent } | undefined;

  constructor(
    private readonly board: HTMLElement,
    private readonly handlers: StrokeHandlers,
  ) {
    addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => {
        this.#pressed = undefined;
      });
    }
  }

  /** A second finger ends the stroke, since two fingers zoom. */
  #press(event: PointerEvent): void {
    const draws = event.pointerType === "mouse" || this.board.classList.contains("drawing");
    const target = event.target as Element;
    const start =
      draws && event.isPrimary && this.board.contains(target) ? placeOf(target) : undefined;
    this.#pressed = start && { start, cell: target.getBoundingClientRect(), last: event };
    this.wasDragged = false;
  }

  #move(event: PointerEvent): void {
    if (!this.#pressed || event.buttons !== 1) return;
    const { start, cell, last } = this.#pressed;
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const distance = Math.hypot(across, down);
    const steps = Math.ceil(distance / STEP);
    const touched = range(steps).map((step) => {
      const share = (step + 1) / steps;
      const [x, y] = [last.clientX + across * share, last.clientY + down * share];
      return {
        row: start.row + Math.floor((y - cell.top) / cell.height),
        col: start.col + Math.floor((x - cell.left) / cell.width),
      };
    });
    if (!this.wasDragged) {
      if (distance < SLOP && touched.every((place) => isSame(place, start))) return;
      this.wasDragged = true;
      this.handlers.tap(start);
    }
    this.#pressed.last = event;
    this.handlers.drag(touched, start);
  }
}
