// What the status card says of a game.

import { figure } from "../dom.ts";
import { seen } from "../grid.ts";
import { IMPOSSIBLE } from "../protocol.ts";
import type { Words } from "../status.ts";
import { ofPresses, presses } from "../verdict.ts";
import { times } from "./faces.ts";
import { type Game, hinted } from "./game.ts";
import { tilingOf } from "./games.ts";
import { hasButtonsOnLights, type Level, placesOf } from "./level.ts";

function goal({ target, colours }: Level): string {
  if (target === "uniform") return "Make every light the same";
  if (target?.flat().every((cell) => cell !== 0) && colours === 2) return "Turn every light on";
  if (target) return "Match the goal pattern";
  return colours === 2 ? "Turn every light off" : "Bring every light to 0";
}

function proof({ colours, limits }: Level, weights: number[]): string {
  if (!weights.some(Boolean)) return "Every plan that reaches the goal goes over a limit.";
  const press = limits ? "press that is allowed" : "press";
  return colours === 2
    ? `Every ${press} switches an even number of the lights marked ◆, but an odd number of them must change.`
    : `Multiply each marked light by its mark and add them up: no ${press} changes that total's remainder when divided by ${colours}, and the goal needs a different one.`;
}

export function ofEditing(level: Level): Words {
  const lines = tilingOf(level) === "standing" ? "column by column" : "row by row";
  const typing = level.colours <= 10 ? ` Or type its digits, ${lines}, and then Enter.` : "";
  return {
    kind: "plain",
    headline: "Editing",
    detail: `A tap changes one light alone, to copy a board in.${typing}`,
  };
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
    const prices = level.costs ? " The number in a corner is what a press costs." : "";
    return {
      kind: "plain",
      headline: goal(level),
      detail: sofar + prices,
    };
  }
  if (plan.answer === IMPOSSIBLE) return ofPresses(plan, proof(level, plan.numbers));
  if (shown === "plan")
    return ofPresses(
      plan,
      "Press each marked button that many times, in any order.",
      level.costs !== null,
    );
  const button = hinted(plan);
  const place = hasButtonsOnLights(level) ? placesOf(level)[button] : undefined;
  const name = place ? seen(place, tilingOf(level)) : `button ${button + 1}`;
  const headline = `Hint: press ${name} ${times(plan.numbers[button] ?? 0)}`;
  const rest = level.costs ? `at a cost of ${figure(plan.answer)}` : `in ${presses(plan.answer)}`;
  return { kind: "plain", headline, detail: `You can finish ${rest}.` };
}
