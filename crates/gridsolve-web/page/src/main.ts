// Starts the page, or says why it cannot.

import { part } from "./dom.ts";

const starting = part(document, "starting");
try {
  // Only here, since importing it starts the WebAssembly, which an old browser refuses.
  const { Page } = await import("./page.ts");
  starting.hidden = true;
  await new Page().start();
} catch (error) {
  starting.hidden = false;
  starting.textContent = `This page needs a browser from 2024 or later. It could not start: ${error}`;
}
