// Which record each of this window's tabs writes to.
//
// The window remembers their names for as long as it lives, and each entry of its history names the one
// that it showed. A link begins a new visit, so that Back finds the old one as it was. The window holds a
// lock on each, so that no other writes over it or evicts it: a duplicate takes a copy.

import { PUZZLES, type Puzzle } from "../solving/protocol.ts";
import { forgetOldest, load, save } from "./store.ts";

const KEY = "gridsolve";
/** The page that is being reloaded may hold its locks for a moment longer. */
const PATIENCE_MS = 500;

interface Remembered {
  names: Partial<Record<Puzzle, string>>;
  /** The last that the page wrote. */
  address: string | null;
}

function remembered(): Remembered {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "");
  } catch {
    return { names: {}, address: null };
  }
}

function lockOf(puzzle: Puzzle, visit: string): string {
  return `${KEY}/${puzzle}/${visit}`;
}

/** Holds the lock until the page ends, unless another window has it or the browser has no locks. */
function claim(lock: string): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    const hold = (): Promise<never> => new Promise(() => resolve(true));
    navigator.locks.request(lock, { signal: AbortSignal.timeout(PATIENCE_MS) }, hold).catch(reject);
  }).catch(() => false);
}

export class Visits {
  readonly #window = remembered();
  /** For the lock of each visit that was asked for, the one that this window may write to. */
  readonly #adopted = new Map<string, Promise<string>>();

  /** `shown` is the visit that the history names. It serves any tab of which nothing else is known. */
  async start(shown: string | undefined): Promise<void> {
    const adopt = async (puzzle: Puzzle): Promise<void> => {
      const visit = this.#window.names[puzzle] ?? shown;
      this.choose(
        puzzle,
        visit === undefined ? this.#begin(puzzle) : await this.adopt(puzzle, visit),
      );
    };
    await Promise.all(PUZZLES.map(adopt));
    this.#forgetOldest().catch(() => {});
  }

  get address(): string | null {
    return this.#window.address;
  }

  set address(address: string) {
    this.#window.address = address;
    this.#remember();
  }

  of(puzzle: Puzzle): string {
    return this.#window.names[puzzle] as string;
  }

  /** Without a `visit`, it begins a new one. */
  choose(puzzle: Puzzle, visit: string = this.#begin(puzzle)): void {
    this.#window.names[puzzle] = visit;
    this.#remember();
  }

  /** The visit itself, or a copy of it if it is another window's. */
  adopt(puzzle: Puzzle, visit: string): Promise<string> {
    const lock = lockOf(puzzle, visit);
    const adopted =
      this.#adopted.get(lock) ??
      claim(lock).then((isOurs) => (isOurs ? visit : this.#copy(puzzle, visit)));
    this.#adopted.set(lock, adopted);
    return adopted;
  }

  #begin(puzzle: Puzzle): string {
    const visit = Math.random().toString(36).slice(2);
    this.#adopted.set(lockOf(puzzle, visit), Promise.resolve(visit));
    void claim(lockOf(puzzle, visit));
    return visit;
  }

  async #copy(puzzle: Puzzle, visit: string): Promise<string> {
    const copy = this.#begin(puzzle);
    const write = async (): Promise<void> => {
      const parts = await load(puzzle, visit);
      if (parts.seen) await save(puzzle, copy, parts, (parts.seen as { time: number }).time);
    };
    await write().catch(() => {});
    return copy;
  }

  async #forgetOldest(): Promise<void> {
    const { held = [] } = (await navigator.locks?.query()) ?? {};
    for (const puzzle of PUZZLES) {
      await forgetOldest(puzzle, (visit) =>
        held.some(({ name }) => name === lockOf(puzzle, visit)),
      );
    }
  }

  #remember(): void {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(this.#window));
    } catch {
      // The history still names the tab that is shown.
    }
  }
}
