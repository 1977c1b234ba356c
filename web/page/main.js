// Loads the workbench and starts it. From then on the Rust side calls `page.js`, `copies.js`, `drafts.js`
// and `workers.js`.

import { openDrafts } from "./drafts.js";
import { fetchWasm, stop } from "./page.js";
import { openRecords } from "./records.js";
import startWorkbench from "./workbench.js";
import { useInWorkers } from "./workers.js";

function hasWebGl() {
  const canvas = document.createElement("canvas");
  return Boolean(canvas.getContext("webgl2") ?? canvas.getContext("webgl"));
}

if (!hasWebGl()) {
  stop("ropelab draws with WebGL, which this browser does not have or has turned off.");
} else {
  try {
    // If the browser refuses its storage, the page still works, and says so when something is not kept.
    const store = Promise.allSettled([openRecords(), openDrafts()]);
    const [module] = await Promise.all([fetchWasm("workbench_bg.wasm").then(WebAssembly.compile), store]);
    useInWorkers(module);
    await startWorkbench({ module_or_path: module });
  } catch (error) {
    stop(`ropelab could not be loaded: ${error instanceof Error ? error.message : error}.`);
  }
}
