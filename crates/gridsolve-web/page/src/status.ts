// The card that says what is known of the puzzle, and how a long search is going.

import { figure, part } from "./dom.ts";
import type { Progress } from "./protocol.ts";

/** Quicker work shows nothing. */
const PATIENCE_MS = 150;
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

  setBusy(isBusy: boolean): void {
    const busy = part(this.root, "busy");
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

  watch({ best, bound, percent, seconds }: Progress): void {
    const left = seconds === null ? "" : `, about ${duration(seconds)} left`;
    const proof = percent === null ? "" : ` The proof is ${percent}% done${left}.`;
    part(this.root, "standing").textContent =
      `Best so far ${figure(best)}, bound ${figure(bound)}.${proof}`;
    const bar = part<HTMLProgressElement>(this.root, "bar");
    if (percent === null) bar.removeAttribute("value");
    else bar.value = percent;
  }
}
