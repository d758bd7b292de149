// The address holds the puzzle, and what it holds stays text.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ADDRESS, close, link, output, Tab } from "./driver.js";

after(close);

/** Links of format version 1, with their answers. Every later page must open them: never edit one. */
const STORED = [
  [
    "#lights=%7B%22lights%22%3A%5B%22111%22%2C%22111%22%2C%22111%22%5D%7D",
    "5 presses: proven shortest",
  ],
  [
    "#lights=%7B%22lights%22%3A%5B3%2C1%2C2%5D%2C%22colours%22%3A4%2C%22buttons%22%3A%5B%5B0%2C1%5D%2C%5B0%2C1%2C2%5D%2C%5B1%2C2%5D%5D%2C%22target%22%3A%22uniform%22%7D",
    "3 presses: proven shortest",
  ],
  ["#lights=3x2:e2a619577,b4&judge=flip", "2 presses: proven shortest"],
  ["#crosses=3+3%0A.%23%23%0A%23%23%23%0A.%23.", "Product 5: proven best"],
  [
    `#atelier=1%0A${"1+1+1+1%0A".repeat(4)}${"R+R+R+R%0A".repeat(4)}&picks=1&weights=2%2C0%2C0%2C0`,
    "Score 32: proven best",
  ],
];

test("stored links open", async () => {
  for (const [hash, headline] of STORED) {
    await Tab.with(hash, async (tab) => {
      if (hash.startsWith("#lights")) await tab.click("solve");
      assert.equal(await tab.text("headline"), headline);
    });
  }
});

test("the address opens each puzzle as it was changed, in another browser", async () => {
  const changes = {
    lights: (tab) => tab.tap(2, 2),
    crosses: (tab) => tab.tap(5, 5),
    atelier: (tab) => tab.set("picks", "2"),
  };
  for (const [puzzle, change] of Object.entries(changes)) {
    await Tab.with(`#${puzzle}`, async (tab) => {
      await tab.page.waitForURL(/=/);
      const first = tab.page.url();
      await change(tab);
      await tab.page.waitForURL((url) => url.href !== first);
      await tab.settled();
      const state = (own) => (puzzle === "atelier" ? own.text("detail") : own.cells());
      await Tab.with(new URL(tab.page.url()).hash, async (other) =>
        assert.deepEqual(await state(other), await state(tab)),
      );
    });
  }
});

test("a puzzle too large for a link leaves none behind", () =>
  Tab.with("#crosses", async (tab) => {
    await tab.page.waitForURL(/=/);
    await tab.open(Buffer.from(output("gen crosses --size 300")));
    await tab.page.waitForURL(/#crosses=$/);
    await tab.part("preview").waitFor();
    await tab.click("copy-link");
    assert.match(await tab.text("saved"), /too large for a link/);
  }));

test("markup in a link stays text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  await Tab.with(link("lights", { [markup]: 1 }), async (tab) => {
    assert.ok((await tab.text("message")).includes(markup));
  });
  await Tab.with(link("lights", `${markup}\n111\n111\n111`), async (tab) => {
    assert.ok((await tab.text("notes")).includes(markup));
  });
  await Tab.with(link("crosses", "1 3\n<b>"), async (tab) => {
    assert.equal(await tab.page.locator("dialog pre").textContent(), "<b>");
  });
});

test("a damaged link says so", async () => {
  await Tab.with(link("lights", "1", { sparkle: "1" }), async (tab) =>
    assert.match(await tab.text("message"), /sparkle/),
  );
  await Tab.with("#lights=%7B%22lig", async (tab) =>
    assert.match(await tab.text("fault"), /^This link is damaged.*line 1, column/),
  );
  for (const hash of ["#chess=1", "#lights=", "#crosses=", "#picks=2&weig", "#picks=2&atelier"]) {
    await Tab.with(hash, async (tab) =>
      assert.match(await tab.text("problem"), /^That link holds no puzzle/, hash),
    );
  }
});

test("one of the page's own links opens when it is pasted, even into a number's field", () =>
  Tab.with(
    "#crosses",
    async (tab) => {
      const address = ADDRESS + link("lights", "111\n111\n111");
      await tab.page.evaluate((text) => navigator.clipboard.writeText(text), address);
      await tab.field("rows").focus();
      await tab.press("Control+v");
      await tab.part("solve").waitFor();
      await tab.settled();
      assert.deepEqual(await tab.cells(), Array(9).fill("on"));
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));
