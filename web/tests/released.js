// What the page of an earlier release stored must open whole.
//
// `page.json` is all that the page of release 0.2 had written in Chromium, with bytes in base64. It is never edited.
// It has a copy with no name, a copy of `notes.txt`, and `level.ron` with a backdrop, a take and a variant. The draft is
// of `level.ron`, with another gravity and a picture for its links that no copy names.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Tab, address, newUser, ropelab, scratch } from "./workbench.js";

const STORED = JSON.parse(readFileSync(new URL("../../tests/released/0.2.0/page.json", import.meta.url)));
const textOf = (path) => Buffer.from(STORED.indexedDB.records.find((it) => it.path === path).bytes, "base64").toString();
/** A preset as today's desktop program reads it, in full. */
function meaningOf(ron) {
  const folder = mkdtempSync(join(scratch, "export-"));
  ropelab("export", ron, "--to", "json", "--all-variants", "--out", folder);
  const tunings = readdirSync(folder).filter((name) => name.endsWith(".json"));
  assert.ok(tunings.length > 0);
  return tunings.map((name) => readFileSync(join(folder, name), "utf8"));
}

/** Leaves the database open, as a tab of that release would that has not been closed. */
async function userOfRelease(t) {
  const user = await newUser(t, { asItComes: true });
  const page = await user.newPage();
  await page.goto(`${address()}main.js`);
  await page.evaluate(async ({ indexedDB: { name, version, store, keyPath, records }, localStorage: items }) => {
    Object.assign(localStorage, items);
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      const files = opening.result.createObjectStore(store, { keyPath });
      for (const { path, bytes } of records) files.put({ path, bytes: Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0)) });
    };
    globalThis.database = await new Promise((opened) => (opening.onsuccess = () => opened(opening.result)));
  }, STORED);
  return { user, page };
}

test("the copies, pictures and settings of release 0.2 open whole", async (t) => {
  const tab = await Tab.open((await userOfRelease(t)).user);
  await tab.click("Ask next time");
  await tab.key("Space");
  await tab.find("level.ron");
  await tab.find("Run the sweep");
  await tab.screenshot("release-0.2");
  // Leaving writes the settings back, so whatever was not read would now be missing.
  await tab.page.goto(`${address()}main.js`);
  const { app, egui_memory_ron } = await tab.page.evaluate(() => ({ ...localStorage }));
  for (const [setting] of STORED.localStorage.app.slice(1, -1).matchAll(/\w+:(\[.*?\]|\w*\(.*?\)|[^,]*)/g)) {
    assert.ok(setting.startsWith("page_address") || app.includes(setting), `${setting} is not in ${app}`);
  }
  assert.match(egui_memory_ron, /theme_preference:Light/);

  await tab.page.goto(`${address()}?controls`);
  await tab.click("Ask next time");
  await tab.showYours();
  await tab.lists("Hanging", "level", "notes");
  for (const [card, path, colours] of [["notes", "notes.txt", []], ["level", "level.ron", ["green"]], ["Hanging", "", []]]) {
    await tab.click(card, "Button");
    await tab.key("Space");
    assert.deepEqual(meaningOf(await tab.ron()), meaningOf(textOf(path)));
    assert.deepEqual(await tab.colours(), colours);
  }
  await tab.key("Control+s");
  assert.equal((await tab.download(() => tab.nameIt())).name, "hanging.ron");
});

test("the draft of release 0.2 comes back after a reload, and is saved with its pictures", async (t) => {
  const { page } = await userOfRelease(t);
  await page.evaluate((items) => Object.assign(sessionStorage, items), STORED.sessionStorage);
  await page.goto(`${address()}?controls`);
  const tab = new Tab(page);
  await tab.ready();
  await tab.hasTitle("Level •");
  const { bytes } = await tab.download(() => tab.key("Control+s"));
  const drafted = textOf("level.ron").replace("gravity: 400.0", "gravity: 500.0").replace(/look: \w+/, 'look: Sprite(path: "link.png")');
  assert.deepEqual(meaningOf(bytes.toString()), meaningOf(drafted));
  assert.match(bytes.toString(), /^\/\/ Mine\.[^]*name: "A"/);
  await tab.reload();
  await tab.hasTitle("Level");
  assert.deepEqual(await tab.colours(), ["red", "green"]);
});
