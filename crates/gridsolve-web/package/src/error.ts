// Why a call was refused.

/**
 * `unsolvable` is a case without a plan where its judge promises one, `stopped` a search that ended before
 * its first plan, and `unproven` a claim that a search could not decide. Anything else is `refused`.
 */
export type ErrorKind = "refused" | "unsolvable" | "stopped" | "unproven";

/** As the WebAssembly throws it. */
export interface Fault {
  kind?: ErrorKind;
  /** The message. Every second part is the name of an option. */
  parts: string[];
  place?: [number, number];
  excerpt?: [string, number] | null;
  notes?: string[];
}

/** What a message calls an option. */
export type Wording = (option: string) => string;

export function camelCase(option: string): string {
  return option.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** Bad input, a bad option, an illegal plan, or a search that ended without any plan. */
export class GridsolveError extends Error {
  override readonly name = "GridsolveError";
  /** What it is about. The words of its message may change. */
  readonly kind: ErrorKind;
  /** The fault's place in a text, from 1. */
  readonly line: number | undefined;
  readonly column: number | undefined;
  /** The line around that place, and how many characters precede the place in it. */
  readonly excerpt: [string, number] | undefined;
  /** The options that the message speaks of, by the command's names. */
  readonly options: string[];
  /** What was skipped in the text before the fault. */
  readonly notes: string[];

  constructor(fault: Fault, word: Wording = (option) => `\`${camelCase(option)}\``) {
    const isOption = (_: string, at: number): boolean => at % 2 === 1;
    super(fault.parts.map((part, at) => (isOption(part, at) ? word(part) : part)).join(""));
    this.kind = fault.kind ?? "refused";
    this.line = fault.place?.[0];
    this.column = fault.place?.[1];
    this.excerpt = fault.excerpt ?? undefined;
    this.options = fault.parts.filter(isOption);
    this.notes = fault.notes ?? [];
  }
}

/** Makes a call of the WebAssembly on this thread. */
export function attempt<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === "string" ? new GridsolveError(JSON.parse(thrown)) : thrown;
  }
}
