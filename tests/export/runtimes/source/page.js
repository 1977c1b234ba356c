// Opens index.html of the working folder, and prints how many pixels of its canvas are lit after a few frames.

import { createRequire } from "node:module";

const { chromium } = createRequire(new URL("../../../../runtimes/js/", import.meta.url))("playwright-core");
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
const page = await browser.newPage();
await page.route("**/*", (route) => route.fulfill({ path: `.${new URL(route.request().url()).pathname}` }));
await page.goto("http://localhost/index.html");
const lit = await page.evaluate(async () => {
  for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  const { data } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 800, 600);
  return data.filter((value) => value > 0).length;
});
console.log(String(lit));
await browser.close();
