// The page's worker, which keeps the last text that it read.

import { make, Opened } from "../../generated/kit.js";
import { serve } from "../../package/src/serve.ts";
import { bytesOf } from "../../package/src/values.ts";
import type { Found, Job, Reading, Results } from "./protocol.ts";

const MOST_OFFERED = 3;

let held: Opened | undefined;

function timed(find: () => string): Found {
  const start = performance.now();
  const found = find();
  return { milliseconds: performance.now() - start, ...JSON.parse(found) };
}

function fits(bytes: Uint8Array, { puzzle, options }: Reading): boolean {
  try {
    new Opened(puzzle, options, bytes).free();
    return true;
  } catch (thrown) {
    if (typeof thrown === "string") return false;
    throw thrown;
  }
}

serve((job: Job): Results[keyof Results] => {
  if (job.task === "make") {
    const seed = Math.floor(Math.random() * 2 ** 32);
    return make(job.puzzle, JSON.stringify({ seed, ...job.order }));
  }
  if (job.task === "fit") {
    const bytes = bytesOf(job.text);
    return job.readings.filter((reading) => fits(bytes, reading)).slice(0, MOST_OFFERED);
  }
  if (job.text) {
    held?.free();
    held = undefined;
    held = new Opened(job.puzzle, job.text.options, bytesOf(job.text.data));
  }
  const opened = held as Opened;
  switch (job.task) {
    case "view":
      return JSON.parse(opened.view(job.at));
    case "solve":
      return timed(() => opened.solve(job.at));
    case "check":
      return timed(() => opened.check(job.at, bytesOf(job.plan)));
    case "save":
      if (job.kept) opened.adopt(job.at, job.kept.json, job.kept.bound);
      return new Blob([opened.save(job.at, job.what) as Uint8Array<ArrayBuffer>]);
  }
});
