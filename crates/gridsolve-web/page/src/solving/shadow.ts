// A search gives its plan only when it ends, and a reload does not wait for that. So whenever a long search
// has got further, a second worker repeats it for as long as it has run, and that plan is stored.

import type { Case, Found } from "./protocol.ts";
import { Solver } from "./solver.ts";

/** A search that ends sooner is simply made again. */
const LEAST_SECONDS = 0.5;
/** Later gains come from the slow steps of a proof, which it would not pay to take twice. */
const MOST_SECONDS = 5;

export class Shadow {
  readonly #solver = new Solver();

  /** Returns what is to be told each best answer of a search that starts now. */
  follow(present: Case, signal: AbortSignal, keep: (found: Found) => void): (best: number) => void {
    const start = performance.now();
    let repeated: number | undefined;
    let isBusy = false;
    return async (best) => {
      const spent = (performance.now() - start) / 1000;
      if (isBusy || best === repeated || spent < LEAST_SECONDS) return;
      [repeated, isBusy] = [best, true];
      const request = {
        task: "solve",
        seconds: Math.min(spent, MOST_SECONDS),
        ...present,
      } as const;
      const found = await this.#solver.ask(request, signal, () => {}).catch(() => undefined);
      isBusy = false;
      if (found) keep(found as Found);
    };
  }
}

/** Of two plans for one puzzle. A proven one wins, and so does the `later` in a tie. */
export function better(earlier: Found | null, later: Found): Found {
  if (!earlier || later.bound === null) return later;
  const towardsBound = Math.sign(later.bound - later.answer);
  return towardsBound * (earlier.answer - later.answer) > 0 ? earlier : later;
}
