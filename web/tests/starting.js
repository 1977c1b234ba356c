// Starting.

import { test } from "node:test";
import { Tab, address, newUser } from "./workbench.js";

test("it says that it is loading, and then why it could not", async (t) => {
  const tab = new Tab(await (await newUser(t)).newPage());
  const request = new Promise((held) => tab.page.route("**/*.wasm", held));
  await tab.page.goto(address(), { waitUntil: "commit" });
  await tab.page.getByText("Loading ropelab").waitFor();
  await (await request).fulfill({ status: 404 });
  await tab.page.getByText("could not be loaded: the host answered 404 for workbench_bg.wasm").waitFor();
});

test("without WebGL it says so", async (t) => {
  const tab = new Tab(await (await newUser(t)).newPage());
  await tab.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await tab.page.goto(address());
  await tab.page.getByText("ropelab draws with WebGL, which this browser does not have").waitFor();
  await tab.screenshot("no-webgl");
});
