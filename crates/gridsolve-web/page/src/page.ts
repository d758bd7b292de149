// Keeps the chosen puzzle and the address in step.

import { Atelier } from "./atelier.ts";
import { Counters } from "./counters.ts";
import { Crosses } from "./crosses.ts";
import { Desk } from "./desk/desk.ts";
import { Files } from "./desk/files.ts";
import type { View } from "./desk/view.ts";
import { onClick, part, takesPaste } from "./dom.ts";
import { Keeper } from "./keeping/keeper.ts";
import { linkTo, readLink } from "./keeping/link.ts";
import { Visits } from "./keeping/visits.ts";
import { Lights } from "./lights/view.ts";
import { type Draft, Opener } from "./opening/opener.ts";
import { PUZZLES, type Puzzle } from "./solving/protocol.ts";

type Furnish = (puzzle: Puzzle, root: HTMLElement) => Desk;

function furnishing<Drawn>(OwnView: new (desk: Desk<Drawn>) => View<Drawn>): Furnish {
  return (puzzle, root) => new Desk<Drawn>(puzzle, root, (desk) => new OwnView(desk));
}

const VIEWS: Record<Puzzle, Furnish> = {
  lights: furnishing(Lights),
  crosses: furnishing(Crosses),
  atelier: furnishing(Atelier),
  counters: furnishing(Counters),
};
/** Browsers limit how often the address may change. */
const ADDRESS_MS = 100;

const NO_PUZZLE =
  "That link holds no puzzle. It is cut off, or its puzzle was too large for a link. This is another one.";

/** What the browser's history holds beside the address. */
interface State {
  /** The record of the tab that is shown, and when that had last changed. */
  visit?: string;
  time?: number | undefined;
  draft?: Draft | undefined;
}

interface Tab {
  desk: Desk;
  keeper: Keeper;
}

export class Page {
  readonly #opener = new Opener(part(document, "opener"), {
    visit: (puzzle) => this.#visit(puzzle),
    prepare: (puzzle) => this.#start(this.#tab(puzzle)),
  });
  readonly #tabs = new Map<Puzzle, Tab>();
  readonly #visits = new Visits();
  #chosen: Puzzle = "lights";
  #timer: number | undefined;

  async start(): Promise<void> {
    const { visit, draft }: State = history.state ?? {};
    await this.#visits.start(visit);
    this.#listen();
    await this.#follow();
    if (draft?.puzzle === this.#chosen) this.#opener.resume(await this.#visit(draft.puzzle), draft);
  }

  #listen(): void {
    for (const puzzle of PUZZLES) {
      onClick(document, { [`tab-${puzzle}`]: () => this.#visit(puzzle) });
    }
    this.#opener.onChange = () => this.#writeAddress();
    // Unlike `hashchange`, this also comes when the same address is entered again.
    addEventListener("popstate", () => this.#follow());
    addEventListener("submit", (event) => event.preventDefault());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.#receive(event, event.dataTransfer?.files[0]));
    addEventListener("paste", (event) => {
      const { clipboardData: data, target } = event;
      // A spreadsheet copies a picture of its cells beside their text.
      const file = [...(data?.files ?? [])].find(({ type }) => !type.startsWith("image/"));
      const text = data?.getData("text") ?? "";
      if (!takesPaste(target, text)) this.#receive(event, file ?? text);
    });
    addEventListener("keydown", (event) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
      if (!isUndo || document.querySelector("dialog[open]")) return;
      // The browser would undo what was last typed into any field.
      event.preventDefault();
      this.#tabs.get(this.#chosen)?.desk.undo();
    });
  }

  /** Opens what the address holds, unless this window has been there and has a record, which holds more. */
  async #follow(): Promise<void> {
    const { hash } = location;
    const link = readLink(hash);
    const tab = this.#choose(link?.puzzle ?? "lights");
    const { desk, keeper } = tab;
    const state: State = history.state ?? {};
    await desk.actions.override(async () => {
      const former = this.#visits.of(desk.puzzle);
      const visit = state.visit ?? (hash === this.#visits.address ? former : undefined);
      if (visit !== undefined && (await keeper.resume(visit, state.time))) return;
      if (link?.text) {
        keeper.leave();
        await this.#opener.follow(desk, link.text, link.options);
        // A damaged link leaves the tab with the puzzle that it had.
        await (desk.now ? keeper.keep() : keeper.borrow(former));
      } else if (link ? link.text === "" : hash.length > 1) {
        desk.actions.report(NO_PUZZLE);
      }
    });
    await this.#start(tab);
  }

  #visit(puzzle: Puzzle): Promise<Desk> {
    return this.#start(this.#choose(puzzle));
  }

  /** A tab opens on what this window left there, or else on what any window did, or else on a new puzzle. */
  async #start({ desk, keeper }: Tab): Promise<Desk> {
    const sources = [
      () => keeper.resume(this.#visits.of(desk.puzzle)),
      () => keeper.borrow(),
      () => desk.view.start(),
    ];
    if (!desk.now) {
      await Promise.all(sources.map((open) => desk.actions.override(() => desk.now ?? open())));
    }
    this.#writeAddress();
    return desk;
  }

  #choose(chosen: Puzzle): Tab {
    void this.#tabs.get(this.#chosen)?.desk.actions.commit();
    this.#chosen = chosen;
    for (const puzzle of PUZZLES) {
      part(document, puzzle).hidden = puzzle !== chosen;
      part(document, `tab-${puzzle}`).ariaCurrent = puzzle === chosen ? "page" : null;
    }
    return this.#tab(chosen);
  }

  #tab(puzzle: Puzzle): Tab {
    return this.#tabs.get(puzzle) ?? this.#furnish(puzzle);
  }

  #furnish(puzzle: Puzzle): Tab {
    const desk = VIEWS[puzzle](puzzle, part(document, puzzle));
    const keeper = new Keeper(desk, this.#visits);
    new Files(desk);
    desk.onChange = () => {
      void keeper.keep();
      this.#writeAddress();
    };
    onClick(desk.root, { open: () => desk.actions.bring(() => this.#opener.show(desk)) });
    this.#tabs.set(puzzle, { desk, keeper });
    return { desk, keeper };
  }

  #receive(event: Event, content: string | File | undefined): void {
    if (!content) return;
    event.preventDefault();
    this.#opener.take(this.#choose(this.#chosen).desk, content);
  }

  #writeAddress(): void {
    const from = location.hash;
    const write = (): void => {
      // An address that the user has entered since is about to be followed.
      if (location.hash !== from) return;
      const { desk, keeper } = this.#tab(this.#chosen);
      const state: State = {
        visit: this.#visits.of(this.#chosen),
        time: keeper.time,
        draft: this.#opener.draft,
      };
      history.replaceState(state, "", (desk.now && linkTo(desk.now)) ?? `#${this.#chosen}=`);
      this.#visits.address = location.hash;
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(write, ADDRESS_MS);
  }
}
