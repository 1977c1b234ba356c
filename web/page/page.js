// The page round the workbench's canvas: its messages, its address, picking and downloading files, and the clipboard.

import { isStoringCopy, listenToRecords } from "./records.js";

/** A larger file is refused before it is read. */
const MAX_FILE_MIB = 64;
/** With Ctrl or Cmd, these are shortcuts of the workbench that the browser would also act on. */
const SHORTCUT_KEYS = /^(Key[BDGJK]|Digit[1-5])$/;

/** @type {(picked: boolean, files: FileList | null | undefined) => Promise<void>} */
let receive;
let isWorkAtRisk = false;

/** @param {string} selector */
function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

export function canvas() {
  return element("canvas");
}

/**
 * Shows a sentence in place of the workbench.
 * @param {string} sentence
 */
export function stop(sentence) {
  element("#status p").textContent = sentence;
  element("#status").hidden = false;
  element("progress").hidden = true;
}

/** @param {string} cause */
export function fail(cause) {
  stop(`ropelab has stopped. Reload the page to go on from the last draft of your work. The cause was: ${cause}`);
}

/**
 * Fetches WebAssembly from beside the page, whatever type its host says that it has.
 * @param {string} name
 */
export async function fetchWasm(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`the host answered ${response.status} for ${name}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  // Some hosts answer for a missing file with a page of their own.
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") throw new Error(`${name} is not WebAssembly`);
  return bytes;
}

/**
 * Takes away the loading state, and starts to pass on what the browser does.
 * @param {(fragment: string) => void} onFragment
 * @param {(picked: boolean, names: string[], contents: Uint8Array[]) => void} onFiles
 * @param {(sentence: string) => void} onProblem
 * @param {() => void} onCopiesChanged
 */
export function started(onFragment, onFiles, onProblem, onCopiesChanged) {
  listenToRecords(onCopiesChanged, onProblem);
  receive = async (picked, list) => {
    const files = [...(list ?? [])];
    const large = files.find((file) => file.size > MAX_FILE_MIB * 2 ** 20);
    if (large) return onProblem(`${large.name} is too large: a page reads at most ${MAX_FILE_MIB} MiB a file.`);
    const names = files.map((file) => file.name);
    await Promise.all(files.map((file) => file.arrayBuffer())).then(
      (buffers) => onFiles(picked, names, buffers.map((buffer) => new Uint8Array(buffer))),
      () => onProblem(`The browser could not read ${names.join(", ")}.`),
    );
  };
  // These are caught on the way down, so that eframe's own listeners on the canvas do not act on them too.
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop") receive(false, event.dataTransfer?.files);
    }, { capture: true });
  }
  // A finger is reported as a pointer and then as a touch. eframe would take the first for a mouse, and move a slider.
  addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch") event.stopPropagation();
  }, { capture: true });
  addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey ? !event.altKey && SHORTCUT_KEYS.test(event.code) : event.key === "F1";
    if (isShortcut) event.preventDefault();
  }, { capture: true });
  addEventListener("hashchange", () => onFragment(location.hash));
  onFragment(location.hash);
  canvas().addEventListener("webglcontextlost", () => fail("the browser took WebGL away from the page."));
  element("#status").hidden = true;
  canvas().focus();
  // This must come after eframe's listener, in which the last draft is written.
  setTimeout(() => addEventListener("beforeunload", (event) => (isWorkAtRisk || isStoringCopy()) && event.preventDefault()));
}

/** @param {boolean} on Whether there is unsaved work that no draft holds. */
export function warnBeforeLeaving(on) {
  isWorkAtRisk = on;
}

/** The page's address, for a link to start with. */
export function address() {
  return location.origin + location.pathname;
}

/**
 * @param {string} title
 * @param {string} fragment Empty, or from `#` on.
 */
export function show(title, fragment) {
  document.title = title;
  if (location.hash !== fragment) history.replaceState(null, "", address() + location.search + fragment);
}

/**
 * Shows the browser's file picker.
 * @param {string} accept A media type, or nothing for any file. iOS greys out an extension that it does not know.
 * @param {boolean} several
 */
export function pick(accept, several) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: several });
  input.onchange = () => receive(true, input.files);
  input.click();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  // With a type of text, some browsers add `.txt` to the name.
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    offerToCopy(text);
  }
}

/**
 * Shows text for the user to copy. Chromium's `prompt` would cut it at 2,000 characters.
 * @param {string} text
 */
function offerToCopy(text) {
  const field = /** @type {HTMLTextAreaElement} */ (element("dialog textarea"));
  const dialog = /** @type {HTMLDialogElement} */ (element("dialog"));
  field.value = text;
  element("#copy").onclick = () => {
    field.select();
    // This older call needs a click, but no https.
    if (document.execCommand("copy")) dialog.close();
  };
  dialog.onclose = () => canvas().focus();
  dialog.showModal();
  field.select();
}

/** A canvas hides its controls from a test or a script. With `?controls` in the address, the page lists them. */
export function wantsControls() {
  return new URLSearchParams(location.search).has("controls");
}

/** @param {string} json */
export function listControls(json) {
  Object.assign(globalThis, { ropelabControls: JSON.parse(json) });
}
