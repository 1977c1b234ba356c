// Serves the built page as a plain file host would, and works it in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join, resolve } from "node:path";
import { after, before } from "node:test";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";

const target = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target");
const screenshots = join(target, "page-screenshots");
/** It only keeps a broken page from hanging the tests. Beside a build, a sound page is ten times as slow as alone. */
const PATIENCE = 180_000;

/** Ten links at rest, which hang straight down through the middle of the canvas. */
export const HANGING = `// Mine.
Preset(name: "Hanging", physics: (node_mass: 0.1, air_friction: 0.05, stiffness: 2000.0), scene: (
    ropes: [(path: [(0, 0), (0, 200)], nodes: 11)],
    anchors: [(at: (0, 0), holds: (rope: 0, node: 0))],
    view: (min: (-300, -50), max: (300, 350)),
))`;

export const withBackdrop = (name) =>
  HANGING.replace("Hanging", name).replace("view:", 'backdrop: (path: "art/level.png", at: (-250, 50)), view:');

export const fragmentOf = (text) => `#rope=${deflateSync(text).toString("base64url")}`;

export const scratch = mkdtempSync(join(tmpdir(), "ropelab-page-"));

/** Runs the desktop program's `command` on a preset. */
export function ropelab(command, preset, ...rest) {
  const file = join(scratch, "preset.ron");
  writeFileSync(file, preset);
  return execFileSync(join(target, "debug/ropelab"), [command, file, ...rest], { encoding: "utf8", stdio: "pipe" });
}

// It serves from a subfolder, sends no special header, and does not know the type of WebAssembly.
const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  const name = pathname === "/ropes/" ? "index.html" : basename(pathname);
  const bytes = pathname.startsWith("/ropes/") && (await readFile(join(target, "page", name)).catch(() => null));
  const type = { ".html": "text/html", ".js": "text/javascript" }[extname(name)] ?? "application/octet-stream";
  response.writeHead(bytes ? 200 : 404, { "Content-Type": type }).end(bytes || "");
});
/** One for each screen density. An emulated density alone would leave the canvas's size in device pixels as it was. */
const browsers = new Map();

export const address = () => `http://127.0.0.1:${server.address().port}/ropes/`;

before(async () => {
  mkdirSync(screenshots, { recursive: true });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
});

async function browserFor(density = 1) {
  if (!browsers.has(density)) {
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    const args = ["--disable-quic", "--enable-unsafe-swiftshader", `--force-device-scale-factor=${density}`];
    browsers.set(density, await chromium.launch({ executablePath, args }));
  }
  return browsers.get(density);
}

