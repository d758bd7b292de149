// Lights Out: playing, with hints and marks, and editing.

import type { Arrival, Desk, View } from "../desk.ts";
import { element, onClick, part, setUsable } from "../dom.ts";
import type { Handlers, Place } from "../grid.ts";
import type { Found } from "../protocol.ts";
import type { Words } from "../status.ts";
import { Board, type Layer, type Marks } from "./board.ts";
import { Brush, canPaint, cellAt, painted } from "./brush.ts";
import { begin, type Game, hinted, IMPOSSIBLE, planOf, press } from "./game.ts";
import { CLASSIC, GAMES, gameOf } from "./games.ts";
import {
  arrange,
  type Cell,
  canTapLights,
  type Level,
  placesOf,
  readLevel,
  writeLevel,
} from "./level.ts";
import { Setup } from "./setup.ts";
import { ofEditing, ofPlan, ofPlay } from "./words.ts";

export class Lights implements View {
  readonly #board: Board;
  readonly #brush: Brush;
  readonly #setup: Setup;
  readonly #games: HTMLSelectElement;
  /** Null for a board that is too large to draw. */
  #game: Game | null = null;
  #history: Game[] = [];
  #isEditing = false;
  #shown: "hint" | "plan" | null = null;

  constructor(private readonly desk: Desk) {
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
    this.#games.addEventListener("change", () => {
      const game = GAMES[this.#games.value];
      if (game && !this.#isEditing) void desk.attempt(this.#newLevel(game));
      else if (game) this.#edit(game);
      else this.#setMode(true);
    });
    onClick(root, {
      play: () => this.#isEditing && this.#setMode(false),
      edit: () => this.#setMode(true),
      solve: () => this.#reveal(this.#shown === "plan" && this.#game?.plan ? null : "plan"),
      hint: () => this.#reveal("hint"),
      undo: () => this.#goBack(this.#history.length - 1),
      restart: () =>
        this.#goBack(this.#game?.presses ? this.#history.length - this.#game.presses : -1),
      clear: () =>
        this.#game && this.#edit({ ...this.#game.level, lights: arrange(this.#game.level, []) }),
      new: () => desk.attempt(this.#newLevel(this.#game?.level ?? CLASSIC)),
    });
  }

  start(): Promise<void> {
    return this.#newLevel(CLASSIC);
  }

  load(text: string | null, arrival: Arrival): { isDrawn: boolean; wantsPlan: boolean } {
    const level = readLevel(text);
    this.#game = level && begin(level);
    this.#history = [];
    this.#isEditing = false;
    if (arrival !== "turned" || this.#shown === "hint")
      this.#shown = arrival === "opened" ? "plan" : null;
    this.#draw();
    return { isDrawn: level !== null, wantsPlan: !level || this.#shown !== null };
  }

  show(found: Found): Words {
    if (!this.#game)
      return ofPlan(
        found,
        found.answer === IMPOSSIBLE ? "The saved plan holds the certificate." : "",
      );
    this.#game = { ...this.#game, plan: planOf(found, this.#game.level) };
    this.#shown ??= "plan";
    this.#isEditing = false;
    this.#draw();
    return ofPlay(this.#game, this.#shown);
  }

  #newLevel(like: Level): Promise<void> {
    const difficulty = part<HTMLSelectElement>(this.desk.root, "difficulty").value;
    return this.desk.make({ family: "solvable", like: writeLevel(like), difficulty });
  }

  #handlers(layer: Layer): Handlers {
    const at = (place: Place): Cell =>
      (this.#game && cellAt(this.#game.level, layer, place)) ?? null;
    return {
      tap: (place) => {
        const level = this.#game?.level;
        if (!level || this.#paint(layer, place, this.#brush.apply(at(place), level.colours)))
          return;
        const button = placesOf(level).findIndex(
          ({ row, col }) => row === place.row && col === place.col,
        );
        if (layer === "lights" && button >= 0 && canTapLights(level)) this.#press(button);
      },
      type: (place, key) =>
        /^[\d_]$/.test(key) && this.#paint(layer, place, key === "_" ? null : Number(key)),
    };
  }

  /** Returns whether it did. */
  #paint(layer: Layer, place: Place, cell: Cell): boolean {
    const level = this.#game?.level;
    if (!this.#isEditing || !level || !canPaint(level, cellAt(level, layer, place), cell))
      return false;
    this.#edit(painted(level, layer, place, cell));
    return true;
  }

  #edit(level: Level): void {
    try {
      this.#advance(begin(level), "edit");
    } catch (error) {
      void this.desk.attempt(Promise.reject(error));
    }
  }

  #press(button: number): void {
    if (!this.#game || this.#isEditing) return;
    const next = press(this.#game, button);
    const { plan } = this.#game;
    const isHintLeft = plan && button === hinted(plan) && next.plan?.numbers[button];
    if (this.#shown === "hint" && !isHintLeft) this.#shown = null;
    this.#advance(next, "move");
  }

  #advance(game: Game, how: "move" | "edit"): void {
    if (this.#game) this.#history.push(this.#game);
    this.#enter(game, how);
  }

  #goBack(to: number): void {
    const game = this.#history[to];
    if (!game) return;
    this.#history.length = to;
    if (this.#shown === "hint") this.#shown = null;
    this.#enter(game, this.#game?.presses ? "move" : "edit");
  }

  #enter(game: Game, how: "move" | "edit"): void {
    this.#game = game;
    this.desk.change(writeLevel(game.level), how);
    this.#refresh();
  }

  #setMode(isEditing: boolean): void {
    this.#isEditing = isEditing;
    this.#shown = null;
    // A search that is still running must not end the editing.
    this.#enter(this.#game ?? begin(CLASSIC), this.#game ? "move" : "edit");
  }

  #reveal(shown: "hint" | "plan" | null): void {
    this.#isEditing = false;
    this.#shown = shown;
    this.#refresh();
  }

  #refresh(): void {
    this.#draw();
    if (this.#shown && !this.#game?.plan) void this.desk.attempt(this.desk.solve());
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

  #draw(): void {
    const [{ root, status }, game] = [this.desk, this.#game];
    root.dataset.mode = this.#isEditing ? "edit" : "play";
    part(root, "play").ariaPressed = String(!this.#isEditing);
    part(root, "edit").ariaPressed = String(this.#isEditing);
    part(root, "solve").textContent = this.#shown === "plan" && game?.plan ? "Hide plan" : "Solve";
    setUsable(part(root, "undo"), this.#history.length > 0);
    setUsable(part(root, "restart"), Boolean(game?.presses));
    this.#games.value = game ? gameOf(game.level) : "";
    if (!game) return;
    this.#board.draw(game.level, this.#marks(game));
    if (this.#isEditing) {
      this.#brush.offer(game.level);
      this.#setup.show(game.level);
    }
    status.say(this.#isEditing ? ofEditing(game.level) : ofPlay(game, this.#shown));
  }
}
