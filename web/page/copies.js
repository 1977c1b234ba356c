// The copies of presets that are listed under Yours, and the pictures of the preset that is open.
//
// Each copy holds its own pictures. Opening a copy takes them into this tab, where they are changed as part of the
// unsaved work, and saving puts them back.

import { freeAmong, putShared, records, removeShared, setOwn, versionOf } from "./records.js";

const DRAFTS = "drafts/";

/**
 * The open preset's pictures, the version of the copy that it came from, and the draft whose record has both.
 * @type {{ pictures: Map<string, Uint8Array>, basedOn?: string, draft?: string }}
 */
let open = { pictures: new Map() };

/**
 * Whether a record is a picture that release 0.2 stored, which belongs to each preset of that release that names it.
 * @param {string} path
 */
function isLoosePicture(path) {
  return /.\.png$/i.test(path) && !records.get(path)?.pictures;
}

export function copyNames() {
  return [...records.keys()].filter((path) => !path.startsWith(DRAFTS) && !isLoosePicture(path));
}

/** @param {string} name */
export function freeName(name) {
  return freeAmong(name, [...records.keys()]);
}

/** @param {string} name */
export function readCopy(name) {
  return records.get(name)?.bytes;
}

/** @param {string} picture */
function loosePicture(picture) {
  return isLoosePicture(picture) ? readCopy(picture) : undefined;
}

/**
 * @param {string} name
 * @param {string} picture
 */
export function pictureOfCopy(name, picture) {
  const copy = records.get(name);
  return copy?.pictures ? copy.pictures.get(picture) : copy && loosePicture(picture);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @param {Map<string, Uint8Array>} pictures
 */
export function keepCopy(name, bytes, pictures) {
  putShared({ path: name, bytes, pictures });
}

/** @param {string} name */
export function forgetCopy(name) {
  removeShared(name);
}

/** @param {string[]} drafts The path of every draft. One of release 0.2 has no record, and needs the loose pictures. */
export function forgetLoosePictures(drafts) {
  if (drafts.every((draft) => records.has(draft))) [...records.keys()].filter(isLoosePicture).forEach(removeShared);
}

/**
 * Takes the pictures of a preset that has just been opened.
 * @param {string | undefined} draft The draft that it was restored from.
 * @param {string | undefined} name Its copy.
 * @param {string[]} wanted The pictures that it names.
 */
export function openPictures(draft, name, wanted) {
  const record = draft === undefined ? undefined : records.get(draft);
  const copy = name === undefined ? undefined : records.get(name);
  open = { pictures: new Map(record?.pictures), basedOn: draft ? record?.basedOn : versionOf(copy) };
  for (const picture of record ? [] : wanted) {
    const bytes = (copy && pictureOfCopy(copy.path, picture)) ?? (draft ? loosePicture(picture) : undefined);
    if (bytes) open.pictures.set(picture, bytes);
  }
}

/** @param {string} picture */
export function readPicture(picture) {
  return open.pictures.get(picture);
}

/**
 * @param {string} picture
 * @param {Uint8Array} bytes
 */
export function setPicture(picture, bytes) {
  open.pictures.set(picture, bytes);
  updateDraft();
}

/**
 * Whether the copy is as it was when the open preset was read from it, or was last saved to it.
 * @param {string} name
 */
export function isAsOpened(name) {
  return open.basedOn === undefined || open.basedOn === versionOf(records.get(name));
}

/** @param {string} name The copy that the open preset has just been saved to. */
export function markAsOpened(name) {
  open.basedOn = versionOf(records.get(name));
  updateDraft();
}

function updateDraft() {
  const { draft, pictures, basedOn } = open;
  if (draft) setOwn(draft, { path: draft, pictures: new Map(pictures), basedOn });
}

/**
 * From now on, keeps the open preset's pictures with this draft.
 * @param {string} draft
 */
export function keepPicturesWith(draft) {
  if (open.draft === draft) return;
  open.draft = draft;
  updateDraft();
}

/** @param {string} draft */
export function forgetPicturesOf(draft) {
  if (open.draft === draft) open.draft = undefined;
  if (records.has(draft)) setOwn(draft, undefined);
}
