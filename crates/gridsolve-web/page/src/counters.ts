// A machine with counters is opened and solved, and its presses are listed.

import type { Desk } from "./desk/desk.ts";
import type { Moment } from "./desk/history.ts";
import type { Words } from "./desk/status.ts";
import type { View } from "./desk/view.ts";
import { element, figure, part } from "./dom.ts";
import { IMPOSSIBLE } from "./solving/protocol.ts";
import { ofPresses } from "./verdict.ts";

/** As it is saved. Counters count from 0. */
interface Machine {
  start?: number[];
  target: number[];
  buttons?: number[][];
  /** What each button adds to each counter, in the place of `buttons`. */
  matrix?: number[][];
}

/** Each button, written as Advent of Code writes it. */
function buttonsOf({ buttons, matrix = [] }: Machine): string[] {
  const added = (amount: number, counter: number): string[] => {
    if (amount === 0) return [];
    return [amount === 1 ? `${counter}` : `${counter} by ${amount}`];
  };
  return (buttons ?? matrix.map((row) => row.flatMap(added))).map(
    (moved) => `(${moved.join(", ")})`,
  );
}

export class Counters implements View<Machine> {
  constructor(private readonly desk: Desk<Machine>) {
    desk.actions.onClick({ random: () => this.start() });
  }

  start(): Promise<void> {
    return this.desk.make({ family: "advent" });
  }

  read(text: string | null): Machine | null {
    return text === null ? null : JSON.parse(text);
  }

  draw({ drawn, found }: Moment<Machine>): Words | null {
    if (drawn) this.#list(drawn, (found && JSON.parse(found.json).plan) ?? []);
    if (!found) return null;
    const detail = found.answer === IMPOSSIBLE ? (found.notes.at(-1) ?? "") : "";
    return ofPresses(found, detail, found.isCost);
  }

  #list(machine: Machine, plan: number[]): void {
    const row = (moved: string, button: number): Node => {
      const presses = plan[button];
      const cells = [`${button + 1}`, moved, presses === undefined ? "" : figure(presses)];
      const look = { class: presses === 0 ? "unused" : "" };
      return element("tr", look, ...cells.map((cell) => element("td", {}, cell)));
    };
    const from = machine.start ? `, from {${machine.start.join(", ")}}` : "";
    part(this.desk.root, "targets").textContent = `Targets {${machine.target.join(", ")}}${from}`;
    part(this.desk.root, "presses").replaceChildren(...buttonsOf(machine).map(row));
  }
}
