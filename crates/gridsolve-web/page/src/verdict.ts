// What is proven of an answer, in words.

import type { Words } from "./desk/status.ts";
import { figure } from "./dom.ts";
import { type Found, IMPOSSIBLE } from "./solving/protocol.ts";

const BEYOND = {
  best: "scores more than",
  shortest: "has fewer presses than",
  cheapest: "costs less than",
};

/** `result` names the answer, and `detail` explains the plan. */
export function verdict(
  { answer, bound }: Pick<Found, "answer" | "bound">,
  result: string,
  best: keyof typeof BEYOND,
  detail: string,
): Words {
  if (bound === null) return { kind: "plain", headline: `${result}: the plan is legal`, detail };
  if (bound === answer) return { kind: "proven", headline: `${result}: proven ${best}`, detail };
  const gap = `No plan ${BEYOND[best]} ${figure(bound)}, a gap of ${figure(Math.abs(answer - bound))}.`;
  return {
    kind: "open",
    headline: `${result}: not proven ${best}`,
    detail: `${gap} ${detail}`.trim(),
  };
}

export function presses(count: number): string {
  return `${figure(count)} ${count === 1 ? "press" : "presses"}`;
}

/** For a puzzle that asks for the fewest presses, or for their least cost. */
export function ofPresses(
  found: Pick<Found, "answer" | "bound">,
  detail: string,
  isCost = false,
): Words {
  if (found.answer === IMPOSSIBLE) return { kind: "impossible", headline: "No solution", detail };
  if (isCost) return verdict(found, `Cost ${figure(found.answer)}`, "cheapest", detail);
  return verdict(found, presses(found.answer), "shortest", detail);
}
