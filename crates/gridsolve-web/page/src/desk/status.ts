// The card that says what is known of the puzzle, and how a long search is going.

import type { Progress } from "../../../package/src/types.ts";
import { figure, part, setUsable } from "../dom.ts";
import type { Input, Moment, Origin } from "./history.ts";

/** Quicker work shows nothing. */
const PATIENCE_MS = 150;
const MOST_NOTES = 5;
const SIGNS = { plain: "", proven: "✓", open: "≈", impossible: "✕", fault: "!" };

export interface Words {
  kind: keyof typeof SIGNS;
  headline: string;
  detail: string;
}

const SOLVING: Words = { kind: "plain", headline: "Solving…", detail: "" };

/** The answer for a whole input comes before that for one of its machines. */
function withSums(words: Words, input: Input | null): Words {
  const { kind, headline, detail } = words;
  if (!input?.sums) return words;
  return {
    kind: input.flaw ?? kind,
    headline: input.sums,
    detail: `This machine: ${headline}. ${detail}`.trim(),
  };
}

function duration(seconds: number): string {
  return seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

export class Status {
  #timer: number | undefined;
  /** The answer of a plan that is kept from before a reload. */
  #interim: number | undefined;

  constructor(private readonly root: HTMLElement) {}

  /** Without `words` a search is on. `rules` are all that are in force. */
  show({ origin, found, interim }: Moment<unknown>, words: Words | null, rules: string): void {
    this.#interim = interim?.answer;
    this.#describe(origin, rules);

    if (!words || words.kind === "plain" || words.kind === "fault") this.#say(words ?? SOLVING);
    else this.#say(withSums(words, origin.isEdited ? null : origin.input), found?.milliseconds);
  }

  offerRetry(cause: string): void {
    this.#say({ kind: "fault", headline: "No plan was found", detail: cause });
    part(this.root, "retry").hidden = false;
  }

  #say({ kind, headline, detail }: Words, milliseconds?: number): void {
    part(this.root, "retry").hidden = true;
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
  #describe({ name, notes, input, isEdited }: Origin, rules: string): void {
    const { at, cases } = input ?? { at: 0, cases: 1 };
    const place = `Puzzle ${figure(at + 1)} of ${figure(cases)}`;
    part(this.root, "name").textContent = name;
    part(this.root, "cases").hidden = cases === 1;
    part(this.root, "case").textContent = isEdited ? `${place}, edited` : place;
    setUsable(part(this.root, "earlier"), at > 0);
    setUsable(part(this.root, "later"), at + 1 < cases);
    const shown = notes.slice(0, MOST_NOTES).map((note) => `Note: ${note}`);
    if (rules) shown.unshift(`Rules: ${rules}`);
    part(this.root, "notes").textContent = shown.join("\n");
    const output = (!isEdited && input?.output) || null;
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

  watch({ best: own, bound, percentDone: percent, secondsLeft: seconds }: Progress): void {
    const kept = this.#interim ?? own;
    const best = Math.abs(kept - bound) < Math.abs(own - bound) ? kept : own;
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
