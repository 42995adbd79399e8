// The person's own plugins: those in the draft, and those in their folder, which join the draft when ticked.

import { backend } from "../../backend.js";
import { askToRun } from "../../consent.js";
import { sure } from "../../dom.js";
import * as draft from "../../draft.js";
import { ask } from "../../engine.js";
import { textOf } from "../../files.js";
import { isPlugin, ownFiles } from "./settings.js";

const MOST_LISTED = 50;
const MOST_BYTES = 200e3;
/** @type {Map<string, { bytes: Uint8Array<ArrayBuffer>, text: string }>} */
let inFolder = new Map();
/** @type {{ key: string, answer: Promise<PluginOffer[]> } | null} */
let listed = null;

/**
 * The file that a spec's `./NAME` means, or null for an installed plugin.
 * @param {string} name
 */
export const fileOf = (name) => (name.startsWith("./") ? name.slice(2) : null);

export async function readFolder() {
  const names = (await backend.fileNames()).filter(isPlugin).slice(0, MOST_LISTED);
  const files = await Promise.all(names.map((name) => backend.readFile(name).catch(() => null)));
  inFolder = new Map();
  for (const [at, name] of names.entries()) {
    const bytes = files[at]?.bytes;
    if (bytes && bytes.length <= MOST_BYTES) inFolder.set(name, { bytes, text: new TextDecoder().decode(bytes) });
  }
}

/** The systems and house rules to choose from. Loose files are sent as plain text, to be read and not run. */
export function offers() {
  const loose = looseTexts();
  const key = JSON.stringify(loose);
  if (listed?.key !== key) {
    listed = { key, answer: ask("comparing.offers", { loose }) };
    listed.answer.catch(() => {
      listed = null;
    });
  }
  return listed.answer;
}

function looseTexts() {
  const drafted = Object.entries(ownFiles()).filter(([name, text]) => isPlugin(name) && text.length <= MOST_BYTES);
  return Object.fromEntries([...[...inFolder].map(([name, { text }]) => [name, text]), ...drafted]);
}

/**
 * Whether the folder has a file of this name that is not the one in use.
 * @param {string} name
 */
export function differsInFolder(name) {
  const [theirs, ours] = [inFolder.get(name)?.text, ownFiles()[name]];
  /** @param {string} text */
  const lines = (text) => text.replaceAll("\r\n", "\n");
  return theirs !== undefined && ours !== undefined && lines(theirs) !== lines(ours);
}

/** @param {string} name */
export const folderText = (name) => textOf({ name, bytes: sure(inFolder.get(name)).bytes });

/**
 * Make a plugin ready to run. Throws Stopped if it is code that the person declines.
 * @param {string} plugin
 */
export async function takeUp(plugin) {
  const name = fileOf(plugin);
  if (!name) return;
  const text = ownFiles()[name] ?? (await folderText(name));
  await askToRun({ [name]: text });
  draft.setFile(name, text);
}
