// A machine with counters is opened, solved and shown as the kit draws it.

import type { Desk, View } from "./desk.ts";
import { onClick } from "./dom.ts";
import type { Moment } from "./history.ts";
import { IMPOSSIBLE } from "./protocol.ts";
import type { Words } from "./status.ts";
import { ofPresses } from "./verdict.ts";

export class Counters implements View<never> {
  constructor(private readonly desk: Desk<never>) {
    onClick(desk.root, { random: () => desk.attempt(this.start()) });
  }

  start(): Promise<void> {
    return this.desk.make({ family: "advent" });
  }

  read(): null {
    return null;
  }

  draw({ found }: Moment<never>): Words | null {
    if (!found) return null;
    return ofPresses(found, found.answer === IMPOSSIBLE ? (found.notes.at(-1) ?? "") : "");
  }
}
