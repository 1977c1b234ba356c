// Opening, saving and links, and every way in which work might be lost.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { HANGING, Tab, address, fragmentOf, newUser, ropelab } from "./workbench.js";

test("a preset is opened, dragged, tuned, saved, reloaded and sent as a link", async (t) => {
  const tab = await Tab.open(await newUser(t, { asItComes: true }));
  await tab.find("Swinging chain", "Button");
  await tab.screenshot("start");
  await tab.key("Control+j");
  await tab.key("Control+3");
  await tab.open({ "hanging.ron": HANGING });
  await tab.hasTitle("Hanging");

  await tab.key("Alt+r");
  await tab.hold(await tab.pointOf("Canvas"), await tab.pointOf("Canvas", 0.7, 0.4));
  await tab.letSecondsPlay(0.4);
  await tab.screenshot("drag");
  await tab.page.mouse.up();
  await tab.key("Alt+r");
  await tab.key("Space");
  await tab.key("Control+p");
  await tab.hold(await tab.pointOf("Gravity", 0.5, 0.5, "Slider"), await tab.pointOf("Gravity", 0.9, 0.5, "Slider"));
  await tab.page.mouse.up();
  await tab.hasTitle("Hanging •");

  const saved = await tab.download(() => tab.key("Control+s"));
  const text = saved.bytes.toString();
  assert.equal(saved.name, "hanging.ron");
  assert.match(text, /^\/\/ Mine\.[^]*take:[^]*Grab\([^]*variants:/);
  assert.ok((await tab.gravity()) > 1500);
  assert.ok(JSON.parse(ropelab("run", text, "--json")).work_done > 0, "the take pulls the rope");
  await tab.hasTitle("Hanging");
  await tab.reload();
  assert.equal(await tab.ron(), text);

  const link = await tab.copied("Control+k");
  assert.ok(link.startsWith(`${address()}#rope=`));
  const reader = await Tab.open(await newUser(t), new URL(link).hash);
  await reader.reload();
  assert.equal(await reader.ron(), text.replace("// Mine.\n", ""));

  await reader.key("Control+2");
  await reader.find(/^Over the whole run/);
  await reader.screenshot("link");
});

test("unsaved work survives a reload and a closed tab, and no link overwrites it", async (t) => {
  const user = await newUser(t);
  const tab = await Tab.open(user, fragmentOf(HANGING));
  // The second edit is too soon after the first for a draft of its own, so it is saved as the page is left.
  await tab.type("Gravity value", "400");
  await tab.type("Gravity value", "500");
  await tab.reload();
  await tab.hasTitle("Hanging •");

  const follow = (fragment) => tab.page.evaluate((fragment) => (location.hash = fragment), fragment);
  await follow(fragmentOf(HANGING).slice(0, -9));
  await tab.find(/The link is damaged/);
  await tab.screenshot("damaged-link");
  await follow(fragmentOf(`()${" ".repeat(50_000_000)}`));
  await tab.find(/too large for a link/);
  await follow(fragmentOf('(name: "Other")'));
  await tab.find("Save “Hanging”?");
  await tab.click("Cancel");
  await tab.drop("bad.ron", "(physics: (gravty: 1))");
  await tab.find(/bad\.ron:1:12.*gravty/);
  assert.equal(await tab.gravity(), 500);

  const second = await Tab.open(user);
  assert.equal(await second.query("Restore"), undefined, "the work of a tab that is still open was offered");
  await tab.page.close();
  await second.reload();
  await second.click("Restore");
  assert.equal(await second.gravity(), 500);
});

test("a link opens with escaped signs, or with punctuation after it", async (t) => {
  const tab = await Tab.open(await newUser(t));
  for (const [name, spoil] of Object.entries({
    Escaped: (link) => `${link.replace("=", "%3D")}%3D`,
    Stop: (link) => `${link}.`,
    Bracket: (link) => `${link})`,
  })) {
    await tab.page.evaluate((fragment) => (location.hash = fragment), spoil(fragmentOf(`(name: "${name}")`)));
    await tab.hasTitle(name);
  }
});

test("without the clipboard, a long link is shown whole to be copied", async (t) => {
  const description = randomBytes(3000).toString("hex");
  const tab = await Tab.open(await newUser(t), fragmentOf(`(description: "${description}")`));
  const link = await tab.copied("Control+k");
  assert.ok(link.length > 4000);
  const clipboard = () => tab.page.evaluate(() => navigator.clipboard.readText());
  for (const copy of [() => tab.page.getByRole("button", { name: "Copy" }).click(), () => tab.key("Control+c")]) {
    await tab.page.evaluate(async () => {
      await Clipboard.prototype.writeText.call(navigator.clipboard, "");
      navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"));
    });
    await tab.key("Control+k");
    await tab.page.getByRole("dialog").waitFor();
    await tab.screenshot("no-clipboard");
    await copy();
    assert.equal(await clipboard(), link);
  }
});

test("the picker for presets has no filter, since iOS would grey them out", async (t) => {
  const tab = await Tab.open(await newUser(t));
  for (const keys of ["Control+o", "Control+Shift+o"]) {
    const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.key(keys)]);
    assert.equal(await picker.element().evaluate((input) => input.accept), "");
  }
});

test("a dropped picture is asked about, and one that cannot be used says why until the next", async (t) => {
  const tab = await Tab.open(await newUser(t), fragmentOf(HANGING));
  await tab.drop("photo.jpg", Buffer.from("ffd8ffe000104a46494600", "hex"));
  await tab.find(/photo\.jpg as a picture: it is in the JPEG format/);
  await tab.drop("wide.png", await tab.png("#0f0", 9000, 2));
  await tab.find(/9000 × 2 px, and a side may be at most 8192 px/);
  await tab.drop("level.png", await tab.png("#0f0"));
  await tab.find("What is level.png for?");
  await tab.screenshot("dropped-picture");
  await tab.click("Cancel");
  assert.equal(await tab.query("Dismiss"), undefined);
  await tab.hasTitle("Hanging");

  await tab.drop("level.png", await tab.png("#0f0"));
  await tab.click("Backdrop", "Button");
  await tab.drop("link.png", await tab.png("#f00"));
  await tab.click("Link’s picture");
  await tab.reload();
  assert.match(await tab.ron(), /Sprite\(path: "link.png"\)[^]*backdrop: Some\(\(path: "level.png"/);
  assert.deepEqual(await tab.colours(), ["red", "green"]);
  await tab.screenshot("pictures");
});
