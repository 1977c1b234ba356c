// Levels and recordings, whose files a page must be given one by one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HANGING, Tab, fragmentOf, newUser, ropelab } from "./workbench.js";

const MAP = `<map orientation="orthogonal" tilewidth="64" tileheight="64"><tileset firstgid="1" source="../sets/rock.tsx"/>
<layer name="Floor" width="3" height="1" offsetx="-96" offsety="250"><data encoding="csv">1,1,1</data></layer></map>`;
const TILESET = '<tileset tilewidth="64" tileheight="64" columns="1"><image source="art/rock.png"/></tileset>';

test("a level whose files come in several drops is imported, and has its art after a reload", async (t) => {
  const tab = await Tab.open(await newUser(t), fragmentOf(HANGING));
  await tab.drop("cave.tmx", MAP);
  await tab.find(/rock\.tsx.*drop it on the page/);
  await tab.drop("rock.tsx", TILESET);
  await tab.click("Import", "Button");
  await tab.find(/rock\.png.*drop it on the page/);
  await tab.drop("rock.png", await tab.png("red", 64, 64));
  await tab.hasTitle("Hanging •");
  await tab.download(async () => {
    await tab.key("Control+s");
    await tab.nameIt();
  });
  await tab.hasTitle("Hanging");
  await tab.reload();
  assert.match(await tab.ron(), /Rect\(size: \(192\.0, 64\.0\)\)[^]*preview_only: true[^]*path: "cave.tmx"/);
  assert.deepEqual(await tab.colours(), ["red"]);
});

test("a dropped recording is fitted in a worker", async (t) => {
  const swing = "(physics: (accuracy: Fast), scene: (ropes: [(path: [(0, 0), (90, 120)])], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]))";
  const tab = await Tab.open(await newUser(t), fragmentOf(swing));
  await tab.drop("game.csv", ropelab("run", swing, "--set", "gravity=1500", "--seconds", "1", "--trace", "-"));
  await tab.click("Load", "Button");
  await tab.click("Find values");
  await tab.find(/These values follow it best/);
  await tab.click("Apply");
  assert.ok(Math.abs((await tab.gravity()) - 1500) < 1);
});
