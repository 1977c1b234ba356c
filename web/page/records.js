// The records that all tabs share, in IndexedDB.
//
// The Rust side cannot wait, so each tab also holds every record in memory. A tab that changes a record tells the other
// tabs, which read it again. That news takes time, so a change first checks that the record is the one this tab knows.

/**
 * Copies of presets, and the pictures of drafts. The names of these fields are a stored format.
 *
 * Release 0.2 wrote only `path` and `bytes`, with each picture as a record of its own that all presets shared.
 * @typedef {object} StoredRecord
 * @property {string} path A preset's file name, or a draft's path.
 * @property {Uint8Array} [bytes] The file. A draft's own text is in `localStorage`.
 * @property {Map<string, Uint8Array>} [pictures] By file name.
 * @property {string} [version] It differs after every change.
 * @property {string} [basedOn] For a draft: the version of the copy that its work started from.
 */

/** @type {Map<string, StoredRecord>} */
export const records = new Map();
/** @type {IDBDatabase | undefined} */
let database;
/** @type {BroadcastChannel} */
let otherTabs;
/** The changes that this tab has started and the database has not finished. @type {Set<{ path: string, isCopy: boolean }>} */
const unfinished = new Set();
let listeners = { onChange: () => {}, onProblem: (/** @type {string} */ sentence) => console.error(sentence) };

/**
 * @param {() => void} onChange Called when a record has been read again.
 * @param {(sentence: string) => void} onProblem
 */
export function listenToRecords(onChange, onProblem) {
  listeners = { onChange, onProblem };
}

/** Whether leaving the page now could lose a copy that has just been saved. */
export function isStoringCopy() {
  return [...unfinished].some((change) => change.isCopy);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Throws if the browser keeps nothing for this page.
 * @param {IDBTransactionMode} mode
 */
function files(mode) {
  if (!database) throw new Error("there is no database");
  return database.transaction("files", mode).objectStore("files");
}

/**
 * @param {string} path
 * @param {StoredRecord | undefined} record
 */
function remember(path, record) {
  if (record) records.set(path, record);
  else records.delete(path);
}

/** @param {string} path */
async function readAgain(path) {
  const record = await answerTo(files("readonly").get(path));
  if ([...unfinished].some((change) => change.path === path)) return;
  remember(path, record);
  listeners.onChange();
}

export async function openRecords() {
  otherTabs = new BroadcastChannel("ropelab");
  // The database's own version is never raised, since a tab of an older release would block that until it is closed.
  const opening = indexedDB.open("ropelab");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
  database = await answerTo(opening);
  otherTabs.onmessage = ({ data }) => readAgain(data);
  for (const record of await answerTo(files("readonly").getAll())) records.set(record.path, record);
}

/** @param {StoredRecord | undefined} record */
export function versionOf(record) {
  return record && (record.version ?? "first");
}

/**
 * The name itself, or else the first of `name-2.ron`, `name-3.ron`, … that is not taken.
 * @param {string} name
 * @param {unknown[]} taken
 */
export function freeAmong(name, taken) {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = name.replace(/(\.[^.]*)?$/, `-${number}$1`);
  return free;
}

/**
 * Changes this tab's memory at once, and the database behind. Then every tab reads what the database has come to hold.
 * @param {string} path
 * @param {StoredRecord | undefined} record
 * @param {string} failure What to tell the user if the change is not made.
 * @param {(store: IDBObjectStore, changedPaths: string[]) => unknown} write
 */
function change(path, record, failure, write) {
  remember(path, record);
  try {
    const store = files("readwrite");
    const [started, changedPaths] = [{ path, isCopy: Boolean(record?.bytes) }, [path]];
    write(store, changedPaths);
    unfinished.add(started);
    store.transaction.oncomplete = store.transaction.onabort = ({ type }) => {
      unfinished.delete(started);
      if (type === "abort") listeners.onProblem(failure);
      for (const changed of changedPaths) {
        otherTabs.postMessage(changed);
        readAgain(changed);
      }
    };
  } catch {
    listeners.onProblem(failure);
  }
}

/**
 * Stores a copy. If another tab has changed that copy unseen, both are kept, and this one gets a free name.
 * @param {StoredRecord} copy
 */
export function putShared(copy) {
  const { path } = copy;
  const [known, record] = [versionOf(records.get(path)), { ...copy, version: `${Date.now()} ${Math.random()}` }];
  const failure = `This browser would not keep a copy of ${path}, so after a reload you must open it again.`;
  change(path, record, failure, (store, changedPaths) => {
    const [keys, found] = [store.getAllKeys(), store.get(path)];
    found.onsuccess = () => {
      const kept = versionOf(found.result) === known ? path : freeAmong(path, keys.result);
      store.put({ ...record, path: kept });
      if (kept === path) return;
      changedPaths.push(kept);
      listeners.onProblem(`Another tab has just saved ${path}, so this browser keeps yours as ${kept}.`);
    };
  });
}

/**
 * Removes a copy, unless another tab has changed it unseen.
 * @param {string} path
 */
export function removeShared(path) {
  const known = versionOf(records.get(path));
  change(path, undefined, `This browser would not forget ${path}.`, (store) => {
    const found = store.get(path);
    found.onsuccess = () => versionOf(found.result) === known && store.delete(path);
  });
}

/**
 * Stores or removes the record of a draft, which only the tab that has locked it changes. It needs no reading first, so
 * it is finished even if the page closes at once.
 * @param {string} path
 * @param {StoredRecord | undefined} record
 */
export function setOwn(path, record) {
  change(path, record, "This browser would not keep the pictures of your unsaved work.", (store) => {
    if (record) store.put(record);
    else store.delete(path);
    store.transaction.commit();
  });
}
