// Prints the types of the names and the options, from the kit's list. The build runs this.

import { CATALOGUE, type Control } from "./catalogue.ts";
import { camelCase } from "./error.ts";

const TYPES: Record<Control["kind"], string> = {
  flag: "boolean",
  number: "number | bigint | string",
  puzzle: "Exclude<Input, Uint8Array>",
  text: "string | number | readonly (number | readonly number[])[]",
};
const JUDGE = "  /** Keep to this judge's form and limits */\n  judge?: Name | undefined;";

function fields({ name, alias, help, kind, usual }: Control): string[] {
  const comment = `  /** ${help}${usual ? ` (default: ${usual})` : ""} */`;
  const field = (spelt: string): string =>
    `${comment}\n  ${camelCase(spelt)}?: ${TYPES[kind]} | undefined;`;
  return (alias ? [name, alias] : [name]).map(field);
}

const names = Object.entries(CATALOGUE.puzzles).flatMap(([puzzle, { judges }]) => [
  puzzle,
  ...judges.map(([judge]) => judge),
]);

console.log('import type { Input } from "../package/src/types.ts";');
console.log("/** A puzzle's or a judge's name. */");
console.log(`export type Name = ${names.map((name) => `"${name}"`).join(" | ")} | (string & {});`);
for (const [job, controls] of Object.entries(CATALOGUE.jobs)) {
  const all = [...(job === "Survey" ? [] : [JUDGE]), ...controls.flatMap(fields)];
  console.log(`export interface ${job}Options {\n${all.join("\n")}\n}`);
}
