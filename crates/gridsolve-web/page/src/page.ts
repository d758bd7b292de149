// Keeps the chosen puzzle and the address in step.

import { Atelier } from "./atelier.ts";
import { Counters } from "./counters.ts";
import { Crosses } from "./crosses.ts";
import { Desk, type View } from "./desk.ts";
import { onClick, part } from "./dom.ts";
import { Lights } from "./lights/view.ts";
import { readLink } from "./link.ts";
import { Opener } from "./opener.ts";
import { PUZZLES, type Puzzle } from "./protocol.ts";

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

export class Page {
  readonly #opener = new Opener(part(document, "opener"), (puzzle) => this.#visit(puzzle));
  readonly #desks = new Map<Puzzle, Desk>();
  #chosen: Puzzle = "lights";
  #timer: number | undefined;

  constructor() {
    for (const puzzle of PUZZLES) {
      onClick(document, { [`tab-${puzzle}`]: () => this.#visit(puzzle) });
    }
    addEventListener("hashchange", () => this.follow());
    addEventListener("submit", (event) => event.preventDefault());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.#receive(event, event.dataTransfer?.files[0]));
    addEventListener("paste", (event) => {
      const { clipboardData: data, target } = event;
      const isTyping = (target as Element).closest?.("input, textarea");
      // A spreadsheet copies a picture of its cells beside their text.
      const file = [...(data?.files ?? [])].find(({ type }) => !type.startsWith("image/"));
      if (!isTyping) this.#receive(event, file ?? data?.getData("text"));
    });
    addEventListener("keydown", (event) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
      if (!isUndo || document.querySelector("dialog[open]")) return;
      // The browser would undo what was last typed into any field.
      event.preventDefault();
      this.#desks.get(this.#chosen)?.undo();
    });
  }

  async follow(): Promise<void> {
    const link = readLink(location.hash);
    const desk = this.#choose(link?.puzzle ?? "lights");
    const memo: unknown = history.state;
    const before = desk.now;
    if (link?.text) await this.#opener.follow(desk, link.text, link.options);
    if (desk.now !== before) desk.resume(memo);
    await this.#start(desk);
    if (link || location.hash.length <= 1) return;
    const detail = "It is damaged or cut off, and names no puzzle. This one is new.";
    desk.status.say({ kind: "fault", headline: "That link did not work", detail });
  }

  async #visit(puzzle: Puzzle): Promise<Desk> {
    const desk = this.#choose(puzzle);
    await this.#start(desk);
    return desk;
  }

  async #start(desk: Desk): Promise<void> {
    if (desk.now) this.#writeAddress();
    else await desk.attempt(desk.view.start());
  }

  #choose(chosen: Puzzle): Desk {
    this.#chosen = chosen;
    for (const puzzle of PUZZLES) {
      part(document, puzzle).hidden = puzzle !== chosen;
      part(document, `tab-${puzzle}`).ariaCurrent = puzzle === chosen ? "page" : null;
    }
    return this.#desks.get(chosen) ?? this.#furnish(chosen);
  }

  #furnish(puzzle: Puzzle): Desk {
    const root = part(document, puzzle);
    const desk = VIEWS[puzzle](puzzle, root);
    desk.onChange = () => this.#writeAddress();
    onClick(root, { open: () => this.#opener.show(desk) });
    this.#desks.set(puzzle, desk);
    return desk;
  }

  #receive(event: Event, data: string | File | undefined): void {
    if (!data) return;
    event.preventDefault();
    void this.#opener.take(this.#choose(this.#chosen), data);
  }

  #writeAddress(): void {
    clearTimeout(this.#timer);
    const chosen = this.#chosen;
    const from = location.hash;
    const write = (): void => {
      // An address that the user has entered since is about to be followed.
      if (location.hash !== from) return;
      const desk = this.#desks.get(chosen);
      history.replaceState(desk?.memo, "", desk?.link ?? `#${chosen}`);
    };
    this.#timer = setTimeout(write, ADDRESS_MS);
  }
}
