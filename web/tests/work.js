// Long work and exports, against what the desktop program gives.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { HANGING, Tab, fragmentOf, newUser, ropelab, scratch } from "./workbench.js";

const BRIDGE = `(name: "Bridge", physics: (air_friction: 0.2, spring_equilibrium: 41, stiffness: 1e5), scene: (
    ropes: [(path: [(0, 0), (200, 40), (400, 0)], nodes: 11)],
    anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (400, 0), holds: (rope: 0, node: 10))]))`;

test("Sweep and Tune give the desktop's numbers, show progress and can be cancelled", async (t) => {
  const tab = await Tab.open(await newUser(t), fragmentOf(BRIDGE));
  await tab.key("Control+3");
  await tab.type("Seconds of each run", "10");
  await tab.click("Run the sweep");
  const csv = (await tab.download(() => tab.click("CSV"))).bytes.toString();
  const values = csv.trim().split("\n").slice(1).map((row) => row.split(",")[0]);
  assert.equal(values.length, 16);
  assert.equal(csv, ropelab("sweep", BRIDGE, "--vary", `air_friction=${values}`, "--seconds", "10", "--out", "-"));
  await tab.screenshot("sweep");

  await tab.click("Vary a second value");
  await tab.type("Seconds of each run", "200");
  await tab.click("Run the sweep");
  await tab.until("some progress", async () => (await tab.find("Progress")).value > 0);
  await tab.click("Cancel");
  await tab.until("the end of the worker", () => tab.page.workers().length === 0);
  await tab.find("Run the sweep");

  await tab.key("Control+4");
  await tab.find(/^Now: \d/);
  await tab.click("Find values");
  await tab.click("Apply");
  await tab.screenshot("tune");
  const { sag } = JSON.parse(ropelab("run", await tab.ron(), "--seconds", "10", "--json"));
  assert.ok(Math.abs(sag - 80) < 0.8, `the sag is ${sag}, and the search's tolerance is 1%`);
});

test("a step that is too slow for a frame is taken in a worker", async (t) => {
  const heavy = HANGING.replace("node_mass", "solver: Verlet, substeps: 100, iterations: 500, node_mass");
  const tab = await Tab.open(await newUser(t), fragmentOf(heavy));
  await tab.key("Space");
  await tab.letSecondsPlay(0.05);
  assert.equal(tab.page.workers().length, 1);
});

test("an export is one zip, and the one for JavaScript runs as it is", async (t) => {
  const tab = await Tab.open(await newUser(t), fragmentOf(BRIDGE));
  await tab.key("Control+5");
  assert.equal((await tab.download(() => tab.click("Download 1 file"))).name, "bridge.ron");

  await tab.choose("Export for", "C");
  await tab.find(/cannot bring the native library/);
  const c = await tab.download(() => tab.click(/^Download \d+ files$/));
  const zipped = (name) => strFromU8(unzipSync(c.bytes)[name]);
  assert.match(zipped("ropelab.h"), /ropelab_world_new/);
  await tab.page.evaluate(() => navigator.clipboard.writeText(""));
  await tab.click("Copy the usage");
  const usage = await tab.until("the usage", () => tab.page.evaluate(() => navigator.clipboard.readText()));
  assert.ok(zipped("ropelab-readme.txt").includes(`To use it\n\n${usage.trimEnd()}`));

  // The steps to the library need only what the page's user can get.
  const source = await fetch(zipped("ropelab-readme.txt").match(/http\S+\.tar\.gz/)[0]);
  writeFileSync(join(scratch, "ropelab-source.tar.gz"), Buffer.from(await source.arrayBuffer()));
  assert.doesNotMatch(zipped("ropelab-library.txt"), /ropelab (source|export)/);
  execSync(zipped("ropelab-library.txt").match(/^ +tar .*\n +cd .*/m)[0] + " && test -f src/capi/mod.rs", { cwd: scratch });

  await tab.choose("Export for", "JavaScript");
  const js = await tab.download(() => tab.click(/and the library$/));
  await tab.screenshot("export");
  assert.equal(js.name, "bridge-js.zip");
  for (const [name, bytes] of Object.entries({ "package.json": '{"type": "module"}', ...unzipSync(js.bytes) })) {
    mkdirSync(dirname(join(scratch, name)), { recursive: true });
    writeFileSync(join(scratch, name), bytes);
  }
  const world = (await (await import(pathToFileURL(join(scratch, "ropelab.js")))).load()).world(BRIDGE);
  const run = JSON.parse(ropelab("run", BRIDGE, "--seconds", "1", "--json"));
  for (let step = 0; step < run.steps; step++) world.step();
  assert.equal(world.hash(), run.hash);

  await tab.page.route("**/ropelab.wasm", (route) => route.fulfill({ body: "<p>Not found" }));
  await tab.click(/and the library$/);
  await tab.find(/ropelab\.wasm is not WebAssembly/);
});

test("source is compared, fitted and downloaded with no library", async (t) => {
  // One sweep of Verlet lets a weight stretch a rope far more than its stiffness says.
  const stretchy = HANGING.replace("node_mass", "solver: Verlet, iterations: 1, node_mass")
    .replace("view:", "weights: [(mass: 1, holds: (rope: 0, node: 10))], view:");
  const tab = await Tab.open(await newUser(t), fragmentOf(stretchy));
  const apart = async () => Number((await tab.find(/px from the tuned one/)).name.match(/is ([\d.]+) px/)[1]);
  const files = async () => unzipSync((await tab.download(() => tab.click("Download 2 files"))).bytes);
  await tab.key("Control+5");
  await tab.choose("Export for", "Source");
  await tab.choose("Language", "Python");
  await tab.find("Moment");
  await tab.find(/ropes run on Portable/);
  const [before, plain] = [await apart(), await files()];
  ropelab("export", stretchy, "--to", "source", "--language", "python", "--name", "Hanging", "--out", join(scratch, "py"));
  const own = Object.keys(plain).find((name) => name.endsWith("_world.py"));
  for (const name of [own, "ropelab_portable.py"]) {
    assert.equal(strFromU8(plain[name]), readFileSync(join(scratch, "py", name), "utf8"));
  }

  await tab.click("Fit it");
  await tab.find(/^The export is fitted/);
  await tab.screenshot("source");
  assert.ok((await apart()) < 0.5 * before, `${before} px, and then ${await apart()}`);
  assert.notEqual(strFromU8((await files())[own]), strFromU8(plain[own]));
});
