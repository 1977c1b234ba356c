// The player's sprite, and Rescale to my game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HANGING, Tab, newUser } from "./workbench.js";

test("a dropped sheet is worn, rescaled with its preset, and still there after a reload", async (t) => {
  const tab = await Tab.open(await newUser(t));
  await tab.open({ "hanging.ron": HANGING });
  await tab.hasTitle("Hanging");
  await tab.drop("broken.aseprite", Buffer.from("not a sprite"));
  await tab.find(/broken\.aseprite as a character: it is damaged/);
  await tab.drop("hero.png", await tab.png("#0f0", 120, 40));
  await tab.click("Character", "Button");

  await tab.click("Edit", "Button");
  await tab.click(/Rescale to my game/);
  await tab.type("Your gravity", "600");
  await tab.click("Rescale", "Button");
  await tab.reload();
  assert.equal(await tab.gravity(), 600);
  assert.match(await tab.ron(), /path: "hero.png",\s+frame_size: \(40, 40\)[^]*scale: 0.32/);
  assert.deepEqual(await tab.colours(), ["green"]);
  await tab.screenshot("character");
});
