// The package in a page, with a bundler and without; and its types.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";

const TOOLS = join(process.env.CHECKOUT, "crates/gridsolve-web/");
const tools = createRequire(TOOLS);
const vite = await import(tools.resolve("vite"));
const browser = await tools("playwright-core").chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(() => browser.close());

/** The search ends only if the page's own thread is free to stop it. */
const pageImporting = (address) => `<!doctype html><script type="module">
  import { Level, check, generate, solve } from "${address}";
  const [long] = await generate("lights", { size: 31, wrap: true });
  const stopper = new AbortController();
  const onProgress = () => setTimeout(() => stopper.abort());
  const found = await solve("lights", long, { effort: "1h", signal: stopper.signal, onProgress });
  const isLegal = found.answer === (await check("lights", long, found));
  document.title = [new Level("010\\n111\\n010").hint(), found.optimal, isLegal].join();
</script>`;

async function assertWorks(address) {
  const page = await browser.newPage();
  await page.goto(address);
  await page.waitForFunction(() => document.title);
  assert.equal(await page.title(), "4,false,true");
  await page.close();
}

test("a plain module script", async (context) => {
  const script = await readFile("node_modules/gridsolve/gridsolve.js");
  const server = createServer(({ url }, response) => {
    const isScript = url === "/gridsolve.js";
    response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
    response.end(isScript ? script : pageImporting("./gridsolve.js"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  await assertWorks(`http://127.0.0.1:${server.address().port}/`);
});

test("a Vite app, in development and built", async (context) => {
  await writeFile("index.html", pageImporting("gridsolve"));
  const local = { host: "127.0.0.1", port: 0 };
  const settings = { logLevel: "error", server: local, preview: local };
  const developing = await (await vite.createServer(settings)).listen();
  context.after(() => developing.close());
  await assertWorks(developing.resolvedUrls.local[0]);

  await vite.build(settings);
  const built = await vite.preview(settings);
  context.after(() => built.close());
  await assertWorks(built.resolvedUrls.local[0]);
});

test("the types take right calls and refuse wrong ones", () => {
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  const run = () => execFileSync(join(TOOLS, "node_modules/.bin/tsc"), [...flags, "typed.ts"]);
  assert.doesNotThrow(run);
});

test("it loads where nothing can be awaited at the top level", async () => {
  const script = 'console.log(new (require("gridsolve").Level)("010\\n111\\n010").hint())';
  const esbuild = tools("esbuild");
  const stdin = { contents: script, resolveDir: process.cwd() };
  const old = { stdin, bundle: true, write: false, target: "es2020", logLevel: "error" };
  const [{ text }] = (await esbuild.build({ ...old, platform: "node" })).outputFiles;
  const run = (input) => execFileSync("node", ["--input-type=commonjs"], { input }).toString();
  assert.equal(run(text), "4\n");
  if (process.features.require_module) assert.equal(run(script), "4\n");
});
