// What the status card says of a game.

import { figure } from "../dom.ts";
import type { Found } from "../protocol.ts";
import type { Words } from "../status.ts";
import { verdict } from "../verdict.ts";
import { times } from "./faces.ts";
import { type Game, hinted, IMPOSSIBLE } from "./game.ts";
import { hasButtonsOnLights, type Level, placesOf } from "./level.ts";

function presses(count: number): string {
  return `${figure(count)} ${count === 1 ? "press" : "presses"}`;
}

function goal({ target, colours }: Level): string {
  if (target === "uniform") return "Make every light the same";
  if (target) return "Match the goal pattern";
  return colours === 2 ? "Turn every light off" : "Bring every light to 0";
}

function proof(colours: number): string {
  return colours === 2
    ? "Every press switches an even number of the lights marked ◆, but an odd number of them must change."
    : `Multiply each marked light by its mark and add them up: no press changes that total's remainder when divided by ${colours}, and the goal needs a different one.`;
}

export function ofEditing(level: Level): Words {
  const typing = level.colours <= 10 ? " Or type its digits, row by row." : "";
  return {
    kind: "plain",
    headline: "Editing",
    detail: `A tap changes one light alone, to copy a board in.${typing}`,
  };
}

export function ofPlan(found: Pick<Found, "answer" | "bound">, detail: string): Words {
  if (found.answer === IMPOSSIBLE) return { kind: "impossible", headline: "No solution", detail };
  return verdict(found, presses(found.answer), "shortest", detail);
}

export function ofPlay(
  { level, isSolved, plan, presses: made }: Game,
  shown: "hint" | "plan" | null,
): Words {
  if (isSolved) {
    const headline = made ? `Solved in ${presses(made)}` : "Already solved";
    return { kind: "proven", headline, detail: "Take a new level, or edit the board." };
  }
  if (!plan || !shown) {
    const sofar = made ? `${presses(made)} so far.` : "A press moves several lights at once.";
    return {
      kind: "plain",
      headline: goal(level),
      detail: sofar,
    };
  }
  if (plan.answer === IMPOSSIBLE) return ofPlan(plan, proof(level.colours));
  if (shown === "plan")
    return ofPlan(plan, "Press each marked button that many times, in any order.");
  const button = hinted(plan);
  const place = hasButtonsOnLights(level) ? placesOf(level)[button] : undefined;
  const name = place ? `row ${place.row + 1}, column ${place.col + 1}` : `button ${button + 1}`;
  const headline = `Hint: press ${name} ${times(plan.numbers[button] ?? 0)}`;
  return { kind: "plain", headline, detail: `You can finish in ${presses(plan.answer)}.` };
}
