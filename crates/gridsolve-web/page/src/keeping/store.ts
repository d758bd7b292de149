// The browser's database. A record holds one puzzle, under the name of a visit; see `visits.ts`.
// A record is a few parts, each under the key [puzzle, visit, part], so that a large one is
// written only when it changes. This is a stored format: every later page must open what this one writes.

import type { Puzzle } from "../solving/protocol.ts";

const RECORDS = "records";
/** Holds only the part `seen`, which says when a record was last written. */
const BY_TIME = "by-time";
/** A record stays while it is among the latest of its puzzle, or is this young, or a window has it open. */
const MOST_VISITS = 20;
const YOUNG_MS = 7 * 24 * 60 * 60 * 1000;

export type Parts = Record<string, unknown>;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("gridsolve", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore(RECORDS).createIndex(BY_TIME, ["puzzle", "time"]);
  };
  const database = await result(request);
  // A later page, in another window, may have to upgrade it.
  database.onversionchange = () => database.close();
  return database;
}

let connection: Promise<IDBDatabase> | undefined;

/** A browser may close the connection at any time, so work that fails is tried again on a new one. */
async function withRecords<T>(
  mode: IDBTransactionMode,
  work: (store: IDBObjectStore) => Promise<T>,
): Promise<T> {
  const attempt = async (): Promise<T> => {
    connection ??= connect();
    const used = connection;
    try {
      return await work((await used).transaction(RECORDS, mode).objectStore(RECORDS));
    } catch (error) {
      used.then((database) => database.close()).catch(() => {});
      if (connection === used) connection = undefined;
      throw error;
    }
  };
  return await attempt().catch(attempt);
}

/** Every key that starts so. A list sorts after any text or number. */
function under(...start: string[]): IDBKeyRange {
  return IDBKeyRange.bound(start, [...start, []]);
}

/** The visits whose record of this puzzle was last written before a time, the latest first. */
export async function visits(puzzle: Puzzle, before = Number.MAX_VALUE): Promise<string[]> {
  const times = IDBKeyRange.bound([puzzle], [puzzle, before]);
  const keys = await withRecords("readonly", (store) =>
    result(store.index(BY_TIME).getAllKeys(times)),
  );
  return (keys as string[][]).map(([, visit = ""]) => visit).reverse();
}

/** Its part `seen` has the `time` with which it was saved. */
export async function load(puzzle: Puzzle, visit: string): Promise<Parts> {
  const range = under(puzzle, visit);
  const [keys, values] = await withRecords("readonly", (store) =>
    Promise.all([result(store.getAllKeys(range)), result(store.getAll(range))]),
  );
  return Object.fromEntries((keys as string[][]).map(([, , part], at) => [part, values[at]]));
}

/** Writes all of these parts, or none. */
export function save(puzzle: Puzzle, visit: string, parts: Parts, time: number): Promise<unknown> {
  return withRecords("readwrite", (store) => {
    const { transaction } = store;
    for (const [part, value] of Object.entries({ ...parts, seen: { puzzle, time } })) {
      store.put(value, [puzzle, visit, part]);
    }
    transaction.commit();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  });
}

export function forget(puzzle: Puzzle, visit: string): Promise<unknown> {
  return withRecords("readwrite", (store) => result(store.delete(under(puzzle, visit))));
}

export async function forgetOldest(
  puzzle: Puzzle,
  isOpen: (visit: string) => boolean,
): Promise<void> {
  const latest = (await visits(puzzle)).slice(0, MOST_VISITS);
  for (const visit of await visits(puzzle, Date.now() - YOUNG_MS)) {
    if (!latest.includes(visit) && !isOpen(visit)) await forget(puzzle, visit);
  }
}
