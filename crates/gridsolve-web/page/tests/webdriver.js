// Drives each browser engine through its WebDriver program, which must be on the path.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const PATIENCE_MS = 60_000;
const CHROMIUM_FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
const FIREFOX_PREFERENCES = {
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

export const ENGINES = {
  Chromium: {
    driver: ["chromedriver"],
    options: { "goog:chromeOptions": { binary: process.env.CHROMIUM, args: CHROMIUM_FLAGS } },
  },
  Firefox: {
    driver: ["geckodriver"],
    options: { "moz:firefoxOptions": { args: ["-headless"], prefs: FIREFOX_PREFERENCES } },
  },
  WebKit: { driver: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"], options: {} },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Returns the first thing that `look` finds. */
export async function until(look, what) {
  const end = Date.now() + PATIENCE_MS;
  while (Date.now() < end) {
    const found = await look();
    if (found) return found;
    await pause(50);
  }
  throw new Error(`waited in vain for ${await what()}`);
}

export class Session {
  static async with({ driver: [program, ...words], options }, use) {
    const port = await freePort();
    const driver = spawn(program, [...words, `--port=${port}`], {
      detached: true,
      stdio: "ignore",
    });
    await once(driver, "spawn");
    const session = new Session(`http://127.0.0.1:${port}`);
    try {
      await until(
        () => session.ask("GET", "/status").catch(() => false),
        () => program,
      );
      const { sessionId } = await session.post("/session", {
        capabilities: { alwaysMatch: options },
      });
      session.address += `/session/${sessionId}`;
      await use(session).finally(() => session.ask("DELETE", ""));
    } finally {
      process.kill(-driver.pid);
    }
  }

  constructor(address) {
    this.address = address;
  }

  async ask(method, path, body) {
    const headers = { "content-type": "application/json" };
    const request = { method, headers, body: JSON.stringify(body) };
    const response = await fetch(this.address + path, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  post(path, body = {}) {
    return this.ask("POST", path, body);
  }

  async visit(url) {
    await this.post("/url", { url: "about:blank" });
    await this.post("/url", { url });
  }

  /** Runs a function in the page. */
  run(script, ...args) {
    return this.post("/execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  async click(selector) {
    const found = await this.post("/element", { using: "css selector", value: selector });
    await this.post(`/element/${found[ELEMENT]}/click`);
  }
}
