// The kit's puzzles, judges and options.

import { catalogue } from "../../generated/kit.js";
import "./wasm.ts";

/** An option, as the kit declares it. */
export interface Control {
  name: string;
  alias: string | null;
  label: string;
  help: string;
  kind: "flag" | "number" | "puzzle" | "text";
  usual: string | null;
}

export interface Listing {
  /** Each one's name, and its problem. */
  judges: [string, string][];
  /** The options that say how its text is read. */
  controls: Control[];
}

export const CATALOGUE: { puzzles: Record<string, Listing>; jobs: Record<string, Control[]> } =
  JSON.parse(catalogue());
