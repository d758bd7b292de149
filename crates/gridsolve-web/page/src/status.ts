// The card that says what is known of the puzzle, and how a long search is going.

import type { Progress } from "../../package/src/types.ts";
import { figure, part, setUsable } from "./dom.ts";
import type { Origin } from "./history.ts";

/** Quicker work shows nothing. */
const PATIENCE_MS = 150;
const MOST_NOTES = 5;
const SIGNS = { plain: "", proven: "✓", open: "≈", impossible: "✕", fault: "!" };

export interface Words {
  kind: keyof typeof SIGNS;
  headline: string;
  detail: string;
}

function duration(seconds: number): string {
  return seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

export class Status {
  #timer: number | undefined;

  constructor(private readonly root: HTMLElement) {}

  say({ kind, headline, detail }: Words, milliseconds?: number): void {
    part(this.root, "status").dataset.kind = kind;
    part(this.root, "sign").textContent = SIGNS[kind];
    part(this.root, "headline").textContent = headline;
    part(this.root, "detail").textContent = detail;
    const time = part(this.root, "time");
    time.dataset.milliseconds = String(milliseconds ?? "");
    time.textContent =
      milliseconds === undefined
        ? ""
        : `Found in ${figure(Math.max(1, Math.round(milliseconds)))} ms`;
  }

  /** What is known of the input that the puzzle came in. */
  describe(origin: Origin): void {
    const { name, notes, output, file } = origin;
    const at = file?.at ?? 0;
    const cases = file?.cases ?? 1;
    part(this.root, "name").textContent = name;
    part(this.root, "cases").hidden = cases === 1;
    part(this.root, "case").textContent = `Puzzle ${figure(at + 1)} of ${figure(cases)}`;
    setUsable(part(this.root, "earlier"), at > 0);
    setUsable(part(this.root, "later"), at + 1 < cases);
    const shown = notes.slice(0, MOST_NOTES).map((note) => `Note: ${note}`);
    part(this.root, "notes").textContent = shown.join("\n");
    part(this.root, "judged").hidden = output === null;
    part(this.root, "output").textContent = output;
  }

  setBusy(isBusy: boolean): void {
    const busy = part(this.root, "busy");
    if (part(this.root, "status").ariaBusy === String(isBusy)) return;
    clearTimeout(this.#timer);
    part(this.root, "status").ariaBusy = String(isBusy);
    busy.hidden = true;
    if (!isBusy) return;
    this.#timer = setTimeout(() => {
      busy.hidden = false;
    }, PATIENCE_MS);
    part(this.root, "standing").textContent = "Working…";
    part(this.root, "bar").removeAttribute("value");
  }

  watch({ best, bound, percentDone: percent, secondsLeft: seconds }: Progress): void {
    const left = seconds === null ? "" : `, about ${duration(seconds)} left`;
    const proof = percent === null ? "" : ` The proof is ${percent}% done${left}.`;
    part(this.root, "busy").hidden = false;
    part(this.root, "standing").textContent =
      `Best so far ${figure(best)}, bound ${figure(bound)}.${proof}`;
    const bar = part<HTMLProgressElement>(this.root, "bar");
    if (percent === null) bar.removeAttribute("value");
    else bar.value = percent;
  }
}
