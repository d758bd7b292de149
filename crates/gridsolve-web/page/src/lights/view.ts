// Lights Out: playing, with hints and marks, and editing.

import type { Arrival, Desk, View } from "../desk.ts";
import { element, onClick, part, setUsable } from "../dom.ts";
import type { Handlers, Place } from "../grid.ts";
import type { Change, Moment } from "../history.ts";
import { type Found, IMPOSSIBLE, type Kept } from "../protocol.ts";
import type { Words } from "../status.ts";
import { ofPresses } from "../verdict.ts";
import { Board, type Layer, type Marks } from "./board.ts";
import { Brush, canPaint, cellAt, painted } from "./brush.ts";
import { begin, type Game, hinted, kept, planOf, press } from "./game.ts";
import { CLASSIC, GAMES, gameOf } from "./games.ts";
import {
  arrange,
  blank,
  type Cell,
  canTapLights,
  type Level,
  placesOf,
  pricesOf,
  readLevel,
  withLimit,
  writeLevel,
} from "./level.ts";
import { Setup } from "./setup.ts";
import { ofEditing, ofPlay } from "./words.ts";

const TYPED = /^[\d_]$/;

type Memo = Pick<Game, "start" | "presses">;

export class Lights implements View<Game> {
  readonly #board: Board;
  readonly #brush: Brush;
  readonly #setup: Setup;
  readonly #games: HTMLSelectElement;
  /** The last board whose set-up was no listed game's. */
  #own: Game | undefined;
  #isEditing = false;
  #shown: "hint" | "plan" | null = null;

