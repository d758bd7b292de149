// A window's work is neither lost nor replaced by another's.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ADDRESS, ALL_LIT, close, link, output, Tab } from "./driver.js";

after(close);

const LARGE = output("gen crosses --size 400");

test("leaving and coming back keeps the tabs that were not showing", () =>
  Tab.with(ALL_LIT, async (tab) => {
    await tab.visit("crosses");
    await tab.another(link("lights", "10\n00"));
    const returns = [
      () => tab.page.goto("about:blank").then(() => tab.page.goBack()),
      () => tab.page.goto(tab.page.url()),
    ];
    for (const comeBack of returns) {
      await tab.page.waitForURL(/#crosses=/);
      await comeBack();
      await tab.ready();
      await tab.reload();
      await tab.visit("lights");
      assert.deepEqual(await tab.cells(), Array(9).fill("on"));
      await tab.visit("crosses");
    }
  }));

test("a window that is open is never evicted, however old", () =>
  Tab.with("#crosses", async (tab) => {
    await tab.open(LARGE);
    const other = await tab.another("#crosses");
    for (let cols = 1; cols <= 21; cols++) {
      await other.page.goto(ADDRESS + link("crosses", "#".repeat(cols)));
      await other.page.waitForFunction(() => history.state);
      await other.settled();
    }
    await other.page.addInitScript(() => {
      const { now } = Date;
      Date.now = () => now() + 30 * 24 * 60 * 60 * 1000;
    });
    await other.reload();
    await tab.reload();
    assert.ok((await tab.saved("puzzle")) === LARGE);
  }));

test("a connection that the browser has closed is opened again", () =>
  Tab.with("#crosses", async (tab) => {
    await tab.page.evaluate(() => {
      const { transaction } = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = function (...given) {
        IDBDatabase.prototype.transaction = transaction;
        this.close();
        return this.transaction(...given);
      };
    });
    await tab.open(LARGE);
    assert.equal(await tab.part("unkept").isVisible(), false);
    await tab.reload();
    assert.ok((await tab.saved("puzzle")) === LARGE);
  }));

test("Back brings back a large puzzle that a link replaced", () =>
  Tab.with("#crosses", async (tab) => {
    await tab.open(LARGE);
    await tab.page.waitForURL(/#crosses=$/);
    await tab.page.goto(ADDRESS + link("crosses", "###"));
    await tab.part("headline").getByText("Product 1:").waitFor();
    await tab.page.goBack();
    await tab.part("headline").getByText("Product 1:").waitFor({ state: "hidden" });
    await tab.settled();
    assert.ok((await tab.saved("puzzle")) === LARGE);
  }));

test("a reload during a search keeps a plan that it has found", () =>
  Tab.with("", async (tab) => {
    const board = output("gen lights --size 159");
    await tab.submit(board);
    const hasPlan = async () => {
      const opening = indexedDB.open("gridsolve", 1);
      await new Promise((opened) => opening.addEventListener("success", opened));
      const all = opening.result.transaction("records").objectStore("records").getAll();
      await new Promise((read) => all.addEventListener("success", read));
      return all.result.find((part) => part?.isInterim && part.bound !== null) && all.result;
    };
    let parts;
    while (!parts) parts = await tab.page.evaluate(hasPlan);
    const { answer } = JSON.parse(parts.find((part) => /^{"puzzle"/.test(part)));
    await tab.page.reload();
    await tab.click("stop");
    const plan = await tab.saved("plan");
    assert.ok(JSON.parse(plan).answer <= answer);
  }));
