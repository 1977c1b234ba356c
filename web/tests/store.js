// The copies, pictures and drafts that the tabs of one browser share.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HANGING, Tab, fragmentOf, newUser, withBackdrop } from "./workbench.js";

const withGravity = (gravity) => HANGING.replace("node_mass", `gravity: ${gravity}, node_mass`);

async function saveGravity(tab, gravity) {
  await tab.type("Gravity value", String(gravity));
  await tab.download(() => tab.key("Control+s"));
}

/** Opens a copy from Yours, and gives its gravity. */
async function gravityOfCopy(tab, name) {
  await tab.click(name, "Button");
  await tab.find(`${name}.ron`);
  return tab.gravity();
}

test("a tab opens what another has saved, and asks before it replaces that", async (t) => {
  const user = await newUser(t);
  const first = await Tab.open(user);
  await first.open({ "rope.ron": HANGING });
  await first.showYours();
  await first.lists("rope");
  const second = await Tab.open(user);
  await second.open({ "rope.ron": HANGING, "other.ron": HANGING });
  await second.hasTitle("Hanging");
  await saveGravity(second, 400);

  await first.page.bringToFront();
  await first.lists("other", "rope");
  assert.equal(await gravityOfCopy(first, "rope"), 400);
  await saveGravity(first, 500);

  await second.page.bringToFront();
  await second.type("Gravity value", "600");
  await second.key("Control+s");
  await second.find(/changed in another tab/);
  await second.screenshot("changed-in-another-tab");
  await second.click("Choose another name");
  assert.equal((await second.download(() => second.nameIt())).name, "rope-2.ron");
  await first.page.bringToFront();
  assert.deepEqual([await gravityOfCopy(first, "rope-2"), await gravityOfCopy(first, "rope")], [600, 500]);
});

test("a tab that has not yet heard of another's save keeps both", async (t) => {
  const user = await newUser(t);
  await user.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));
  const tabs = [await Tab.open(user, fragmentOf(withGravity(400))), await Tab.open(user, fragmentOf(withGravity(500)))];
  for (const tab of tabs) {
    await tab.page.bringToFront();
    await tab.key("Control+s");
    await tab.download(() => tab.nameIt());
  }
  await tabs[1].find(/keeps yours as hanging-2\.ron/);
  await tabs[1].showYours();
  assert.deepEqual([await gravityOfCopy(tabs[1], "hanging-2"), await gravityOfCopy(tabs[1], "hanging")], [500, 400]);
});

test("saving suggests a free name, needs a name, and asks before it takes one that is used", async (t) => {
  const tab = await Tab.open(await newUser(t));
  for (const [gravity, name] of [[400, "swinging-chain.ron"], [500, "swinging-chain-2.ron"]]) {
    await tab.key("Control+1");
    await tab.click("Swinging chain", "Button");
    await tab.key("Space");
    await tab.type("Gravity value", String(gravity));
    await tab.key("Control+s");
    assert.equal((await tab.download(() => tab.nameIt())).name, name);
  }
  await tab.key("Control+Shift+s");
  await tab.nameIt(" ");
  await tab.find("Type a name for the file.");
  await tab.nameIt("swinging-chain");
  await tab.find(/is under Yours already/);
  await tab.click("Cancel");
  await tab.showYours();
  await tab.lists("swinging-chain", "swinging-chain-2");
  assert.equal(await gravityOfCopy(tab, "swinging-chain"), 400);
});

