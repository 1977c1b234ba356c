// Drafts of unsaved work, and the locks that say which tab has each.
//
// A draft must be safe by the time that its page has closed, so its text goes to `localStorage`, which writes at once.

import { forgetPicturesOf, keepPicturesWith } from "./copies.js";

/** The starts of this page's keys in `localStorage`, which it shares with every page of its host. */
const FILE = "ropelab file ";
const LOCK = "ropelab lock ";
/** The key in `sessionStorage`, which lasts through a reload, of the path of this tab's draft. */
const OWN_DRAFT = "ropelab draft";

const tab = `ropelab tab ${Math.random()}`;

/**
 * A browser that is set to keep nothing for a page throws at any use of its storage.
 * @template T
 * @param {() => T} use
 * @returns {T | undefined}
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} start */
function localKeys(start) {
  return (ifAllowed(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(start));
}

/** @param {(owner: string | null) => boolean} isOver */
function releaseLocks(isOver) {
  localKeys(LOCK).filter((key) => isOver(localStorage.getItem(key))).forEach((key) => localStorage.removeItem(key));
}

/** Each tab holds a Web Lock for as long as it lives, which is how the locks of one that has crashed are known. */
async function releaseLocksOfDeadTabs() {
  // Web Locks need https or localhost. Without them, every other tab is taken for dead.
  await new Promise((granted, refused) => {
    if (!navigator.locks) return granted(undefined);
    navigator.locks.request(tab, () => new Promise(() => granted(undefined))).catch(refused);
  });
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  releaseLocks((owner) => held.every(({ name }) => name !== owner));
}

export function openDrafts() {
  addEventListener("pagehide", () => releaseLocks((owner) => owner === tab));
  return releaseLocksOfDeadTabs();
}

export function draftPaths() {
  return localKeys(FILE).map((key) => key.slice(FILE.length));
}

/** @param {string} path */
export function readDraft(path) {
  return ifAllowed(() => localStorage.getItem(FILE + path)) ?? undefined;
}

/**
 * Throws if the draft does not fit.
 * @param {string} path
 * @param {string} text
 */
export function writeDraft(path, text) {
  localStorage.setItem(FILE + path, text);
  sessionStorage.setItem(OWN_DRAFT, path);
  keepPicturesWith(path);
}

/** @param {string} path */
export function removeDraft(path) {
  ifAllowed(() => localStorage.removeItem(FILE + path));
  if (draftOfThisTab() === path) sessionStorage.removeItem(OWN_DRAFT);
  forgetPicturesOf(path);
}

/**
 * Whether the path was free, and is now this tab's.
 * @param {string} path
 */
export function lock(path) {
  const take = () => {
    if (localStorage.getItem(LOCK + path) !== null) return false;
    localStorage.setItem(LOCK + path, tab);
    return true;
  };
  return ifAllowed(take) ?? false;
}

/** @param {string} path */
export function unlock(path) {
  ifAllowed(() => localStorage.removeItem(LOCK + path));
}

export function draftOfThisTab() {
  return ifAllowed(() => sessionStorage.getItem(OWN_DRAFT)) ?? undefined;
}
