// Small screens, worked with an emulated finger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HANGING, Tab, fragmentOf, newUser, reachOf } from "./workbench.js";

async function onPhone(t, width, height) {
  const user = await newUser(t, { viewport: { width, height }, deviceScaleFactor: 2, hasTouch: true });
  const tab = await Tab.open(user, fragmentOf(HANGING));
  const devTools = await user.newCDPSession(tab.page);
  const send = (type, ...points) =>
    devTools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  const touch = async (...event) => {
    await send(...event);
    await tab.frames();
  };
  const tap = async (name, role) => {
    const point = await tab.pointOf(name, 0.5, 0.5, role);
    await tab.quickly(() => send("touchStart", point).then(() => send("touchEnd")));
  };
  const swipe = async ([x, y], across, down) => {
    const moveTo = (share) => touch("touchMove", [x + share * across, y + share * down]);
    await tab.quickly(() => touch("touchStart", [x, y]).then(() => moveTo(0.5)));
    await moveTo(1);
    await touch("touchEnd");
  };
  const isInView = async (name) => {
    const [, y, , tall] = (await tab.find(name)).rect;
    return y + tall <= height;
  };
  return { tab, touch, tap, swipe, isInView };
}

test("on a phone a finger drags the rope, a tap acts once, and the layout follows the screen", async (t) => {
  const { tab, touch } = await onPhone(t, 390, 760);
  await tab.key("Space");
  await touch("touchStart", await tab.pointOf("Canvas"));
  await touch("touchMove", await tab.pointOf("Canvas", 0.7, 0.4));
  await tab.letSecondsPlay(0.4);
  await tab.key("Space");
  await tab.screenshot("phone");
  await touch("touchEnd");
  await tab.key("k");
  assert.ok(reachOf(await tab.ron()) > 80, "the finger is 120 px to the right");

  await tab.key("w");
  await touch("touchStart", await tab.pointOf("Canvas", 0.2, 0.3));
  await touch("touchEnd");
  assert.equal((await tab.ron()).match(/\bmass: /g).length, 1);

  for (const [width, height] of [[760, 390], [1000, 600]]) {
    await tab.page.setViewportSize({ width, height });
    await tab.until("the sliders at the right edge", async () => {
      const [x, , wide] = (await tab.find("Gravity", "Slider")).rect;
      return x > width - 340 && x + wide < width;
    });
    assert.deepEqual(await tab.page.locator("canvas").first().evaluate((it) => [it.width, it.height]), [2 * width, 2 * height]);
    await tab.screenshot(`resized-${width}`);
  }
});

test("in portrait a swipe scrolls to the last control and changes no value, and a sideways drag does", async (t) => {
  const { tab, tap, swipe, isInView } = await onPhone(t, 390, 664);
  const before = await tab.ron();
  // The page's very first touch lands on a rail.
  await swipe(await tab.pointOf("Gravity", 0.9, 0.5, "Slider"), 10, -100);
  for (let count = 0; !(await isInView("Scale value")); count++) {
    assert.ok(count < 20, "the end of the list is never reached");
    await swipe([[170, 50, 300][count % 3], 640], 20, -150);
  }
  await tab.screenshot("phone-scrolled");
  assert.equal(await tab.ron(), before);

  await tap("Help");
  await tab.find(/Two fingers zoom and pan/);
  await tab.screenshot("phone-help");
  await tap("Close");
  for (let count = 0; (await tab.find("Mass", "Slider")).rect[1] < 430; count++) {
    assert.ok(count < 20, "the top of the list is never reached");
    await swipe([50, 450], 0, 200);
  }
  await tap("About Mass");
  await tab.find(/^node_mass: /);
  await tab.screenshot("phone-slider-help");
  await swipe(await tab.pointOf("Mass", 0.5, 0.5, "Slider"), 50, 4);
  await tab.hasTitle("Hanging •");
  const [x, , wide] = (await tab.find("• Unsaved")).rect;
  assert.ok(x + wide <= 380);
  await tab.screenshot("phone-unsaved");
});

test("in landscape the Build menu scrolls to its last tool", async (t) => {
  const { tab, tap, swipe, isInView } = await onPhone(t, 664, 340);
  await tap("Build");
  assert.ok(!(await isInView("Polygon zone")));
  const [across] = await tab.pointOf("Add a wall");
  for (let count = 0; !(await isInView("Polygon zone")); count++) {
    assert.ok(count < 10, "the end of the menu is never reached");
    await swipe([across, 300], 0, -200);
  }
  await tab.screenshot("phone-menu");
  await tap("Polygon zone");
  await tab.find(/^Click each corner\. Click the first again/);
});
