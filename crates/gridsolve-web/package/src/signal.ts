// How a busy worker in a browser learns that it is to stop.
//
// It gets no messages, and a page on disk may share no memory with it. What it can see is whether a
// blob's address still answers, so that is revoked. In WebKit it sees the page's addresses, and can
// start no worker of its own. Elsewhere it is the other way round, so there a keeper makes the address.
// The two share an origin only if the worker was started from a `data:` address.

import type { Start } from "./messages.ts";

declare function importScripts(address: string): void;

export function addressOf(script = ""): string {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

/** Unlike a request, this works from disk in WebKit. The script is empty. */
export function answers(address: string): boolean {
  try {
    importScripts(address);
    return true;
  } catch {
    return false;
  }
}

/** Starts a keeper if the page's addresses cannot be seen. */
export function startKeeper(
  { script, probe }: Required<Start>["keeper"],
  page: MessagePort,
): Worker | undefined {
  if (answers(probe)) return undefined;
  const keeper = new Worker(addressOf(script));
  keeper.postMessage(null, [page]);
  return keeper;
}

export function addressFrom(keeper: Worker): Promise<string> {
  return new Promise((made, failed) => {
    keeper.onmessage = ({ data }: MessageEvent<string>): void => made(data);
    keeper.onerror = (): void => failed(new Error("a worker could not start"));
    keeper.postMessage(null);
  });
}
