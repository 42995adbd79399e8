// The work in progress, by key. Each change is kept at once, and shows in every tab.
//
//   encounter   in the shape of an encounter file
//   compare     { specs, seed, fights, side }
//   files       house rules and their tables, as texts by name
//   rule        { name } of the one of those that is in the editor, and whatever else that place keeps
//
// A place may keep further keys of its own. Values are never changed in place.

import { backend, storageKey } from "./backend.js";
import { notify } from "./dialogs.js";
import { debounced } from "./dom.js";

const PREFIX = storageKey("draft:");
const entries = new Map();
const watchers = [];

export const get = (key, otherwise) => entries.get(key)?.value ?? otherwise;

/** `by` is handed to the watchers, so that one can tell its own change from another's. */
export function set(key, value, by = null) {
  if (JSON.stringify(value) === JSON.stringify(get(key))) return;
  entries.set(key, { at: Date.now(), value });
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(entries.get(key)));
  } catch {
    notify("This browser has no room to keep your work. Save it to a file before you leave.", {}, { lasting: true });
  }
  keepWithBackend();
  tell(key, by);
}

export function watch(keys, watcher) {
  watchers.push({ keys, watcher });
}

function tell(key, by) {
  for (const { keys, watcher } of watchers) if (keys.includes(key)) watcher(by);
}

const keepWithBackend = debounced(200, () => backend.keepDraft(JSON.stringify(Object.fromEntries(entries))));

/** Take each key from the browser or the backend, whichever has it newer. */
export async function load() {
  const stored = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  const found = [
    ...Object.entries(parsed(await backend.readDraft()) ?? {}),
    ...stored.map((name) => [name.slice(PREFIX.length), parsed(localStorage.getItem(name))]),
  ];
  for (const [key, entry] of found) if (entry?.at >= (entries.get(key)?.at ?? 0)) entries.set(key, entry);
}

function parsed(json) {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

addEventListener("storage", ({ key, newValue }) => {
  if (!key?.startsWith(PREFIX) || !newValue) return;
  entries.set(key.slice(PREFIX.length), parsed(newValue));
  tell(key.slice(PREFIX.length), null);
});
