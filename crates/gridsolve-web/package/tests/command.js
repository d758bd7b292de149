// The command that results are held against. `cargo xtask npm` names it.

import { execFileSync } from "node:child_process";

export function command(words, input = "") {
  const list = words.split(" ").filter(Boolean);
  return execFileSync(process.env.GRIDSOLVE, list, { input, encoding: "utf8", stdio: "pipe" });
}

export function objects(words, input) {
  return command(`${words} --json`, input).trimEnd().split("\n").map(JSON.parse);
}
