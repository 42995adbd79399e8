// Values by key, kept in stores that other tabs, browsers and servers write to as well.
//
// Nothing in a store is ever overwritten. Each change is a new revision of one key, which says what
// its writer had seen of that key. A revision is deleted only once the same store holds one that has
// seen it. Two that have not seen each other are rivals: the later shows, and `onRival` is told of
// the other, so that it can keep it under a key of its own.

/**
 * @typedef {object} Revision
 * @property {string} key
 * @property {unknown} value Null if the key was removed.
 * @property {number} at
 * @property {string} writer
 * @property {Record<string, number>} seen For each writer, the number of its last revision that this one replaces or is.
 *
 * @typedef {object} Store Any of these may throw, with a message that is fit to show.
 * @property {() => string[] | Promise<string[]>} ids
 * @property {(id: string) => string | null | Promise<string | null>} read
 * @property {(id: string, text: string) => unknown} write
 * @property {(id: string) => unknown} remove
 *
 * @typedef {object} Listeners
 * @property {(loser: Revision) => void} onRival
 * @property {(keys: string[]) => void} [onNews] These keys have been changed by another writer.
 * @property {(id: string, text: string) => void} [onDamage]
 * @property {(key: string, value: unknown) => boolean} [fits] A value that does not is damage.
 */

/** @param {Revision} revision */
export const idOf = ({ writer, seen }) => `${writer}-${seen[writer]}`;

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

/** @type {(value: unknown) => value is Record<string, any>} */
export const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(one: Revision, other: Revision) => boolean} */
const hasSeen = (one, other) => (one.seen[other.writer] ?? 0) >= (other.seen[other.writer] ?? 0);

/**
 * The same for every reader. An edit comes before a removal, however late that was.
 * @type {(one: Revision, other: Revision) => number}
 */
const byRank = (one, other) =>
  Number(one.value === null) - Number(other.value === null) || other.at - one.at || (idOf(one) < idOf(other) ? -1 : 1);

export class Keeper {
  /** @type {Map<string, Revision[]>} For each key, the revisions that no other has seen, with the one that shows first. */
  #newest = new Map();
  /** @type {Map<string, Revision>} The same by id, in the order that they came. */
  #live = new Map();
  /** @type {Map<string, string>} The key of each revision that has been replaced, by id. */
  #replaced = new Map();
  /** @type {Set<string>} */
  #damaged = new Set();
  /** @type {Map<Store, Set<string>>} What each store held when it was last looked at. */
  #held = new Map();
  #count = 0;
  #writer;
  #listeners;
  #now;

  /**
   * @param {string} writer Letters and digits that no other keeper has had.
   * @param {Listeners} listeners
   */
  constructor(writer, listeners, now = Date.now) {
    this.#writer = writer;
    this.#listeners = listeners;
    this.#now = now;
  }

  /** @type {(key: string) => any} */
  get = (key) => this.#newest.get(key)?.[0]?.value ?? undefined;

  /**
   * Even if it has been removed since.
   * @param {string} key
   */
  hasHad = (key) => this.#newest.has(key);

