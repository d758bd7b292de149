// JavaScript's values as the kit's JSON.

import type { Input } from "./types.ts";

/** An input on its way to the kit. */
export interface Packed {
  data: string | Uint8Array;
  /** Whether it is a value's JSON, and not the command's text. */
  isValue: boolean;
}

/** What `JSON.stringify` makes of `undefined` and `NaN`, of a typed array, and of a set or a map. */
const SUSPECT = /null|\{"0":|\{\}/;

function faithfully(this: unknown, key: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
  const isNoNumber = typeof value === "number" && !Number.isFinite(value);
  const isNoItem = ["undefined", "function", "symbol"].includes(typeof value);
  const isCollection = value instanceof Set || value instanceof Map;
  if (isNoNumber || isCollection || (isNoItem && Array.isArray(this))) {
    throw new TypeError(`found ${String(value)}${key && ` at [${key}]`}, which JSON cannot hold`);
  }
  return value;
}

/** A missing cell must not become null, which is a hole. */
export function toJson(value: unknown): string {
  const json = JSON.stringify(value) ?? "null";
  return SUSPECT.test(json) ? (JSON.stringify(value, faithfully) ?? "null") : json;
}

function exactly(key: string, value: unknown): unknown {
  if (typeof value === "number" && Number.isInteger(value) && !Number.isSafeInteger(value)) {
    throw new TypeError(`${key} is past 2^53, so it may be rounded; give a string or a BigInt`);
  }
  return typeof value === "bigint" ? String(value) : value;
}

/** The options that are the kit's. A map or a list has no named fields, and must not pass for none. */
export function optionsOf(given: object, others = ["signal", "onProgress"]): string {
  if (typeof given !== "object" || given === null || Symbol.iterator in given) {
    throw new TypeError(`found ${String(given)}, expected options such as { colours: 3 }`);
  }
  const options: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(given)) {
    if (!others.includes(key)) options[key] = exactly(key, value);
  }
  return toJson(options);
}

export function pack(input: Input): Packed {
  if (typeof input === "string" || input instanceof Uint8Array) {
    return { data: input, isValue: false };
  } else if (typeof input !== "object" || input === null) {
    throw new TypeError(`found ${String(input)}, expected a text, a level or a list of rows`);
  }
  return { data: toJson(input), isValue: true };
}

export function bytesOf(data: string | ArrayBuffer | Uint8Array): Uint8Array {
  return typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(data);
}
