// Noticing that a file in the draft has been changed in the folder, by another program. Only the local server can.
//
// If it has no unsaved edits here, the file's text is taken and the old one is put by. Otherwise the person chooses.

import { backend } from "./backend.js";
import { allow, exchangeConsent, isCode } from "./consent.js";
import { notify } from "./dialogs.js";
import * as draft from "./draft.js";
import { home, textOf } from "./files.js";
import { Refusal } from "./refusals.js";

/**
 * @typedef {object} Saved A file, as it was last read or written.
 * @property {string} version
 * @property {string} text
 * @property {boolean} [wasFollowed] The text came while following, so it was never typed here.
 * @property {string} [declined] A later version, which the person chose not to take.
 *
 * @typedef {{ name: string, version: string, text: string }} Found
 */

const SECONDS_BETWEEN_LOOKS = 1;
export const MOST_CHARACTERS = 200_000;

/** @type {Map<string, Found>} Files that have changed both here and there. */
export const clashes = new Map();
/** @type {Map<string, string>} Why a file could not be looked at. */
export const troubles = new Map();
/** @type {Map<string, Found>} So that no version is decoded twice. */
const lastFound = new Map();

/** The place House rule says which file is followed, and hears of each save of it and of each look. */
export const follower = { name: () => /** @type {string | undefined} */ (undefined), onSave() {}, onLook() {} };

/** @type {(name: string) => Saved | undefined} */
export const savedAs = (name) => draft.get(`saved:${name}`);

/** @type {(name: string, saved: Saved | null) => void} */
export const noteSaved = (name, saved) => draft.set(`saved:${name}`, saved);

/** @type {(name: string, text: string) => void} */
export function requireShort(name, text) {
  if (text.length > MOST_CHARACTERS) {
    throw new Refusal(
      `${name}: too long for a house rule; the limit is ${MOST_CHARACTERS.toLocaleString("en")} characters.`,
    );
  }
}

/** @param {Found} found */
export function take({ name, version, text }) {
  const [saved, isFollowed] = [savedAs(name), follower.name() === name];
  clashes.delete(name);
  // The old text is put by while it still has its trust. Following would fill Earlier work with every save.
  if (isFollowed && saved?.wasFollowed && saved.text === draft.get(`file:${name}`)) draft.setFile(name, text);
  else draft.work.change({ [`file:${name}`]: text });
  if (isFollowed && isCode(name)) allow(name, text);
  noteSaved(name, { version, text, wasFollowed: isFollowed });
  if (isFollowed) follower.onSave();
  else notify(`${name} has changed in ${home}, and is now the same here. The text that it had is under Earlier work.`);
}

/** @param {Found} found */
export function decline({ name, version }) {
  const saved = savedAs(name);
  clashes.delete(name);
  if (saved) noteSaved(name, { ...saved, declined: version });
}

/** @type {(name: string) => Promise<Found | null>} */
async function read(name) {
  const file = await backend.readFile(name);
  if (!file) return null;
  const last = lastFound.get(name);
  if (last?.version === file.version) return last;
  // It may be another browser's Save, which is no change from outside.
  await Promise.all([draft.exchange(), exchangeConsent()]);
  const found = { name, version: file.version, text: await textOf({ name, ...file }) };
  lastFound.set(name, found);
  return found;
}

/** @param {string} name */
async function lookAt(name) {
  const known = savedAs(name)?.version;
  const found = await read(name);
  const [saved, text] = [savedAs(name), draft.get(`file:${name}`)];
  // If it was saved from here meanwhile, what has just been read may be the older.
  if (!found || text === undefined || saved?.version !== known) return;
  const wasClash = clashes.delete(name);
  if (found.version === known) return;
  if (found.text === text) return noteSaved(name, { version: found.version, text });
  if (!saved || found.version === saved.declined) return;
  if (isCode(name)) requireShort(name, found.text);
  if (text === saved.text) return take(found);
  clashes.set(name, found);
  if (wasClash || (location.hash === "#rule" && draft.get("rule", {}).name === name)) return;
  notify(
    `${name} has changed both here and in ${home}. The one here is in use.`,
    { "Use the file's": () => take(lastFound.get(name) ?? found) },
    { lasting: true },
  );
}

async function look() {
  const names = Object.keys(draft.get("files"));
  if (document.hidden && !follower.name()) return;
  const there = names.length ? await backend.fileNames() : [];
  for (const name of names) {
    const trouble = there.includes(name)
      ? await lookAt(name).catch((error) => error.message)
      : `${name} is no longer in ${home}.`;
    if (trouble && there.includes(name) && trouble !== troubles.get(name)) notify(trouble);
    if (trouble) troubles.set(name, trouble);
    else troubles.delete(name);
  }
  follower.onLook();
}

export async function watchFolder() {
  // The draft is the one to say that the server has stopped, since it knows what that has left unkept.
  await look().catch(draft.exchange);
  setTimeout(watchFolder, SECONDS_BETWEEN_LOOKS * 1000);
}