  /** The keys that begin so and have a value, in order, without that beginning. */
  under(prefix = "") {
    const keys = [...this.#newest.keys()].filter((key) => key.startsWith(prefix) && this.get(key) !== undefined);
    return keys.map((key) => key.slice(prefix.length)).sort();
  }

  /**
   * Gives whether that changed anything.
   * @param {string} key
   * @param {unknown} value Null removes it.
   */
  set(key, value) {
    if (same(value, this.get(key))) return false;
    /** @type {Revision["seen"]} */
    const seen = {};
    for (const revision of this.#newest.get(key) ?? []) {
      for (const [writer, count] of Object.entries(revision.seen)) seen[writer] = Math.max(count, seen[writer] ?? 0);
    }
    seen[this.#writer] = ++this.#count;
    this.#add({ key, value: value ?? null, at: this.#now(), writer: this.#writer, seen });
    return true;
  }

  /** @param {Revision[]} revisions Made by other writers. */
  receive(revisions) {
    const before = new Map(revisions.map(({ key }) => [key, this.get(key)]));
    for (const revision of revisions) this.#add(revision);
    for (const key of before.keys()) {
      for (const rival of this.#newest.get(key) ?? []) {
        if (rival.value !== null && !same(rival.value, this.get(key))) this.#listeners.onRival(rival);
      }
    }
    const changed = [...before.keys()].filter((key) => !same(before.get(key), this.get(key)));
    if (changed.length) this.#listeners.onNews?.(changed);
  }

  /**
   * Take what is new in a store, and give it what it lacks. Calls for one store must not overlap.
   * @param {Store} store
   */
  async exchange(store) {
    const held = await this.#take(store);
    this.#held.set(store, held);
    /** @param {(key: string) => boolean} wanted */
    const clear = async (wanted) => {
      const old = [...held].filter((id) => this.#replaced.has(id) && wanted(this.#replaced.get(id) ?? ""));
      for (const id of old) await store.remove(id);
      for (const id of old) held.delete(id);
    };
    // Without this, nothing could be discarded to make room in a store that is full.
    await clear((key) => key.startsWith("earlier:") && this.get(key) === undefined);
    // In order, so that what is put by is stored before what replaces it. A map's loop meets what is added meanwhile.
    for (const [id, revision] of this.#live) {
      if (held.has(id)) continue;
      await store.write(id, JSON.stringify(revision));
      held.add(id);
    }
    await clear((key) => (this.#newest.get(key) ?? []).every((each) => held.has(idOf(each))));
  }

  /**
   * Whether it had all of the work when it was last looked at.
   * @param {Store} store
   */
  isAllIn = (store) => [...this.#live.keys()].every((id) => this.#held.get(store)?.has(id));

  /** @param {Store} store */
  async #take(store) {
    /** @type {Map<string, string | null>} */
    const texts = new Map();
    /** @param {string} id */
    const isNew = (id) => ![texts, this.#live, this.#replaced, this.#damaged].some((known) => known.has(id));
    let ids;
    let read;
    // One that has gone since it was listed has been replaced, by one that the next list has.
    do {
      ids = await store.ids();
      read = await Promise.all(ids.filter(isNew).map(async (id) => ({ id, text: await store.read(id) })));
      for (const { id, text } of read) texts.set(id, text);
    } while (read.some(({ text }) => text === null));
    this.receive([...texts].flatMap(([id, text]) => (text === null ? [] : this.#parse(id, text))));
    return new Set(ids);
  }

  /** @type {(id: string, text: string) => Revision[]} */
  #parse(id, text) {
    const found = parsed(text);
    const { fits = () => true, onDamage } = this.#listeners;
    const isWhole =
      isTable(found) &&
      typeof found.key === "string" &&
      Number.isFinite(found.at) &&
      isTable(found.seen) &&
      Object.values(found.seen).every(Number.isInteger) &&
      idOf(/** @type {Revision} */ (found)) === id &&
      (found.value === null || (found.value !== undefined && fits(found.key, found.value)));
    if (isWhole) return [/** @type {Revision} */ (found)];
    this.#damaged.add(id);
    // Once the rest is in, so that the listener can tell whether it has dealt with this before.
    queueMicrotask(() => onDamage?.(id, text));
    return [];
  }

  /** @param {Revision} revision */
  #add(revision) {
    const { key } = revision;
    const id = idOf(revision);
    if (this.#live.has(id)) return;
    const others = this.#newest.get(key) ?? [];
    if (others.some((other) => hasSeen(other, revision))) {
      this.#replaced.set(id, key);
      return;
    }
    for (const old of others.filter((other) => hasSeen(revision, other))) {
      this.#live.delete(idOf(old));
      this.#replaced.set(idOf(old), key);
    }
    this.#live.set(id, revision);
    this.#newest.set(key, [revision, ...others.filter((other) => !hasSeen(revision, other))].sort(byRank));
  }
}

/** @type {(json: string) => unknown} */
export function parsed(json) {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
