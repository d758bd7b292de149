// Prints the page's times beside the command's. Each is a median.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { close, output, scratch, Tab } from "./driver.js";

const RUNS = 5;
const INPUTS = [
  "atelier --size 10",
  "crosses --size 15 --family open",
  "lights --size 18",
  "atelier --size 1000",
  "crosses --size 3162",
  "lights --size 61",
  "lights --size 79 --family all-lit",
];

const median = (times) => times.sort((a, b) => a - b)[RUNS >> 1].toFixed(1);

/** From the drop of a file to the frames with its answer and its board, in a new page. */
async function dropped(text) {
  const files = new DataTransfer();
  files.items.add(new File([text], "input.txt"));
  const time = document.querySelector("section:not([hidden]) [data-part=time]");
  const start = performance.now();
  dispatchEvent(new DragEvent("drop", { dataTransfer: files }));
  await new Promise((shown) =>
    new MutationObserver(() => time.dataset.milliseconds && shown()).observe(time, {
      attributes: true,
    }),
  );
  const frame = () => new Promise((framed) => requestAnimationFrame(() => setTimeout(framed)));
  await frame();
  const answered = performance.now() - start;
  while (document.querySelector(".board[aria-busy=true]")) await frame();
  return [answered, performance.now() - start, Number(time.dataset.milliseconds)];
}

console.log("| Input | Answer shown | Board drawn | Solve call | Command, one thread |");
for (const shape of INPUTS) {
  const [puzzle, text] = [shape.split(" ")[0], output(`gen ${shape}`)];
  writeFileSync(join(scratch, "input.txt"), text);
  const times = [[], [], [], []];
  for (let run = 0; run < RUNS; run++) {
    await Tab.with(`#${puzzle}`, async (tab) => {
      // Until then the browser is still busy with a new tab.
      await tab.page.waitForTimeout(1000);
      for (const [column, time] of (await tab.page.evaluate(dropped, text)).entries())
        times[column].push(time);
      const start = performance.now();
      output(`solve ${puzzle} input.txt --threads 1`);
      times[3].push(performance.now() - start);
    });
  }
  console.log(`| \`${shape}\` | ${times.map(median).join(" ms | ")} ms |`);
}
await close();
