// The kit's picture of a plan, for a puzzle that its view cannot draw.

import type { Jobs } from "../solving/jobs.ts";
import type { Found } from "../solving/protocol.ts";
import type { Moment } from "./history.ts";

export class Preview {
  /** The plan that is shown, or is being drawn. */
  #found: Found | null = null;

  constructor(
    private readonly image: HTMLImageElement,
    private readonly jobs: Jobs,
  ) {}

  async show(now: Moment<unknown>, signal: AbortSignal): Promise<void> {
    const found = now.drawn ? null : now.found;
    if (found === this.#found) return;
    this.#found = found;
    this.image.hidden = true;
    if (!found) return;
    const request = { task: "draw", plan: found.json, isPreview: true, ...now.puzzle } as const;
    const picture = await this.jobs.ask(request, signal);
    URL.revokeObjectURL(this.image.src);
    this.image.src = URL.createObjectURL(picture);
    this.image.alt = [found.sections[0]?.heading, ...found.notes].join(". ");
    this.image.hidden = false;
  }
}
