// Lights Out: playing, with hints and marks, and editing.

import { inWords } from "../catalogue.ts";
import type { Desk } from "../desk/desk.ts";
import type { Entry } from "../desk/entry.ts";
import type { Change, Moment } from "../desk/history.ts";
import type { Words } from "../desk/status.ts";
import type { Arrival, View } from "../desk/view.ts";
import { element, part, setUsable } from "../dom.ts";
import type { Handlers } from "../grid/grid.ts";
import type { Place } from "../grid/place.ts";
import type { Found, Kept, Options } from "../solving/protocol.ts";
import { ofPresses } from "../verdict.ts";
import { Board } from "./board.ts";
import { Brush, canPaint, cellAt, painted } from "./brush.ts";
import { type Cursor, cursorAt, FIRST, type Layer } from "./cursor.ts";
import {
  begin,
  editable,
  type Game,
  hinted,
  kept,
  type Mode,
  marksOf,
  planOf,
  press,
} from "./game.ts";
import { CLASSIC, GAMES, gameOf, tilingOf } from "./games.ts";
import { onBoardKey } from "./keys.ts";
import {
  blank,
  canTapLights,
  filled,
  isDrawable,
  type Level,
  playingOf,
  readLevel,
  withLockTurned,
  writeLevel,
} from "./level.ts";
import { type Memo, memoOf, ownGame, resumed } from "./memo.ts";
import { looseRulesOf, rulesInWords, rulesOf } from "./rules.ts";
import { Setup } from "./setup.ts";
import { isFull, type } from "./typing.ts";
import { ofEditing, ofPlay } from "./words.ts";

/** The button that a tap on this cell presses, if any. */
function buttonAt(level: Level, layer: Layer, { row, col }: Place): number | null {
  return layer === "lights" && canTapLights(level) ? playingOf(level).lightAt(row, col) : null;
}

/** Before any press. A large board has none. */
function levelOf({ drawn, text }: Moment<Game>): Level | null {
  return drawn?.start ?? readLevel(text);
}

export class Lights implements View<Game> {
  readonly entry: Entry;
  readonly #board: Board;
  readonly #brush: Brush;
  readonly #setup: Setup;
  readonly #games: HTMLSelectElement;
  /** The last board whose set-up was no listed game's. */
  #own: Game | undefined;
  #mode: Mode = "play";

