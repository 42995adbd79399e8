// The work in progress, by key. Each change is kept at once, and shows in every tab. See keeping/work.js for the keys.

import { backend } from "./backend.js";
import { homesOf, inBrowser, newId, storedUnder } from "./keeping/homes.js";
import { fromEntry, fromFolder } from "./keeping/whole.js";
import { warningFor } from "./keeping/words.js";
import { Work } from "./keeping/work.js";

/** @type {{ keys: string[], watcher: (by: unknown) => void }[]} */
const watchers = [];

/** @type {typeof import("./earlier.js").listeners} */
const listeners = { onPutBy() {}, onWarning() {}, onUnread() {} };
let hasLooked = false;

export const work = new Work(newId, {
  onPutBy: (entry, isOwn) => listeners.onPutBy(entry, isOwn || hasLooked),
  onChange(key, by) {
    homes.keep();
    tell(key, by);
  },
});

const homes = homesOf(work.keeper, "draft", () =>
  listeners.onWarning(warningFor(homes.browser, homes.server, location.port)),
);

/** @type {(key: string, otherwise?: any) => any} */
export const get = (key, otherwise) => work.get(key) ?? otherwise;

/**
 * `by` is handed to the watchers, so that one can tell its own change from another's.
 * @type {(key: string, value: unknown, by?: unknown) => void}
 */
export const set = (key, value, by = null) => work.set(key, value, by);

/** @type {(name: string, text: string) => void} */
export const setFile = (name, text) => work.set(`file:${name}`, text);

/** @type {(keys: string[], watcher: (by: unknown) => void) => void} */
export function watch(keys, watcher) {
  watchers.push({ keys, watcher });
}

/** @type {(key: string, by?: unknown) => void} */
export function tell(key, by = null) {
  for (const { keys, watcher } of watchers) if (keys.includes(key)) watcher(by);
}

/** Give the stores what they lack, and take what other windows have put there. */
export const { exchange } = homes;

const isKept = () => homes.browser.hasAll || Boolean(homes.server?.hasAll);

/** Resolves, once the stores have been tried, to whether either has all of the work. */
export async function kept() {
  await homes.browser.exchange();
  if (!isKept()) await homes.exchange();
  return isKept();
}

/** @param {typeof listeners} given */
export async function load(given) {
  Object.assign(listeners, given);
  const [inFolder] = await Promise.all([
    backend.readWholeDraft().catch((error) => listeners.onUnread(error.message)),
    homes.exchange(),
  ]);
  hasLooked = true;
  const entries = storedUnder("draft:");
  work.keeper.receive([
    ...(inFolder ? fromFolder(inFolder) : []),
    ...entries.flatMap(([key, json]) => fromEntry(key, json)),
  ]);
  await homes.exchange();
  // Or they would take up the room twice.
  if (homes.browser.hasAll) for (const [key] of entries) inBrowser("draft:").remove(key);
}

addEventListener("beforeunload", (event) => isKept() || event.preventDefault());
