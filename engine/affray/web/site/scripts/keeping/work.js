// The work in progress, as a keeper's keys. Whatever is displaced, and not edited, goes to Earlier work.
//
//   encounter    in the shape of an encounter file
//   compare      { specs, seed, fights, side }
//   rule         { name } of the file that is in the editor, and whatever else that place keeps
//   file:NAME    the text of a house rule or of its table. `files` stands for all of them, by name
//   saved:NAME   that one's file, as it was last read or written
//   earlier:ID   an entry of Earlier work
//
// A place may keep further keys of its own. Values are never changed in place.

import { idOf, isTable, Keeper, same } from "./keeper.js";

/**
 * @typedef {{ files?: Record<string, string>, [key: string]: any }} Parts Values by key, with the files together.
 * @typedef {{ at: number, setup: Parts, why?: "clash" | "damage" }} Earlier
 * @typedef {Record<string, unknown>} Changes Values by the keeper's keys. Null removes one.
 *
 * @typedef {object} Listeners
 * @property {(key: string, by: unknown) => void} [onChange]
 * @property {(entry: Earlier, isOwn: boolean) => void} [onPutBy] By this writer or another.
 */

const FILE = "file:";
const EARLIER = "earlier:";

/** These say only where the person is, or what a file held. Nothing in them was typed. */
const UNTYPED = /^(rule$|encounterFile$|saved:|earlier:)/;

/** @type {(key: string, value: unknown) => boolean} */
export function fits(key, value) {
  if (key.startsWith(FILE)) return typeof value === "string";
  if (!key.startsWith(EARLIER)) return !/^(encounter$|compare$|rule$|saved:)/.test(key) || isTable(value);
  if (!isTable(value) || !isTable(value.setup)) return false;
  return Object.entries(changesOf(value.setup)).every(([part, each]) => each === null || fits(part, each));
}

/** @type {(parts: Parts) => Changes} */
function changesOf({ files, ...others }) {
  return { ...others, ...Object.fromEntries(Object.entries(files ?? {}).map(([name, text]) => [FILE + name, text])) };
}

/** @type {(changes: [string, unknown][]) => Parts} */
function partsOf(changes) {
  const files = changes.filter(([key]) => key.startsWith(FILE)).map(([key, text]) => [key.slice(FILE.length), text]);
  return { ...Object.fromEntries(changes.filter(([key]) => !key.startsWith(FILE))), files: Object.fromEntries(files) };
}

export class Work {
  #listeners;
  #newId;
  #now;

  /**
   * @param {() => string} newId Gives letters and digits that it never has before, in any tab.
   * @param {Listeners} listeners
   */
  constructor(newId, listeners = {}, now = Date.now) {
    this.#listeners = listeners;
    this.#newId = newId;
    this.#now = now;
    /** @type {import("./keeper.js").Listeners} */
    const hearing = {
      fits,
      onNews: (keys) => this.#tell(keys, null, false),
      onDamage: (id, text) =>
        this.#putByOnce(id, { at: now(), setup: { files: { "damaged-draft.txt": text } }, why: "damage" }),
      onRival: (loser) => {
        if (UNTYPED.test(loser.key)) return;
        this.#putByOnce(idOf(loser), { at: loser.at, setup: partsOf([[loser.key, loser.value]]), why: "clash" });
      },
    };
    this.keeper = new Keeper(newId(), hearing, now);
  }

  /** @type {(key: string) => any} */
  get(key) {
    if (key !== "files") return this.keeper.get(key);
    return Object.fromEntries(this.keeper.under(FILE).map((name) => [name, this.keeper.get(FILE + name)]));
  }

  /**
   * An edit. A file that is left out of `files` is put by.
   * @type {(key: string, value: any, by?: unknown) => void}
   */
  set(key, value, by = null) {
    const changes = key === "files" ? this.#exactly({ files: value }) : { [key]: value };
    if (key === "files") this.#putBy(Object.keys(changes).filter((each) => changes[each] === null));
    this.#write(changes, by);
  }

  /**
   * These take the place of what is there, with `files` standing for all of them. Gives what `change` needs to undo it.
   * @param {Parts} parts
   */
  replace(parts) {
    return this.change(this.#exactly(parts));
  }

  /**
   * As `replace`, but other files stay. One that comes so has no right to overwrite a saved file.
   * @param {Parts} parts
   */
  add(parts) {
    const strange = Object.entries(parts.files ?? {}).filter(([name, text]) => text !== this.get(FILE + name));
    return this.change({
      ...changesOf(parts),
      ...Object.fromEntries(strange.map(([name]) => [`saved:${name}`, null])),
    });
  }

  /** @type {(changes: Changes) => Changes} */
  change(changes) {
    const keys = Object.keys(changes).filter((key) => !same(changes[key], this.get(key)));
    const before = Object.fromEntries(keys.map((key) => [key, this.get(key) ?? null]));
    this.#putBy(keys);
    this.#write(changes, null);
    return before;
  }

  /**
   * The latest first.
   * @returns {(Earlier & { id: string })[]}
   */
  earlier() {
    const entries = this.keeper.under(EARLIER).map((id) => ({ ...this.get(EARLIER + id), id }));
    return entries.sort((one, other) => other.at - one.at);
  }

  /**
   * The only way that anything leaves Earlier work. Ask first.
   * @param {string} id
   */
  discard(id) {
    this.#write({ [EARLIER + id]: null }, null);
  }

  /** @type {(parts: Parts) => Changes} */
  #exactly(parts) {
    const { files } = parts;
    const gone = files ? this.keeper.under(FILE).filter((name) => !Object.hasOwn(files, name)) : [];
    const keys = gone.flatMap((name) => [FILE + name, `saved:${name}`]);
    return { ...Object.fromEntries(keys.map((key) => [key, null])), ...changesOf(parts) };
  }

  /** @param {string[]} keys */
  #putBy(keys) {
    const typed = keys.filter((key) => !UNTYPED.test(key) && this.get(key) !== undefined);
    const setup = partsOf(typed.map((key) => [key, this.get(key)]));
    if (!typed.length || this.earlier().some((entry) => same(entry.setup, setup))) return;
    this.#putByOnce(this.#newId(), { at: this.#now(), setup });
  }

  /**
   * Every tab that meets a rival gives it the same id, so it has one entry, and stays discarded.
   * @type {(id: string, entry: Earlier) => void}
   */
  #putByOnce(id, entry) {
    if (!this.keeper.hasHad(EARLIER + id)) this.#write({ [EARLIER + id]: entry }, null);
  }

  /** @type {(changes: Changes, by: unknown) => void} */
  #write(changes, by) {
    const changed = Object.keys(changes).filter((key) => this.keeper.set(key, changes[key]));
    this.#tell(changed, by, true);
  }

  /** @type {(keys: string[], by: unknown, isOwn: boolean) => void} */
  #tell(keys, by, isOwn) {
    for (const key of keys)
      if (key.startsWith(EARLIER) && this.get(key)) this.#listeners.onPutBy?.(this.get(key), isOwn);
    for (const key of new Set(keys.map((each) => (each.startsWith(FILE) ? "files" : each))))
      this.#listeners.onChange?.(key, by);
  }
}
