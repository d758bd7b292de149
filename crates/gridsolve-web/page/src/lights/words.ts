// What the status card says of a game.

import type { Words } from "../desk/status.ts";
import { figure } from "../dom.ts";
import { seen } from "../grid/place.ts";
import { IMPOSSIBLE } from "../solving/protocol.ts";
import { ofPresses, presses } from "../verdict.ts";
import { times } from "./faces.ts";
import { type Game, hinted, type Mode } from "./game.ts";
import { hasButtonsOnLights, type Level, MOST_ONE_DIGIT_COLOURS, playingOf } from "./level.ts";
import { isFull } from "./typing.ts";

function goal({ target, colours }: Level): string {
  if (target === "uniform") return "Make every light the same";
  if (target === "lit") return colours === 2 ? "Turn every light on" : "Bring every light to 1";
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

function steps(level: Level, counts: number[]): string {
  if (hasButtonsOnLights(level)) return "Press each marked button that many times, in any order.";
  const step = (count: number, button: number): string[] =>
    count > 0 ? [`button ${button + 1} ${times(count)}`] : [];
  return `Press ${counts.flatMap(step).join(", ")}, in any order.`;
}

function typing(game: Game): string {
  const { level, tiling } = game;
  if (level.colours > MOST_ONE_DIGIT_COLOURS) return "";
  if (isFull(game)) return "The board is full, and Enter solves it.";
  const lines = tiling === "standing" ? "column by column" : "row by row";
  return `Digits from 0 to ${level.colours - 1} go to the cursor, ${lines}. Backspace goes back.`;
}

export function ofEditing(game: Game): Words {
  const { slip } = game.cursor;
  if (slip)
    return {
      kind: "fault",
      headline: slip,
      detail: "Backspace goes back to mend it. Solve takes the board as it stands.",
    };
  const detail = `A tap changes one light alone, to copy a board in. ${typing(game)}`;
  return { kind: "plain", headline: "Editing", detail };
}

export function ofPlay(game: Game, mode: Mode): Words {
  const { level, isSolved, plan, presses: made, spent, tiling } = game;
  const cost = level.costs && spent !== null ? `, at a cost of ${figure(spent)}` : "";
  if (isSolved) {
    const headline = made ? `Solved in ${presses(made)}${cost}` : "Already solved";
    return { kind: "proven", headline, detail: "Take a new level, or edit the board." };
  }
  if (!plan || mode === "play") {
    const sofar = made ? `${presses(made)} so far.` : "A press moves several lights at once.";
    const prices = level.costs ? " The number in a corner is what a press costs." : "";
    return {
      kind: "plain",
      headline: goal(level),
      detail: sofar + prices,
    };
  }
  if (plan.answer === IMPOSSIBLE) return ofPresses(plan, proof(level, plan.numbers));
  if (mode === "plan") return ofPresses(plan, steps(level, plan.numbers), level.costs !== null);
  const button = hinted(plan);
  const place = hasButtonsOnLights(level) ? playingOf(level).cellOf(button) : undefined;
  const name = place ? seen(place, tiling) : `button ${button + 1}`;
  const headline = `Hint: press ${name} ${times(plan.numbers[button] ?? 0)}`;
  const rest = level.costs ? `at a cost of ${figure(plan.answer)}` : `in ${presses(plan.answer)}`;
  return { kind: "plain", headline, detail: `You can finish ${rest}.` };
}
