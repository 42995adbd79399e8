// The stores that a keeper has in this page, and when it exchanges with them.

import { backend, storageKey } from "../backend.js";

/** @typedef {import("./keeper.js").Store} Store */

const MILLISECONDS_BETWEEN_WRITES = 200;
const MILLISECONDS_BEFORE_RETRYING = 5000;

export const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((each) => each.toString(36)).join("");

/**
 * What this browser has under a prefix, as names and texts. Nothing, if its storage is blocked.
 * @param {string} prefix
 * @returns {[string, string][]}
 */
export function storedUnder(prefix) {
  const store = inBrowser(prefix);
  try {
    return store.ids().map((name) => [name, store.read(name) ?? ""]);
  } catch {
    return [];
  }
}

/**
 * Unlike IndexedDB, this is written before a tab can close.
 * @param {string} name
 */
export function inBrowser(name) {
  const prefix = storageKey(name);
  return {
    ids: () => Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : [])),
    /** @param {string} id */
    read: (id) => localStorage.getItem(prefix + id),
    /** @type {(id: string, text: string) => void} */
    write: (id, text) => localStorage.setItem(prefix + id, text),
    /** @param {string} id */
    remove: (id) => localStorage.removeItem(prefix + id),
  };
}

class Home {
  /** @type {Error | null} Why the last exchange failed. */
  trouble = null;
  /** @type {Promise<void> | null} */
  #next = null;
  #last = Promise.resolve();
  #retrying = 0;

  /**
   * @param {import("./keeper.js").Keeper} keeper
   * @param {Store} store
   * @param {() => void} onDone
   */
  constructor(keeper, store, onDone) {
    this.keeper = keeper;
    this.store = store;
    this.onDone = onDone;
  }

  get hasAll() {
    return this.keeper.isAllIn(this.store);
  }

  /** After any that is under way. It never fails: see `trouble`. */
  exchange() {
    this.#next ??= this.#last = this.#last.then(async () => {
      this.#next = null;
      this.trouble = await this.keeper.exchange(this.store).then(
        () => null,
        (error) => error,
      );
      clearTimeout(this.#retrying);
      if (this.trouble) this.#retrying = window.setTimeout(() => this.exchange(), MILLISECONDS_BEFORE_RETRYING);
      queueMicrotask(this.onDone);
    });
    return this.#next;
  }
}

/**
 * This browser, and the server if there is one.
 * @param {import("./keeper.js").Keeper} keeper
 * @param {"draft" | "consent"} name
 * @param {() => void} onDone After each exchange.
 */
export function homesOf(keeper, name, onDone = () => {}) {
  const prefix = `revisions:${name}:`;
  const browser = new Home(keeper, inBrowser(prefix), onDone);
  const store = backend.revisions(name);
  const server = store && new Home(keeper, store, onDone);
  let waiting = 0;

  async function exchange() {
    clearTimeout(waiting);
    waiting = 0;
    await Promise.all([browser.exchange(), server?.exchange()]);
    await browser.exchange();
  }

  /** After a change. */
  function keep() {
    browser.exchange();
    if (server) waiting ||= window.setTimeout(exchange, MILLISECONDS_BETWEEN_WRITES);
  }

  addEventListener("storage", ({ key }) => (key === null || key.startsWith(storageKey(prefix))) && browser.exchange());
  addEventListener("focus", exchange);
  document.addEventListener("visibilitychange", exchange);
  return { browser, server, exchange, keep };
}