  constructor(private readonly desk: Desk<Game>) {
    const { root } = desk;
    this.#board = new Board(
      root,
      (layer) => this.#handlers(layer),
      (button) => this.#press(button),
    );
    this.#brush = new Brush(part(root, "brushes"));
    this.#setup = new Setup(part(root, "setup"), (level) => this.#edit(level));
    this.#games = part(root, "games");
    this.#games.prepend(...Object.keys(GAMES).map((name) => element("option", {}, name)));
    this.#games.addEventListener("change", () => this.#choose(GAMES[this.#games.value]));
    onClick(root, {
      play: () => this.#isEditing && this.#setMode(false),
      edit: () => this.#setMode(true),
      solve: () => this.#reveal(this.#shown === "plan" && desk.drawn?.plan ? null : "plan"),
      hint: () => this.#reveal("hint"),
      restart: () => desk.drawn?.presses && this.#enter(begin(desk.drawn.start), "move"),
      clear: () => this.#clear(),
      new: () => desk.attempt(this.#newLevel(desk.drawn?.start ?? CLASSIC)),
    });
    addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
      const hasOwnUse = (target as Element).closest("input, select, dialog, [role=grid]");
      const isForBoard = this.#isEditing && !root.hidden && !hasOwnUse;
      if (isForBoard && !(ctrlKey || metaKey || altKey)) this.#board.typeFirst(key);
    });
  }

  start(): Promise<void> {
    return this.#newLevel(CLASSIC);
  }

  read(text: string | null, arrival: Arrival): Game | null {
    this.#isEditing = false;
    if (arrival !== "turned" || this.#shown === "hint")
      this.#shown = arrival === "opened" ? "plan" : null;
    const level = readLevel(text);
    return level && begin(level);
  }

  learn(game: Game, found: Found): Game {
    const wasOpened = found.bound === null;
    if (wasOpened) {
      this.#isEditing = false;
      this.#shown = "plan";
    }
    return { ...game, plan: planOf(found, game.level) };
  }

  kept(game: Game): Kept | undefined {
    return kept(game);
  }

  canUndo(change: Change): boolean {
    return this.#isEditing || change !== "edit";
  }

  onReturn(): void {
    this.#shown = null;
  }

  memo({ start, presses }: Game): Memo {
    return { start, presses };
  }

  resume(game: Game, memo: unknown): Game {
    return { ...game, ...(memo as Memo) };
  }

  draw({ drawn: game, found }: Moment<Game>): Words | null {
    const { root } = this.desk;
    this.#isEditing &&= game !== null;
    root.dataset.mode = this.#isEditing ? "edit" : "play";
    part(root, "play").ariaPressed = String(!this.#isEditing);
    part(root, "edit").ariaPressed = String(this.#isEditing);
    part(root, "solve").textContent = this.#shown === "plan" && game?.plan ? "Hide plan" : "Solve";
    setUsable(part(root, "edit"), game !== null);
    setUsable(part(root, "restart"), Boolean(game?.presses));
    this.#games.value = game ? gameOf(game.level) : "";
    if (!game) {
      const detail = found?.saved?.certificate ? "The saved plan holds the certificate." : "";
      return found && ofPresses(found, detail, found.saved?.presses !== undefined);
    }

    if (this.#games.value === "") this.#own = game;
    this.#board.draw(game.level, this.#marks(game));
    if (!this.#isEditing) return this.#shown && !game.plan ? null : ofPlay(game, this.#shown);
    this.#brush.offer(game.level);
    this.#setup.show(game.level);
    return ofEditing(game.level);
  }

  /** Without a listed game, the user's own set-up comes back. */
  #choose(listed: Level | undefined): void {
    if (listed && !this.#isEditing) void this.desk.attempt(this.#newLevel(listed));
    else if (listed) this.#enter(begin(listed), "swap");
    else if (this.#own) this.#enter(this.#own, "swap");
    else this.#setMode(true);
  }

  #newLevel(like: Level): Promise<void> {
    const difficulty = part<HTMLSelectElement>(this.desk.root, "difficulty").value;
    return this.desk.make({ family: "solvable", like: writeLevel(blank(like)), difficulty });
  }

  #handlers(layer: Layer): Handlers {
    return {
      tap: (place) => {
        const level = this.desk.drawn?.level;
        if (!level) return;
        const isTapped = ({ row, col }: Place): boolean => row === place.row && col === place.col;
        const button =
          layer === "lights" && canTapLights(level) ? placesOf(level).findIndex(isTapped) : -1;
        if (!this.#isEditing) {
          if (button >= 0) this.#press(button);
        } else if (!this.#brush.locks) {
          this.#paint(
            layer,
            place,
            this.#brush.apply(cellAt(level, layer, place) ?? null, level.colours),
          );
        } else if (button >= 0) {
          this.#edit(withLimit(level, button, pricesOf(level)[button]?.limit === 0 ? null : 0));
        }
      },
      type: (place, key) =>
        TYPED.test(key) && this.#paint(layer, place, key === "_" ? null : Number(key)),
      finish: () => this.#reveal("plan"),
    };
  }

  /** Returns whether it did. */
  #paint(layer: Layer, place: Place, cell: Cell): boolean {
    const level = this.desk.drawn?.level;
    if (!this.#isEditing || !level || !canPaint(level, cellAt(level, layer, place), cell))
      return false;
    this.#edit(painted(level, layer, place, cell));
    return true;
  }

  #clear(): void {
    const level = this.desk.drawn?.level;
    if (level) this.#edit({ ...level, lights: arrange(level, []) });
  }

  #edit(level: Level): void {
    try {
      this.#enter(begin(level), "edit");
    } catch (error) {
      void this.desk.attempt(Promise.reject(error));
    }
  }

  #press(button: number): void {
    const game = this.desk.drawn;
    if (!game || this.#isEditing || pricesOf(game.level)[button]?.limit === 0) return;
    const next = press(game, button);
    const isHintLeft = game.plan && button === hinted(game.plan) && next.plan?.numbers[button];
    if (this.#shown === "hint" && !isHintLeft) this.#shown = null;
    this.#enter(next, "move");
  }

  #enter(game: Game, change: Change): void {
    this.desk.change(writeLevel(game.level), game, change);
  }

  #setMode(isEditing: boolean): void {
    if (!this.desk.drawn) return;
    this.#isEditing = isEditing;
    this.#shown = null;
    this.desk.draw();
  }

  #reveal(shown: "hint" | "plan" | null): void {
    this.#isEditing = false;
    this.#shown = shown;
    this.desk.draw();
  }

  #marks({ plan }: Game): Marks {
    if (!plan || !this.#shown) return { presses: [], weights: [] };
    if (plan.answer === IMPOSSIBLE) return { presses: [], weights: plan.numbers };
    const hint = hinted(plan);
    const isShown = (button: number): boolean => this.#shown === "plan" || button === hint;
    return {
      presses: plan.numbers.map((count, button) => (isShown(button) ? count : 0)),
      weights: [],
    };
  }
}