  constructor(private readonly desk: Desk<Game>) {
    const { root, actions } = desk;
    this.#board = new Board(
      root,
      (layer) => this.#handlers(layer),
      (button) => actions.do(() => this.#press(button)),
    );
    this.#brush = new Brush(part(root, "brushes"));
    this.#setup = new Setup(part(root, "setup"), (level) => this.#edit(level));
    this.entry = this.#setup.entry;
    this.#games = part(root, "games");
    this.#games.prepend(...Object.keys(GAMES).map((name) => element("option", {}, name)));
    this.#games.addEventListener("change", async () => {
      const name = this.#games.value;
      await actions.do(() => this.#choose(GAMES[name]));
      // The choice may have been stopped, or have failed.
      if (this.#games.value === name) this.#showGame();
    });
    actions.onClick({
      play: () => this.#mode === "edit" && this.#setMode("play"),
      edit: () => this.#setMode("edit"),
      solve: () => this.#setMode(this.#showsPlan() ? "play" : "plan"),
      hint: () => this.#setMode("hint"),
      restart: () =>
        desk.drawn?.presses && this.#enter(begin(desk.drawn.start, desk.drawn), "move"),
      clear: () => this.#clear(),
      new: () => this.#newLevel(desk.drawn?.start ?? CLASSIC),
    });
    // A stray digit must not end a game that has begun.
    const isOpen = (): boolean => this.#mode === "edit" || !desk.drawn?.presses;
    onBoardKey(root, part(root, "board"), isOpen, (key) => actions.do(() => this.#type(key)));
  }

  start(): Promise<void> {
    return this.#newLevel(CLASSIC);
  }

  read(text: string | null, arrival: Arrival): Game | null {
    const staysSolved = arrival === "turned" && this.#mode === "plan";
    this.#mode = arrival === "opened" || staysSolved ? "plan" : "play";
    const level = readLevel(text);
    return level && isDrawable(level)
      ? begin(level, arrival === "linked" ? null : this.desk.drawn)
      : null;
  }

  rules(now: Moment<Game>): Options {
    const level = levelOf(now);
    return level ? rulesOf(level) : {};
  }

  looseRules(now: Moment<Game>): Options {
    const level = levelOf(now);
    return level ? looseRulesOf(level) : {};
  }

  rulesInWords(now: Moment<Game>): string {
    const level = levelOf(now);
    return level ? rulesInWords(level) : inWords(now.rules);
  }

  learn(game: Game, found: Found): Game {
    const wasReplayed = found.bound === null;
    if (wasReplayed) this.#mode = "plan";
    return { ...game, plan: planOf(found, game.level) };
  }

  kept(game: Game): Kept | undefined {
    return kept(game);
  }

  canUndo(change: Change): boolean {
    return this.#mode === "edit" || change !== "edit";
  }

  onReturn(): void {
    if (this.#mode !== "edit") this.#mode = "play";
  }

  memo(game: Game): Memo {
    return memoOf(game, this.#mode, this.#own);
  }

  resume(game: Game, memo: Memo): Game {
    this.#mode = memo.mode;
    this.#own = ownGame(memo);
    return resumed(game, memo);
  }

  draw({ drawn: game, found }: Moment<Game>): Words | null {
    const { root } = this.desk;
    if (!game && this.#mode === "edit") this.#mode = "play";
    const isEditing = this.#mode === "edit";
    if (!isEditing) this.#brush.putDown();
    root.dataset.mode = isEditing ? "edit" : "play";
    part(root, "play").ariaPressed = String(!isEditing);
    part(root, "edit").ariaPressed = String(isEditing);
    part(root, "solve").textContent = this.#showsPlan() ? "Hide plan" : "Solve";
    setUsable(part(root, "edit"), game !== null);
    setUsable(part(root, "restart"), Boolean(game?.presses));
    this.#showGame();
    if (!game) {
      const isCertified = found?.json.includes('"certificate":');
      const detail = isCertified ? "The saved plan holds the certificate." : "";
      return found && ofPresses(found, detail, found.isCost);
    }

    if (this.#games.value === "") this.#own = game;
    const shown = isEditing ? editable(game) : game;
    this.#board.draw(shown, marksOf(game, this.#mode), isEditing);
    if (!isEditing) return this.#mode === "play" || game.plan ? ofPlay(game, this.#mode) : null;
    this.#brush.offer(shown.level);
    this.#setup.show(shown.level);
    return ofEditing(game);
  }

  #showsPlan(): boolean {
    return this.#mode === "plan" && Boolean(this.desk.drawn?.plan);
  }

  #showGame(): void {
    const game = this.desk.drawn;
    this.#games.value = game ? gameOf(game.level) : "";
  }

  /** Without a listed game, the user's own set-up comes back. */
  async #choose(listed: Level | undefined): Promise<void> {
    this.#brush.putDown();
    if (!listed) return this.#own ? this.#enter(this.#own, "swap") : this.#setMode("edit");
    if (this.#mode === "edit") return this.#enter(begin(listed), "swap");
    await this.#newLevel(listed);
    if (this.desk.drawn) this.desk.amend({ ...this.desk.drawn, tiling: tilingOf(listed) });
  }

  #newLevel(like: Level): Promise<void> {
    const difficulty = part<HTMLSelectElement>(this.desk.root, "difficulty").value;
    return this.desk.make({ family: "solvable", like: writeLevel(blank(like)), difficulty });
  }

  #handlers(layer: Layer): Handlers {
    const { actions } = this.desk;
    const moveCursor = (place: Place): void => {
      const game = this.desk.drawn;
      if (game) this.desk.amend({ ...game, cursor: cursorAt(game.level, layer, place) });
    };
    return {
      tap: (place) => actions.do(() => this.#tap(layer, place)),
      visit: (place) => this.#mode === "edit" && actions.do(() => moveCursor(place)),
    };
  }

  #tap(layer: Layer, place: Place): void {
    if (!this.desk.drawn) return;
    const { level, cursor } = editable(this.desk.drawn);
    const button = buttonAt(level, layer, place);
    if (this.#mode !== "edit") {
      if (button !== null) this.#press(button);
    } else if (this.#brush.locks) {
      if (button !== null) this.#edit(withLockTurned(level, button), cursor);
    } else {
      const old = cellAt(level, layer, place);
      const cell = this.#brush.apply(old ?? null, level.colours);
      const moved = this.#brush.colours ? cursorAt(level, layer, place) : cursor;
      if (canPaint(level, old, cell)) this.#edit(painted(level, layer, place, cell), moved);
    }
  }

  /** Before the first press, a digit starts an edit. */
  #type(key: string): void {
    if (this.#mode !== "edit" && /\d/.test(key)) this.#setMode("edit");
    const game = this.desk.drawn;
    if (!game || this.#mode !== "edit") return;
    if (key === "Enter" && isFull(game)) {
      this.#setMode("plan");
      return;
    }
    const { level, cursor } = type(editable(game), key);
    if (level) this.#edit(level, cursor);
    else this.desk.amend({ ...game, cursor });
    this.#board.scrollToCursor();
  }

  #clear(): void {
    const level = this.desk.drawn && editable(this.desk.drawn).level;
    if (level) this.#edit({ ...level, lights: filled(level, 0) });
  }

  #edit(level: Level, cursor: Cursor = FIRST): void {
    this.#enter({ ...begin(level, this.desk.drawn), cursor }, "edit");
  }

  #press(button: number): void {
    const game = this.desk.drawn;
    if (!game || this.#mode === "edit" || !playingOf(game.level).canPress(button)) return;
    const next = press(game, button);
    const isHintLeft = game.plan && button === hinted(game.plan) && next.plan?.numbers[button];
    if (this.#mode === "hint" && !isHintLeft) this.#mode = "play";
    this.#enter(next, "move");
  }

  #enter(game: Game, change: Change): void {
    this.desk.change(writeLevel(game.level), game, change);
  }

  /** Editing starts at the first light. */
  #setMode(mode: Mode): void {
    const game = this.desk.drawn;
    if (!game) return;
    const startsEdit = mode === "edit" && this.#mode !== "edit";
    this.#mode = mode;
    this.desk.amend(startsEdit ? { ...game, cursor: FIRST } : game);
  }
}
