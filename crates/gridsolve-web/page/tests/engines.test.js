// Solving, stopping, files and links in each engine, from disk and from a server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { ADDRESS, close, link, output, scratch } from "./driver.js";
import { ENGINES, Session, until } from "./webdriver.js";

const html = readFileSync(process.env.PAGE);
const server = createServer((_, response) =>
  response.setHeader("content-type", "text/html").end(html),
);
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => Promise.all([close(), server.close()]));

const LONG = output("gen lights --size 31 --wrap --json");

const part = (name) => `section:not([hidden]) [data-part="${name}"]`;

function reads(session, name, pattern) {
  const text = () =>
    session.run((selector) => document.querySelector(selector)?.textContent ?? "", part(name));
  return until(
    async () => (await text()).match(pattern),
    async () => `${pattern} in “${await text()}”`,
  );
}

/** A large board is drawn a moment after its headline, and moves the buttons. */
function settled(session) {
  return until(
    () => session.run(() => !document.querySelector("[aria-busy=true]")),
    () => "the board",
  );
}

/** WebKit's driver cannot choose a file. */
function drop(text) {
  const event = new Event("drop");
  event.dataTransfer = { files: [new File([text], "board.txt")] };
  window.dispatchEvent(event);
}

/** WebDriver cannot see a download, so this takes the file as the page hands it over. */
async function saved(session, what) {
  await session.run(() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      if (blob.type === "application/octet-stream") window.file = blob;
      return create(blob);
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await session.click(part(`save-${what}`));
  await reads(session, "saved", /^Saved/);
  return await session.run(() => window.file.text());
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(name, () =>
    Session.with(engine, async (session) => {
      for (const address of [ADDRESS, `http://127.0.0.1:${server.address().port}/`]) {
        await session.visit(address + link("lights", LONG));
        await reads(session, "headline", /^Turn every light off$/);
        await settled(session);
        await session.click(part("solve"));
        await reads(session, "standing", /^Best so far/);
        await session.click(part("stop"));
        const [, presses] = await reads(session, "headline", /^(\d+) presses: not proven/);
        await settled(session);
        writeFileSync(join(scratch, "plan.json"), await saved(session, "plan"));
        assert.equal(output("check lights - plan.json", LONG), `${presses}\n`);

        await session.run(drop, '{"lights":["111","111","111"]}');
        await reads(session, "headline", /^5 presses: proven shortest$/);

        await session.click("[data-part=tab-atelier]");
        await reads(session, "headline", /^Score 634: proven best$/);

        await until(
          () => session.run(() => location.hash.startsWith("#atelier")),
          () => "the address",
        );
        await session.post("/refresh");
        await reads(session, "headline", /^Score 634: proven best$/);
        await session.click("[data-part=tab-lights]");
        await reads(session, "headline", /^5 presses: proven shortest$/);
      }
    }),
  );
}