after(async () => {
  for (const browser of browsers.values()) await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/** In a page: lets `setClockRate` change how fast `performance.now` runs. */
function installClock() {
  const real = performance.now.bind(performance);
  globalThis.setClockRate = (rate) => {
    const [shown, since] = [performance.now(), real()];
    performance.now = () => shown + rate * (real() - since);
  };
}

/**
 * A browser with no work stored, which is closed when the test ends. An uncaught error in a page fails the test.
 * Unless `asItComes`, the plots and the gallery are closed, since they are slow in an unoptimised build.
 */
export async function newUser(test, { asItComes, ...options } = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const browser = await browserFor(options.deviceScaleFactor);
  const user = await browser.newContext({ viewport: { width: 1100, height: 700 }, colorScheme: "dark", permissions, ...options });
  user.setDefaultTimeout(PATIENCE);
  if (!asItComes) await user.addInitScript(() => origin !== "null" && (localStorage.app ??= "(dock: Sweep, show_plots: false)"));
  await user.addInitScript(installClock);
  const errors = [];
  user.on("weberror", (error) => errors.push(error.error().message));
  test.after(async () => {
    await user.close();
    assert.deepEqual(errors, []);
  });
  return user;
}

export class Tab {
  constructor(page) {
    this.page = page;
    // Playwright catches pickers only some time after the first listener is added, which could be too late for `pick`.
    page.on("filechooser", () => {});
  }

  /** It starts paused, since drawing in software is most of what a test costs. */
  static async open(user, fragment = "") {
    const tab = new Tab(await user.newPage());
    await tab.page.goto(`${address()}?controls${fragment}`);
    await tab.ready();
    return tab;
  }

  async ready() {
    await this.find("Canvas");
    await this.key("Space");
  }

  /** A transaction waits for the writes before it. A user who left sooner would be asked to stay. */
  async reload() {
    await this.page.evaluate(async () => {
      const answerTo = (request) => new Promise((answered) => (request.onsuccess = () => answered(request.result)));
      await answerTo((await answerTo(indexedDB.open("ropelab"))).transaction("files").objectStore("files").count());
    });
    await this.page.reload();
    await this.ready();
  }

  async until(what, isSo) {
    for (const started = Date.now(); Date.now() - started < PATIENCE; ) {
      const found = await isSo();
      if (found) return found;
      await this.page.waitForTimeout(50);
    }
    await this.screenshot("failure");
    assert.fail(`${what} never came; the page shows ${(await this.controls()).map((it) => it.name).join(" | ")}`);
  }

  controls() {
    return this.page.evaluate(() => globalThis.ropelabControls ?? []);
  }

  /** The control or text with this name, or that matches this pattern, if it is there now. */
  async query(name, role) {
    const matches = (it) => (name instanceof RegExp ? name.test(it.name) : it.name === name) && (!role || it.role === role);
    const found = (await this.controls()).filter(matches);
    return found.findLast((it) => it.role !== "Label" && it.role !== "TextRun") ?? found[0];
  }

  find(name, role) {
    return this.until(String(name), () => this.query(name, role));
  }

  /** A point of a control, as shares of its width and height. */
  async pointOf(name, across = 0.5, down = 0.5, role = undefined) {
    await this.find(name, role);
    // What has just appeared finds its place in its second frame.
    await this.frames();
    const [x, y, width, height] = (await this.find(name, role)).rect;
    return [x + across * width, y + down * height];
  }

  async frames(count = 2) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async key(keys) {
    await this.page.keyboard.press(keys);
    await this.frames();
  }

  async click(name, role) {
    await this.page.mouse.move(...(await this.pointOf(name, 0.5, 0.5, role)));
    await this.frames(1);
    await this.quickly(async () => {
      await this.page.mouse.down();
      await this.page.mouse.up();
    });
  }

  /** egui takes a press of 0.8 s for a long one. So that a busy machine makes none, the page's clock crawls meanwhile. */
  async quickly(gesture) {
    await this.page.evaluate(() => globalThis.setClockRate(0.05));
    await gesture();
    await this.frames(1);
    await this.page.evaluate(() => globalThis.setClockRate(1));
    await this.frames(1);
  }

  async choose(list, option) {
    await this.click(list, "ComboBox");
    await this.click(option);
  }

  async type(field, text) {
    await this.click(field);
    await this.key("Control+a");
    await this.page.keyboard.insertText(text);
    await this.key("Enter");
  }

  /** Leaves the button down. */
  async hold(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 3 });
    await this.frames();
  }

  async letSecondsPlay(seconds) {
    const now = async () => (await this.find("Timeline")).value;
    const end = (await now()) + seconds;
    await this.until(`${seconds} s of play`, async () => (await now()) >= end);
  }

  /** Gives files, by name and content, to the picker that `open` brings up. */
  async pick(files, open) {
    const [picker] = await Promise.all([this.page.waitForEvent("filechooser"), open()]);
    const file = ([name, content]) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
    await picker.setFiles(Object.entries(files).map(file));
  }

  async drop(name, content) {
    await this.page.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, [...Buffer.from(content)]]);
  }

  /** The name and bytes of the download that `start` brings about. */
  async download(start) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), start()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** What a shortcut copies. */
  async copied(keys) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.key(keys);
    return this.until("the copy", () => this.page.evaluate(() => navigator.clipboard.readText()));
  }

  /** The open preset, as RON. */
  ron() {
    return this.copied("Control+c");
  }

  /** Answers the dialog that asks for a name, with `name` or else as it suggests. */
  async nameIt(name) {
    if (name !== undefined) return this.type("File name", name);
    await this.find("File name");
    await this.frames();
    await this.key("Enter");
  }

  open(files) {
    return this.pick(files, () => this.key("Control+o"));
  }

  async gravity() {
    return Number((await this.ron()).match(/gravity: ([\d.]+)/)[1]);
  }

  async showYours() {
    await this.key("Control+1");
    await this.click("Yours");
  }

  /** Waits until these, and no others, are listed under Yours. */
  lists(...names) {
    const listed = async () => (await this.controls()).flatMap((it) => it.name.match(/^Forget (?!this copy|the cop|all the)(.+)/)?.[1] ?? []);
    return this.until(`a list of ${names}`, async () => String((await listed()).sort()) === String(names.sort()));
  }

  /** A PNG of one colour. */
  async png(colour, width = 100, height = 100) {
    return Buffer.from(await this.page.evaluate(([colour, width, height]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      Object.assign(canvas.getContext("2d"), { fillStyle: colour }).fillRect(0, 0, width, height);
      return canvas.toDataURL().split(",")[1];
    }, [colour, width, height]), "base64");
  }

  /** Which of red and green the canvas shows more than a few pixels of. Nothing but a picture is drawn in either. */
  async colours() {
    const picture = await this.download(() => this.key("Control+Shift+p"));
    return this.page.evaluate(async (base64) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      const stands = (at, own) => data[at + own] > 70 + Math.max(data[at + 1 - own], data[at + 2]);
      const count = (own) => data.filter((_, at) => at % 4 === 0 && stands(at, own)).length;
      return ["red", "green"].filter((_, own) => count(own) > 100);
    }, picture.bytes.toString("base64"));
  }

  hasTitle(title) {
    return this.until(title, async () => (await this.page.title()) === `${title} · ropelab`);
  }

  screenshot(name) {
    return this.page.screenshot({ path: join(screenshots, `${name}.png`) });
  }
}

/** How far to the right any point of the first rope's path is. */
export function reachOf(ron) {
  const path = ron.match(/path: \[([^\]]*)\]/)[1];
  return Math.max(...[...path.matchAll(/\((-?[\d.e-]+),/g)].map((point) => Number(point[1])));
}
