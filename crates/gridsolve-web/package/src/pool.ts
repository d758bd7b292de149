// Runs the package's calls side by side, on a few workers.

import script from "../../generated/package-worker.txt";
import type { Request } from "./messages.ts";
import { Runner, type Watch } from "./runner.ts";

/** Even on two cores, a few long searches must not hold up every other call. */
const MOST_WORKERS = Math.max(4, globalThis.navigator?.hardwareConcurrency ?? 0);

export interface Watching {
  /** Ends the call. A search then gives its best plan so far, if it has one. */
  signal?: AbortSignal | undefined;
  /** Is told about twenty times a second how a long search stands. */
  onProgress?: Watch | undefined;
}

const idle = Array.from({ length: MOST_WORKERS }, () => new Runner<Request>(script));
const waiting = new Set<(runner: Runner<Request>) => void>();

function acquire(signal: AbortSignal | undefined): Promise<Runner<Request>> {
  const runner = idle.pop();
  if (runner) return Promise.resolve(runner);
  return new Promise((resolve, reject) => {
    const leave = (): void => {
      waiting.delete(take);
      reject(signal?.reason);
    };
    const take = (runner: Runner<Request>): void => {
      signal?.removeEventListener("abort", leave);
      waiting.delete(take);
      resolve(runner);
    };
    signal?.addEventListener("abort", leave, { once: true });
    waiting.add(take);
  });
}

function release(runner: Runner<Request>): void {
  const [next] = waiting;
  if (next) next(runner);
  else idle.push(runner);
}

export async function run(request: Request, { signal, onProgress }: Watching): Promise<string> {
  signal?.throwIfAborted();
  const runner = await acquire(signal);
  const stop = (): void => runner.stop(request.job === "solve" ? undefined : 0);
  const thrown: unknown[] = [];
  const watch: Watch = (progress) => {
    try {
      onProgress?.(progress);
    } catch (error) {
      thrown.push(error);
      runner.stop(0);
    }
  };
  signal?.addEventListener("abort", stop);
  try {
    signal?.throwIfAborted();
    const reply = await runner.run(request, watch);
    if (thrown.length === 0) return reply as string;
  } catch (error) {
    thrown.push(signal?.aborted ? signal.reason : error);
  } finally {
    signal?.removeEventListener("abort", stop);
    release(runner);
  }
  throw thrown[0];
}
