// Keeps the chosen puzzle and the address in step.

import { Atelier } from "./atelier.ts";
import { Counters } from "./counters.ts";
import { Crosses } from "./crosses.ts";
import { Desk } from "./desk/desk.ts";
import { Files } from "./desk/files.ts";
import type { View } from "./desk/view.ts";
import { onClick, part, takesText } from "./dom.ts";
import { Keeper } from "./keeping/keeper.ts";
import { linkTo, readLink } from "./keeping/link.ts";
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
  visit?: string;
  draft?: Draft | undefined;
}

interface Tab {
  desk: Desk;
  keeper: Keeper;
}

function wasReloaded(): boolean {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return entry?.type === "reload";
}

export class Page {
  readonly #opener = new Opener(part(document, "opener"), (puzzle) => this.#visit(puzzle));
  readonly #tabs = new Map<Puzzle, Tab>();
  /** What this window held before it was reloaded, restored or duplicated. */
  readonly #former: State = history.state ?? {};
  /** Names this window's records. A duplicate must not write over those of its original. */
  readonly #name = (wasReloaded() && this.#former.visit) || Math.random().toString(36).slice(2);
  #chosen: Puzzle = "lights";
  #timer: number | undefined;

  constructor() {
    for (const puzzle of PUZZLES) {
      onClick(document, { [`tab-${puzzle}`]: () => this.#visit(puzzle) });
    }
    this.#opener.onChange = () => this.#writeAddress();
    addEventListener("hashchange", () => this.#follow());
    addEventListener("submit", (event) => event.preventDefault());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.#receive(event, event.dataTransfer?.files[0]));
    addEventListener("paste", (event) => {
      const { clipboardData: data, target } = event;
      // A spreadsheet copies a picture of its cells beside their text.
      const file = [...(data?.files ?? [])].find(({ type }) => !type.startsWith("image/"));
      if (!takesText(target)) this.#receive(event, file ?? data?.getData("text"));
    });
    addEventListener("keydown", (event) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
      if (!isUndo || document.querySelector("dialog[open]")) return;
      // The browser would undo what was last typed into any field.
      event.preventDefault();
      this.#tabs.get(this.#chosen)?.desk.undo();
    });
  }

  async start(): Promise<void> {
    const { visit, draft } = this.#former;
    await this.#follow(visit);
    if (draft?.puzzle === this.#chosen) this.#opener.resume(await this.#visit(draft.puzzle), draft);
  }

  /** Opens what the address holds, unless a former visit left its record, which holds more. */
  async #follow(former?: string): Promise<void> {
    const { hash } = location;
    const link = readLink(hash);
    const isEmpty = link ? link.text === "" : hash.length > 1;
    const tab = this.#choose(link?.puzzle ?? "lights");
    const { desk, keeper } = tab;
    await desk.actions.override(() => keeper.restore(former));
    if (former === undefined || !desk.now) {
      const { text, options = {} } = link ?? {};
      if (text) await desk.actions.override(() => this.#opener.follow(desk, text, options));
      if (isEmpty) desk.actions.report(NO_PUZZLE);
    }
    await this.#start(tab);
  }

  async #visit(puzzle: Puzzle): Promise<Desk> {
    const tab = this.#choose(puzzle);
    await this.#start(tab);
    return tab.desk;
  }

  /** A tab opens on what this window left there, or else on what any window did, or else on a new puzzle. */
  async #start({ desk, keeper }: Tab): Promise<void> {
    const sources = [
      () => keeper.restore(this.#former.visit),
      async () => keeper.restore(await keeper.latestVisit()),
      () => desk.view.start(),
    ];
    if (!desk.now) {
      await Promise.all(sources.map((open) => desk.actions.override(() => desk.now ?? open())));
    }
    this.#writeAddress();
  }

  #choose(chosen: Puzzle): Tab {
    void this.#tabs.get(this.#chosen)?.desk.actions.commit();
    this.#chosen = chosen;
    for (const puzzle of PUZZLES) {
      part(document, puzzle).hidden = puzzle !== chosen;
      part(document, `tab-${puzzle}`).ariaCurrent = puzzle === chosen ? "page" : null;
    }
    return this.#tabs.get(chosen) ?? this.#furnish(chosen);
  }

  #furnish(puzzle: Puzzle): Tab {
    const desk = VIEWS[puzzle](puzzle, part(document, puzzle));
    const keeper = new Keeper(desk, this.#name);
    new Files(desk);
    desk.onChange = () => {
      void keeper.keep();
      this.#writeAddress();
    };
    desk.actions.onClick({ open: () => this.#opener.show(desk) });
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
      const now = this.#tabs.get(this.#chosen)?.desk.now;
      const state: State = { visit: this.#name, draft: this.#opener.draft };
      history.replaceState(state, "", (now && linkTo(now)) ?? `#${this.#chosen}=`);
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(write, ADDRESS_MS);
  }
}
