// The page's worker, which keeps the last text that it read.

import { make, Opened } from "../../../generated/kit.js";
import { serve } from "../../../package/src/serve.ts";
import { bytesOf } from "../../../package/src/values.ts";
import type { Found, Job, Results } from "./protocol.ts";

let held: Opened | undefined;

function timed(find: () => string): Found {
  const start = performance.now();
  const found = find();
  return { milliseconds: performance.now() - start, ...JSON.parse(found) };
}

serve((job: Job): Results[keyof Results] => {
  if (job.task === "make") {
    const seed = Math.floor(Math.random() * 2 ** 32);
    return make(job.puzzle, JSON.stringify({ seed, ...job.order }));
  }
  if (job.text) {
    held?.free();
    held = undefined;
    held = new Opened(job.text.puzzle, job.text.options, bytesOf(job.text.data));
  }
  const opened = held as Opened;
  switch (job.task) {
    case "view":
      return JSON.parse(opened.view(job.at));
    case "output":
      return opened.output() ?? null;
    case "solve":
      return timed(() => opened.solve(job.at, job.seconds));
    case "check":
      return JSON.parse(opened.check(job.at, bytesOf(job.plan), job.bound));
    case "file":
      return new Blob([opened.file(job.at) as Uint8Array<ArrayBuffer>]);
    case "draw": {
      const picture = opened.draw(job.at, bytesOf(job.plan), job.isPreview);
      return new Blob([picture], { type: "image/svg+xml" });
    }
  }
});
