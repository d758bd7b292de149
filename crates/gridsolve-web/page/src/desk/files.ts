// The files that the command opens, and the link.

import type { Control } from "../../../package/src/catalogue.ts";
import { listingOf } from "../catalogue.ts";
import { element, part } from "../dom.ts";
import { linkTo } from "../keeping/link.ts";
import type { Found, Options, Puzzle } from "../solving/protocol.ts";
import { isAbandoned } from "../solving/solver.ts";
import type { Desk } from "./desk.ts";
import type { Moment } from "./history.ts";

function flags(puzzle: Puzzle, rules: Options): string {
  const flag = ({ name, kind }: Control): string => {
    const value = rules[name];
    if (value === undefined) return "";
    if (kind === "flag") return ` --${name}`;
    return kind === "puzzle" ? ` --${name} FILE` : ` --${name}=${value.replace(/[^\w,:+-]/g, "")}`;
  };
  return listingOf(puzzle).controls.map(flag).join("");
}

function download(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Returns a sentence about what it did. */
type Save = (now: Moment<unknown>) => Promise<string>;

export class Files {
  constructor(private readonly desk: Desk) {
    desk.actions.onClick({
      "save-puzzle": () => this.#start((now) => this.#savePuzzle(now)),
      "save-plan": () => this.#start(() => this.#savePlan()),
      "save-picture": () => this.#start((now) => this.#savePicture(now)),
      "copy-link": () => this.#start((now) => this.#copyLink(now)),
    });
  }

  /** A save may wait for a long search, so no action waits for a save. */
  #start(save: Save): void {
    const { now, actions } = this.desk;
    if (!now) return;
    const failed = (error: unknown): string => {
      this.#say("");
      if (!isAbandoned(error)) throw error;
      return "The puzzle changed before its plan was found, so that was not saved.";
    };
    const said = save(now).catch(failed);
    actions.beside(said.then((sentence) => this.#say(sentence)));
  }

  #say(sentence: string): void {
    part(this.desk.root, "saved").textContent = sentence;
  }

  #plan(): Promise<Found> {
    if (!this.desk.now?.found)
      this.#say("It will be saved when the search ends, or when you stop it.");
    return this.desk.plan();
  }

  async #savePuzzle(now: Moment<unknown>): Promise<string> {
    const { puzzle, jobs } = this.desk;
    const file = await jobs.ask({ task: "file", ...now.puzzle });
    const isLevel = (await file.slice(0, 1).text()) === "{";
    const name = `${puzzle}.${isLevel ? "json" : "txt"}`;
    const options = isLevel ? "" : flags(puzzle, now.rules);
    download(name, file);
    return `Saved ${name}. To solve it: gridsolve solve ${puzzle} ${name}${options}`;
  }

  async #savePlan(): Promise<string> {
    const name = `${this.desk.puzzle}-plan.json`;
    download(name, (await this.#plan()).json);
    return `Saved ${name}, which gridsolve check replays on the saved puzzle.`;
  }

  async #savePicture(now: Moment<unknown>): Promise<string> {
    const { puzzle, jobs } = this.desk;
    const plan = (await this.#plan()).json;
    const name = `${puzzle}.svg`;
    download(name, await jobs.ask({ task: "draw", plan, isPreview: false, ...now.puzzle }));
    return `Saved ${name}.`;
  }

  async #copyLink(now: Moment<unknown>): Promise<string> {
    const link = linkTo(now);
    if (link === null) return "This puzzle is too large for a link. Save it as a file.";
    try {
      await navigator.clipboard.writeText(new URL(link, location.href).href);
      return "Link copied.";
    } catch {
      return "The browser did not allow that. The link is in its address bar.";
    }
  }
}