test("a file with a copy's name changes nothing until the user says so", async (t) => {
  const tab = await Tab.open(await newUser(t));
  await tab.open({ "rope.ron": withGravity(400) });
  await tab.hasTitle("Hanging");
  await tab.type("Gravity value", "450");
  for (const answers of [["Cancel"], ["Don’t save", "Cancel"], ["Don’t save", "Keep both"]]) {
    await tab.open({ "rope.ron": withGravity(500) });
    for (const answer of answers) await tab.click(answer);
  }
  assert.equal(await tab.gravity(), 500);
  await tab.reload();
  await tab.showYours();
  await tab.lists("rope", "rope-2");
  assert.equal(await gravityOfCopy(tab, "rope"), 400);
  await tab.drop("rope.ron", withGravity(600));
  await tab.find("Replace the copy?");
  await tab.screenshot("same-name");
  await tab.click("Replace");
  assert.deepEqual([await gravityOfCopy(tab, "rope-2"), await gravityOfCopy(tab, "rope")], [500, 600]);
});

test("each preset keeps its own picture of one name, and replacing one is unsaved work", async (t) => {
  const tab = await Tab.open(await newUser(t));
  const [red, green] = [await tab.png("#f00"), await tab.png("#0f0")];
  await tab.open({ "level.png": red, "cave.ron": withBackdrop("Cave") });
  await tab.hasTitle("Cave");
  await tab.open({ "wood.ron": withBackdrop("Wood") });
  await tab.find(/no copy for this preset/);
  await tab.drop("level.png", green);
  await tab.until("the end of the warning", async () => !(await tab.query("Dismiss")));
  await tab.reload();
  assert.deepEqual(await tab.colours(), ["green"]);
  await tab.open({ "cave.ron": withBackdrop("Cave") });
  await tab.hasTitle("Cave");
  assert.deepEqual(await tab.colours(), ["red"]);

  await tab.drop("level.png", green);
  await tab.click("Replace");
  await tab.hasTitle("Cave •");
  await tab.reload();
  await tab.hasTitle("Cave •");
  await tab.key("Control+Shift+s");
  await tab.download(() => tab.nameIt());
  await tab.reload();
  await tab.find("cave-2.ron");
  assert.deepEqual(await tab.colours(), ["green"]);
  await tab.showYours();
  await tab.click("cave", "Button");
  assert.deepEqual(await tab.colours(), ["red"]);
});

test("one copy can be forgotten, and all of them only after a question", async (t) => {
  const tab = await Tab.open(await newUser(t));
  await tab.open({ "a.ron": HANGING, "b.ron": HANGING, "c.ron": HANGING });
  await tab.showYours();
  await tab.click("Forget the copies…");
  await tab.click("Cancel");
  await tab.click("Forget b");
  await tab.find("Forget the copy?");
  await tab.screenshot("forget");
  await tab.click("Forget");
  await tab.lists("a", "c");
  await tab.reload();
  await tab.showYours();
  await tab.lists("a", "c");
  await tab.click("Forget the copies…");
  await tab.click("Forget");
  await tab.find("Nothing here yet.");
  await tab.reload();
  await tab.hasTitle("Swinging chain");
  assert.equal(await tab.query("Dismiss"), undefined);
});

test("the unsaved work of two closed tabs is all offered, each with its own picture", async (t) => {
  const user = await newUser(t);
  const closing = [await Tab.open(user, fragmentOf(withGravity(400))), await Tab.open(user, fragmentOf(withGravity(500)))];
  for (const [place, tab] of closing.entries()) {
    await tab.page.bringToFront();
    await tab.drop("level.png", await tab.png(["#f00", "#0f0"][place]));
    await tab.click("Backdrop", "Button");
    await tab.type("Mass value", `${place + 1}`);
  }
  for (const { page } of closing) await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);

  const tab = await Tab.open(user);
  await Promise.all([tab.find("Mass 1"), tab.find("Mass 2")]);
  await tab.screenshot("two-drafts");
  await tab.click("Restore");
  const restored = [[await tab.gravity(), await tab.colours()]];
  for (const name of ["File", "Restore unsaved work…", "Restore", "Don’t save"]) await tab.click(name);
  restored.push([await tab.gravity(), await tab.colours()]);
  assert.deepEqual(restored.sort(), [[400, ["red"]], [500, ["green"]]]);
});
