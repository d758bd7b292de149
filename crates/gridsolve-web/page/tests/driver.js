// Drives the built page, from disk, and the command beside it. `cargo xtask web` names both.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ADDRESS = pathToFileURL(process.env.PAGE).href;
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const scratch = mkdtempSync(join(tmpdir(), "gridsolve-page-"));
export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});

export async function close() {
  await browser.close();
  rmSync(scratch, { recursive: true });
}

export function command(words, input) {
  const list = typeof words === "string" ? words.split(" ") : words;
  const run = spawnSync(process.env.GRIDSOLVE, list, {
    input,
    cwd: scratch,
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  return { out: run.stdout, error: run.stderr, code: run.status };
}

export function output(words, input) {
  const { out, error, code } = command(words, input);
  assert.equal(code, 0, error);
  return out;
}

export class Tab {
  faults = [];

  /** Runs `use` on a new page, which must throw nothing and ask nothing of the network. */
  static async with(hash, use, options = {}) {
    const context = await browser.newContext(options);
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.setDefaultTimeout(30_000);
    tab.page.on("pageerror", (error) => tab.faults.push(error.message));
    tab.page.on("dialog", (dialog) => tab.faults.push(`a script ran: ${dialog.message()}`));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(ADDRESS) && !/^(blob|data):/.test(url)) tab.faults.push(url);
    });
    try {
      await tab.page.goto(ADDRESS + hash);
      await tab.ready();
      await use(tab);
      assert.deepEqual(tab.faults, []);
    } finally {
      await context.close();
    }
  }

  /** Another window of the same browser. */
  async another(hash) {
    const other = Object.assign(new Tab(), { page: await this.page.context().newPage() });
    await other.page.goto(ADDRESS + hash);
    await other.ready();
    return other;
  }

  part(name) {
    return this.page.locator(`:is(section:not([hidden]), dialog[open]) [data-part="${name}"]`);
  }

  text(name) {
    return this.part(name).textContent();
  }

  cell(row, col, board = "board") {
    return this.part(board).locator(`[data-at="${row},${col}"]`);
  }

  /** What a screen reader says of each cell, without its place. */
  cells() {
    return this.part("board")
      .locator("button")
      .evaluateAll((all) => all.map((cell) => cell.ariaLabel.split(": ")[1]));
  }

  /** The numbers of the crosses board's blocked cells. */
  async blocked() {
    return (await this.cells()).flatMap((cell, at) => (cell === "blocked" ? [at] : []));
  }

  async ready() {
    await this.page.locator("section[data-drawn]:not([hidden])").waitFor();
    await this.settled();
  }

  async settled() {
    await this.page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
  }

  async click(name) {
    await this.part(name).click();
    await this.settled();
  }

  async tap(row, col, board) {
    await this.cell(row, col, board).click();
    await this.settled();
  }

  field(name) {
    return this.page.locator(`:is(section:not([hidden]), dialog[open]) [name="${name}"]`).last();
  }

  async choose(game) {
    await this.part("games").selectOption(game);
    await this.settled();
  }

  async visit(puzzle) {
    await this.page.locator(`[data-part=tab-${puzzle}]`).click();
    await this.ready();
  }

  /** A newline is Enter. */
  async type(keys) {
    await this.page.keyboard.type(keys);
    await this.settled();
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.settled();
  }

  /** Pastes a text onto the page itself. */
  async paste(text) {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    await this.settled();
  }

  async reload() {
    await this.page.waitForFunction(() => history.state);
    await this.page.reload();
    await this.ready();
  }

  /** The text of a file that the page saves. */
  async saved(what) {
    return readFileSync(join(scratch, await this.save(what)), "utf8");
  }

  async set(name, value) {
    const field = this.field(name);
    if (value === true) await field.check();
    else if (await field.evaluate((input) => input.tagName === "SELECT"))
      await field.selectOption(value);
    else await field.fill(value).then(() => field.blur());
  }

  /** Gives a text, or the bytes of a file, to the dialogue, under these rules alone. Does not wait. */
  async submit(data, kind = "", options = {}) {
    if (!(await this.part("form").isVisible())) await this.part("open").click();
    await this.part("kind").selectOption(kind);
    await this.part("disclosure").evaluate((rules) => {
      rules.open = true;
      for (const input of rules.querySelectorAll("[name]")) {
        if (input.type === "checkbox") input.checked = false;
        else input.value = "";
      }
    });
    for (const [name, value] of Object.entries(options)) await this.set(name, value);
    if (typeof data === "string") {
      await this.part("text").fill(data);
      await this.page.locator("dialog [type=submit]").click();
    } else {
      await this.part("chooser").setInputFiles(
        data.path ?? { name: "input.txt", mimeType: "text/plain", buffer: data },
      );
    }
  }

  async open(data, kind, options) {
    await this.submit(data, kind, options);
    await this.settled();
  }

  /** Returns the file's name in the scratch folder. */
  async save(what) {
    // Chromium drops any download after the tenth in a second.
    await this.page.waitForTimeout(110);
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.part(`save-${what}`).click(),
    ]);
    await download.saveAs(join(scratch, download.suggestedFilename()));
    return download.suggestedFilename();
  }
}

export function link(puzzle, text, options = {}) {
  return `#${new URLSearchParams({ [puzzle]: typeof text === "string" ? text : JSON.stringify(text), ...options })}`;
}

export const ALL_LIT = link("lights", "111\n111\n111");
