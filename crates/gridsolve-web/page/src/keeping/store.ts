// The browser's database. It holds a record of each puzzle for each visit, so that two windows keep
// their own. A record is a few parts, each under the key [puzzle, visit, part], so that a large one is
// written only when it changes. This is a stored format: every later page must open what this one writes.

import type { Puzzle } from "../solving/protocol.ts";

const RECORDS = "records";
/** Holds only the part `seen`, which says when a record was last written. */
const BY_TIME = "by-time";
/** For each puzzle. */
const MOST_VISITS = 20;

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

async function records(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  connection ??= connect();
  return (await connection).transaction(RECORDS, mode).objectStore(RECORDS);
}

/** Every key that starts so. A list sorts after any text or number. */
function under(...start: string[]): IDBKeyRange {
  return IDBKeyRange.bound(start, [...start, []]);
}

/** The visits that have a record of this puzzle, the latest first. */
export async function visits(puzzle: Puzzle): Promise<string[]> {
  const keys = await result((await records("readonly")).index(BY_TIME).getAllKeys(under(puzzle)));
  return (keys as string[][]).map(([, visit = ""]) => visit).reverse();
}

export async function load(puzzle: Puzzle, visit: string): Promise<Parts> {
  const store = await records("readonly");
  const range = under(puzzle, visit);
  const [keys, values] = await Promise.all([
    result(store.getAllKeys(range)),
    result(store.getAll(range)),
  ]);
  return Object.fromEntries((keys as string[][]).map(([, , part], at) => [part, values[at]]));
}

/** Writes all of these parts, or none. */
export async function save(puzzle: Puzzle, visit: string, parts: Parts): Promise<void> {
  const store = await records("readwrite");
  const { transaction } = store;
  for (const [part, value] of Object.entries({ ...parts, seen: { puzzle, time: Date.now() } })) {
    store.put(value, [puzzle, visit, part]);
  }
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

export async function forget(puzzle: Puzzle, visit: string): Promise<void> {
  await result((await records("readwrite")).delete(under(puzzle, visit)));
}

export async function forgetOldest(puzzle: Puzzle): Promise<void> {
  for (const visit of (await visits(puzzle)).slice(MOST_VISITS)) await forget(puzzle, visit);
}
